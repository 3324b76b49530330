// Calls to the server. Paths are relative, so each carries the token in the page's own address.
import type { Kind, Port } from "./model";

export class Refused extends Error {
  constructor(
    message: string,
    /** The file on the disk is not the one that was opened. */
    readonly conflict = false,
  ) {
    super(message);
  }
}

export class Offline extends Error {
  constructor() {
    super("The editor's server does not answer. Is `usl edit` still running?");
  }
}

export async function call<Answer>(name: string, request: unknown = null): Promise<Answer> {
  const body = request instanceof Blob ? request : JSON.stringify(request);
  const response = await fetch(`api/${name}`, { method: "POST", body }).catch(() => null);
  if (!response || response.status === 403) throw new Offline();
  if (!response.ok) throw new Refused(await response.text());
  const answer = await response.json();
  if (typeof answer?.refused === "string") throw new Refused(answer.refused, answer.conflict);
  return answer;
}

export interface Family {
  name: string;
  params: [name: string, fallback: number][];
  formula: string;
}

export interface Folder {
  name: string;
  first: string | null;
  graphs: string[];
  families: Family[];
  reserved: string[];
}

/** The id by which an edit names what an earlier edit of the same request added. */
export const NEW = "new";

export type Edit =
  | { op: "add"; kind: Kind; parent?: string; name?: string; value?: string }
  | { op: "connect"; from: string; port: Port; to: string }
  | { op: "disconnect"; from: string; port: Port }
  | { op: "delete"; targets: string[] }
  | { op: "set"; target: string; slots: Record<string, string> }
  | { op: "argument"; target: string; name: string; value: string }
  | { op: "prefix"; target: string; word: string; on: boolean }
  | { op: "retarget"; target: string; name: string }
  | { op: "doc"; target: string; doc: string }
  | { op: "move"; target: string; up: boolean }
  | { op: "insert"; from?: string; target: string }
  | { op: "place"; target: string; to: string }
  | { op: "wrap"; word: string; targets: string[] }
  | { op: "unwrap"; target: string }
  | { op: "vary"; target: string; remove?: boolean }
  | { op: "paste"; text: string; needs: string; target?: string };

/** Runs one job at a time. Of those that come in meanwhile, only the latest is run: for drags and typing. */
export function latestOnly(): (job: () => Promise<unknown>) => void {
  let waiting: (() => Promise<unknown>) | null = null;
  let busy = false;
  return async (job) => {
    waiting = job;
    if (busy) return;
    busy = true;
    try {
      while (waiting) {
        const next = waiting;
        waiting = null;
        await next();
      }
    } finally {
      busy = false;
    }
  };
}
