// The icon and colour of each sort of part, which are the same in every panel.
import {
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
import { isStep, type Model, type Part } from "../model";

const ICONS = {
  root: Play,
  choice: Split,
  evaluator: Scale,
  sequence: ListOrdered,
  task: Zap,
  wait: Clock,
  set: PencilLine,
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

export function toneOf(model: Model, part: Part): Tone {
  if (isStep(part)) {
    if (part.links?.calls) return "do";
    return (part.name === "wait" || part.name === "set") && !model.taskOf(part) ? part.name : "task";
  }
  if (part.kind === "field" || part.kind === "param") return "key";
  if (part.kind === "pair") return "curve";
  return part.kind in ICONS ? (part.kind as Tone) : "file";
}

export const ToneIcon = memo(function ToneIcon({ tone }: { tone: Tone }) {
  const Icon = ICONS[tone];
  return <Icon className={`tone-icon tone-${tone}`} size={14} aria-hidden />;
});
