// What the server tells of a text. These types mirror src/model in the crate.

export type Kind =
  | "graph"
  | "use"
  | "enum"
  | "blackboard"
  | "targets"
  | "let"
  | "factor"
  | "curve"
  | "task"
  | "root"
  | "choice"
  | "sequence"
  | "test"
  | "broken"
  | "key"
  | "field"
  | "param"
  | "evaluator"
  | "when"
  | "while"
  | "pair"
  | "point"
  | "step"
  | "rescue";

export type Port = "next" | "else" | "calls";
export type Span = [from: number, to: number];

export interface Part {
  id: string;
  kind: Kind;
  name: string;
  doc?: string;
  parent?: string;
  slots?: Record<string, string>;
  args?: [name: string, value: string][];
  prefixes?: string[];
  links?: Partial<Record<Port, string>>;
  family?: string;
  compound?: boolean;
  /** Its curve at even steps, from 0 to 1000. */
  plot?: number[];
  points?: [time: number, value: number, arrive: number, leave: number][];
  library?: string;
  inactive?: boolean;
  draft?: boolean;
}

export interface Problem {
  severity: "error" | "warning";
  code: string;
  message: string;
  hint: string | null;
  line: number;
  library: string | null;
  span: Span | null;
  part: string | null;
  fix: [Span, string] | null;
}

export interface ModelData {
  revision: number;
  /** A span stands for those parts of the model that the request named, which have not changed. */
  parts: (Part | Span)[];
  spans: Span[];
  problems: Problem[];
  libraries: string[];
  compiles: boolean;
}

export const MOST_NODES = 5000;

/** The parts of one text, with the look-ups that the views need. A part that no edit touches stays one object. */
export class Model {
  readonly revision: number;
  readonly parts: Part[];
  readonly problems: Problem[];
  readonly libraries: string[];
  readonly compiles: boolean;
  /** The parts that are drawn on the canvas. None if there are too many. */
  readonly nodes: Part[];
  readonly nodeCount: number;
  private readonly spans: Span[];
  private readonly indexById = new Map<string, number>();
  private readonly byParent = new Map<string, Part[]>();
  private readonly problemsById = new Map<string, Problem[]>();

  constructor(
    readonly text: string,
    data: ModelData,
    before?: Model,
  ) {
    this.parts = data.parts.flatMap((piece) => (Array.isArray(piece) ? (before?.parts.slice(...piece) ?? []) : piece));
    this.revision = data.revision;
    this.spans = data.spans;
    this.problems = data.problems;
    this.libraries = data.libraries;
    this.compiles = data.compiles;
    this.parts.forEach((part, index) => {
      this.indexById.set(part.id, index);
      if (part.parent && !isStep(part)) append(this.byParent, part.parent, part);
    });
    for (const problem of this.problems) {
      for (const part of this.lineage(problem.part)) append(this.problemsById, part.id, problem);
    }
    const linking = this.libraries.length > 0 ? this.parts : [];
    const linked = new Set(linking.flatMap((part) => Object.values(part.links ?? {})));
    const nodes = this.parts.filter((part) => isNode(part) && (!part.library || linked.has(part.id)));
    this.nodeCount = nodes.length;
    this.nodes = nodes.length <= MOST_NODES ? nodes : [];
  }

  get(id: string | null | undefined): Part | undefined {
    const index = id ? this.indexById.get(id) : undefined;
    return index === undefined ? undefined : this.parts[index];
  }

  /** Where it is in the text. Empty if it is not written there. */
  spanOf(part: Part): Span {
    return this.spans[this.indexById.get(part.id) ?? -1] ?? [0, 0];
  }

  ofKind(...kinds: Kind[]): Part[] {
    return this.parts.filter((part) => kinds.includes(part.kind));
  }

  /** What is written inside a part, bar steps, which are nodes of their own. */
  children(part: Part | undefined): Part[] {
    return (part && this.byParent.get(part.id)) ?? [];
  }

  /** A part and what it is inside, up to its node or declaration. */
  lineage(id: string | null | undefined): Part[] {
    const part = this.get(id);
    return part ? [part, ...(isStep(part) ? [] : this.lineage(part.parent))] : [];
  }

  nodeOf(id: string | null | undefined): Part | undefined {
    return this.lineage(id).find(isNode);
  }

  /** The problems of a part and of all that is inside it, errors first. */
  problemsOf(part: Part): Problem[] {
    return this.problemsById.get(part.id) ?? [];
  }

  taskOf(step: Part): Part | undefined {
    return this.get(`task:${step.name}`);
  }

  /** The names that a pair can take as its input. */
  inputs(): string[] {
    const fromNumber = (part: Part, name: string) => {
      const type = part.slots?.type ?? "";
      if (/^(float|int)\s*\((?!\s*0\s*,\s*1\s*\))/.test(type)) return [`normalize(${name})`];
      return /^(float|int|bool)\b/.test(type) ? [name] : [];
    };
    return [
      ...this.ofKind("factor").map((factor) => factor.name),
      ...this.ofKind("key").flatMap((key) => fromNumber(key, key.name)),
      ...this.ofKind("field").flatMap((field) => fromNumber(field, `${this.get(field.parent)?.name}.${field.name}`)),
    ];
  }
}

function append<T>(map: Map<string, T[]>, key: string, value: T) {
  const list = map.get(key);
  if (list) list.push(value);
  else map.set(key, [value]);
}

export function isStep(part: Part): boolean {
  return part.kind === "step" || part.kind === "rescue";
}

export function isNode(part: Part): boolean {
  if (part.kind === "broken") return /^(root|choice:|sequence:)/.test(part.id);
  return isStep(part) || part.kind === "root" || part.kind === "choice" || (part.kind === "sequence" && !part.draft);
}

export function argument(part: Part, name: string): string {
  return part.args?.find(([given]) => given === name)?.[1] ?? "";
}

export function titleOf(part: Part): string {
  return part.name || part.slots?.input || (part.kind === "broken" ? part.id : part.kind);
}
