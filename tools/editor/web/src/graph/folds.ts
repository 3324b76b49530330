// Folded branches. Folding hides what only that branch leads to, and changes no file.
import { create } from "zustand";
import type { Model, Part } from "../model";
import { get } from "../state/store";

/** By path: the nodes and evaluators whose links are folded away. */
export const useFolds = create<Record<string, string[]>>(() => ({}));

const NONE: string[] = [];

export function foldsOf(all = useFolds.getState(), path = get().path): string[] {
  return all[path ?? ""] ?? NONE;
}

export function setFolds(folds: string[]) {
  useFolds.setState({ [get().path ?? ""]: folds });
}

/** Whether a link of `node` that starts at `from` is folded. A block's arms stay, since its frame shows them. */
export function isFolded(folds: string[], node: Part, from: string): boolean {
  return folds.includes(from) || (node.kind === "choice" && folds.includes(node.id));
}

export function reachFrom(model: Model, starts: Part[], folds: string[] = NONE): Set<Part> {
  const reached = new Set(starts);
  for (const node of reached) {
    for (const [from, , to] of model.linksOf(node)) {
      const inside = model.blockOf(to) !== undefined;
      if (inside || !isFolded(folds, node, from.id)) reached.add(to);
    }
  }
  return reached;
}

export function hiddenNodes(model: Model, folds = foldsOf()): Set<Part> {
  if (folds.length === 0) return new Set();
  const linked = new Set(model.nodes.flatMap((node) => model.linksOf(node).map(([, , to]) => to)));
  const starts = model.nodes.filter((node) => !linked.has(node));
  const shown = reachFrom(model, starts, folds);
  return new Set([...reachFrom(model, starts)].filter((node) => !shown.has(node)));
}

/** The nodes that a node or an evaluator leads to, however far. */
export function branchOf(model: Model, part: Part): Set<Part> {
  const node = model.nodeOf(part.id);
  const links = node ? model.linksOf(node).filter(([from]) => isFolded([part.id], node, from.id)) : [];
  return reachFrom(
    model,
    links.map(([, , to]) => to).filter((to) => !model.blockOf(to)),
  );
}
