// Breakpoints: on a choice, an evaluator, a step that runs a task or waits, or a condition. The browser keeps them.
import { create } from "zustand";
import { call } from "../api";
import { toneOf } from "../controls/KindIcon";
import { useOverlay } from "../graph/overlay";
import { isStep, type Model } from "../model";
import { documentOf } from "../state/editing";
import { currentModel, get, useStore } from "../state/store";

export type When = "start" | "end" | "fail" | "abort";
export type Who = "viewed" | "any" | { named: string };

export interface Breakpoint {
  graph: string;
  who: Who;
  /** What the server calls the part comes last, after the names that a running game may still have for it. */
  part?: { id: string; name: string; subjects: string[]; isTask: boolean; when: When };
  /** `former` has the first name of each key that has been renamed. */
  condition?: { text: string; former: Record<string, string> };
}

const FORMER_NAMES = 8;
const TASK_MARKS = { start: ["start"], end: ["succeed", "fail", "abort"], fail: ["fail"], abort: ["abort"] };

export const useBreakpoints = create<{ all: Breakpoint[] }>(() => ({ all: [] }));

function graphOf(model: Model): string | undefined {
  return model.get("graph")?.name;
}

/** What the server calls this part, if it can have a breakpoint. */
export function markOf(model: Model, id: string): string | undefined {
  const part = graphOf(model) === undefined ? undefined : model.get(id);
  if (part?.kind === "choice" || part?.kind === "evaluator") return id.replace(/^\w+:/, "");
  if (!part || !isStep(part) || !["task", "wait", "until"].includes(toneOf(model, part))) return undefined;
  // A trace tells which branches hold a task, and not which step ran it.
  const owner = model.ownerOf(part);
  if (owner?.kind === "evaluator") return `${part.name}@${owner.id.replace(/^\w+:/, "")}`;
  return owner?.kind === "choice" ? `${part.name}@${owner.name}.` : part.name;
}

/** With no new one, takes the old one out. With no old one, adds the new. */
export function replace(old: Breakpoint | undefined, now?: Breakpoint) {
  const { all } = useBreakpoints.getState();
  useBreakpoints.setState({
    all: old ? all.flatMap((one) => (one === old ? (now ?? []) : one)) : all.concat(now ?? []),
  });
}

export function toggleBreakpoint(id: string) {
  const model = currentModel();
  const [graph, subject, part] = [graphOf(model), markOf(model, id), model.get(id)];
  const old = useBreakpoints.getState().all.find((one) => one.graph === graph && one.part?.id === id);
  if (old) replace(old);
  else if (graph && subject && part) {
    replace(undefined, {
      graph,
      who: "viewed",
      part: { id, name: part.name, subjects: [subject], isTask: isStep(part), when: "start" },
    });
  }
}

/** The conditions that the server has been told of. */
const learnt = new Set<string>();

async function teach({ graph, condition }: Breakpoint) {
  const doc = Object.values(get().docs).find(({ model }) => graphOf(model) === graph);
  const key = JSON.stringify([graph, condition]);
  if (!condition || !doc || learnt.has(key)) return;
  learnt.add(key);
  await call("debug/condition", [documentOf(doc), condition]).catch((error) => {
    // It is tried again after the next edit.
    const stop = useStore.subscribe((state, before) => state.docs !== before.docs && (learnt.delete(key), stop()));
    throw error;
  });
}

export function forgetTeaching() {
  learnt.clear();
}

/** Throws if the server refuses it. */
export async function addCondition(text: string) {
  const breakpoint: Breakpoint = {
    graph: graphOf(currentModel()) ?? "",
    who: "viewed",
    condition: { text, former: {} },
  };
  forgetTeaching();
  await teach(breakpoint);
  replace(undefined, breakpoint);
}

