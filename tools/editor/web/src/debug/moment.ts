// One tick of one agent, and where on the graph it was.
import { followPicks, linkId, type Overlay } from "../graph/overlay";
import { isStep, type Model, type Part, type Port } from "../model";
import { evaluatorId, type Recorded, type Report, scoresOf } from "../what-if/report";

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
  running: string | null;
  /** As `shift.flee/walk#0`. Not known for the latest tick. */
  step: string | null;
  events: [kind: string, subject: string][];
  reports: Report[];
  blackboard: Record<string, string>;
  wrote: Record<string, string>;
  senses: [name: string, value: string][];
  record: Recorded;
}

/** The way from the root to the running step, through just the active branches. */
function wayToRunning(model: Model, moment: Moment): Omit<Overlay, "scores"> | undefined {
  const exact = model.get(
    moment.step?.replace(/#(\d+)$/, (_, count) => (count === "0" ? "" : `#${Number(count) + 1}`)),
  );
  type Visit = { part: Part; depth: number; before?: Visit; via?: [from: string, port: Port] };
  const root = model.get("root");
  const visits: Visit[] = root ? [{ part: root, depth: 0 }] : [];
  const seen = new Set<string>();
  for (const visit of visits) {
    const { part } = visit;
    const arrived = exact?.name === moment.running ? part === exact : isStep(part) && part.name === moment.running;
    if (arrived && visit.depth === moment.active.length) {
      const way = { path: new Set<string>(), links: new Set<string>(), running: part.id };
      for (let back: Visit | undefined = visit; back; back = back.before) {
        way.path.add(back.part.id);
        if (!back.via) continue;
        way.path.add(back.via[0]);
        way.links.add(linkId(...back.via));
      }
      return way;
    }
    const branch = part.kind === "choice" ? moment.active[visit.depth] : undefined;
    if (part.kind === "choice" && branch?.choice !== part.name) continue;
    const from = branch?.picked ? model.get(`evaluator:${part.name}.${branch.picked}`) : part;
    const depth = visit.depth + (branch ? 1 : 0);
    for (const [port, to] of Object.entries(from?.links ?? {})) {
      const next = model.get(to);
      if (!from || !next || seen.has(`${depth} ${to}`)) continue;
      seen.add(`${depth} ${to}`);
      visits.push({ part: next, depth, before: visit, via: [from.id, port as Port] });
    }
  }
  return undefined;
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
