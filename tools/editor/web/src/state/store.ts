// All that the page holds. The functions beside this file change it.
import type { ReactNode } from "react";
import { create } from "zustand";
import type { Folder } from "../api";
import { Model } from "../model";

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

export interface Doc extends Snapshot {
  path: string;
  /** Lags behind `text` while typing. */
  model: Model;
  saved: Snapshot;
  version: string;
  /** The version on the disk, if it has changed under unsaved edits. Empty if the file has gone. */
  conflict: string | null;
  /** Why its layout file is left alone, so that positions are not saved. */
  layoutFault: string | null;
  undo: Snapshot[];
  redo: Snapshot[];
  /** The other files that the change from this text also changed, so that undoing it undoes them too. */
  ties: { before: string; after: string; path: string; theirs: [before: string, after: string] }[];
}

export interface MenuItem {
  label: string;
  icon?: ReactNode;
  group?: string;
  keys?: string;
  run: () => unknown;
}

export interface Prompt {
  title: string;
  hint: string;
  initial: string;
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
  view: { nodes: string[] } | null;
  /** A new object asks the text to show this place. */
  caret: { from: number; to: number } | null;
  /** The modes that have the text beside them. */
  textModes: Mode[];
  showProblems: boolean;
  menu: { at: Point | null; items: MenuItem[]; search?: string } | null;
  prompt: Prompt | null;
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

export function isDirty(doc: Doc): boolean {
  return (
    doc.text !== doc.saved.text || (doc.placed && !(doc.saved.placed && samePlaces(doc.positions, doc.saved.positions)))
  );
}

function samePlaces(now: Positions, saved: Positions): boolean {
  return now === saved || Object.entries(now).every(([id, [x, y]]) => saved[id]?.[0] === x && saved[id][1] === y);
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
  else if (["key", "field", "targets", "enum"].includes(part.kind)) mode = "blackboard";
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

export function tell(message: string) {
  set({ toast: { message, failed: false } });
}

export function complain(error: unknown) {
  set({ toast: { message: error instanceof Error ? error.message : String(error), failed: true } });
}
