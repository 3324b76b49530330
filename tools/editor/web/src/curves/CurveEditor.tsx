// Edits the curve of a named curve or of a pair: its shape, its parameters and its keys.
import { ArrowUpRight, Trash2 } from "lucide-react";
import { useState } from "react";
import type { Family } from "../api";
import { IconButton } from "../controls/buttons";
import { Labelled, Select, Slider } from "../controls/fields";
import { PartField, SlotField } from "../details/bound";
import { argument, type Part } from "../model";
import { edit, editWhileDragging } from "../state/editing";
import { reveal, useModel, useStore } from "../state/store";
import { convertToKeys } from "./conversion";
import { CurvePlot } from "./CurvePlot";
import { literal } from "./plot";

/** How far each parameter's slider goes. A value beyond that can still be typed. */
const RANGES: Record<string, [number, number]> = {
  slope: [-4, 4],
  offset: [-1, 1],
  exponent: [0.1, 8],
  steepness: [-40, 40],
  width: [0.01, 0.6],
  cycles: [0, 4],
};

function Parameter({ part, name, fallback }: { part: Part; name: string; fallback: number }) {
  const text = argument(part, name);
  const value = text ? Number(text) : fallback;
  const [low, high] = RANGES[name] ?? [0, 1];
  const setTo = (value: string) => ({ op: "argument", target: part.id, name, value }) as const;
  return (
    <Labelled label={name}>
      {!Number.isNaN(value) && (
        <Slider
          label={`${name} slider`}
          value={value}
          range={[Math.min(low, value), Math.max(high, value)]}
          step={high - low > 10 ? 0.5 : 0.01}
          onChange={(now, gesture) => editWhileDragging(setTo(literal(now)), gesture)}
        />
      )}
      <PartField
        part={part}
        label={name}
        className={Number.isNaN(value) ? "" : "narrow"}
        value={text}
        placeholder={literal(fallback)}
        toEdit={setTo}
      />
    </Labelled>
  );
}

function KeyFields({ point, removable }: { point: Part; removable: boolean }) {
  const mode = point.slots?.mode || "linear";
  const options: [string, string][] = [
    ["linear", "Linear"],
    ["constant", "Constant"],
    ["cubic", "Cubic, automatic"],
  ];
  if (mode.includes("(")) options.push([mode, "Cubic, with tangents"]);
  return (
    <>
      <Labelled label="Key">
        <SlotField part={point} slot="time" label="Key time" />
        <SlotField part={point} slot="value" label="Key value" />
        <IconButton
          label="Delete key"
          icon={Trash2}
          once
          disabled={!removable}
          onClick={() => edit({ op: "delete", targets: [point.id] })}
        />
      </Labelled>
      <Labelled label="After it">
        <Select
          label="Key mode"
          value={mode}
          options={options}
          onChange={(now) => edit({ op: "set", target: point.id, slots: { mode: now === "linear" ? "" : now } })}
        />
      </Labelled>
    </>
  );
}

const NO_FAMILIES: Family[] = [];

export function CurveEditor({ part, height = 190 }: { part: Part; height?: number }) {
  const model = useModel();
  const families = useStore((state) => state.folder?.families ?? NO_FAMILIES);
  const [chosen, setChosen] = useState<number | null>(null);
  const curves = model.ofKind("curve").filter((curve) => curve !== part);
  const named = curves.find((curve) => curve.name === part.slots?.curve);
  const family = named ? undefined : families.find(({ name }) => name === part.family);
  const keys = model.children(part);
  const point = chosen === null ? undefined : keys[chosen];
  const shapes = [...families.map(({ name }) => name), "keys", ...curves.map(({ name }) => name)];
  const setShape = (shape: string) =>
    shape === "keys" ? convertToKeys(model, part) : edit({ op: "set", target: part.id, slots: { curve: shape } });
  return (
    <div className="curve-editor">
      <CurvePlot part={part} height={height} chosen={chosen} onChoose={setChosen} />
      <div className="curve-controls">
        <Labelled label="Shape" tip={family?.formula}>
          <Select
            label="Shape"
            value={named?.name ?? (part.compound ? undefined : part.family) ?? "(expression)"}
            options={[...new Set(shapes)]}
            onChange={setShape}
          />
          {named && <IconButton label={`Edit ${named.name}`} icon={ArrowUpRight} onClick={() => reveal(named.id)} />}
        </Labelled>
        {family?.params.map(([name, fallback]) => (
          <Parameter key={name} part={part} name={name} fallback={fallback} />
        ))}
        {point && <KeyFields point={point} removable={keys.length > 1} />}
        {!named && (
          <Labelled label="Expression">
            <SlotField part={part} slot="curve" label="Curve expression" multiline />
          </Labelled>
        )}
        {part.family === "keys" && (
          <p className="note">Double-click to add a key. Shift snaps a key, and Alt moves one tangent alone.</p>
        )}
      </div>
    </div>
  );
}
