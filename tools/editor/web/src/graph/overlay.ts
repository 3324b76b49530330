// Scores and the active path, which "what if" and the debugger draw over the graph.
import { create } from "zustand";
import type { Model, Part } from "../model";

export interface Overlay {
  /** By evaluator: its score, or null if it is not eligible. */
  scores: Map<string, number | null>;
  /** The nodes and evaluators on the path. */
  path: Set<string>;
  /** The links on the path, by `linkId`. */
  links: Set<string>;
  running?: Set<string>;
}

export const useOverlay = create<{ overlay: Overlay | null; breakpoints: string[] }>(() => ({
  overlay: null,
  breakpoints: [],
}));

export function linkId(from: string, port: string): string {
  return `${port} ${from}`;
}

/** Marks the way from the root. `pick` gives a choice's evaluator, the choice itself for its fallback, or nothing. */
export function followPicks(model: Model, pick: (choice: Part) => Part | undefined): Pick<Overlay, "path" | "links"> {
  const [path, links] = [new Set<string>(), new Set<string>()];
  const pending = ["root"];
  for (let part = model.get("root"); part; part = model.get(pending.pop())) {
    if (path.has(part.id)) continue;
    path.add(part.id);
    const picked = part.kind === "choice" ? pick(part) : part;
    if (picked) path.add(picked.id);
    for (const [from, port, to] of model.linksOf(part)) {
      // Picks do not tell which way an `if` goes.
      if (port === "else" || (from !== picked && (from.kind !== "arm" || part.name === "if"))) continue;
      path.add(from.id);
      links.add(linkId(from.id, port));
      pending.push(to.id);
    }
  }
  return { path, links };
}
