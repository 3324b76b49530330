// Dragging nodes. A step that is dropped in a lane or on a link goes into that chain, and a box takes its nodes along.
import type { NodePositionChange } from "@xyflow/react";
import { create } from "zustand";
import type { Model, Part } from "../model";
import { edit, moveNodes } from "../state/editing";
import { currentDoc, type Point, type Positions } from "../state/store";
import { boxBounds, membersOf } from "./boxes";
import { outputOf } from "./elements";

const NOWHERE: Positions = {};

/** The steps that are being dragged out of their place in a lane. */
export const useDragged = create<{ dragged: Positions }>(() => ({ dragged: NOWHERE }));

interface Drag {
  /** The one step that is dragged, if that is all. */
  step: Part | undefined;
  /** What goes along with each box, and how far from its corner. */
  carried: Map<string, [id: string, offset: Point][]>;
  marked?: Element;
}

let drag: Drag | null = null;

export function startDrag(ids: string[]) {
  const doc = currentDoc();
  if (!doc) return;
  const { model, positions } = doc;
  const parts = ids.flatMap((id) => model.get(id) ?? []);
  const outermost = parts.filter((part) => !model.blocksAround(part).some((block) => parts.includes(block)));
  const boxes = parts.filter(({ kind }) => kind === "box");
  const offsets = ({ id }: Part) => {
    const corner = boxBounds(positions, id);
    return membersOf(model, positions, id).map((member): [string, Point] => {
      const { x, y } = boxBounds(positions, member.id);
      return [member.id, [x - corner.x, y - corner.y]];
    });
  };
  const step = outermost.length === 1 && outermost[0]?.kind === "step" ? outermost[0] : undefined;
  drag = { step, carried: new Map(boxes.map((box) => [box.id, offsets(box)])) };
}

export function applyMoves(changes: NodePositionChange[]) {
  const model = currentDoc()?.model;
  const moved: Positions = {};
  for (const { id, position } of changes) {
    const part = model?.get(id);
    // A box that is being resized reports its own corner.
    if (!part || !position || (part.kind === "box" && !drag)) continue;
    const [x, y] = [Math.round(position.x), Math.round(position.y)];
    if (!model?.blockOf(part)) moved[id] = [x, y];
    else if (part === drag?.step) useDragged.setState({ dragged: { [id]: [x, y] } });
    for (const [member, [dx, dy]] of drag?.carried.get(id) ?? []) moved[member] = [x + dx, y + dy];
  }
  if (Object.keys(moved).length > 0) moveNodes(moved, drag ?? undefined);
}

type Pointer = Pick<MouseEvent, "clientX" | "clientY">;

/** The lane or link under the pointer, and the part after which the step would go there. */
function targetOf(model: Model, step: Part, { clientX, clientY }: Pointer) {
  for (const element of document.elementsFromPoint(clientX, clientY)) {
    const arm = model.get(element.getAttribute("data-lane"));
    const block = model.get(arm?.parent);
    if (arm && block && block !== step && !model.blocksAround(block).includes(step)) {
      const before = model.stepsOf(arm).filter((other) => {
        const box = document.querySelector(`[data-part="${CSS.escape(other.id)}"]`)?.getBoundingClientRect();
        return other !== step && (!box || box.left + box.width / 2 < clientX);
      });
      return { element, from: (before.at(-1) ?? arm).id };
    }
    // Only a loose step goes onto a link. Any other is being moved past it.
    const link = element.closest(".react-flow__edge");
    const output = outputOf(link?.getAttribute("data-id") ?? "");
    const owner = model.get(step.parent);
    const loose = owner?.draft && model.stepsOf(owner).length === 1;
    const ownLink =
      output && (model.nodeOf(output.from) === step || model.blocksAround(model.get(output.from)).includes(step));
    if (link && loose && output?.port === "next" && !ownLink) return { element: link, from: output.from };
  }
  return undefined;
}

export function dragOver(pointer: Pointer) {
  const model = currentDoc()?.model;
  if (!drag?.step || !model) return;
  drag.marked?.removeAttribute("data-drop");
  drag.marked = targetOf(model, drag.step, pointer)?.element;
  drag.marked?.setAttribute("data-drop", "");
}

export async function endDrag(pointer: Pointer) {
  const [ended, model] = [drag, currentDoc()?.model];
  drag = null;
  ended?.marked?.removeAttribute("data-drop");
  if (!ended?.step || !model) return;
  const target = ended.step.id;
  const [from, at] = [targetOf(model, ended.step, pointer)?.from, useDragged.getState().dragged[target]];
  const overNode = document
    .elementsFromPoint(pointer.clientX, pointer.clientY)
    .some((element) => model.blocksAround(ended.step).some(({ id }) => element.getAttribute("data-part") === id));
  if (from) await edit({ op: "insert", from, target }, { gesture: ended });
  else if (at && !overNode) await edit({ op: "insert", target }, { place: { [target]: at } });
  useDragged.setState({ dragged: NOWHERE });
}
