// What the server tells of a text. These types mirror src/model in the crate.

export type Kind =
  | "graph"
  | "use"
  | "enum"
  | "blackboard"
  | "targets"
  | "event"
  | "let"
  | "factor"
  | "curve"
  | "task"
  | "root"
  | "choice"
  | "sequence"
  | "test"
  | "box"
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
  | "rescue"
  | "arm";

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
  /** A step that holds arms. */
  block?: boolean;
}

export interface Problem {
  severity: "error" | "warning" | "advice";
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
  /** Those of them that are in no block, and so have a place of their own. */
  readonly placed: Part[];
  readonly boxes: Part[];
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
    // What an extension inherits comes first, as it does in the choice.
    for (const part of this.libraries.length > 0 ? this.ofKind("choice") : []) {
      this.byParent.get(part.id)?.sort((a, b) => Number(!a.library) - Number(!b.library));
    }
    for (const problem of this.problems) {
      for (const part of this.lineage(problem.part)) append(this.problemsById, part.id, problem);
    }
    const linking = this.libraries.length > 0 ? this.parts : [];
    const linked = new Set(linking.flatMap((part) => Object.values(part.links ?? {})));
    const nodes = this.parts.filter((part) => isNode(part) && (!part.library || linked.has(part.id)));
    this.nodeCount = nodes.length;
    this.nodes = nodes.length <= MOST_NODES ? nodes : [];
    this.placed = this.nodes.filter((node) => !this.blockOf(node));
    this.boxes = this.ofKind("box");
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

  /** The block in one of whose arms a step is written. */
  blockOf(part: Part | undefined): Part | undefined {
    const owner = part && isStep(part) ? this.get(part.parent) : undefined;
    return owner?.kind === "arm" ? this.get(owner.parent) : undefined;
  }

  /** From the inside out. */
  blocksAround(part: Part | undefined): Part[] {
    const block = this.blockOf(part);
    return block ? [block, ...this.blocksAround(block)] : [];
  }

  /** What a part is written in, leaving blocks aside. */
  ownerOf(part: Part): Part | undefined {
    return this.get((this.blocksAround(part).at(-1) ?? part).parent);
  }

  /** The steps of a part's own chain, in order. */
  stepsOf(owner: Part): Part[] {
    const steps = [];
    for (let step = this.get(owner.links?.next); step?.kind === "step"; step = this.get(step.links?.next))
      steps.push(step);
    return steps;
  }

  /** The links that start at a node, or at one of its evaluators or arms. */
  linksOf(node: Part): [from: Part, port: Port, to: Part][] {
    return [...this.children(node), node].flatMap((from) =>
      Object.entries(from.links ?? {}).flatMap(([port, id]) => {
        const to = this.get(id);
        return to ? [[from, port as Port, to] as [Part, Port, Part]] : [];
      }),
    );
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
      ...this.ofKind("event").map(({ name }) => `normalize(${name}.age, 0, 5)`),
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

export function hasPrefix(part: Part, word: string): boolean {
  return part.prefixes?.includes(word) ?? false;
}

export function argument(part: Part, name: string): string {
  return part.args?.find(([given]) => given === name)?.[1] ?? "";
}

export function titleOf(part: Part): string {
  return part.name || part.slots?.input || (part.kind === "broken" ? part.id : part.kind);
}
