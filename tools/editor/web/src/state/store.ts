// All that the page holds. The functions beside this file change it.
//
// A file has three layers: the disk's version, my edits on top of it, and the fields that are being typed in.
import type { ReactNode } from "react";
import { create } from "zustand";
import type { Folder } from "../api";
import { Model } from "../model";
import type { Clash } from "../text/merge";
import { sameLayout } from "./places";

export type Point = [x: number, y: number];
export type Positions = Record<string, Point>;
export type Mode = "graph" | "blackboard" | "curves" | "what-if" | "debug";

/** One state in a file's history. */
export interface Snapshot {
  text: string;
  positions: Positions;
  /** Whether the designer chose the positions. Until then they are automatic, and are not saved. */
  placed: boolean;
}

export interface Status {
  version: string;
  /** Why its layout file is left alone, so that positions are not saved. */
  layoutFault: string | null;
}

/** A file as it is on the disk. */
export interface Stored extends Snapshot, Status {
  model: Model;
}

/** What an undo or a redo does, by path. The files of a step that changes several all hold the same one. */
export type Step = Map<string, { from: Snapshot; to: Snapshot }>;

export interface Doc extends Snapshot, Status {
  path: string;
  /** Lags behind `text` while typing. */
  model: Model;
  /** The disk's version that the edits lie on. */
  saved: Snapshot;
  /** A later version that could not be taken in. `version` is empty if the file has gone. */
  conflict: { version: string; theirs?: Stored; unreadable?: string } | null;
  undo: Step[];
  redo: Step[];
}

/** A field whose text is not in the file yet. */
export interface Typing {
  path: string | null;
  part: string;
  /** Throws the reason if the text is refused. */
  handIn: () => Promise<void>;
}

export interface Diff {
  clashes: Clash[];
  /** The headings of the two sides. */
  mine: string;
  theirs: string;
}

export interface Question<Answer extends string> {
  title: string;
  text?: string;
  diff?: Diff;
  /** The label of each answer, beside Cancel. */
  answers: Record<Answer, string>;
}

export interface MenuItem {
  label: string;
  icon?: ReactNode;
  group?: string;
  keys?: string;
  /** Other words that a search finds it by. */
  also?: string;
  run: () => unknown;
}

export interface Prompt {
  title: string;
  hint: string;
  initial: string;
  verb?: string;
  /** Throws to keep the dialog open. */
  accept: (name: string) => Promise<unknown>;
}

export interface State {
  folder: Folder | null;
  docs: Record<string, Doc>;
  path: string | null;
  mode: Mode;
  selection: string[];
  /** A new object asks the canvas to show these nodes, or all if there are none. */
  view: { nodes: string[]; readable?: boolean } | null;
  /** A new object asks the text to show this place. */
  caret: { from: number; to: number } | null;
  /** The modes that have the text beside them. */
  textModes: Mode[];
  showProblems: boolean;
  menu: { at: Point | null; items: MenuItem[]; search?: string } | null;
  prompt: Prompt | null;
  question: (Question<string> & { answer: (answer: string | null) => void }) | null;
  typing: Typing[];
  toast: { message: string; failed: boolean } | null;
  offline: boolean;
}

/** In a narrower window the text starts hidden. The graph also has the details panel beside it. */
const ROOM_FOR_TEXT = { graph: 1600, blackboard: 1400, curves: 1400 };

export const useStore = create<State>(() => ({
  folder: null,
  docs: {},
  path: null,
  mode: "graph",
  selection: [],
  view: null,
  caret: null,
  textModes: (["graph", "blackboard", "curves"] as const).filter((mode) => innerWidth >= ROOM_FOR_TEXT[mode]),
  showProblems: false,
  menu: null,
  prompt: null,
  question: null,
  typing: [],
  toast: null,
  offline: false,
}));

export const { getState: get, setState: set } = useStore;

export const NO_MODEL = new Model("", {
  revision: 0,
  parts: [],
  spans: [],
  problems: [],
  libraries: [],
  compiles: false,
});

export function currentDoc(state: State = get()): Doc | undefined {
  return state.path === null ? undefined : state.docs[state.path];
}

export function currentModel(state: State = get()): Model {
  return currentDoc(state)?.model ?? NO_MODEL;
}

export function useModel(): Model {
  return useStore(currentModel);
}

export function updateDoc(path: string, change: Partial<Doc>) {
  const doc = get().docs[path];
  if (doc) set({ docs: { ...get().docs, [path]: { ...doc, ...change } } });
}

export function isEdited(doc: Doc): boolean {
  return doc.text !== doc.saved.text || !sameLayout(doc, doc.saved);
}

/** Whether the disk lacks what the page shows. */
export function isDirty(doc: Doc): boolean {
  return doc.conflict !== null || isEdited(doc);
}

export function unsavedFiles({ docs, typing }: State): number {
  return Object.values(docs).filter((doc) => isDirty(doc) || typing.some(({ path }) => path === doc.path)).length;
}

export function select(...selection: string[]) {
  set({ selection });
}

/** Selects a part, and brings it into view in the mode that shows it. */
export function reveal(id: string) {
  const model = currentModel();
  const [part, node] = [model.get(id), model.nodeOf(id)];
  if (!part) return;
  let mode = get().mode;
  if (node) mode = mode === "blackboard" || mode === "curves" ? "graph" : mode;
  else if (["key", "field", "targets", "event", "enum"].includes(part.kind)) mode = "blackboard";
  else if (part.kind === "curve") mode = "curves";
  else mode = "graph";
  set({ mode, selection: [id], ...(node && { view: { nodes: [node.id] } }) });
}

export function showsText({ textModes, mode }: State): boolean {
  return textModes.includes(mode);
}

export function showText(shown: boolean) {
  const { textModes, mode } = get();
  set({ textModes: [...textModes.filter((other) => other !== mode), ...(shown ? [mode] : [])] });
}

/** Gives null for Cancel. */
export function ask<Answer extends string>(question: Question<Answer>): Promise<Answer | null> {
  get().question?.answer(null);
  return new Promise((resolve) => {
    const answer = (given: string | null) => (set({ question: null }), resolve(given as Answer | null));
    set({ question: { ...question, answer } });
  });
}

export function tell(message: string) {
  set({ toast: { message, failed: false } });
}

export function complain(error: unknown) {
  set({ toast: { message: error instanceof Error ? error.message : String(error), failed: true } });
}
