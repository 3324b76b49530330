// Comment boxes. A box's title is a comment in the text, and its corner and size are two entries of the layout.
import { NEW } from "../api";
import type { Model, Part } from "../model";
import { edit } from "../state/editing";
import { currentDoc, get, type Point, type Positions } from "../state/store";
import { type Bounds, boundsOf } from "./geometry";
import { sizeKey } from "./placement";

const MARGIN = { top: 52, side: 22 };
const SIZE: Point = [360, 220];

export function boxBounds(positions: Positions, id: string): Bounds {
  const [[x, y], [width, height]] = [positions[id] ?? [0, -SIZE[1] - 60], positions[sizeKey(id)] ?? SIZE];
  return { x, y, width, height };
}

export function boxAround({ x, y, width, height }: Bounds, id: string): Positions {
  return {
    [id]: [x - MARGIN.side, y - MARGIN.top],
    [sizeKey(id)]: [width + 2 * MARGIN.side, height + MARGIN.top + MARGIN.side],
  };
}

/** The nodes and other boxes that lie wholly inside a box. */
export function membersOf(model: Model, positions: Positions, id: string): Part[] {
  const box = boxBounds(positions, id);
  return [...model.placed, ...model.boxes].filter((part) => {
    const { x, y, width, height } =
      part.kind === "box" ? boxBounds(positions, part.id) : boundsOf(model, positions, [part]);
    return (
      part.id !== id && x >= box.x && y >= box.y && x + width <= box.x + box.width && y + height <= box.y + box.height
    );
  });
}

/** Around the selected nodes, or else at a place. */
export async function addBox(at?: Point) {
  const doc = currentDoc();
  const nodes = get().selection.flatMap((id) => doc?.model.nodeOf(id) ?? []);
  if (!doc || (!at && nodes.length === 0)) return;
  const place = at ? { [NEW]: at, [sizeKey(NEW)]: SIZE } : boxAround(boundsOf(doc.model, doc.positions, nodes), NEW);
  if (await edit({ op: "add", kind: "box" }, { place, selectNew: true }))
    requestAnimationFrame(() => document.querySelector<HTMLInputElement>(".details .title")?.select());
}
