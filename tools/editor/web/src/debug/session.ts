// The debugger's state: what it reads from, which moment it shows, and how it moves through time.
import { create } from "zustand";
import { call, latestOnly } from "../api";
import { useOverlay } from "../graph/overlay";
import { open } from "../state/files";
import { complain, currentModel, get, set, tell, useStore } from "../state/store";
import { useWhatIf } from "../what-if/question";
import type { Report } from "../what-if/report";
import { forgetTeaching, stopsFor } from "./breakpoints";
import { type Moment, overlayOf } from "./moment";

const FRAME_MS = 100;
const UPLOAD_PART = 8 << 20;

export type Source = { trace: string } | { upload: string } | { port: number };

/** Some moments in a row. It has several names where they take turns too fast to draw. */
export interface Block<Name> {
  from: number;
  to: number;
  names: Name[];
}

export type Pick = [choice: string, picked: string | null];

export interface Track {
  number: number;
  name: string;
  graph: string;
  file: string;
  range: [number, number];
  window: [number, number];
  times: number[];
  levels: Block<Pick>[][];
  tasks: Block<string>[];
  endings: Block<string>[];
  others: { number: number; name: string; lanes: [Block<Pick>[], Block<string>[]] }[];
  found: boolean;
  moment: Moment;
}

interface View {
  ended: string | null;
  /** Set while no game is there. */
  waiting: string | null;
  mismatches: number;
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
  /** More agents for the timeline. */
  beside: number[];
  /** With no choices given, the outermost is plotted. */
  plotted: { choices: string[] | null; keys: string[] };
  showsLog: boolean;
  /** Null follows the latest tick. */
  index: number | null;
  playing: boolean;
  window: [number, number] | null;
  tuning: boolean;
  /** The server watches the breakpoints in new ticks, to pause the game. */
  pausing: boolean;
  view: View | null;
}

const FRESH = {
  agent: 0,
  beside: [],
  plotted: { choices: null, keys: [] },
  index: null,
  playing: false,
  window: null,
  view: null,
  filter: "",
  tuning: false,
};

export const useDebug = create<Debug>(() => ({ ...FRESH, source: null, showsLog: false, pausing: false }));

export function toggled<T>(all: T[], one: T): T[] {
  return all.includes(one) ? all.filter((other) => other !== one) : [...all, one];
}

export function plottedChoices({ plotted, view }: Debug): string[] {
  return plotted.choices ?? view?.track?.levels[0]?.[0]?.names[0]?.slice(0, 1).map(String) ?? [];
}

export function isLive({ source, view }: Debug): boolean {
  return source !== null && "port" in source && view?.ended === null;
}

export function isTuning(state: Debug): boolean {
  return state.tuning && isLive(state);
}

interface Seek {
  from: number;
  forward: boolean;
  /** With no breakpoint, it goes to the next change. */
  orChange?: boolean;
}

/** Counts the designer's moves, so that an answer to an earlier one is known for stale. */
let moves = 0;

async function fetchView(index: number | null, wanted: Seek | null) {
  const [{ source, filter, agent, beside, window, view: before }, asked] = [useDebug.getState(), moves];
  const stops = wanted ? await stopsFor(before?.track?.graph, complain) : [];
  const seek = wanted && (stops.length > 0 || wanted.orChange) ? { ...wanted, stops } : null;
  const view = source && (await call<View>("debug/view", { filter, agent, beside, index, window, seek }));
  return view && asked === moves ? { view, sought: stops.length > 0 ? "breakpoint" : "change" } : undefined;
}

/** Shows the moment that a seek has found, which may be another agent's. */
function stopAt(view: View, { number, moment }: Track) {
  const { agent, window } = useDebug.getState();
  useDebug.setState({
    view,
    agent: number,
    index: moment.index,
    playing: false,
    window: number === agent ? window : null,
  });
}

/** Shows the moment that is asked for, going on in time if it is playing or following. */
async function refresh(elapsedMs = 0) {
  const { agent, index, playing, pausing, view: before } = useDebug.getState();
  const shown = before?.track?.number === agent ? before.track.moment : undefined;
  const advancing = shown && elapsedMs > 0 && (playing || index === null);
  const target = index !== null && advancing ? index + elapsedMs / 1000 / (shown.dt || 0.1) : index;
  const seek = advancing && !(pausing && index === null) ? { from: shown.index, forward: true } : null;
  const view = (await fetchView(target === null ? null : Math.floor(target), seek))?.view;
  if (!view) return;
  const { track } = view;
  if (track?.found) {
    stopAt(view, track);
    tell(`Stopped at a breakpoint, in tick ${track.moment.tick} of ${track.name}`);
  } else if (track && playing && track.moment.index === track.range[1]) {
    useDebug.setState({ view, index: view.ended === null ? null : track.range[1], playing: false });
  } else {
    useDebug.setState({ view, index: target });
  }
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
    const found = await fetchView(null, seek).catch(complain);
    if (found?.view.track?.found) stopAt(found.view, found.view.track);
    else if (found) tell(`No ${seek.forward ? "later" : "earlier"} ${found.sought}`);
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

/** Goes to the nearest breakpoint, or with none to the nearest moment in which something starts or ends. */
export function seek(forward: boolean) {
  const { index, view } = useDebug.getState();
  const from = Math.floor(index ?? view?.track?.moment.index ?? 0);
  seeking = { from, forward, orChange: true };
  steer({ index: from, playing: false });
}

export async function attach(source: Source | null) {
  try {
    await call("debug/start", source);
    forgetTeaching();
    steer({ ...FRESH, source, index: source && "port" in source ? null : 0 });
  } catch (error) {
    complain(error);
  }
}

/** Sends a file from anywhere on the designer's disk, in parts. One with no bytes ends it. */
export async function upload(file: File) {
  const source = { upload: file.name };
  await attach(source);
  for (let [at, more] = [0, true]; more && useDebug.getState().source === source; at += UPLOAD_PART) {
    more = await call<boolean>("debug/feed", file.slice(at, at + UPLOAD_PART)).catch(
      (error) => (complain(error), false),
    );
  }
}

export function saveSession() {
  call<string>("debug/save").then((name) => tell(`Saved as ${name}`), complain);
}

/** Plays the tick of one scoring again, or else that of the moment. */
export function loadIntoWhatIf(
  { name, moment }: Track,
  report: Report | undefined = moment.reports.at(-1),
  wanted: string | null = null,
) {
  const { tick, text } = report?.record ?? moment.record;
  useWhatIf.setState({
    values: {},
    wanted,
    choice: report?.choice ?? null,
    turn: report?.turn ?? 0,
    axes: [null, null],
    moment: { tick: text, label: `${name}, tick ${tick}` },
  });
  set({ mode: "what-if", selection: [] });
}

function drawOverlay() {
  if (get().mode !== "debug") return;
  const [model, track] = [currentModel(), useDebug.getState().view?.track];
  useOverlay.setState({
    overlay: track && model.get("graph")?.name === track.graph ? overlayOf(model, track.moment) : null,
  });
}

export function followGame() {
  useDebug.subscribe(({ view }, before) => {
    if (view !== before.view) drawOverlay();
    if (view?.track && view.track.graph !== before.view?.track?.graph) showGraph(view.track).catch(complain);
  });
  useStore.subscribe((state, before) => {
    const edited = currentModel(state) !== currentModel(before);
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
