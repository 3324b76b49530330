// The canvas's context menus.
import { ClipboardPaste, CircleDot, Copy, CopyPlus, Network, Plus, Scissors, Trash2, Unlink } from "lucide-react";
import { type Edit, NEW } from "../api";
import { ToneIcon } from "../controls/KindIcon";
import { markOf, toggleBreakpoint } from "../debug/breakpoints";
import { type Port } from "../model";
import { addEvaluator, askName, autoArrange, deleteSelection } from "../shell/commands";
import { copy, cut, duplicate, paste } from "../state/clipboard";
import { change, edit, type Options } from "../state/editing";
import { currentModel, get, type MenuItem, type Point } from "../state/store";
import { useOverlay } from "./overlay";

/** What can be added at a place. With `output`, the new node is linked from it. */
export function addMenu(at: Point, output?: { from: string; port: Port }): MenuItem[] {
  const model = currentModel();
  const add = (...edits: Edit[]): [Edit[], Options] => {
    const link: Edit[] = output ? [{ op: "connect", ...output, to: NEW }] : [];
    return [[...edits, ...link], { place: { [NEW]: at }, selectNew: true }];
  };
  const step = (name: string) => () => edit(...add({ op: "add", kind: "step", name }));
  const named = (kind: "choice" | "task") => () =>
    askName(kind, (name) => {
      const steps: Edit[] = kind === "task" ? [{ op: "add", kind: "step", name }] : [];
      const [edits, options] = add({ op: "add", kind, name }, ...steps);
      return change({ edits }, options);
    });
  const shared = model.ofKind("choice", "sequence").filter((part) => !part.draft);
  const link = (to: string) => () => output && edit({ op: "connect", ...output, to }, { place: {} });
  return [
    { group: "Add", label: "Choice…", icon: <ToneIcon tone="choice" />, run: named("choice") },
    { group: "Add", label: "New task…", icon: <ToneIcon tone="task" />, run: named("task") },
    { group: "Add", label: "Wait", icon: <ToneIcon tone="wait" />, run: step("wait") },
    { group: "Add", label: "Set keys", icon: <ToneIcon tone="set" />, run: step("set") },
    ...(output
      ? []
      : [
          {
            group: "Canvas",
            label: "Paste",
            icon: <ClipboardPaste />,
            keys: "Ctrl+V",
            run: () => paste(undefined, at),
          },
          { group: "Canvas", label: "Auto arrange", icon: <Network />, keys: "Shift+A", run: autoArrange },
        ]),
    ...model
      .ofKind("task")
      .map(({ name }) => ({ group: "Tasks", label: name, icon: <ToneIcon tone="task" />, run: step(name) })),
    ...shared.map(({ name }) => ({
      group: "Run and come back",
      label: `do ${name}`,
      icon: <ToneIcon tone="do" />,
      run: step(name),
    })),
    ...(output ? shared : []).map(({ id, name }) => ({
      group: "Continue with",
      label: name,
      icon: <ToneIcon tone="sequence" />,
      run: link(id),
    })),
  ];
}

export function nodeMenu(id: string): MenuItem[] {
  const part = currentModel().get(id);
  if (!part) return [];
  const breaks = useOverlay.getState().breakpoints.includes(id);
  const removable = get().selection.length > 1 || (part.kind !== "root" && !part.library);
  const items: (MenuItem | false)[] = [
    part.kind === "choice" && { label: "Add evaluator", icon: <Plus />, run: () => addEvaluator(id) },
    part.links?.next !== undefined && {
      label: "Unlink output",
      icon: <Unlink />,
      run: () => edit({ op: "disconnect", from: id, port: "next" }, { pin: true }),
    },
    markOf(currentModel(), id) !== undefined && {
      label: breaks ? "Remove breakpoint" : "Break when it starts",
      icon: <CircleDot />,
      keys: "F9",
      run: () => toggleBreakpoint(id),
    },
    removable && { group: "", label: "Cut", icon: <Scissors />, keys: "Ctrl+X", run: cut },
    removable && { group: "", label: "Copy", icon: <Copy />, keys: "Ctrl+C", run: copy },
    (part.kind === "choice" || part.kind === "evaluator") && {
      group: "",
      label: "Paste",
      icon: <ClipboardPaste />,
      keys: "Ctrl+V",
      run: () => paste(),
    },
    removable && { group: "", label: "Duplicate", icon: <CopyPlus />, keys: "Ctrl+D", run: duplicate },
    removable && { group: "", label: "Delete", icon: <Trash2 />, keys: "Del", run: deleteSelection },
  ];
  return items.filter((item) => item !== false);
}

export function linkMenu(): MenuItem[] {
  return [{ label: "Delete link", icon: <Unlink />, keys: "Del", run: deleteSelection }];
}
