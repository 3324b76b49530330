// The Unreal Editor that has started the server: the debugger follows its selected pawn, and breakpoints pause its play.
import { create } from "zustand";
import { call, Offline } from "../api";
import { complain, set, tell } from "../state/store";
import { stopsFor } from "./breakpoints";
import { attach, type Source, steer, useDebug } from "./session";

const LOOK_MS = 100;

interface Answer {
  /** Of several pages, only the one that had the focus last follows the host. */
  leads: boolean;
  play: "stopped" | "playing" | "paused";
  /** It has no agent until a tick of it has come. */
  selected: { port: number; name: string; agent: number | null } | null;
  selections: number;
  hit: [agent: number, index: number] | null;
  hits: number;
  entities: [number: string, name: string][];
}

interface Host {
  /** Null if there is no host. */
  latest: Answer | null;
  pauses: boolean;
  /** Entities' names, by their numbers. */
  names: Map<string, string>;
}

export const useHost = create<Host>(() => ({ latest: null, pauses: true, names: new Map() }));

let resuming = false;
let focused = Date.now();
let entities = 0;
/** The selection that the view has last gone to. */
let shown = 0;

export function resume() {
  resuming = true;
}

export function isHosts(source: Source | null, { latest }: Host): boolean {
  return source !== null && "port" in source && source.port === latest?.selected?.port;
}

/** Gives a function that puts entities' names in place of their numbers. */
export function useNames(): (text: string) => string {
  const names = useHost((state) => state.names);
  return (text) => text.replace(/(?<![\w.])\d{10,}(?![\w.])/g, (number) => names.get(number) ?? number);
}

async function ask(): Promise<Answer | null> {
  const { source, agent, view } = useDebug.getState();
  const pausing = useHost.getState().pauses && isHosts(source, useHost.getState());
  useDebug.setState((state) => (state.pausing === pausing ? state : { pausing }));
  const stops = pausing ? await stopsFor(view?.track?.graph, complain) : [];
  const request = { agent, stops, entities, resume: resuming, focused };
  resuming = false;
  return call<Answer | null>("debug/host", request);
}

async function follow(now: Answer) {
  const { latest: before, names } = useHost.getState();
  entities += now.entities.length;
  if (now.entities.length > 0) useHost.setState({ names: new Map([...names, ...now.entities]) });
  if (JSON.stringify(now) !== JSON.stringify(before)) useHost.setState({ latest: now });

  if (!now.leads) return;
  if (!isHosts(useDebug.getState().source, useHost.getState())) {
    // One who has detached stays so until the next selection.
    if (!now.selected || (before?.leads && now.selections === before.selections)) return;
    await attach({ port: now.selected.port });
    return set({ mode: "debug" });
  }
  if (shown !== now.selections && typeof now.selected?.agent === "number") {
    shown = now.selections;
    steer({ agent: now.selected.agent, index: null, playing: false, window: null });
  }
  if (now.hit && now.hits !== before?.hits) {
    steer({ agent: now.hit[0], index: now.hit[1], playing: false, window: null });
    set({ mode: "debug" });
    tell("Paused play at a breakpoint");
  } else if (now.play === "playing" && before?.play !== "playing") {
    steer({ index: null, playing: false });
  }
}

export async function followHost() {
  addEventListener("focus", () => (focused = Date.now()));
  // A page that has gone must not go on pausing play.
  addEventListener("pagehide", () => {
    const farewell = { agent: 0, stops: [], entities, resume: false, focused, closing: true };
    if (useHost.getState().latest)
      void fetch("api/debug/host", { method: "POST", body: JSON.stringify(farewell), keepalive: true }).catch(() => {});
  });
  for (;;) {
    try {
      const answer = await ask();
      if (!answer) return;
      await follow(answer);
    } catch (error) {
      // A server that has stopped never comes back at this address.
      if (error instanceof Offline) return;
      complain(error);
    }
    await new Promise((next) => setTimeout(next, LOOK_MS));
  }
}
