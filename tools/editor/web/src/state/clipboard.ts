// Cut, copy, paste and duplicate. The clipboard holds USL text, so nodes also paste into any text editor and back.
import { call } from "../api";
import { isNode, type Part } from "../model";
import { placeOf } from "../graph/geometry";
import { change, type Changed, documentOf, edit, inTurn, moveNodes, refused } from "./editing";
import { currentDoc, currentModel, get, type Point, type Positions, select, tell } from "./store";

const PASTED = "pasted:";
const OFFSET = 40;

interface Copy {
  text: string;
  /** The declarations that the text reads. A file that lacks one gets it with the paste. */
  needs: string;
  positions: Positions;
}

let copied: Copy | null = null;
/** Whether the system's clipboard took the latest copy. */
let shared = false;

/** The selected nodes, or if there are none the selected evaluators. */
function selectedParts(): string[] {
  const model = currentModel();
  const parts = get().selection.flatMap(
    (id) => model.lineage(id).find((p) => isNode(p) || p.kind === "evaluator") ?? [],
  );
  const own = [...new Set(parts)].filter((part) => part.kind !== "root" && !part.library);
  return (own.some(isNode) ? own.filter(isNode) : own).map((part) => part.id);
}

function extract(nodes: string[]): Promise<Copy | null> {
  return inTurn(async () => {
    const doc = currentDoc();
    if (!doc || nodes.length === 0) return null;
    const { text, needs, moves } = await call<Copy & Pick<Changed, "moves">>("copy", [documentOf(doc), nodes]);
    const parts = nodes.flatMap((id) => doc.model.get(id) ?? []).filter(isNode);
    const places = parts.map((part) => [PASTED + (moves[part.id] ?? part.id), placeOf(doc.model, doc.positions, part)]);
    return text ? { text, needs, positions: Object.fromEntries(places) } : null;
  }).catch((error) => refused(error) || null);
}

export async function copy(): Promise<boolean> {
  const parts = selectedParts();
  if (parts.length === 0) tell("Nothing was copied. Select nodes or an evaluator.");
  const extracted = await extract(parts);
  if (!extracted) return false;
  [copied, shared] = [extracted, false];
  navigator.clipboard.writeText(copied.text).then(
    () => (shared = true),
    () => (shared = false),
  );
  return true;
}

export async function cut() {
  const targets = selectedParts();
  if (!(await copy())) return;
  // The copy of an evaluator has its steps, so they go too.
  const rows = targets.filter((id) => currentModel().get(id)?.kind === "evaluator");
  const steps = currentModel().parts.filter((part) => isNode(part) && rows.includes(part.parent ?? ""));
  await edit({ op: "delete", targets: [...targets, ...steps.map((step) => step.id)] }, { pin: true });
}

/** The same points, with the corner of them all at `at`, or else a little further on. */
function shifted(positions: Positions, at?: Point): Positions {
  const points = Object.values(positions);
  const corner = [0, 1].map((axis) => Math.min(...points.map((point) => point[axis] ?? 0))) as Point;
  const [dx, dy] = at ? [at[0] - corner[0], at[1] - corner[1]] : [OFFSET, OFFSET];
  return Object.fromEntries(Object.entries(positions).map(([id, [x, y]]): [string, Point] => [id, [x + dx, y + dy]]));
}

async function insert({ text, needs, positions }: Copy, at?: Point, into = get().selection[0]) {
  const [place, gesture] = [shifted(positions, at), {}];
  const known = Object.keys(place).length > 0;
  const lineage = currentModel().lineage(into);
  const target = lineage.find(({ kind, library }) => !library && (kind === "evaluator" || kind === "choice"))?.id;
  const edits = [{ op: "paste", text, needs, target } as const];
  const changed = await change({ edits }, { place: known ? place : undefined, gesture }).catch(refused);
  if (!changed) return;
  const added = new Set(Object.entries(changed.moves).flatMap(([id, now]) => (id.startsWith(PASTED) ? now : [])));
  const among = (parts: Part[]) => parts.map((part) => part.id).filter((id) => added.has(id));
  const nodes = among(changed.model.placed);
  select(...(nodes.length > 0 ? nodes : among(changed.model.ofKind("evaluator"))));
  // Text from elsewhere has no places, so it is arranged first and then moved.
  const arranged = Object.entries(currentDoc()?.positions ?? {}).filter(([id]) => nodes.includes(id));
  if (at && !known && nodes.length > 0) moveNodes(shifted(Object.fromEntries(arranged), at), gesture);
  return place;
}

/** Puts a copy of an evaluator after the evaluator `to`, or into the choice. */
export async function copyTo(id: string, to: string) {
  const extracted = await extract([id]);
  if (extracted) await insert(extracted, undefined, to);
}

/** `system` is the text on the system's clipboard, where the browser tells it. */
export async function paste(system?: string, at?: Point) {
  await inTurn(async () => undefined);
  const foreign = system && (!copied || (shared && system.replaceAll("\r\n", "\n") !== copied.text));
  if (foreign) await insert({ text: system, needs: "", positions: {} }, at);
  // Each paste lands beyond the one before.
  else if (copied) copied.positions = (await insert(copied, at)) ?? copied.positions;
}

export async function duplicate() {
  const extracted = await extract(selectedParts());
  if (extracted) await insert(extracted);
}
