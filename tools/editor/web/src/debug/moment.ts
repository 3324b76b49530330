// One tick of one agent, and where on the graph it was.
import { followPicks, linkId, type Overlay } from "../graph/overlay";
import { isStep, type Model, type Part, type Port } from "../model";
import { evaluatorId, type Recorded, type Report, scoresOf } from "../what-if/report";
import { stepAt } from "./paths";

export interface Branch {
  choice: string;
  picked: string | null;
}

export interface Moment {
  index: number;
  tick: number;
  time: number;
  dt: number | null;
  status: string;
  active: Branch[];
  /** What runs in each arm, with its step, as `shift.flee/walk#0`. That is not known for the latest tick. */
  steps: [running: string, step: string | null][];
  events: [kind: string, subject: string][];
  /** Such as how the game differed from the interpreter. */
  notes: string[];
  reports: Report[];
  blackboard: Record<string, string>;
  wrote: Record<string, string>;
  senses: [name: string, value: string][];
  record: Recorded;
}

type Visit = { part: Part; depth: number; before?: Visit; via?: [from: string, port: Port] };

/** Every node that the root leads to through just the active branches, with the way there. */
function visitsOf(model: Model, active: Branch[]): Visit[] {
  const root = model.get("root");
  const visits: Visit[] = root ? [{ part: root, depth: 0 }] : [];
  const seen = new Set<string>();
  for (const visit of visits) {
    const { part } = visit;
    const branch = part.kind === "choice" ? active.find(({ choice }) => choice === part.name) : undefined;
    if (part.kind === "choice" && !branch) continue;
    const taken = branch?.picked ? model.get(`evaluator:${part.name}.${branch.picked}`) : part;
    // A cycle is an error, but can be typed.
    const depth = Math.min(active.length, visit.depth + (branch ? 1 : 0));
    for (const [from, port, to] of model.linksOf(part)) {
      if ((from !== taken && from.kind !== "arm") || seen.has(`${depth} ${to.id}`)) continue;
      seen.add(`${depth} ${to.id}`);
      visits.push({ part: to, depth, before: visit, via: [from.id, port] });
    }
  }
  return visits;
}

/** The ways from the root to the running steps, of which each arm of a block has one. */
function wayToRunning(model: Model, moment: Moment): Omit<Overlay, "scores"> | undefined {
  const visits = visitsOf(model, moment.active).sort((a, b) => b.depth - a.depth);
  const way = { path: new Set<string>(), links: new Set<string>(), running: new Set<string>() };
  for (const [name, step] of moment.steps) {
    const exact = step && stepAt(model, step);
    const named = visits.filter(({ part }) => isStep(part) && part.name === name && !way.running.has(part.id));
    const visit = named.find(({ part }) => part === exact) ?? named[0];
    if (visit) way.running.add(visit.part.id);
    for (let back = visit; back; back = back.before) {
      way.path.add(back.part.id);
      if (!back.via) continue;
      way.path.add(back.via[0]);
      way.links.add(linkId(...back.via));
    }
  }
  return way.running.size > 0 ? way : undefined;
}

export function overlayOf(model: Model, moment: Moment): Overlay {
  // With nothing running, the pass has ended, and the picks that it made show where it went.
  const picked = (choice: Part) => {
    const report = moment.reports.find((one) => one.choice === choice.name);
    const winner = report?.options[report.winner ?? -1];
    return report && (winner ? model.get(evaluatorId(report, winner)) : choice);
  };
  return { ...(wayToRunning(model, moment) ?? followPicks(model, picked)), scores: scoresOf(moment.reports) };
}
