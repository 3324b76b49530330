// The canvas's context menus.
import {
  ChevronsLeftRight,
  ChevronsRightLeft,
  CircleDot,
  ClipboardPaste,
  Copy,
  CopyPlus,
  Group,
  MessageSquare,
  Network,
  Plus,
  Scissors,
  Trash2,
  Ungroup,
  Unlink,
} from "lucide-react";
import { type Edit, NEW } from "../api";
import { ToneIcon } from "../controls/KindIcon";
import { markOf, toggleBreakpoint } from "../debug/breakpoints";
import type { Port } from "../model";
import { addEvaluator, askName, autoArrange, deleteSelection, toggleFold } from "../shell/commands";
import { copy, cut, duplicate, paste } from "../state/clipboard";
import { change, edit, type Options } from "../state/editing";
import { currentDoc, currentModel, get, type MenuItem, type Point, set } from "../state/store";
import { BLOCKS, type BlockWord, takesArms } from "./blocks";
import { addBox } from "./boxes";
import { branchOf, foldsOf } from "./folds";
import { boundsOf } from "./geometry";
import { useOverlay } from "./overlay";

type Click = Pick<MouseEvent, "clientX" | "clientY" | "preventDefault">;
type Output = { from: string; port: Port };

export function openMenu(event: Click, items: MenuItem[], search?: string) {
  event.preventDefault();
  if (items.length > 0) set({ menu: { at: [event.clientX, event.clientY], items, search } });
}

function blockItems(group: string, run: (word: BlockWord) => unknown): MenuItem[] {
  return (Object.keys(BLOCKS) as BlockWord[]).map((word) => ({
    group,
    label: BLOCKS[word].label,
    also: word,
    keys: word,
    icon: <ToneIcon tone={word} />,
    run: () => run(word),
  }));
}

/** What can be added at a place. With `output`, the new node is linked from it, or put on its link. */
export function addMenu(at: Point | null, output?: Output, onLink = false): MenuItem[] {
  const model = currentModel();
  const from = model.get(output?.from);
  // A block places its own steps.
  const inBlock = from && (from.kind === "arm" || model.blockOf(from));
  const add = (...edits: Edit[]): [Edit[], Options] => {
    if (output)
      edits.push(onLink ? { op: "insert", from: output.from, target: NEW } : { op: "connect", ...output, to: NEW });
    const automatic = !at || inBlock || (onLink && !currentDoc()?.placed);
    return [edits, { place: automatic ? undefined : { [NEW]: at }, selectNew: true }];
  };
  const step = (name: string) => () => edit(...add({ op: "add", kind: "step", name }));
  const named = (kind: "choice" | "task" | "sequence") => () =>
    askName(kind, (name) => {
      const steps: Edit[] = kind === "task" || onLink ? [{ op: "add", kind: "step", name }] : [];
      const [edits, options] = add({ op: "add", kind, name }, ...steps);
      return change({ edits }, options);
    });
  const shared = model.ofKind("choice", "sequence").filter((part) => !part.draft);
  const link = (to: string) => () => output && edit({ op: "connect", ...output, to }, { place: {} });
  const canvas = at &&
    !output && [
      { group: "Canvas", label: "Paste", icon: <ClipboardPaste />, keys: "Ctrl+V", run: () => paste(undefined, at) },
      { group: "Canvas", label: "Comment box", icon: <MessageSquare />, run: () => addBox(at) },
      { group: "Canvas", label: "Auto arrange", icon: <Network />, keys: "Shift+A", run: autoArrange },
    ];
  return [
    { group: "Add", label: "Choice…", icon: <ToneIcon tone="choice" />, run: named("choice") },
    { group: "Add", label: "New task…", icon: <ToneIcon tone="task" />, run: named("task") },
    { group: "Add", label: "Sequence…", icon: <ToneIcon tone="sequence" />, run: named("sequence") },
    { group: "Add", label: "Wait", icon: <ToneIcon tone="wait" />, run: step("wait") },
    { group: "Add", label: "Wait until", icon: <ToneIcon tone="until" />, run: step("until") },
    { group: "Add", label: "Set keys", icon: <ToneIcon tone="set" />, run: step("set") },
    { group: "Add", label: "Fail", icon: <ToneIcon tone="fail" />, run: step("fail") },
    ...(canvas || []),
    ...model
      .ofKind("task")
      .map(({ name }) => ({ group: "Tasks", label: name, icon: <ToneIcon tone="task" />, run: step(name) })),
    ...blockItems("Blocks", (word) => edit(...add({ op: "wrap", word, targets: [] }))),
    ...shared.map(({ name }) => ({
      group: "Run and come back",
      label: `do ${name}`,
      icon: <ToneIcon tone="do" />,
      run: step(name),
    })),
    ...(output && !onLink ? shared : []).map(({ id, name }) => ({
      group: "Continue with",
      label: name,
      icon: <ToneIcon tone="sequence" />,
      run: link(id),
    })),
  ];
}

