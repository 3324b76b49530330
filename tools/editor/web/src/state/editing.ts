// Changes to a file: edits from the panels, and typing. Each is a step of the one history that they share.
import { call, type Edit, latestOnly, NEW } from "../api";
import { followText, settle } from "../graph/placement";
import { Model, type ModelData } from "../model";
import { moveKeys } from "./identity";
import { complain, currentDoc, type Doc, get, type Positions, set, type Snapshot, type Step, updateDoc } from "./store";

const HISTORY = 300;
const TYPING_PAUSE_MS = 700;

export interface Changed {
  text: string;
  model: ModelData;
  /** The id now of each part whose id changed, or that was added. */
  moves: Record<string, string>;
  others: Record<string, [before: string, after: string]>;
}

type Revised = Omit<Changed, "model"> & { model: Model };

export interface Options {
  /** Changes with the same gesture are undone as one. */
  gesture?: unknown;
  /** Where to put nodes, by the ids that `moves` knows them by. */
  place?: Positions;
  /** Keeps the nodes where they are, even if they were arranged automatically. */
  pin?: boolean;
  selectNew?: boolean;
  /** Opens another file that the change reaches. */
  load?: (path: string) => Promise<unknown>;
}

/** A text as the server takes it. */
export function documentOf(doc: Pick<Doc, "path" | "text">) {
  const others = Object.values(get().docs).filter(
    (other) => other.path !== doc.path && other.text !== other.saved.text,
  );
  return {
    path: doc.path,
    text: doc.text,
    unsaved: Object.fromEntries(others.map((other) => [other.path, other.text])),
  };
}

/** Asks what the text is after the edits of `request`, if it has any. Only the parts that changed are sent back. */
export async function revise(doc: Pick<Doc, "path" | "text" | "model">, request: object = {}): Promise<Revised> {
  const changed = await call<Changed>("change", { document: documentOf(doc), since: doc.model.revision, ...request });
  return { ...changed, model: new Model(changed.text, changed.model, doc.model) };
}

let queue: Promise<unknown> = Promise.resolve();

/** Edits run in turn, since each starts from the text that the one before it made. */
export function inTurn<T>(job: () => Promise<T>): Promise<T> {
  const result = queue.then(job);
  const mine = (queue = result.catch(() => undefined));
  // Whoever drives the page can tell from this when it has settled.
  document.head.toggleAttribute("data-busy", true);
  void mine.then(() => queue === mine && document.head.toggleAttribute("data-busy", false));
  return result;
}

let lastGesture: unknown;

export function endGesture() {
  lastGesture = undefined;
}

export function snapshot({ text, positions, placed }: Snapshot): Snapshot {
  return { text, positions, placed };
}

/** Makes a change that can be undone. Changes to several files that are given one `step` are undone together. */
export function record(doc: Doc, change: Partial<Doc>, gesture?: unknown, step: Step = new Map()) {
  const last = doc.undo.at(-1);
  const joined = gesture !== undefined && gesture === lastGesture && last?.size === 1 && last.get(doc.path);
  lastGesture = gesture;
  step.set(doc.path, { from: snapshot({ ...doc, ...change }), to: joined ? joined.to : snapshot(doc) });
  updateDoc(doc.path, { ...change, undo: [...doc.undo.slice(-HISTORY, joined ? -1 : undefined), step], redo: [] });
}

/** Ids in a request are those on the screen when it was made. Edits ahead of it in the queue may have changed them. */
const waiting = new Set<{ path: string; request: object }>();

function renamedIds(request: object, moves: Record<string, string>): object {
  const fields = ["target", "parent", "from", "to"];
  const moved = (id: string) => (id === NEW ? id : (moves[id] ?? id));
  return JSON.parse(JSON.stringify(request), (key, value) => {
    if (key === "targets") return value.map(moved);
    if (key === "rename") return [moved(value[0]), value[1]];
    return fields.includes(key) ? moved(value) : value;
  });
}