/** The breakpoints that can fire while an agent of this graph is in view, as the server takes them. */
export async function stopsFor(viewed: string | undefined, complain: (error: unknown) => void) {
  const all = useBreakpoints.getState().all.filter(({ graph, who }) => graph === viewed || who !== "viewed");
  for (const one of all) await teach(one).catch((error) => complain(`${one.condition?.text}: ${error.message}`));
  return all.map(({ graph, who, part, condition }) => {
    const kinds = !part ? [] : part.isTask ? TASK_MARKS[part.when] : [part.when === "start" ? "enter" : "leave"];
    const marks = kinds.flatMap((kind) => part?.subjects.map((subject) => `${kind}:${subject}`) ?? []);
    return { graph, who, marks, condition: condition?.text };
  });
}

/** The part that has taken the place of one that is gone. That is how any rename looks, typed or undone too. */
function successor(before: Model, now: Model, id: string) {
  const old = now.get(id) ? undefined : before.get(id);
  if (!old) return undefined;
  const [olds, news] = [before.ofKind(old.kind), now.ofKind(old.kind)];
  const part = olds.length === news.length ? news[olds.indexOf(old)] : undefined;
  return part && !before.get(part.id) ? part : undefined;
}

function renamed(breakpoint: Breakpoint, before: Model, now: Model): Breakpoint {
  let { part, condition } = breakpoint;
  const heir = part && successor(before, now, part.id);
  const subject = heir && markOf(now, heir.id);
  if (part && heir && subject) {
    const former = part.subjects.filter(
      (one, index, all) => one !== subject && (!index || all.length - index < FORMER_NAMES),
    );
    part = { ...part, id: heir.id, name: heir.name, subjects: [...former, subject] };
  }
  if (condition) {
    const former = { ...condition.former };
    const text = condition.text.replace(/(?<![.\p{L}\p{N}_])[\p{L}_][\p{L}\p{N}_]*/gu, (word) => {
      const key = before.ofKind("key").find(({ name }) => name === word);
      const name = key && successor(before, now, key.id)?.name;
      if (name) former[name] = former[word] ?? word;
      return name ?? word;
    });
    if (text !== condition.text) condition = { text, former };
  }
  const graph = graphOf(now) ?? breakpoint.graph;
  const same = part === breakpoint.part && condition === breakpoint.condition && graph === breakpoint.graph;
  return same ? breakpoint : { ...breakpoint, graph, part, condition };
}

function storageKey(): string {
  return `usl breakpoints 1 ${get().folder?.name}`;
}

function restore() {
  try {
    const all = JSON.parse(localStorage.getItem(storageKey()) ?? "[]");
    if (Array.isArray(all)) useBreakpoints.setState({ all });
  } catch {
    // A browser may refuse its storage, and then breakpoints last as long as the page.
  }
}

function draw() {
  const own = useBreakpoints.getState().all.filter(({ graph }) => graph === graphOf(currentModel()));
  const breakpoints = own.flatMap(({ part }) => part?.id ?? []);
  if (breakpoints.join() !== useOverlay.getState().breakpoints.join()) useOverlay.setState({ breakpoints });
}

export function followBreakpoints() {
  /** By path, the latest model that could be read whole. */
  const whole = new Map<string, Model>();
  useStore.subscribe((state, earlier) => {
    if (state.folder?.name !== earlier.folder?.name) restore();
    for (const { path, model } of Object.values(state.docs)) {
      const before = whole.get(path);
      if (model === before || graphOf(model) === undefined || model.ofKind("broken").length > 0) continue;
      whole.set(path, model);
      const { all } = useBreakpoints.getState();
      const now = all.map((one) => (before && one.graph === graphOf(before) ? renamed(one, before, model) : one));
      if (now.some((one, index) => one !== all[index])) useBreakpoints.setState({ all: now });
    }
    draw();
  });
  useBreakpoints.subscribe(({ all }) => {
    draw();
    try {
      localStorage.setItem(storageKey(), JSON.stringify(all));
    } catch {
      // As above.
    }
  });
}
