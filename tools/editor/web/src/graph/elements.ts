// From the model to React Flow's nodes and edges. One that has not changed stays the same object, and is not redrawn.
import { type Edge, MarkerType, type Node, Position } from "@xyflow/react";
import { toneOf, type Tone } from "../controls/KindIcon";
import { thumbnail } from "../curves/plot";
import { argument, isStep, type Model, type Part, type Port, titleOf } from "../model";
import type { Point, Positions } from "../state/store";
import { detailOf, HEADER, type Outlet, shapeOf } from "./geometry";
import { linkId, type Overlay } from "./overlay";

export type Severity = "error" | "warning" | undefined;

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
  outlets: (Omit<Outlet, "to"> & { linked: boolean })[];
  state: string;
  breakpoint: boolean;
};

export type GraphNode = Node<NodeData, "part">;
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
  const [weight, rank, each] = ["weight", "rank", "each"].map((name) => argument(row, name));
  const { tip, severity, problems } = describe(model, row);
  const inputs = pairs.map((pair) => (pair.slots?.input ?? "").replace(/^normalize\(([^,()]*).*\)$/s, "$1"));
  return {
    id: row.id,
    name: row.name,
    badges: [
      rank && `rank ${rank}`,
      weight && (Number.isNaN(Number(weight)) ? "×ƒ" : `×${weight}`),
      each && "each",
    ].filter(Boolean) as string[],
    summary:
      [inputs.join(", "), ...conditions.map(({ kind, slots }) => `${kind} ${slots?.condition}`)]
        .filter(Boolean)
        .join(" · ") || "always",
    tip: [tip, problems].filter(Boolean).join("\n"),
    curves: pairs.slice(0, 2).map((pair) => thumbnail(pair.plot)),
    severity,
    selected: selection.has(row.id) || clauses.some((clause) => selection.has(clause.id)),
    onPath: overlay?.path.has(row.id) ?? false,
    score: overlay?.scores.get(row.id),
  };
}

function badgesOf(part: Part): string[] {
  if (part.kind !== "choice") return part.prefixes ?? [];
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
}

function handleOf(id: string, type: "source" | "target", position: Position, x: number, y: number) {
  return { id, type, position, x: x - 5, y: y - 5, width: 10, height: 10 };
}

function stateOf(part: Part, overlay: Overlay | null): string {
  if (overlay?.running === part.id) return "running";
  if (overlay?.path.has(part.id)) return "on-path";
  return part.inactive ? "inactive" : "";
}

function nodeOf(model: Model, part: Part, [x, y]: Point, marks: Marks): GraphNode {
  const { width, height, outlets } = shapeOf(model, part);
  const data: NodeData = {
    tone: toneOf(model, part),
    title: titleOf(part),
    badges: badgesOf(part),
    detail: detailOf(part),
    ...describe(model, part),
    rows: part.kind === "choice" && !part.library ? model.children(part).map((row) => rowOf(model, row, marks)) : null,
    outlets: outlets.map(({ to, ...outlet }) => ({ ...outlet, linked: to !== undefined })),
    state: stateOf(part, marks.overlay),
    breakpoint: marks.breaking.has(part.id),
  };
  const handles = [
    ...(part.kind === "root" ? [] : [handleOf(INPUT, "target", Position.Left, 0, HEADER / 2)]),
    ...outlets.map(({ from, port, x, y }) => handleOf(linkId(from, port), "source", sideOf(port), x, y)),
  ];
  const [size, selected] = [{ width, height }, marks.selected.has(part.id)];
  return { id: part.id, type: "part", position: { x, y }, ...size, measured: size, handles, data, selected };
}

function lookOf(part: Part, id: string, port: Port, { selection, overlay }: Marks): keyof typeof EDGE_COLORS {
  if (selection.has(id)) return "selected";
  if (overlay?.links.has(id)) return "path";
  if (overlay !== null || part.inactive) return "faint";
  return port === "else" ? "else" : "plain";
}

function edgesOf(model: Model, part: Part, marks: Marks): GraphEdge[] {
  return shapeOf(model, part).outlets.flatMap(({ from, port, to }) => {
    if (!to) return [];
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
    };
  });
}

/** All that a node and its links take from the model. */
function sourcesOf(model: Model, part: Part): unknown[] {
  const sources: unknown[] = [part];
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

export class Elements {
  private known = new Map<string, { sources: unknown[]; node: GraphNode; edges: GraphEdge[] }>();
  private nodes: GraphNode[] = [];
  private edges: GraphEdge[] = [];

  build(model: Model, positions: Positions, chosen: string[], overlay: Overlay | null, breakpoints: string[]) {
    const holder = (id: string) => model.nodeOf(id)?.id;
    const [selected, breaking] = [new Set(chosen.map(holder)), new Set(breakpoints.map(holder))];
    const marks = { selection: new Set(chosen), overlay, selected, breaking };
    const chosenOn = Map.groupBy(chosen, (id) => holder(outputOf(id)?.from ?? id));
    const previous = this.known;
    this.known = new Map();
    const [nodes, edges]: [GraphNode[], GraphEdge[]] = [[], []];
    for (const part of model.nodes) {
      const at = positions[part.id] ?? [0, 0];
      const sources = sourcesOf(model, part);
      sources.push(...at, chosenOn.get(part.id)?.join(), overlay, breaking.has(part.id));
      let entry = previous.get(part.id);
      if (!entry || !sameItems(entry.sources, sources)) {
        const node = orOld(entry?.node, nodeOf(model, part, at, marks));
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

export function sideOf(port: Port): Position {
  return port === "else" ? Position.Bottom : Position.Right;
}

/** The output that a link's or a handle's id stands for. */
export function outputOf(id: string): { from: string; port: Port } | undefined {
  const [, port, from] = /^(next|else|calls) (.*)$/.exec(id) ?? [];
  return from ? { from, port: port as Port } : undefined;
}