/** Takes the selection, the fields and the waiting edits to the ids that their parts have in `model`. */
export function followIds(path: string, moves: Record<string, string>, model: Model) {
  for (const later of waiting) if (later.path === path) later.request = renamedIds(later.request, moves);
  if (get().path !== path) return;
  moveKeys(moves);
  // A deleted part's id may have passed to another part, which must not take over its selection.
  const inherited = new Set(Object.values(moves));
  const selection = get().selection.flatMap((id) => moves[id] ?? (inherited.has(id) ? [] : id));
  set({ selection: selection.filter((id) => model.get(id)) });
}

export function change(
  request: { edits?: Edit[]; rename?: [string, string] },
  options: Options = {},
): Promise<Revised> {
  const path = get().path ?? "";
  const entry = { path, request: request as object };
  waiting.add(entry);
  return inTurn(async () => {
    waiting.delete(entry);
    const before = get().docs[path];
    if (!before) throw new Error("Open a graph first.");
    const changed = await revise(before, entry.request);
    const others = Object.entries(changed.others);
    for (const [other] of others) await options.load?.(other);
    const { [path]: doc, ...docs } = get().docs;
    if (doc?.text !== before.text || others.some(([other, [text]]) => docs[other]?.text !== text)) {
      throw new Error("The text changed meanwhile. Try again.");
    }
    if (changed.text === doc.text) return changed;

    const [{ model }, step] = [changed, new Map()];
    const placed = doc.placed || Boolean(options.place ?? options.pin);
    const positions = settle(doc.model, model, { ...doc.positions, ...options.place }, changed.moves, placed);
    followIds(path, changed.moves, model);
    record(doc, { text: changed.text, model, positions, placed }, options.gesture, step);
    for (const [other, [, text]] of others) rewrite(docs[other] as Doc, text, step);
    const added = options.selectNew && changed.moves[NEW];
    if (added && get().path === path) set({ selection: [added] });
    return changed;
  });
}

/** Makes edits as one step, or shows why they were refused. Tells whether they were made. */
export function edit(edits: Edit | Edit[], options?: Options): Promise<boolean> {
  return change({ edits: [edits].flat() }, options).then(() => true, refused);
}

export function refused(error: unknown): false {
  complain(error);
  return false;
}

const dragging = latestOnly();

/** For a slider or a handle, which changes faster than the server need hear of it. */
export function editWhileDragging(edits: Edit | Edit[], gesture: unknown) {
  dragging(() => edit(edits, { gesture }));
}

export function moveNodes(moved: Positions, gesture?: unknown) {
  const doc = currentDoc();
  if (doc) record(doc, { positions: { ...doc.positions, ...moved }, placed: true }, gesture);
}

const analysing = latestOnly();

/** Brings the model up to the text. `exact` says that the positions already belong to that text. */
export function analyse(path: string, exact = false): Promise<void> {
  return inTurn(async () => {
    const before = get().docs[path];
    if (!before) return;
    const { model } = await revise(before);
    const doc = get().docs[path];
    if (!doc || (exact && doc.text !== before.text)) return;
    const moves = exact ? {} : followText(doc.model, model);
    updateDoc(path, { model, positions: settle(exact ? model : doc.model, model, doc.positions, moves, doc.placed) });
    if (get().path === path) set({ selection: get().selection.map((id) => moves[id] ?? id) });
  }).catch((error) => void (get().offline || complain(error)));
}

let burst = { last: 0 };

export function typed(text: string) {
  const doc = currentDoc();
  if (!doc || doc.text === text) return;
  if (Date.now() - burst.last > TYPING_PAUSE_MS) burst = { last: 0 };
  burst.last = Date.now();
  record(doc, { text }, burst);
  analysing(() => analyse(doc.path));
}

/** Replaces the text as a step of its own in the history. */
export function rewrite(doc: Doc, text: string, step?: Step) {
  if (doc.text === text) return;
  record(doc, { text }, undefined, step);
  void analyse(doc.path);
}
