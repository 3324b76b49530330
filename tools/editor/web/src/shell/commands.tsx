// What the designer can ask for, from a key, a button or the search box.
import { AlignLeft, FilePlus, Network, Save, Scale } from "lucide-react";
import { type Edit, NEW } from "../api";
import { ToneIcon, toneOf } from "../controls/KindIcon";
import { boxAround, membersOf } from "../graph/boxes";
import { outputOf } from "../graph/elements";
import { branchOf, foldsOf, hiddenNodes, setFolds } from "../graph/folds";
import { boundsOf } from "../graph/geometry";
import { arrange } from "../graph/placement";
import { isNode, isStep, type Kind, type Model, type Part, titleOf } from "../model";
import { change, edit, moveNodes } from "../state/editing";
import { createGraph, format, open, saveAll } from "../state/files";
import { currentDoc, currentModel, get, type MenuItem, reveal, set, updateDoc, useStore } from "../state/store";
import { focusGraph } from "./focus";

const NAMED = {
  choice: ["choice", "A decision among evaluators, such as combat or daily_routine."],
  sequence: ["sequence", "Steps with a name, which can take parameters, such as fetch or reload."],
  task: ["task", "An action that the game implements, such as walk or reload."],
  factor: ["factor", "A reading of the world from 0 to 1, such as hunger or threat."],
  curve: ["curve", "A response to an input, to share among evaluators."],
  let: ["value", "A name for an expression."],
  key: ["key", "Something that the agent knows, such as health or target."],
  targets: ["target list", "Records that the game supplies, such as threats or exits."],
  event: ["event", "Something that happens, which the game sends, such as hit or noise."],
  enum: ["enum", "A set of variants, such as role or stance."],
} satisfies Partial<Record<Kind, [string, string]>>;

export type Named = keyof typeof NAMED;

export function askName(kind: Named, accept: (name: string) => Promise<unknown>) {
  const [noun, hint] = NAMED[kind];
  const checked = async (name: string) => {
    const rivals: Kind[] =
      kind === "choice" || kind === "task" || kind === "sequence"
        ? ["choice", "task", "sequence"]
        : kind === "enum"
          ? [kind]
          : ["key", "let", "factor", "curve", "targets", "event"];
    const taken = currentModel()
      .ofKind(...rivals)
      .find((part) => part.name === name);
    if (taken) throw new Error(`There is already a ${taken.kind} called \`${name}\`.`);
    await accept(name);
  };
  set({ prompt: { title: `New ${noun}`, hint, initial: "", accept: checked } });
}

export function declare(kind: Named) {
  askName(kind, async (name) => {
    const { moves } = await change({ edits: [{ op: "add", kind, name }] });
    reveal(moves[NEW] ?? "");
  });
}

export function newGraph() {
  const hint = "How one kind of character decides. It becomes a .usl file in this folder.";
  set({ prompt: { title: "New graph", hint, initial: "", accept: createGraph } });
}

export function addEvaluator(choice: string) {
  void edit({ op: "add", kind: "evaluator", parent: choice }, { selectNew: true }).then((added) => {
    if (added) requestAnimationFrame(() => document.querySelector<HTMLInputElement>(".details .title")?.select());
  });
}

export function autoArrange() {
  const doc = currentDoc();
  if (!doc) return;
  const { model } = doc;
  const positions = arrange(model);
  for (const { id } of model.boxes) {
    const members = membersOf(model, doc.positions, id).filter(isNode);
    if (members.length > 0) Object.assign(positions, boxAround(boundsOf(model, positions, members), id));
  }
  moveNodes(positions);
  set({ view: { nodes: get().selection.flatMap((id) => model.nodeOf(id)?.id ?? []), readable: true } });
}

function refold(folds: string[], anchor?: string) {
  setFolds(folds);
  const doc = currentDoc();
  if (!doc || doc.placed) return;
  // The anchor stays under the pointer.
  const positions = arrange(doc.model);
  const [[x, y], [nowX, nowY]] = [doc.positions[anchor ?? ""] ?? [0, 0], positions[anchor ?? ""] ?? [0, 0]];
  const shifted = Object.entries(positions).map(([id, at]) => [id, [at[0] + x - nowX, at[1] + y - nowY]]);
  updateDoc(doc.path, { positions: Object.fromEntries(shifted) });
}

