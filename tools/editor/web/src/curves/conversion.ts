// Turns any curve into keys, to go on from by hand.
import { call } from "../api";
import type { Model, Part } from "../model";
import { documentOf, edit, inTurn, refused } from "../state/editing";
import { ask, currentDoc } from "../state/store";

const TOLERANCE = 0.01;

/** The keys and values that a curve reads, also through the curves that it names. */
function readsOf(model: Model, part: Part, seen = new Set<string>()): string[] {
  const words = part.slots?.curve?.match(/[\p{XID_Start}_]\p{XID_Continue}*(?![\p{XID_Continue}]|\s*:)/gu) ?? [];
  return words.flatMap((word) => {
    if (word === "x" || seen.has(word)) return [];
    seen.add(word);
    const named = model.get(`curve:${word}`);
    if (named) return readsOf(model, named, seen);
    return ["key", "let", "factor", "targets"].some((kind) => model.get(`${kind}:${word}`)) ? word : [];
  });
}

export async function convertToKeys(model: Model, part: Part) {
  const fitted = await inTurn(async () => {
    const doc = currentDoc();
    return doc && call<{ keys: string; error: number }>("keys", [documentOf(doc), part.id]);
  }).catch(refused);
  if (!fitted) return;
  const reads = readsOf(model, part).map((name) => `\`${name}\``);
  const text = [
    reads.length > 0 && `It will no longer follow ${reads.join(", ")}, but keep the shape that is plotted.`,
    fitted.error > TOLERANCE && `Keys cannot follow it closely: they differ by up to ${fitted.error.toFixed(2)}.`,
  ]
    .filter(Boolean)
    .join(" ");
  if (text && !(await ask({ title: "Turn this curve into keys?", text, answers: { yes: "Turn into keys" } }))) return;
  await edit({ op: "set", target: part.id, slots: { curve: fitted.keys } });
}
