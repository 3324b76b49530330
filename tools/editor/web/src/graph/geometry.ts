// The sizes of nodes and the places of their ports. They are computed, not measured, so that a node need not be
// rendered to be arranged or linked. styles/graph.css has the same heights.
import { hasPrefix, isStep, type Model, type Part, type Port } from "../model";
import type { Point, Positions } from "../state/store";
import { captionOf, labelOf } from "./blocks";

export const HEADER = 38;
export const ROW = 42;
export const FOOTER = 30;
export const DETAIL = 24;
/** Inside a frame: around a lane's steps, between them, and the lines above and below them. */
const LANE = { left: 44, pad: 12, gap: 34, line: 22 };

export interface Outlet {
  /** The part whose output this is: the node, or one of its evaluators or arms. */
  from: string;
  port: Port;
  x: number;
  y: number;
  to: string | undefined;
  /** It is on the lower edge, and not on the right. */
  below: boolean;
}

export interface Shape {
  width: number;
  height: number;
  outlets: Outlet[];
  /** Of a block: the height of each arm's lane, and where each step in them lies. */
  lanes?: number[];
  inner?: Map<string, Point>;
}

function outlet(from: Part, port: Port, x: number, y: number, below = false): Outlet {
  return { from: from.id, port, x, y, to: from.links?.[port], below };
}

function argumentsOf(part: Part): string {
  return part.args?.map(([name, value]) => (name ? `${name}: ${value}` : value)).join(", ") ?? "";
}

/** The line under a node's name. */
export function detailOf(model: Model, part: Part): string {
  if (part.links?.calls) return argumentsOf(part) || "runs";
  if (part.library) return part.library;
  if (part.kind === "broken") return "syntax error";
  if (part.kind !== "sequence") return isStep(part) && !part.block ? argumentsOf(part) : "";
  const params = model.children(part).map(({ name }) => name);
  const pieces = [
    params.length > 0 && `(${params.join(", ")})`,
    part.slots?.finally && `finally ${part.slots.finally}`,
  ];
  return pieces.filter(Boolean).join(" ");
}

/** Whether an evaluator's chain is written in this file. */
export function hasOutput(row: Part): boolean {
  return !row.library && !hasPrefix(row, "remove");
}

function stepOutlets(model: Model, part: Part, width: number, height: number): Outlet[] {
  const outlets = [];
  if (!part.library && part.kind !== "rescue" && part.kind !== "broken")
    outlets.push(outlet(part, "next", width, HEADER / 2));
  // In a lane the next step is in the way, so that link passes below it.
  if (part.links?.calls && part.links.next && model.blockOf(part))
    outlets.push(outlet(part, "calls", 26, height, true));
  else if (part.links?.calls) outlets.push(outlet(part, "calls", width, HEADER + DETAIL / 2));
  if (part.kind === "step" && (part.name !== "if" || part.links?.else))
    outlets.push(outlet(part, "else", width - 26, height, true));
  return outlets;
}

/** Lays an arm's steps in a row at `top`, with what follows an `else` in a second row. Gives the corner that they reach. */
function layLane(model: Model, arm: Part, top: number, inner: Map<string, Point>): Point {
  const steps = model.stepsOf(arm).map((part) => ({ part, ...shapeOf(model, part) }));
  const below = top + Math.max(HEADER, ...steps.map(({ height }) => height));
  let [x, right, bottom, free] = [LANE.left, 0, below, 0];
  for (const { part, width } of steps) {
    inner.set(part.id, [x, top]);
    const rescue = model.get(part.links?.else);
    if (rescue?.kind === "rescue") {
      const [shape, at] = [shapeOf(model, rescue), Math.max(x + width + 8, free)];
      inner.set(rescue.id, [at, below + LANE.pad]);
      [free, bottom] = [at + shape.width + LANE.gap, Math.max(bottom, below + LANE.pad + shape.height)];
    }
    x += width + LANE.gap;
    right = Math.max(x, free) - LANE.gap;
  }
  return [right, bottom];
}

function frameOf(model: Model, block: Part): Shape {
  const [inner, lanes, outlets]: [Map<string, Point>, number[], Outlet[]] = [new Map(), [], []];
  const { title, hint } = captionOf(block);
  const badges = (block.prefixes ?? []).join("___").length * 6.4;
  let [width, height] = [Math.min(420, Math.max(230, title.length * 7.4 + hint.length * 5.8 + badges + 92)), HEADER];
  for (const arm of model.children(block)) {
    const [label, last] = [labelOf(arm), arm.slots?.finally ?? ""];
    const top = height + (label ? LANE.line + 4 : LANE.pad);
    const [right, bottom] = layLane(model, arm, top, inner);
    const end = bottom + LANE.pad + (last ? LANE.line : 0);
    outlets.push(outlet(arm, "next", 14, top + HEADER / 2));
    lanes.push(end - height);
    height = end;
    width = Math.max(width, right + 24, Math.min(380, Math.max(label.length, last.length + 8) * 6.7 + 28));
  }
  width = Math.ceil(width);
  return { width, height, lanes, inner, outlets: [...stepOutlets(model, block, width, height), ...outlets] };
}

const frames = new WeakMap<Model, Map<Part, Shape>>();

export function shapeOf(model: Model, part: Part): Shape {
  if (part.block) {
    const known = frames.get(model) ?? new Map<Part, Shape>();
    frames.set(model, known);
    const shape = known.get(part) ?? frameOf(model, part);
    known.set(part, shape);
    return shape;
  }
  if (part.kind === "choice" && !part.library) {
    const [width, rows] = [268, model.children(part)];
    const height = HEADER + rows.length * ROW + FOOTER;
    const outlets = rows.flatMap((row, index) =>
      hasOutput(row) ? outlet(row, "next", width, HEADER + (index + 0.5) * ROW) : [],
    );
    if (!hasPrefix(part, "extend")) outlets.push(outlet(part, "next", width, height - FOOTER / 2));
    return { width, height, outlets };
  }
  const detail = detailOf(model, part);
  const title = part.name.length * 7.4 + (part.prefixes?.join("___").length ?? -3) * 6.4 + 84;
  const least = model.blockOf(part) ? 100 : 140;
  const width =
    part.kind === "root"
      ? 96
      : Math.min(260, Math.max(least, Math.ceil(Math.max(title, detail.length * 6.7 + 26) / 10) * 10));
  const height = HEADER + (detail ? DETAIL : 0);
  return { width, height, outlets: stepOutlets(model, part, width, height) };
}

/** Where a node is. One in a block has no place of its own, unless it is being dragged. */
export function placeOf(model: Model, positions: Positions, part: Part, dragged?: Positions): Point {
  const block = model.blockOf(part);
  if (!block) return positions[part.id] ?? [0, 0];
  const [[x, y], [dx, dy]] = [
    placeOf(model, positions, block, dragged),
    shapeOf(model, block).inner?.get(part.id) ?? [0, 0],
  ];
  return dragged?.[part.id] ?? [x + dx, y + dy];
}

export interface Bounds {
  x: number;
  y: number;
  width: number;
  height: number;
}

export function boundsOf(model: Model, positions: Positions, parts: Part[]): Bounds {
  const boxes = parts.map((part) => ({ at: placeOf(model, positions, part), ...shapeOf(model, part) }));
  const [x = 0, y = 0] = [0, 1].map((axis) => Math.min(...boxes.map(({ at }) => at[axis] ?? 0)));
  const right = Math.max(...boxes.map(({ at, width }) => at[0] + width));
  return { x, y, width: right - x, height: Math.max(...boxes.map(({ at, height }) => at[1] + height)) - y };
}
