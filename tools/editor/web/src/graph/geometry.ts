// The sizes of nodes and the places of their ports. They are computed, not measured, so that a node need not be
// rendered to be arranged or linked. styles/graph.css has the same heights.
import { isStep, type Model, type Part, type Port } from "../model";

export const HEADER = 38;
export const ROW = 42;
export const FOOTER = 30;
export const DETAIL = 24;

export interface Outlet {
  /** The part whose output this is: the node, or one of its evaluators. */
  from: string;
  port: Port;
  x: number;
  y: number;
  to: string | undefined;
}

export interface Shape {
  width: number;
  height: number;
  outlets: Outlet[];
}

/** The line under a step's name. */
export function detailOf(part: Part): string {
  if (part.links?.calls) return "runs";
  if (part.library) return part.library;
  if (part.kind === "broken") return "syntax error";
  return (isStep(part) && part.args?.map(([name, value]) => (name ? `${name}: ${value}` : value)).join(", ")) || "";
}

export function shapeOf(model: Model, part: Part): Shape {
  const outlet = (from: Part, port: Port, x: number, y: number) => ({
    from: from.id,
    port,
    x,
    y,
    to: from.links?.[port],
  });
  if (part.kind === "choice" && !part.library) {
    const [width, rows] = [268, model.children(part)];
    const height = HEADER + rows.length * ROW + FOOTER;
    const outlets = rows.map((row, index) => outlet(row, "next", width, HEADER + (index + 0.5) * ROW));
    return { width, height, outlets: [...outlets, outlet(part, "next", width, height - FOOTER / 2)] };
  }
  const detail = detailOf(part);
  const title = part.name.length * 7.4 + (part.prefixes?.join("___").length ?? -3) * 6.4 + 84;
  const width =
    part.kind === "root"
      ? 96
      : Math.min(260, Math.max(140, Math.ceil(Math.max(title, detail.length * 6.7 + 26) / 10) * 10));
  const height = HEADER + (detail ? DETAIL : 0);
  const outlets = [];
  if (!part.library && part.kind !== "rescue" && part.kind !== "broken")
    outlets.push(outlet(part, "next", width, HEADER / 2));
  if (part.links?.calls) outlets.push(outlet(part, "calls", width, HEADER + DETAIL / 2));
  if (part.kind === "step") outlets.push(outlet(part, "else", width - 26, height));
  return { width, height, outlets };
}
