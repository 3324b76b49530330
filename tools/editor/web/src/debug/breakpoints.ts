// Breakpoints: on a choice, an evaluator, or a step that runs a task or waits.
import { toneOf } from "../controls/KindIcon";
import { useOverlay } from "../graph/overlay";
import { isStep, type Model } from "../model";
import { currentModel } from "../state/store";

/** What the server calls the start of this part. */
export function markOf(model: Model, id: string): string | undefined {
  const part = model.get(id);
  if (part?.kind === "choice" || part?.kind === "evaluator") return id.replace(/^\w+:/, "enter:");
  if (!part || !isStep(part) || !["task", "wait", "until"].includes(toneOf(model, part))) return undefined;
  // A trace tells which branches hold a task, and not which step ran it.
  const owner = model.ownerOf(part);
  if (owner?.kind === "evaluator") return `start:${part.name}@${owner.id.replace(/^\w+:/, "")}`;
  return owner?.kind === "choice" ? `start:${part.name}@${owner.name}.` : `start:${part.name}`;
}

export function breakMarks(): string[] {
  return useOverlay.getState().breakpoints.flatMap((id) => markOf(currentModel(), id) ?? []);
}

export function toggleBreakpoint(id: string) {
  const { breakpoints } = useOverlay.getState();
  if (breakpoints.includes(id)) useOverlay.setState({ breakpoints: breakpoints.filter((other) => other !== id) });
  else if (markOf(currentModel(), id)) useOverlay.setState({ breakpoints: [...breakpoints, id] });
}
