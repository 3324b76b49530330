// Runs the open graph's tests after each change.
import { create } from "zustand";
import { call, latestOnly } from "../api";
import { documentOf } from "../state/editing";
import { currentDoc, currentModel, get, set, useStore } from "../state/store";
import { useWhatIf } from "../what-if/question";

/** They wait for a pause, so that they never hold an edit up. */
const PAUSE_MS = 200;

export interface Verdict {
  name: string;
  library: string | null;
  failure: {
    position: number;
    statement: string;
    line: number;
    found: string;
    hint: string | null;
    choice: string | null;
  } | null;
}

/** Null while the graph has errors. */
export const useVerdicts = create<{ verdicts: Verdict[] | null }>(() => ({ verdicts: null }));

async function run() {
  const doc = currentDoc();
  const runs = doc?.model.compiles && (doc.model.libraries.length > 0 || doc.model.ofKind("test").length > 0);
  const verdicts = doc && runs ? await call<Verdict[] | null>("tests", documentOf(doc)).catch(() => null) : null;
  if (get().path === doc?.path) useVerdicts.setState({ verdicts });
}

export function followTests() {
  const running = latestOnly();
  let timer = 0;
  useStore.subscribe((state, before) => {
    if (state.path !== before.path) useVerdicts.setState({ verdicts: null });
    if (currentModel(state) === currentModel(before)) return;
    clearTimeout(timer);
    timer = setTimeout(() => running(run), PAUSE_MS);
  });
}

/** Shows the tick that led to the failure. The test is played anew at each edit, so it can be mended there. */
export function openInWhatIf({ name, failure }: Verdict) {
  if (!failure) return;
  const moment = { test: [name, failure.position] as [string, number], label: `the test “${name}”` };
  useWhatIf.setState({ values: {}, moment, choice: failure.choice, turn: 0, axes: [null, null], answer: null });
  set({ mode: "what-if", selection: [] });
}
