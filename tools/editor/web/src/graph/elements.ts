// From the model to React Flow's nodes and edges. One that has not changed stays the same object, and is not redrawn.
import { type Edge, MarkerType, type Node, Position } from "@xyflow/react";
import { toneOf, type Tone } from "../controls/KindIcon";
import { thumbnail } from "../curves/plot";
import { argument, hasPrefix, isStep, type Model, type Part, type Port, type Problem, titleOf } from "../model";
import type { Point, Positions } from "../state/store";
import { captionOf, labelOf, takesArms } from "./blocks";
import { boxBounds } from "./boxes";
import { branchOf, hiddenNodes, isFolded, reachFrom } from "./folds";
import { detailOf, HEADER, type Outlet, placeOf, shapeOf } from "./geometry";
import { linkId, type Overlay } from "./overlay";

export type Severity = Problem["severity"] | undefined;

export type Row = {
  id: string;
  name: string;
  badges: string[];
  summary: string;
  tip: string;
  curves: string[];
  severity: Severity;
  selected: boolean;
  onPath: boolean;
  score: number | null | undefined;
  /** Of an extension's row that has no chain here. */
  origin: "inherited" | "removed" | undefined;
};

export type Lane = {
  id: string;
  height: number;
  label: string;
  finally: string;
  empty: boolean;
  selected: boolean;
  onPath: boolean;
};

export type NodeData = {
  tone: Tone;
  title: string;
  badges: string[];
  detail: string;
  tip: string;
  problems: string;
  severity: Severity;
  /** Only for a choice of this file. */
  rows: Row[] | null;
  /** Only for a block. `more` labels the button that adds an arm. */
  frame: { hint: string; more: string; lanes: Lane[] } | null;
  /** `fold` is the part that is folded there, and how many nodes that hides. */
  outlets: (Omit<Outlet, "to"> & { linked: boolean; fold?: [id: string, count: number] })[];
  state: string;
  breakpoint: boolean;
};

export type GraphNode = Node<NodeData, "part">;
export type Box = Node<{ title: string }, "box">;
export type GraphEdge = Edge<{ from: string; port: Port }>;

export const INPUT = "in";

function describe(model: Model, part: Part) {
  const problems = model.problemsOf(part);
  const doc = part.doc ?? (isStep(part) ? (model.get(part.links?.calls)?.doc ?? model.taskOf(part)?.doc) : undefined);
  return {
    tip: doc ?? "",
    severity: problems[0]?.severity,
    problems: problems.map(({ message }) => message).join("\n"),
  };
}

function rowOf(model: Model, row: Part, { selection, overlay }: Marks): Row {
  const clauses = model.children(row);
  const pairs = clauses.filter((clause) => clause.kind === "pair");
  const conditions = clauses.filter((clause) => clause.kind !== "pair");
  const [weight, rank, each, on] = ["weight", "rank", "each", "on"].map((name) => argument(row, name));
  const { tip, severity, problems } = describe(model, row);
  const inputs = pairs.map((pair) => (pair.slots?.input ?? "").replace(/^normalize\(([^,()]*).*\)$/s, "$1"));
  const summary = [inputs.join(", "), ...conditions.map(({ kind, slots }) => `${kind} ${slots?.condition}`)].filter(
    Boolean,
  );
  const cleanUp = row.slots?.finally ? [`finally ${row.slots.finally}`] : [];
  return {
    id: row.id,
    name: row.name,
    badges: [
      rank && `rank ${rank}`,
      weight && (Number.isNaN(Number(weight)) ? "×ƒ" : `×${weight}`),
      each && "each",
      on && `on ${on}`,
      hasPrefix(row, "override") && "override",
    ].filter(Boolean) as string[],
    summary: hasPrefix(row, "remove") ? "removed" : [summary.join(" · ") || "always", ...cleanUp].join(" · "),
    tip: [tip, problems].filter(Boolean).join("\n"),
    curves: pairs.slice(0, 2).map((pair) => thumbnail(pair.plot)),
    severity,
    selected: selection.has(row.id) || clauses.some((clause) => selection.has(clause.id)),
    onPath: overlay?.path.has(row.id) ?? false,
    score: overlay?.scores.get(row.id),
    origin: hasPrefix(row, "remove") ? "removed" : row.library ? "inherited" : undefined,
  };
}

