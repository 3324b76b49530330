// Decides where nodes go: all at once with dagre, or one by one beside those that are already placed.
import dagre from "@dagrejs/dagre";
import type { Model, Part } from "../model";
import type { Point, Positions } from "../state/store";
import { difference } from "../text/difference";
import { hiddenNodes } from "./folds";
import { HEADER, type Outlet, type Shape, shapeOf } from "./geometry";

const COLUMN_GAP = 90;
const ROW_GAP = 18;
/** Above this many nodes, arranging them all takes too long to do at every edit. */
const ARRANGED_LIVE = 100;

/** The entry of the layout that has a comment box's width and height. */
export function sizeKey(id: string): string {
  return `${id}/size`;
}

/** The links that leave a node, which for a block includes those from the steps in it. */
function exitsOf(model: Model, node: Part): Outlet[] {
  const { outlets, inner } = shapeOf(model, node);
  if (!inner) return outlets;
  const within = [...inner].flatMap(([id, [x, y]]) =>
    exitsOf(model, model.get(id) as Part).map((exit) => ({ ...exit, x: x + exit.x, y: y + exit.y })),
  );
  return [...outlets, ...within].filter(({ to }) => to && !model.blockOf(model.get(to)));
}

function shapesOf(model: Model, nodes = model.placed): Map<string, Shape> {
  return new Map(
    nodes.map((node) => {
      const shape = shapeOf(model, node);
      const exits = shape.inner && exitsOf(model, node).map((exit) => ({ ...exit, x: shape.width }));
      return [node.id, exits ? { width: shape.width, height: shape.height, outlets: exits } : shape];
    }),
  );
}

/** What is folded away takes no room. */
export function arrange(model: Model): Positions {
  const [all, hidden] = [arrangeShapes(shapesOf(model)), hiddenNodes(model)];
  const shown = model.placed.filter((node) => !hidden.has(node));
  return hidden.size === 0 ? all : { ...all, ...arrangeShapes(shapesOf(model, shown)) };
}

function arrangeShapes(shapes: Map<string, Shape>): Positions {
  const graph = new dagre.graphlib.Graph();
  graph.setGraph({ rankdir: "LR", ranksep: COLUMN_GAP, nodesep: ROW_GAP, edgesep: 12, ranker: "tight-tree" });
  for (const [id, { width, height }] of shapes) graph.setNode(id, { width, height });
  for (const [id, { outlets }] of shapes) {
    for (const { to } of outlets) if (to && to !== id && shapes.has(to)) graph.setEdge(id, to, {});
  }
  try {
    // dagre knows nothing of ports. Its first order follows the order of the links, which is that of the rows.
    dagre.layout(graph, { disableOptimalOrderHeuristic: true });
  } catch {
    // It recurses along chains, and a very long one is too deep for it.
    return placeMissing(shapes, {});
  }
  const columns = Map.groupBy(shapes, ([id]) => Math.round(graph.node(id).x));
  const positions: Positions = {};
  for (const [middle, column] of columns) {
    const left = middle - Math.max(...column.map(([, shape]) => shape.width)) / 2;
    for (const [id, { height }] of column)
      positions[id] = [Math.round(left), Math.round(graph.node(id).y - height / 2)];
  }
  straighten(
    shapes,
    positions,
    [...columns].sort(([a], [b]) => a - b).map(([, column]) => column),
  );
  return positions;
}

/** Moves each column's nodes as near to the height of their ports as their order allows, so that links run level. */
function straighten(shapes: Map<string, Shape>, positions: Positions, columns: [string, Shape][][]) {
  const top = (id: string) => positions[id]?.[1] ?? 0;
  const wishes = new Map<string, number[]>();
  for (const column of columns) {
    const wish = (id: string) => mean(wishes.get(id) ?? [top(id)]);
    const isLinked = ([id]: [string, Shape]) => wishes.has(id) || id === "root";
    const order = [
      ...column.filter(isLinked).sort(([a], [b]) => wish(a) - wish(b)),
      ...column.filter((entry) => !isLinked(entry)),
    ];
    // Runs of touching nodes, each placed at the mean of its members' wishes.
    const runs: { ids: string[]; tops: number[]; height: number }[] = [];
    for (const [id, { height }] of order) {
      let run = { ids: [id], tops: [wish(id)], height: height + ROW_GAP };
      for (let above = runs.at(-1); above && mean(above.tops) + above.height > mean(run.tops); above = runs.at(-1)) {
        const shift = above.height;
        run = {
          ids: [...above.ids, ...run.ids],
          tops: [...above.tops, ...run.tops.map((y) => y - shift)],
          height: shift + run.height,
        };
        runs.pop();
      }
      runs.push(run);
    }
    for (const run of runs) {
      let y = Math.round(mean(run.tops));
      for (const id of run.ids) {
        positions[id] = [positions[id]?.[0] ?? 0, y];
        for (const outlet of shapes.get(id)?.outlets ?? []) {
          const level = y + outlet.y - HEADER / 2 + (outlet.port === "else" ? HEADER : outlet.below ? 7 : 0);
          if (outlet.to) wishes.set(outlet.to, [...(wishes.get(outlet.to) ?? []), level]);
        }
        y += (shapes.get(id)?.height ?? 0) + ROW_GAP;
      }
    }
  }
}

