// The icon and colour of each sort of part, which are the same in every panel.
import {
  Bell,
  CircleX,
  GitFork,
  Group,
  Hourglass,
  MessageSquare,
  Repeat,
  RotateCcw,
  Rows2,
  Flag,
  Timer,
  Braces,
  CircleAlert,
  Clock,
  CornerDownRight,
  Crosshair,
  Database,
  FileText,
  FlaskConical,
  Gauge,
  ListOrdered,
  PencilLine,
  Play,
  Scale,
  Spline,
  Split,
  Tags,
  Zap,
} from "lucide-react";
import { memo } from "react";
import { BLOCKS, type BlockWord } from "../graph/blocks";
import { isStep, type Model, type Part } from "../model";

const ICONS = {
  root: Play,
  choice: Split,
  evaluator: Scale,
  sequence: ListOrdered,
  task: Zap,
  wait: Clock,
  set: PencilLine,
  until: Hourglass,
  fail: CircleX,
  loop: Repeat,
  repeat: Repeat,
  attempt: RotateCcw,
  within: Timer,
  all: Rows2,
  race: Flag,
  if: GitFork,
  group: Group,
  event: Bell,
  box: MessageSquare,
  do: CornerDownRight,
  key: Database,
  targets: Crosshair,
  enum: Tags,
  factor: Gauge,
  curve: Spline,
  let: Braces,
  test: FlaskConical,
  file: FileText,
  broken: CircleAlert,
};

export type Tone = keyof typeof ICONS;

/** The steps that need no declaration. A task of the same name hides one. */
export const BUILT_IN = ["wait", "until", "set", "fail"];

export function toneOf(model: Model, part: Part): Tone {
  if (isStep(part)) {
    if (part.block) return Object.hasOwn(BLOCKS, part.name) ? (part.name as BlockWord) : "group";
    if (part.links?.calls) return "do";
    return BUILT_IN.includes(part.name) && !model.taskOf(part) ? (part.name as Tone) : "task";
  }
  if (part.kind === "field" || part.kind === "param") return "key";
  if (part.kind === "arm") return "group";
  if (part.kind === "pair") return "curve";
  return part.kind in ICONS ? (part.kind as Tone) : "file";
}

export const ToneIcon = memo(function ToneIcon({ tone }: { tone: Tone }) {
  const Icon = ICONS[tone];
  return <Icon className={`tone-icon tone-${tone}`} size={14} aria-hidden />;
});