function frameOf(model: Model, block: Part, heights: number[], { selection, overlay }: Marks): NodeData["frame"] {
  const lanes = model.children(block).map((arm, index) => ({
    id: arm.id,
    height: heights[index] ?? 0,
    label: labelOf(arm),
    finally: arm.slots?.finally ?? "",
    empty: !arm.links?.next,
    selected: selection.has(arm.id),
    onPath: overlay?.path.has(arm.id) ?? false,
  }));
  const more = !takesArms(block) ? "" : block.name === "if" ? "Add an else" : "Add an arm";
  return { hint: captionOf(block).hint, more, lanes };
}

function badgesOf(part: Part): string[] {
  if (part.kind !== "choice" || part.prefixes) return part.prefixes ?? [];
  return [argument(part, "pick"), argument(part, "rethink").replace(/^./, "↻ $&")].filter(Boolean);
}

const EDGE_COLORS = { plain: "#69718a", else: "#d9777f", path: "#4fd6a3", selected: "#a79dff", faint: "#3c4252" };

/** What is drawn over the model. */
interface Marks {
  selection: Set<string>;
  overlay: Overlay | null;
  /** The nodes that hold any of the selection, and any breakpoint. */
  selected: Set<string | undefined>;
  breaking: Set<string | undefined>;
  folds: string[];
  hidden: Set<Part>;
}

function handleOf(id: string, type: "source" | "target", position: Position, x: number, y: number) {
  return { id, type, position, x: x - 5, y: y - 5, width: 10, height: 10 };
}

function stateOf(part: Part, overlay: Overlay | null): string {
  if (overlay?.running?.has(part.id)) return "running";
  if (overlay?.path.has(part.id)) return "on-path";
  return part.inactive ? "inactive" : "";
}

function foldAt(
  model: Model,
  part: Part,
  { from, to }: Outlet,
  { folds, hidden }: Marks,
): [string, number] | undefined {
  const target = model.get(to);
  if (!target || model.blockOf(target) || !isFolded(folds, part, from)) return undefined;
  const branch =
    from === part.id && part.kind === "choice" ? reachFrom(model, [target]) : branchOf(model, model.get(from) ?? part);
  return [folds.includes(from) ? from : part.id, [...branch].filter((node) => hidden.has(node)).length];
}

/** A step lies over its block, and the links in a lane lie between the two. */
function layerOf(model: Model, part: Part): number {
  return 2 * model.blocksAround(part).length;
}

function nodeOf(model: Model, part: Part, [x, y]: Point, marks: Marks, raised: boolean): GraphNode {
  const { width, height, outlets, lanes } = shapeOf(model, part);
  const data: NodeData = {
    tone: toneOf(model, part),
    title: part.block ? captionOf(part).title : titleOf(part),
    badges: badgesOf(part),
    detail: detailOf(model, part),
    ...describe(model, part),
    rows: part.kind === "choice" && !part.library ? model.children(part).map((row) => rowOf(model, row, marks)) : null,
    frame: lanes ? frameOf(model, part, lanes, marks) : null,
    outlets: outlets.map((outlet) => {
      const { to, ...rest } = outlet;
      return { ...rest, linked: to !== undefined, fold: foldAt(model, part, outlet, marks) };
    }),
    state: stateOf(part, marks.overlay),
    breakpoint: marks.breaking.has(part.id),
  };
  const handles = [
    ...(part.kind === "root" ? [] : [handleOf(INPUT, "target", Position.Left, 0, HEADER / 2)]),
    ...outlets.map(({ from, port, x, y, below }) => handleOf(linkId(from, port), "source", sideOf(below), x, y)),
  ];
  const [size, selected] = [{ width, height }, marks.selected.has(part.id)];
  const zIndex = layerOf(model, part) + (raised ? 1000 : 0);
  return { id: part.id, type: "part", position: { x, y }, ...size, measured: size, handles, data, selected, zIndex };
}

function lookOf(part: Part, id: string, port: Port, { selection, overlay }: Marks): keyof typeof EDGE_COLORS {
  if (selection.has(id)) return "selected";
  if (overlay?.links.has(id)) return "path";
  if (overlay !== null || part.inactive) return "faint";
  return port === "else" ? "else" : "plain";
}