function mean(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

/** Gives a free place to each node that has none: after what leads to it, or else before what it leads to. */
function placeMissing(shapes: Map<string, Shape>, known: Positions): Positions {
  const positions = { ...known };
  const boxes = [...shapes].flatMap(([id, shape]) => (known[id] ? { at: known[id], shape } : []));
  const sources = new Map(
    [...shapes].flatMap(([id, { outlets }]) => outlets.map((outlet) => [outlet.to, { id, outlet }] as const)),
  );
  for (const [id, shape] of shapes) {
    if (positions[id]) continue;
    const source = sources.get(id);
    const [before, after] = [source && positions[source.id], positions[shape.outlets[0]?.to ?? ""]];
    let at: Point = [boxes[0]?.at[0] ?? 0, boxes[0]?.at[1] ?? 0];
    if (source && before) at = [before[0] + source.outlet.x + COLUMN_GAP, before[1] + source.outlet.y - HEADER / 2];
    else if (after) at = [after[0] - shape.width - COLUMN_GAP, after[1]];
    const beside = boxes.filter((box) => box.at[0] < at[0] + shape.width && at[0] < box.at[0] + box.shape.width);
    for (const box of beside.sort((a, b) => a.at[1] - b.at[1])) {
      const bottom = box.at[1] + box.shape.height + ROW_GAP;
      if (box.at[1] < at[1] + shape.height + ROW_GAP && at[1] < bottom) at = [at[0], bottom];
    }
    positions[id] = at;
    boxes.push({ at, shape });
  }
  return positions;
}

/** Where a block has grown onto other nodes, moves all that lie to its right, or below it, by as much. */
function makeRoom(before: Model, model: Model, known: Positions, moves: Record<string, string>): Positions {
  let positions = known;
  const earlier = new Map(Object.entries(moves).map(([id, now]) => [now, id]));
  for (const block of model.placed.filter((node) => node.block)) {
    const [at, now, old] = [positions[block.id], shapeOf(model, block), before.get(earlier.get(block.id) ?? block.id)];
    const was = old ? shapeOf(before, old) : { width: 1, height: HEADER };
    if (!at || (now.width <= was.width && now.height <= was.height)) continue;
    for (const [axis, size] of [
      [0, "width"],
      [1, "height"],
    ] as const) {
      const beyond = model.placed.flatMap((node) => {
        const place = positions[node.id];
        return node !== block && place && place[axis] >= at[axis] + was[size] ? { node, place } : [];
      });
      const reach = [at[0] + now.width + COLUMN_GAP / 2, at[1] + now.height + ROW_GAP] as const;
      const hit = beyond.filter(({ node, place: [x, y] }) => {
        const { width, height } = shapeOf(model, node);
        const level = axis === 1 || y < at[1] + was.height;
        return level && x < reach[0] && at[0] < x + width && y < reach[1] && at[1] < y + height;
      });
      if (hit.length === 0) continue;
      const by = Math.ceil(Math.max(...hit.map(({ place }) => reach[axis] - place[axis])));
      const shifted = beyond.map(({ node, place: [x, y] }) => [node.id, axis === 0 ? [x + by, y] : [x, y + by]]);
      positions = { ...positions, ...Object.fromEntries(shifted) };
    }
  }
  return positions;
}

/** The positions after a change of text. `moves` has the ids that the change gave to nodes. */
export function settle(
  before: Model,
  model: Model,
  old: Positions,
  moves: Record<string, string>,
  placed: boolean,
): Positions {
  const reshaped = () => JSON.stringify([...shapesOf(model)]) !== JSON.stringify([...shapesOf(before)]);
  if (!placed && (before.nodes.length === 0 || (model.nodes.length <= ARRANGED_LIVE && reshaped())))
    return arrange(model);
  const keys = Object.entries(moves).flatMap(([id, now]) => [[id, now] as const, [sizeKey(id), sizeKey(now)] as const]);
  const moved = keys.flatMap(([id, now]) => (old[id] ? [[now, old[id]] as const] : []));
  const kept =
    moved.length === 0 ? old : Object.fromEntries([...Object.entries(old).filter(([id]) => !(id in moves)), ...moved]);
  const positions = before.nodes.length === 0 ? kept : makeRoom(before, model, kept, moves);
  const missing = model.placed.filter((node) => !positions[node.id]).length;
  if (missing === 0) return positions;
  return missing > ARRANGED_LIVE ? { ...positions, ...arrange(model) } : placeMissing(shapesOf(model), positions);
}

/** Which nodes typing has only renamed: those that still start at the same place in the text. */
export function followText(before: Model, model: Model): Record<string, string> {
  const { from, to, end } = difference(before.text, model.text);
  const starts = new Map(
    [...model.nodes, ...model.boxes]
      .filter((node) => !before.get(node.id))
      .map((node) => [model.spanOf(node)[0], node.id]),
  );
  const moves: Record<string, string> = {};
  for (const node of [...before.nodes, ...before.boxes].filter((node) => !model.get(node.id))) {
    const [start] = before.spanOf(node);
    const now =
      (start <= from ? starts.get(start) : undefined) ?? (start >= to ? starts.get(start + end - to) : undefined);
    if (now) moves[node.id] = now;
  }
  return moves;
}
