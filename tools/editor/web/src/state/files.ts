// Opening and saving files, and the changes that reach across several.
import { call, Refused } from "../api";
import { close, listFolder, look, moveDoc, read } from "./disk";
import { change, inTurn, refused, rewrite, analyse, snapshot } from "./editing";
import {
  ask,
  complain,
  currentDoc,
  type Doc,
  get,
  isDirty,
  isEdited,
  set,
  type Snapshot,
  type Status,
  tell,
  updateDoc,
} from "./store";

export async function load(path: string): Promise<Doc> {
  if (!get().docs[path]) {
    const stored = await read(path);
    const doc = { ...stored, path, saved: snapshot(stored), conflict: null, undo: [], redo: [] };
    set({ docs: { [path]: doc, ...get().docs } });
  }
  return get().docs[path] as Doc;
}

export async function open(path: string) {
  try {
    // Its libraries may have been edited since it was last in view.
    if (get().docs[path]) void analyse(path);
    await load(path);
    set({ path, selection: [], view: null, caret: null });
  } catch (error) {
    complain(error);
  }
}

export function pathFor(name: string): string {
  return `${name.replace(/\.usl$/i, "")}.usl`;
}

export async function createGraph(name: string) {
  const path = pathFor(name);
  const graph = path.slice(path.lastIndexOf("/") + 1, -".usl".length);
  if (!/^[\p{XID_Start}_]\p{XID_Continue}*$/u.test(graph) || graph === "_" || get().folder?.reserved.includes(graph)) {
    throw new Error(`\`${graph}\` cannot name a graph. Use letters, digits and underscores, and no reserved word.`);
  }
  await call("save", [{ path, text: `graph ${graph}\n`, version: "" }]);
  await listFolder();
  set({ mode: "graph" });
  await open(path);
}

/** Writes all these files or none, each only over the version that it names. It must run in turn with the edits. */
export async function write(files: (Snapshot & Pick<Doc, "path" | "version" | "model">)[]) {
  const requests = files.map(({ path, text, version, model, placed, positions }) => {
    // A node that a syntax error hides keeps its place. Otherwise the layout file names only what is there.
    const hidden = model.text !== text || model.ofKind("broken").length > 0;
    const own = Object.entries(positions).filter(([id]) => !model.blockOf(model.get(id)));
    const kept = own.filter(([id]) => placed && (hidden || model.get(id.replace(/^(box:.*)\/size$/, "$1"))));
    return { path, text, version, positions: Object.fromEntries(kept) };
  });
  const statuses = await call<Status[]>("save", requests);
  files.forEach((file, index) => updateDoc(file.path, { ...statuses[index], saved: snapshot(file), conflict: null }));
}

async function writeChanged(): Promise<string[]> {
  const docs = Object.values(get().docs).filter((doc) => isDirty(doc) || doc === currentDoc());
  const blocked = docs.find((doc) => doc.conflict);
  if (blocked) throw new Refused(`${blocked.path} has changed on the disk. Answer the question at the top.`, true);
  await write(docs);
  return docs.map((doc) => doc.path);
}

export async function saveAll() {
  try {
    for (const field of get().typing) await field.handIn();
    const paths = await inTurn(() =>
      writeChanged().catch(async (error) => {
        if (!(error instanceof Refused && error.conflict)) throw error;
        // The second look takes in a file that the first found to have moved.
        await look().then(look);
        return writeChanged();
      }),
    );
    if (paths.length > 0) tell(`Saved ${paths.join(", ")}`);
  } catch (error) {
    complain(`Nothing was saved. ${(error as Error).message}`);
  }
}

/** Writes a file that has gone from the disk or cannot be read there. `version` is what may be replaced. */
export function saveOver(path: string, version: string) {
  inTurn(async () => {
    const doc = get().docs[path];
    if (doc) await write([{ ...doc, version }]);
  }).catch(complain);
}

export function saveAs(path: string, name: string): Promise<void> {
  return inTurn(async () => {
    const [doc, to] = [get().docs[path], pathFor(name)];
    if (!doc) return;
    if (to !== path && get().docs[to]) throw new Error(`${to} is open already.`);
    await write([{ ...doc, path: to, version: "" }]);
    moveDoc(path, to);
    updateDoc(to, { saved: snapshot(doc), version: (await read(to)).version });
    await listFolder();
  });
}

export async function discard(path: string) {
  const doc = get().docs[path];
  const question = { title: `Close ${path}?`, text: "Your edits are saved nowhere.", answers: { yes: "Discard them" } };
  if (doc && (!isEdited(doc) || (await ask(question)))) close(path);
}

export async function rename(id: string, name: string) {
  void inTurn(look).catch(() => undefined);
  const others = Object.keys((await change({ rename: [id, name] }, { load })).others);
  if (others.length > 0) tell(`Also renamed in ${others.join(", ")}`);
}

export async function format() {
  const doc = currentDoc();
  const text = doc && (await call<string>("format", doc.text).catch(refused));
  const now = currentDoc();
  if (text && now && now.text === doc.text) rewrite(now, text);
}