export function toggleFold(id: string) {
  const [folds, model] = [foldsOf(), currentModel()];
  const node = model.nodeOf(id);
  refold(
    folds.includes(id) ? folds.filter((other) => other !== id) : [...folds, id],
    (model.blocksAround(node).at(-1) ?? node)?.id,
  );
}

/** Unfolds the way to a node that is to be shown. */
export function followFolds() {
  useStore.subscribe(({ view }, before) => {
    if (!view || view === before.view) return;
    const model = currentModel();
    const wanted = [...hiddenNodes(model)].filter(({ id }) => view.nodes.includes(id));
    const hides = (part?: Part) => part && wanted.some((node) => branchOf(model, part).has(node));
    if (wanted.length > 0) refold(foldsOf().filter((id) => !hides(model.get(id))));
  });
}

export function deleteSelection() {
  const { selection } = get();
  const model = currentModel();
  const targets = selection.filter((id) => model.get(id) && !model.get(id)?.library);
  // A box selects the links among its nodes too. Those go with their nodes.
  const doomed = (id?: string) => targets.includes(id ?? "") || targets.includes(model.nodeOf(id)?.id ?? "");
  const links = selection
    .flatMap((id) => outputOf(id) ?? [])
    .filter(({ from, port }) => !doomed(from) && !doomed(model.get(from)?.links?.[port]));
  const edits: Edit[] = [...links.map((link) => ({ op: "disconnect", ...link }) as const), { op: "delete", targets }];
  void edit(edits, { pin: links.length > 0 || targets.some((id) => model.nodeOf(id)?.id === id) });
}

/** What is written in a part and in its conditions, curves and arms. */
function contentsOf(model: Model, part: Part): string {
  const inside = part.kind === "evaluator" || part.block ? model.children(part) : [];
  const values = [part, ...inside].flatMap(({ args = [], slots = {} }) => [
    ...args.map(([name, value]) => (name ? `${name}: ${value}` : value)),
    ...Object.values(slots),
  ]);
  return values.filter(Boolean).join(", ");
}

export function openSearch() {
  const model = currentModel();
  const findable = model.parts.filter(
    (part) => (isNode(part) || part.name) && !part.draft && !["graph", "use", "param", "arm"].includes(part.kind),
  );
  const parts = findable.map((part): MenuItem => {
    const owner = model.ownerOf(part);
    return {
      group: model.nodeOf(part.id) ? "Nodes" : "Declarations",
      label: titleOf(part),
      also: contentsOf(model, part),
      icon: <ToneIcon tone={toneOf(model, part)} />,
      keys: owner?.draft
        ? "not linked"
        : owner?.name
          ? `in ${isStep(part) ? owner.id.replace(/^\w+:/, "") : owner.name}`
          : part.kind,
      run: () => (reveal(part.id), focusGraph()),
    };
  });
  const additions = (Object.keys(NAMED) as Named[]).map((kind) => ({
    label: `New ${NAMED[kind][0]}…`,
    icon: <ToneIcon tone={kind} />,
    run: () => declare(kind),
  }));
  const forFile = [
    ...additions,
    { label: "Auto arrange", icon: <Network />, keys: "Shift+A", run: autoArrange },
    { label: "Format the text", icon: <AlignLeft />, run: format },
    { label: "Save", icon: <Save />, keys: "Ctrl+S", run: saveAll },
    { label: "Licences of the editor’s parts", icon: <Scale />, run: () => window.open("licenses.txt") },
  ];
  const commands = [{ label: "New graph…", icon: <FilePlus />, run: newGraph }, ...(currentDoc() ? forFile : [])];
  const files = get().folder?.graphs.map((path) => ({
    group: "Files",
    label: path,
    icon: <ToneIcon tone="file" />,
    run: () => open(path),
  }));
  const items = [
    ...parts.filter(({ group }) => group === "Nodes"),
    ...parts.filter(({ group }) => group !== "Nodes"),
    ...commands.map((command) => ({ ...command, group: "Commands" })),
    ...(files ?? []),
  ];
  set({ menu: { at: null, items, search: "Search names, arguments and commands" } });
}
