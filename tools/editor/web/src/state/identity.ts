// Which part is which when the text changes, so that the selection and a field's focus stay with theirs.
import type { Model } from "../model";
import { hunksOf } from "../text/merge";

const keys = new Map<string, number>();
let count = 0;

/** A key for React that outlives the changes of a part's id. */
export function keyOf(id: string): number {
  const key = keys.get(id) ?? count++;
  keys.set(id, key);
  return key;
}

export function moveKeys(moves: Record<string, string>) {
  const moved = Object.entries(moves).map(([id, now]) => [now, keys.get(id) ?? count++] as const);
  for (const id of Object.keys(moves)) keys.delete(id);
  for (const [now, key] of moved) keys.set(now, key);
}

/** The new id of each part that starts on a line which stayed, where that is not the old one. */
export function followLines(before: Model, model: Model): Record<string, string> {
  const hunks = hunksOf(before.text, model.text);
  const written = ({ parts }: Model) => parts.filter((part) => !part.library);
  const ids = new Map(written(model).map((part) => [`${part.kind} ${model.spanOf(part)[0]}`, part.id]));
  const moves: Record<string, string> = {};
  for (const part of written(before)) {
    const [start] = before.spanOf(part);
    const earlier = hunks.filter(({ from }) => from <= start);
    if (earlier.some(({ to }) => start < to)) continue;
    const shift = earlier.reduce((sum, { from, to, insert }) => sum + insert.length - (to - from), 0);
    const now = ids.get(`${part.kind} ${start + shift}`);
    if (now && now !== part.id) moves[part.id] = now;
  }
  return moves;
}
