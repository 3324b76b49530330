// Cut, copy, paste and duplicate. The clipboard holds USL text, so nodes also paste into any text editor and back.
import { call } from "../api";
import { isNode } from "../model";
import { change, type Changed, documentOf, edit, inTurn, refused } from "./editing";
import { currentDoc, currentModel, get, type Point, type Positions, select } from "./store";

const PASTED = "pasted:";
const OFFSET = 40;

interface Copy {
  text: string;
  positions: Positions;
}

let copied: Copy | null = null;
/** Whether the system's clipboard took the latest copy. */
let shared = false;

function selectedNodes(): string[] {
  const nodes = get().selection.map((id) => currentModel().get(id));
  return [
    ...new Set(nodes.flatMap((node) => (node && isNode(node) && node.kind !== "root" && !node.library ? node.id : []))),
  ];
}

function extract(nodes: string[]): Promise<Copy | null> {
  return inTurn(async () => {
    const doc = currentDoc();
    if (!doc || nodes.length === 0) return null;
    const { text, moves } = await call<Pick<Changed, "text" | "moves">>("copy", [documentOf(doc), nodes]);
    const places = nodes.map((id): [string, Point] => [PASTED + (moves[id] ?? id), doc.positions[id] ?? [0, 0]]);
    return text ? { text, positions: Object.fromEntries(places) } : null;
  }).catch((error) => refused(error) || null);
}

export async function copy(): Promise<boolean> {
  const extracted = await extract(selectedNodes());
  if (!extracted) return false;
  [copied, shared] = [extracted, false];
  navigator.clipboard.writeText(copied.text).then(
    () => (shared = true),
    () => (shared = false),
  );
  return true;
}

export async function cut() {
  const targets = selectedNodes();
  if (await copy()) await edit({ op: "delete", targets }, { pin: true });
}

async function insert({ text, positions }: Copy, at?: Point) {
  const points = Object.values(positions);
  const corner = [0, 1].map((axis) => Math.min(...points.map((point) => point[axis] ?? 0))) as Point;
  const [dx, dy] = at ? [at[0] - corner[0], at[1] - corner[1]] : [OFFSET, OFFSET];
  const place = Object.fromEntries(
    Object.entries(positions).map(([id, [x, y]]): [string, Point] => [id, [x + dx, y + dy]]),
  );
  const changed = await change({ edits: [{ op: "paste", text }] }, { place }).catch(refused);
  if (!changed) return;
  const added = Object.entries(changed.moves).flatMap(([id, now]) => (id.startsWith(PASTED) ? now : []));
  select(...added.filter((id) => currentModel().nodeOf(id)?.id === id));
  return place;
}

/** `system` is the text on the system's clipboard, where the browser tells it. */
export async function paste(system?: string, at?: Point) {
  await inTurn(async () => undefined);
  const foreign = system && (!copied || (shared && system.replaceAll("\r\n", "\n") !== copied.text));
  if (foreign) await insert({ text: system, positions: {} }, at);
  // Each paste lands beyond the one before.
  else if (copied) copied.positions = (await insert(copied, at)) ?? copied.positions;
}

export async function duplicate() {
  const [target = ""] = get().selection;
  if (currentModel().get(target)?.kind === "evaluator")
    return void edit({ op: "duplicate", target }, { selectNew: true });
  const extracted = await extract(selectedNodes());
  if (extracted) await insert(extracted);
}
