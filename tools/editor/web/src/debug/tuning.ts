// Live tuning: writes each change of a value in the running graph to the disk, where a game with hot reload sees it.
// Other edits, and those from before it was turned on, stay on the page until they are saved.
import { call, latestOnly } from "../api";
import type { Model } from "../model";
import { type Changed, inTurn } from "../state/editing";
import { write } from "../state/files";
import { complain, type Doc, get, isEdited, useStore } from "../state/store";
import { merge } from "../text/merge";
import { isTuning, useDebug } from "./session";

/** By path, the model from which the next change counts. */
const seen = new Map<string, Model>();

/** All but the values: what there is, and how it is linked. */
function skeleton({ parts }: Model): string {
  return JSON.stringify(
    parts.flatMap(({ id, kind, links, library }) => (kind === "point" || library ? [] : [id, links])),
  );
}

function isSound({ problems }: Pick<Model, "problems">): boolean {
  return problems.every(({ severity }) => severity !== "error");
}

async function send(doc: Doc, before: Model, graph: Doc) {
  const { mine: text, clashes } = merge(doc.text, before.text, doc.saved.text);
  if (text === doc.saved.text) return;
  const alone = text === doc.text && Object.values(get().docs).every((other) => other === doc || !isEdited(other));
  const document = { path: graph.path, text: graph === doc ? text : graph.saved.text, unsaved: { [doc.path]: text } };
  if (clashes.length > 0 || (!alone && !isSound((await call<Changed>("change", { document })).model))) {
    throw new Error("That change depends on edits that are not saved. Save to send them all to the game.");
  }
  await write([{ ...doc, ...doc.saved, text }]);
}

async function tune() {
  const name = useDebug.getState().view?.track?.graph;
  const docs = Object.values(get().docs);
  const graph = docs.find(({ model }) => name && model.get("graph")?.name === name);
  for (const doc of docs) {
    const { path, text, model } = doc;
    const before = seen.get(path);
    if (before && (before.text === text || model.text !== text || !isSound(model))) continue;
    seen.set(path, model);
    const running = graph && (doc === graph || graph.model.libraries.includes(path));
    if (before && running && !doc.conflict && skeleton(before) === skeleton(model)) await send(doc, before, graph);
  }
}

export function followTuning() {
  const tuning = latestOnly();
  useDebug.subscribe((state, before) => {
    if (!isTuning(state) || isTuning(before)) return;
    seen.clear();
    for (const { path, model } of Object.values(get().docs)) seen.set(path, model);
  });
  useStore.subscribe((state, before) => {
    if (state.docs !== before.docs && isTuning(useDebug.getState())) tuning(() => inTurn(tune).catch(complain));
  });
}
