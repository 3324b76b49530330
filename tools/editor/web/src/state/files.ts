// Opening and saving files, and noticing when something else changes them.
import { call, type Folder, Offline, Refused } from "../api";
import { settle } from "../graph/placement";
import { analyse, change, inTurn, record, refused, revise, rewrite, snapshot } from "./editing";
import { complain, currentDoc, type Doc, get, isDirty, NO_MODEL, type Positions, set, tell, updateDoc } from "./store";

const WATCH_MS = 600;
/** The folder is listed once in this many looks at the open files. */
const LISTING_EVERY = 5;

type Status = Pick<Doc, "version" | "layoutFault">;

async function read(path: string) {
  const stored = await call<Status & { text: string; positions: Positions }>("open", path);
  const { text, version, layoutFault } = stored;
  const { model } = await revise({ path, text, model: NO_MODEL });
  const placed = Object.keys(stored.positions).length > 0;
  const saved = { text, placed, positions: settle(NO_MODEL, model, stored.positions, {}, placed) };
  return { ...saved, saved, model, version, layoutFault, conflict: null };
}

async function load(path: string): Promise<Doc> {
  const doc = get().docs[path] ?? { path, ...(await read(path)), undo: [], redo: [], ties: [] };
  set({ docs: { [path]: doc, ...get().docs } });
  return doc;
}

export async function open(path: string) {
  try {
    // Its libraries may have been edited since it was last in view.
    if (get().docs[path]) void analyse(path);
    await load(path);
    set({ path, selection: [], view: null, caret: null });
    history.replaceState(null, "", `#${encodeURIComponent(path)}`);
  } catch (error) {
    complain(error);
  }
}

async function listFolder(): Promise<Folder> {
  const folder = await call<Folder>("folder");
  if (JSON.stringify(folder) !== JSON.stringify(get().folder)) set({ folder });
  return folder;
}

export async function createGraph(name: string) {
  const stem = name.replace(/\.usl$/i, "");
  const graph = stem.split("/").at(-1) ?? "";
  if (!/^[\p{XID_Start}_]\p{XID_Continue}*$/u.test(graph) || graph === "_" || get().folder?.reserved.includes(graph)) {
    throw new Error(`\`${graph}\` cannot name a graph. Use letters, digits and underscores, and no reserved word.`);
  }
  await call("save", { path: `${stem}.usl`, text: `graph ${graph}\n`, version: "" });
  await listFolder();
  set({ mode: "graph" });
  await open(`${stem}.usl`);
}

/** `version` is the one on the disk that may be replaced. */
export function save(path: string, version?: string): Promise<boolean> {
  return inTurn(async () => {
    const doc = get().docs[path];
    if (!doc) return false;
    // A node that a syntax error hides keeps its place. Otherwise the layout file names only what is there.
    const hidden = doc.model.ofKind("broken").length > 0;
    const kept = Object.entries(doc.positions).filter(([id]) => hidden || doc.model.get(id));
    const positions = doc.placed ? Object.fromEntries(kept) : null;
    try {
      const status = await call<Status>("save", { path, text: doc.text, positions, version: version ?? doc.version });
      updateDoc(path, { ...status, saved: snapshot(doc), conflict: null });
      return true;
    } catch (error) {
      if (!(error instanceof Refused && error.conflict)) throw error;
      updateDoc(path, { conflict: (await call<Record<string, string | null>>("versions", [path]))[path] ?? "" });
      throw new Error(`${error.message}, so it was not saved. Choose which version to keep.`);
    }
  }).catch(refused);
}

export async function saveAll() {
  if (document.activeElement instanceof HTMLElement && document.activeElement.matches("input, textarea")) {
    // A field hands in its value as it loses the focus.
    document.activeElement.blur();
  }
  await inTurn(async () => undefined);
  const paths = Object.values(get().docs)
    .filter((doc) => isDirty(doc) || doc === currentDoc())
    .map((doc) => doc.path);
  const results = await Promise.all(paths.map((path) => save(path)));
  if (results.length > 0 && results.every(Boolean)) tell(`Saved ${paths.join(", ")}`);
}

async function takeFromDisk(path: string, onlyIfClean: boolean) {
  const stored = await read(path);
  const doc = get().docs[path];
  if (!doc || (onlyIfClean && isDirty(doc))) return;
  record(doc, stored);
  tell(`Reloaded ${path} from the disk`);
}

/** Takes what is on the disk. Undo brings back what it replaces. */
export function reload(path: string) {
  inTurn(() => takeFromDisk(path, false)).catch(complain);
}

export async function rename(id: string, name: string): Promise<boolean> {
  try {
    const before = currentDoc();
    const changed = await change({ rename: [id, name] });
    for (const [path, text] of Object.entries(changed.others)) {
      const other = await load(path);
      rewrite(other, text);
      const ties = get().docs[before?.path ?? ""]?.ties ?? [];
      const theirs: [string, string] = [other.text, text];
      if (before)
        updateDoc(before.path, { ties: [...ties, { before: before.text, after: changed.text, path, theirs }] });
      tell(`Also renamed in ${Object.keys(changed.others).join(", ")}`);
    }
    return true;
  } catch (error) {
    return refused(error);
  }
}

export async function format() {
  const doc = currentDoc();
  const text = doc && (await call<string>("format", doc.text).catch(refused));
  const now = currentDoc();
  if (text && now && now.text === doc.text) rewrite(now, text);
}

let libraryVersions = "";

async function look() {
  const shown = currentDoc();
  const libraries = shown?.model.libraries ?? [];
  const versions = await call<Record<string, string | null>>("versions", [...Object.keys(get().docs), ...libraries]);
  for (const doc of Object.values(get().docs)) {
    const version = versions[doc.path] ?? doc.version;
    if (version !== doc.version && version !== "" && !isDirty(doc)) {
      await takeFromDisk(doc.path, true).catch(() => updateDoc(doc.path, { conflict: version }));
    } else if (doc.conflict !== (version === doc.version ? null : version)) {
      updateDoc(doc.path, { conflict: version === doc.version ? null : version });
    }
  }
  const now = libraries.map((path) => versions[path]).join();
  if (shown && now !== libraryVersions) void analyse(shown.path);
  libraryVersions = now;
}

export async function start() {
  addEventListener("beforeunload", (event) => {
    if (Object.values(get().docs).some(isDirty)) event.preventDefault();
  });
  for (let round = 0; ; round++) {
    try {
      const first = get().folder === null;
      if (first || round % LISTING_EVERY === 0) await listFolder();
      const { graphs = [], first: named } = get().folder ?? {};
      const path = graphs.find((path) => `#${encodeURIComponent(path)}` === location.hash) ?? named ?? graphs[0];
      if (first && path) await open(path);
      await inTurn(look);
      if (get().offline) set({ offline: false });
    } catch (error) {
      if (error instanceof Offline) set({ offline: true });
      else complain(error);
    }
    await new Promise((resume) => setTimeout(resume, WATCH_MS));
  }
}
