// Follows the disk. What changes there becomes the version under my edits, unless both changed the same lines.
import { call, type Folder, Offline } from "../api";
import { settle } from "../graph/placement";
import { hunksOf, linesOf, merge } from "../text/merge";
import { analyse, endGesture, followIds, inTurn, record, revise, snapshot } from "./editing";
import { followLines } from "./identity";
import { mergeLayouts, sameLayout } from "./places";
import {
  complain,
  currentDoc,
  type Doc,
  get,
  isEdited,
  NO_MODEL,
  type Positions,
  set,
  type Status,
  type Stored,
  tell,
  updateDoc,
} from "./store";

/** No more new files than this are read in search of one that has moved. */
const MOST_CANDIDATES = 50;

export async function read(path: string): Promise<Stored> {
  const stored = await call<Status & { text: string; positions: Positions }>("open", path);
  const { model } = await revise({ path, text: stored.text, model: NO_MODEL });
  const placed = Object.keys(stored.positions).length > 0;
  return { ...stored, model, placed, positions: settle(NO_MODEL, model, stored.positions, {}, placed) };
}

export async function listFolder(): Promise<Folder> {
  const folder = await call<Folder>("folder");
  if (JSON.stringify(folder) !== JSON.stringify(get().folder)) set({ folder });
  return folder;
}

/** Whether a new text changes the lines of a part whose field is being typed in. */
function disturbsTyping(doc: Doc, text: string): boolean {
  const parts = get().typing.flatMap(({ path, part }) => (path === doc.path && doc.model.get(part)) || []);
  const spans = parts.map((part) => doc.model.spanOf(part));
  return spans.some(([start, end]) => hunksOf(doc.text, text).some(({ from, to }) => from < end && start < to));
}

/** Puts my edits on top of `theirs`. Lines that clash go to `side`, and without one the file waits for an answer. */
async function rebase(doc: Doc, theirs: Stored, side?: "mine" | "theirs") {
  const merged = merge(doc.text, doc.saved.text, theirs.text);
  const text = merged[side ?? "mine"];
  if (!side && (merged.clashes.length > 0 || disturbsTyping(doc, text))) {
    if (doc.conflict?.theirs !== theirs) updateDoc(doc.path, { conflict: { version: theirs.version, theirs } });
    return;
  }
  const model = text === theirs.text ? theirs.model : (await revise({ ...doc, text })).model;
  const now = get().docs[doc.path];
  // After typing in the meantime, the next look tries again.
  if (now?.text !== doc.text || (!side && disturbsTyping(now, text))) return;
  const untouched = text === theirs.text && sameLayout(now, now.saved);
  const { placed, positions } = untouched ? theirs : mergeLayouts(now, now.saved, theirs);
  const mine = { text, placed, positions: untouched ? positions : settle(now.model, model, positions, {}, placed) };
  const { version, layoutFault } = theirs;
  const change = { ...mine, model, saved: snapshot(theirs), version, layoutFault, conflict: null };
  endGesture();
  followIds(doc.path, followLines(now.model, model), model);
  // Undo brings back the side that was not chosen.
  const other = merged[side === "mine" ? "theirs" : "mine"];
  if (other === text) updateDoc(doc.path, change);
  else record({ ...now, ...mine, text: other }, change);
  if (!side) tell(untouched ? `Reloaded ${doc.path}` : `Merged the disk’s changes to ${doc.path} with yours`);
}

/** Answers the question that a file's banner asks about `theirs`. */
export function resolve(path: string, theirs: Stored, side: "mine" | "theirs") {
  inTurn(async () => {
    const doc = get().docs[path];
    if (doc?.conflict?.theirs === theirs) await rebase(doc, theirs, side);
  }).catch(complain);
}

/** Gives an open file another path, with its edits and its history. */
export function moveDoc(from: string, to: string) {
  const { [from]: doc, ...docs } = get().docs;
  if (!doc) return;
  for (const step of [doc, ...Object.values(docs)].flatMap(({ undo, redo }) => [...undo, ...redo])) {
    const change = step.get(from);
    if (change) step.set(to, change).delete(from);
  }
  set({ docs: { ...docs, [to]: { ...doc, path: to, conflict: null } }, ...(get().path === from && { path: to }) });
  void analyse(to);
}

export function close(path: string) {
  const docs = Object.fromEntries(Object.entries(get().docs).filter(([other]) => other !== path));
  set({ docs, ...(get().path === path && { path: Object.keys(docs)[0] ?? null, selection: [] }) });
}

/** The folder's graphs when all the open ones were last seen there. */
let settled: string[] = [];

/** The one new file that has most of this one's lines. */
async function findMoved(doc: Doc): Promise<string | undefined> {
  const { graphs } = await listFolder();
  const fresh = graphs.filter((path) => !settled.includes(path) && !get().docs[path]).slice(0, MOST_CANDIDATES);
  const lines = linesOf(doc.saved.text).filter((line) => line.trim());
  const alike = [];
  for (const path of fresh) {
    const there = new Set(linesOf((await call<Stored>("open", path).catch(() => null))?.text ?? ""));
    if (lines.filter((line) => there.has(line)).length > lines.length / 2) alike.push(path);
  }
  return alike.length === 1 ? alike[0] : undefined;
}

async function follow(doc: Doc, version: string) {
  if (version === doc.version) return doc.conflict && updateDoc(doc.path, { conflict: null });
  if (version === "") {
    const moved = await findMoved(doc);
    if (moved) {
      moveDoc(doc.path, moved);
      return tell(`${doc.path} has moved to ${moved}`);
    }
    const idle = doc.path !== get().path && !isEdited(doc) && doc.undo.length + doc.redo.length === 0;
    return idle ? close(doc.path) : doc.conflict?.version !== "" && updateDoc(doc.path, { conflict: { version } });
  }
  const known = doc.conflict?.version === version ? doc.conflict : null;
  if (known?.unreadable) return;
  const theirs = known?.theirs ?? (await read(doc.path).catch((error: Error) => error));
  if (theirs instanceof Offline) throw theirs;
  if (theirs instanceof Error) updateDoc(doc.path, { conflict: { version, unreadable: theirs.message } });
  else await rebase(get().docs[doc.path] ?? doc, theirs);
}

let libraryVersions = "";

/** Compares the open files with the disk. It must run in turn with the edits. */
export async function look() {
  const [shown, graphs] = [currentDoc(), get().folder?.graphs ?? []];
  const libraries = shown?.model.libraries ?? [];
  const versions = await call<Record<string, string | null>>("versions", [...Object.keys(get().docs), ...libraries]);
  for (const doc of Object.values(get().docs)) await follow(doc, versions[doc.path] ?? doc.version);
  if (!Object.keys(get().docs).some((path) => versions[path] === "")) settled = graphs;
  const now = libraries.map((path) => versions[path]).join();
  if (shown && now !== libraryVersions) void analyse(shown.path);
  libraryVersions = now;
}
