// Asks the server for the scores whenever the inputs or the graph change, and draws the answer over the graph.
import { create } from "zustand";
import { call, latestOnly } from "../api";
import { followPicks, useOverlay } from "../graph/overlay";
import { documentOf } from "../state/editing";
import { currentDoc, currentModel, get, useStore } from "../state/store";
import { evaluatorId, type Report, scoresOf, selectedChoice } from "./report";

export interface Input {
  name: string;
  group: string;
  doc: string;
  kind: "float" | "int" | "bool" | "enum" | "entity" | "name";
  value: string;
  range: [number, number];
  /** For a name, those that the graph writes. */
  variants: string[];
  read: boolean;
  /** Why what was typed was not taken. */
  problem: string | null;
}

export interface WinnerGrid {
  axes: [string, string];
  columns: number;
  rows: number;
  cells: number[];
  labels: string[];
}

interface Answer {
  choice: string | null;
  turn: number;
  /** The graph has no place like the one that the moment's agent was in. */
  restarted: boolean;
  /** What the moment's game was not asked for. */
  unasked: string[] | null;
  inputs: Input[];
  lists: string[];
  events: string[];
  reports: Report[];
  map: WinnerGrid | null;
}

interface WhatIf {
  values: Record<string, string>;
  /** The debugger's tick, or a test's, that is played again with `values` in place of its own. */
  moment: { tick?: string; test?: [name: string, position: number]; label: string } | null;
  choice: string | null;
  turn: number;
  /** The label of the option that should have won. */
  wanted: string | null;
  axes: [string | null, string | null];
  answer: Answer | null;
  /** Why there is no answer. */
  refusal: string;
}

const FRESH: WhatIf = {
  values: {},
  moment: null,
  choice: null,
  turn: 0,
  wanted: null,
  axes: [null, null],
  answer: null,
  refusal: "",
};

export const useWhatIf = create<WhatIf>(() => FRESH);

export function setInputs(values: Record<string, string>) {
  useWhatIf.setState((state) => ({ values: { ...state.values, ...values } }));
}

export function question() {
  const { values, choice, turn, axes, moment, answer } = useWhatIf.getState();
  // A slider keeps its reach for as long as anything is set.
  const kept = Object.keys(values).length > 0 ? (answer?.inputs ?? []) : [];
  const ranges = Object.fromEntries(kept.map(({ name, range }) => [name, range]));
  return { values, choice, turn, axes, ranges, tick: moment?.tick, test: moment?.test };
}

async function ask() {
  const doc = currentDoc();
  if (!doc) return;
  const outcome = await call<Answer>("what-if", [documentOf(doc), question()]).then(
    (answer) => ({ answer, refusal: "" }),
    (error: Error) => ({ answer: null, refusal: error.message }),
  );
  if (get().mode !== "what-if" || get().path !== doc.path) return;
  useWhatIf.setState(outcome);
  const reports = new Map(outcome.answer?.reports.map((report) => [report.choice, report]));
  const way = followPicks(doc.model, (node) => {
    const report = reports.get(node.name);
    const winner = report?.options[report.winner ?? -1];
    return report && winner ? doc.model.get(evaluatorId(report, winner)) : node;
  });
  useOverlay.setState({ overlay: outcome.answer && { ...way, scores: scoresOf(outcome.answer.reports) } });
}

export function followQuestions() {
  const asking = latestOnly();
  useStore.subscribe((state, before) => {
    if (state.mode !== before.mode) useOverlay.setState({ overlay: null });
    if (state.path !== before.path) useWhatIf.setState(FRESH);
    if (state.mode !== "what-if") return;
    const entered = state.mode !== before.mode;
    const choice =
      (entered || state.selection !== before.selection) && selectedChoice(currentModel(state), state.selection);
    if (choice && choice !== useWhatIf.getState().choice)
      useWhatIf.setState({ choice, turn: 0, wanted: null, axes: [null, null] });
    if (entered || currentModel(state) !== currentModel(before)) asking(ask);
  });
  useWhatIf.subscribe((state, before) => {
    const changed = (["values", "choice", "turn", "axes", "moment"] as const).some(
      (name) => state[name] !== before[name],
    );
    if (changed && get().mode === "what-if") asking(ask);
  });
}
