// From the model to React Flow's nodes and edges. One that has not changed stays the same object, and is not redrawn.
import { type Edge, MarkerType, type Node, Position } from "@xyflow/react";
import { toneOf, type Tone } from "../controls/KindIcon";
import { thumbnail } from "../curves/plot";
import { argument, isStep, type Model, type Part, type Port, titleOf } from "../model";
import type { Positions } from "../state/store";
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

function rowOf(model: Model, row: Part, selection: Set<string>, overlay: Overlay | null): Row {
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
    curves: pairs.slice(0, 2).map((pair) => thumbnail(model.plotOf(pair))),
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

export class Elements {
  private known = new Map<string, { key: string; element: unknown }>();

  build(model: Model, positions: Positions, chosen: string[], overlay: Overlay | null, breakpoints: string[]) {
    const previous = this.known;
    this.known = new Map();
    const stable = <T extends { id: string }>(element: T): T => {
      const key = JSON.stringify(element);
      const old = previous.get(element.id);
      const entry = old?.key === key ? old : { key, element };
      this.known.set(element.id, entry);
      return entry.element as T;
    };
    const selection = new Set(chosen);
    const holders = new Set(chosen.map((id) => model.nodeOf(id)?.id));
    const nodes: GraphNode[] = [];
    const edges: GraphEdge[] = [];
    for (const part of model.nodes) {
      const { width, height, outlets } = shapeOf(model, part);
      const [x, y] = positions[part.id] ?? [0, 0];
      const state =
        overlay?.running === part.id
          ? "running"
          : overlay?.path.has(part.id)
            ? "on-path"
            : part.inactive
              ? "inactive"
              : "";
      const data: NodeData = {
        tone: toneOf(model, part),
        title: titleOf(part),
        badges: badgesOf(part),
        detail: detailOf(part),
        ...describe(model, part),
        rows:
          part.kind === "choice" && !part.library
            ? model.children(part).map((row) => rowOf(model, row, selection, overlay))
            : null,
        outlets: outlets.map(({ to, ...outlet }) => ({ ...outlet, linked: to !== undefined })),
        state,
        breakpoint: breakpoints.some((id) => model.nodeOf(id) === part),
      };
      const handle = (id: string, type: "source" | "target", position: Position, x: number, y: number) => ({
        id,
        type,
        position,
        x: x - 5,
        y: y - 5,
        width: 10,
        height: 10,
      });
      const handles = [
        ...(part.kind === "root" ? [] : [handle(INPUT, "target", Position.Left, 0, HEADER / 2)]),
        ...outlets.map((outlet) =>
          handle(linkId(outlet.from, outlet.port), "source", sideOf(outlet.port), outlet.x, outlet.y),
        ),
      ];
      const selected = holders.has(part.id);
      nodes.push(
        stable({
          id: part.id,
          type: "part",
          position: { x, y },
          width,
          height,
          measured: { width, height },
          handles,
          data,
          selected,
        }),
      );
      for (const { from, port, to } of outlets) {
        if (!to) continue;
        const id = linkId(from, port);
        const faint = overlay !== null || part.inactive;
        const look = selection.has(id)
          ? "selected"
          : overlay?.links.has(id)
            ? "path"
            : faint
              ? "faint"
              : port === "else"
                ? "else"
                : "plain";
        const color = EDGE_COLORS[look];
        edges.push(
          stable({
            id,
            source: part.id,
            sourceHandle: id,
            target: to,
            targetHandle: INPUT,
            selected: selection.has(id),
            className: `link-${port} look-${look}`,
            style: { stroke: color },
            markerEnd: { type: MarkerType.ArrowClosed, color, width: 20, height: 20, markerUnits: "userSpaceOnUse" },
            data: { from, port },
          }),
        );
      }
    }
    return { nodes, edges };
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
