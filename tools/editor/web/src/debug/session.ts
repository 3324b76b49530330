// The debugger's state: what it reads from, which moment it shows, and how it moves through time.
import { create } from "zustand";
import { call, latestOnly } from "../api";
import { useOverlay } from "../graph/overlay";
import { open } from "../state/files";
import { complain, currentModel, get, set, tell, useStore } from "../state/store";
import { useWhatIf } from "../what-if/question";
import type { Report } from "../what-if/report";
import { breakMarks } from "./breakpoints";
import { type Moment, overlayOf } from "./moment";

const FRAME_MS = 100;

export type Source = { trace: string } | { port: number };

/** Some moments in a row. It has several names where they take turns too fast to draw. */
export interface Block<Name> {
  from: number;
  to: number;
  names: Name[];
}

export interface Track {
  name: string;
  graph: string;
  file: string;
  range: [number, number];
  window: [number, number];
  times: number[];
  levels: Block<[choice: string, picked: string | null]>[][];
  tasks: Block<string>[];
  found: boolean;
  moment: Moment;
}

interface View {
  ended: string | null;
  lost: number;
  dropped: number;
  count: number;
  agents: { number: number; name: string; graph: string; running: string | null }[];
  track: Track | null;
}

interface Debug {
  source: Source | null;
  filter: string;
  agent: number;
  /** Null follows the latest tick. */
  index: number | null;
  playing: boolean;
  window: [number, number] | null;
  tuning: boolean;
  view: View | null;
}

const FRESH = { agent: 0, index: null, playing: false, window: null, view: null, filter: "", tuning: false };

export const useDebug = create<Debug>(() => ({ ...FRESH, source: null }));

export function isLive({ source, view }: Debug): boolean {
  return source !== null && "port" in source && view?.ended === null;
}

export function isTuning(state: Debug): boolean {
  return state.tuning && isLive(state);
}

interface Seek {
  from: number;
  forward: boolean;
  marks: string[];
}

/** Counts the designer's moves, so that an answer to an earlier one is known for stale. */
let moves = 0;

async function fetchView(index: number | null, seek: Seek | null): Promise<View | undefined> {
  const [{ source, filter, agent, window }, asked] = [useDebug.getState(), moves];
  const view = source && (await call<View>("debug/view", { filter, agent, index, window, seek }));
  return view && asked === moves ? view : undefined;
}

/** Shows the moment that is asked for, going on in time if it is playing or following. */
async function refresh(elapsedMs = 0) {
  const { index, playing, view: before } = useDebug.getState();
  const shown = before?.track?.moment;
  const advancing = shown && elapsedMs > 0 && (playing || index === null);
  const target = index !== null && advancing ? index + elapsedMs / 1000 / (shown.dt || 0.1) : index;
  const marks = breakMarks();
  const seek = advancing && marks.length > 0 ? { from: shown.index, forward: true, marks } : null;
  const view = await fetchView(target === null ? null : Math.floor(target), seek);
  if (!view) return;
  const { track } = view;
  if (track?.found) {
    useDebug.setState({ view, index: track.moment.index, playing: false });
    tell(`Stopped at a breakpoint, in tick ${track.moment.tick}`);
  } else if (track && playing && track.moment.index === track.range[1]) {
    useDebug.setState({ view, index: view.ended === null ? null : track.range[1], playing: false });
  } else {
    useDebug.setState({ view, index: target });
  }
  if (track && track.graph !== before?.track?.graph) await showGraph(track);
}

async function showGraph({ graph, file }: Track) {
  if (currentModel().get("graph")?.name === graph) return;
  const path = get().folder?.graphs.find((path) => path.split("/").at(-1) === file);
  if (path) await open(path);
}

const asking = latestOnly();
let seeking: Seek | null = null;

function ask(elapsedMs = 0) {
  asking(async () => {
    const seek = seeking;
    seeking = null;
    if (!seek) return refresh(elapsedMs).catch(complain);
    const view = await fetchView(null, seek).catch(complain);
    if (view?.track?.found) useDebug.setState({ view, index: view.track.moment.index });
    else if (view) tell(`No ${seek.forward ? "later" : "earlier"} ${seek.marks.length > 0 ? "breakpoint" : "change"}`);
  });
}

export function steer(change: Partial<Debug>) {
  moves++;
  useDebug.setState(change);
  ask();
}

export function goTo(index: number) {
  const [first = 0, last = 0] = useDebug.getState().view?.track?.range ?? [];
  steer({ index: Math.min(last, Math.max(first, index)), playing: false });
}

/** Goes to the nearest breakpoint, or with none to the nearest moment in which something starts. */
export function seek(forward: boolean) {
  const { index, view } = useDebug.getState();
  const from = Math.floor(index ?? view?.track?.moment.index ?? 0);
  seeking = { from, forward, marks: breakMarks() };
  steer({ index: from, playing: false });
}

export async function attach(source: Source | null) {
  try {
    await call("debug/start", source);
    steer({ ...FRESH, source, index: source && "trace" in source ? 0 : null });
  } catch (error) {
    complain(error);
  }
}

/** Plays the tick of one scoring again, or else that of the moment. */
export function loadIntoWhatIf({ name, moment }: Track, report: Report | undefined = moment.reports.at(-1)) {
  const { tick, text } = report?.record ?? moment.record;
  useWhatIf.setState({
    values: {},
    choice: report?.choice ?? null,
    turn: report?.turn ?? 0,
    axes: [null, null],
    moment: { tick: text, label: `${name}, tick ${tick}` },
  });
  set({ mode: "what-if" });
}

function drawOverlay() {
  if (get().mode !== "debug") return;
  const [model, track] = [currentModel(), useDebug.getState().view?.track];
  useOverlay.setState({
    overlay: track && model.get("graph")?.name === track.graph ? overlayOf(model, track.moment) : null,
  });
}

export function followGame() {
  useDebug.subscribe((state, before) => state.view !== before.view && drawOverlay());
  useStore.subscribe((state, before) => {
    const edited = currentModel(state) !== currentModel(before);
    if (state.path !== before.path) useOverlay.setState({ breakpoints: [] });
    if (edited || state.mode !== before.mode) drawOverlay();
  });
  let last = performance.now();
  setInterval(() => {
    const { source, playing, view } = useDebug.getState();
    const elapsedMs = performance.now() - last;
    last += elapsedMs;
    if (source && !get().offline && (playing || !view || view.ended === null)) ask(elapsedMs);
  }, FRAME_MS);
}