function wrapSelection(word: BlockWord) {
  const doc = currentDoc();
  const parts = get().selection.flatMap((id) => doc?.model.get(id) ?? []);
  const steps = parts.filter((part) => !doc?.model.blocksAround(part).some((block) => parts.includes(block)));
  if (!doc) return;
  const { x, y } = boundsOf(doc.model, doc.positions, steps);
  const place = doc.placed ? { [NEW]: [x, y] as Point } : undefined;
  void edit({ op: "wrap", word, targets: steps.map(({ id }) => id) }, { place, selectNew: true });
}

export function nodeMenu(id: string, click: Click): MenuItem[] {
  const model = currentModel();
  const part = model.get(id);
  if (!part) return [];
  const breaks = useOverlay.getState().breakpoints.includes(id);
  const folded = foldsOf().includes(id);
  const removable = get().selection.length > 1 || (part.kind !== "root" && !part.library);
  const copyable = removable && part.kind !== "arm" && part.kind !== "box";
  const items: (MenuItem | false | undefined)[] = [
    part.kind === "choice" && !part.library && { label: "Add evaluator", icon: <Plus />, run: () => addEvaluator(id) },
    part.block &&
      takesArms(part) && { label: "Add arm", icon: <Plus />, run: () => edit({ op: "add", kind: "arm", parent: id }) },
    part.kind === "step" && {
      label: "Put in a block…",
      icon: <Group />,
      run: () => openMenu(click, blockItems("Put in a block", wrapSelection)),
    },
    part.block && { label: "Take the block apart", icon: <Ungroup />, run: () => edit({ op: "unwrap", target: id }) },
    part.links?.next !== undefined && {
      label: "Unlink output",
      icon: <Unlink />,
      run: () => edit({ op: "disconnect", from: id, port: "next" }, { pin: true }),
    },
    (folded || branchOf(model, part).size > 0) && {
      label: folded ? "Unfold the branch" : "Fold the branch",
      icon: folded ? <ChevronsLeftRight /> : <ChevronsRightLeft />,
      run: () => toggleFold(id),
    },
    markOf(model, id) !== undefined && {
      label: breaks ? "Remove breakpoint" : "Break when it starts",
      icon: <CircleDot />,
      keys: "F9",
      run: () => toggleBreakpoint(id),
    },
    part.kind !== "box" && { label: "Comment box", icon: <MessageSquare />, keys: "C", run: () => addBox() },
    copyable && { group: "", label: "Cut", icon: <Scissors />, keys: "Ctrl+X", run: cut },
    copyable && { group: "", label: "Copy", icon: <Copy />, keys: "Ctrl+C", run: copy },
    (part.kind === "choice" || part.kind === "evaluator") && {
      group: "",
      label: "Paste",
      icon: <ClipboardPaste />,
      keys: "Ctrl+V",
      run: () => paste(),
    },
    copyable && { group: "", label: "Duplicate", icon: <CopyPlus />, keys: "Ctrl+D", run: duplicate },
    removable && { group: "", label: "Delete", icon: <Trash2 />, keys: "Del", run: deleteSelection },
  ];
  return items.filter((item): item is MenuItem => Boolean(item));
}

export function linkMenu(output: Output | undefined, at: Point, click: Click): MenuItem[] {
  const insert = () => openMenu(click, addMenu(at, output, true), "Insert a step");
  return [
    ...(output?.port === "next" ? [{ label: "Insert a step…", icon: <Plus />, run: insert }] : []),
    { label: "Delete link", icon: <Unlink />, keys: "Del", run: deleteSelection },
  ];
}
