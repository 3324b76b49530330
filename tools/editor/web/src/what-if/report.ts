// The scoring of one choice, as "what if" computes it and as a trace records it.
import type { Model } from "../model";

export interface Option {
  evaluator: string;
  /** With its record's id, if it has one. */
  label: string;
  weight: number | null;
  conditions: [text: string, holds: boolean][];
  pairs: { input: string; curve: string; x: number | null; y: number | null; plot?: number[] | null }[];
  /** Null if it is not eligible. */
  score: number | null;
  /** In a recording: it reads something that the game was not asked for. */
  unasked?: boolean;
  remark: string;
}

/** A tick of a trace, in the form that the server takes back. */
export interface Recorded {
  tick: number;
  text: string;
}

export interface Report {
  choice: string;
  /** How many scorings of the choice came before it in the tick. */
  turn: number;
  /** In "what if": whether the tick scores it, would after a detour, or cannot. */
  reach?: "tick" | "detour" | "never";
  /** In the debugger: its tick, if that is an earlier one. */
  record?: Recorded;
  options: Option[];
  winner: number | null;
  reason: string;
}

export function evaluatorId(report: Report, option: Option): string {
  return `evaluator:${report.choice}.${option.evaluator}`;
}

/** Each evaluator's score: that of its best record, if it has several. */
export function scoresOf(reports: Report[]): Map<string, number | null> {
  const scores = new Map<string, number | null>();
  for (const report of reports) {
    for (const option of report.options) {
      const id = evaluatorId(report, option);
      if ((option.score ?? 0) >= (scores.get(id) ?? 0)) scores.set(id, option.score);
    }
  }
  return scores;
}

/** The name of the choice that is selected, or that holds the selection. */
export function selectedChoice(model: Model, selection: string[]): string | undefined {
  const node = model.nodeOf(selection[0]);
  return node?.kind === "choice" ? node.name : undefined;
}

export function short(value: number | null): string {
  if (value === null) return "NaN";
  return value !== 0 && (Math.abs(value) < 0.0005 || Math.abs(value) >= 1e5)
    ? value.toExponential(0)
    : value.toFixed(3);
}

const COLOURS = [
  "#6f9dff",
  "#f2a65a",
  "#4fd6a3",
  "#ef7fae",
  "#b39bff",
  "#e3d263",
  "#56c7e0",
  "#ee7a6f",
  "#9ccc65",
  "#c2a68c",
];

/** No two places share a colour: past the palette, hues go round by the golden angle. */
export function colourOf(index: number): string {
  if (index < 0) return index === -1 ? "#3a4050" : "#20242e";
  return COLOURS[index] ?? `hsl(${((index * 137.508) % 360).toFixed(1)} 75% ${index % 2 ? 42 : 84}%)`;
}