function edgesOf(model: Model, part: Part, marks: Marks): GraphEdge[] {
  return shapeOf(model, part).outlets.flatMap(({ from, port, to, below }) => {
    const target = model.get(to);
    if (!to || (!model.blockOf(target) && isFolded(marks.folds, part, from))) return [];
    const id = linkId(from, port);
    const look = lookOf(part, id, port, marks);
    const color = EDGE_COLORS[look];
    return {
      id,
      source: part.id,
      sourceHandle: id,
      target: to,
      targetHandle: INPUT,
      selected: look === "selected",
      className: `link-${port} look-${look}`,
      style: { stroke: color },
      markerEnd: { type: MarkerType.ArrowClosed, color, width: 20, height: 20, markerUnits: "userSpaceOnUse" },
      data: { from, port },
      ...(below && port === "calls" && { type: "smoothstep", pathOptions: { offset: 2, stepPosition: 0.9 } }),
      zIndex: layerOf(model, part) + (from !== part.id && part.block ? 1 : model.blockOf(part) ? -1 : 0),
    };
  });
}

/** All that a node and its links take from the model. */
function sourcesOf(model: Model, part: Part): unknown[] {
  // A frame's size follows from all that is in it.
  const sources: unknown[] = [part, part.block && model];
  if (isStep(part)) sources.push(model.get(part.links?.calls), model.taskOf(part));
  for (const row of model.children(part)) sources.push(row, ...model.children(row));
  for (const problem of model.problemsOf(part)) sources.push(problem.part, problem.severity, problem.message);
  return sources;
}

function sameItems(a: unknown[], b: unknown[]): boolean {
  return a.length === b.length && a.every((item, index) => item === b[index]);
}

function orOld<T>(old: T | undefined, now: T): T {
  return old && JSON.stringify(old) === JSON.stringify(now) ? old : now;
}

interface View {
  overlay: Overlay | null;
  breakpoints: string[];
  folds: string[];
  dragged: Positions;
}

export class Elements {
  private known = new Map<string, { sources: unknown[]; node: GraphNode; edges: GraphEdge[] }>();
  private boxes = new Map<string, Box>();
  private nodes: (GraphNode | Box)[] = [];
  private edges: GraphEdge[] = [];

  build(model: Model, positions: Positions, chosen: string[], { overlay, breakpoints, folds, dragged }: View) {
    const holder = (id: string) => model.nodeOf(id)?.id;
    const [selected, breaking] = [new Set(chosen.map(holder)), new Set(breakpoints.map(holder))];
    const marks = { selection: new Set(chosen), overlay, selected, breaking, folds, hidden: hiddenNodes(model, folds) };
    const chosenOn = Map.groupBy(chosen, (id) => holder(outputOf(id)?.from ?? id));
    const previous = this.known;
    this.known = new Map();
    const boxes = model.boxes.map(({ id, name }) => {
      const { x, y, ...size } = boxBounds(positions, id);
      const [data, selected] = [{ title: name }, marks.selection.has(id)];
      // A click selects it. A band that is drawn around nodes inside it must not.
      const box: Box = {
        id,
        type: "box",
        selectable: false,
        position: { x, y },
        ...size,
        measured: size,
        data,
        selected,
        zIndex: -1,
      };
      return orOld(this.boxes.get(id), box);
    });
    this.boxes = new Map(boxes.map((box) => [box.id, box]));
    const [nodes, edges]: [(GraphNode | Box)[], GraphEdge[]] = [boxes, []];
    for (const part of model.nodes) {
      if (marks.hidden.has(part)) continue;
      const at = placeOf(model, positions, part, dragged);
      // A step is dragged over the lanes that it may go into.
      const lifted = (step: Part) => step.id in dragged || (selected.has(step.id) && !step.block);
      const raised = [part, ...model.blocksAround(part)].some(lifted);
      const sources = sourcesOf(model, part);
      sources.push(...at, chosenOn.get(part.id)?.join(), overlay, breaking.has(part.id), layerOf(model, part), raised);
      sources.push(folds, folds.length > 0 && model);
      let entry = previous.get(part.id);
      if (!entry || !sameItems(entry.sources, sources)) {
        const node = orOld(entry?.node, nodeOf(model, part, at, marks, raised));
        entry = { sources, node, edges: orOld(entry?.edges, edgesOf(model, part, marks)) };
      }
      this.known.set(part.id, entry);
      nodes.push(entry.node);
      edges.push(...entry.edges);
    }
    if (!sameItems(this.nodes, nodes)) this.nodes = nodes;
    if (!sameItems(this.edges, edges)) this.edges = edges;
    return { nodes: this.nodes, edges: this.edges };
  }
}

export function sideOf(below: boolean): Position {
  return below ? Position.Bottom : Position.Right;
}

/** The output that a link's or a handle's id stands for. */
export function outputOf(id: string): { from: string; port: Port } | undefined {
  const [, port, from] = /^(next|else|calls) (.*)$/.exec(id) ?? [];
  return from ? { from, port: port as Port } : undefined;
}
