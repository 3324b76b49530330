// Which option wins across two inputs, with the others held where they are. Dragging on it sets both.
import { type PointerEvent, useEffect, useRef } from "react";
import { Labelled, Select } from "../controls/fields";
import { literal } from "../curves/plot";
import { type Input, setInputs, useWhatIf, type WinnerGrid } from "./question";
import { colourOf } from "./report";

/** The names of an input's values, unless it is a number. */
function namesOf(input: Input): string[] {
  return input.kind === "bool" ? ["false", "true"] : input.variants;
}

function shareOf(input: Input): number {
  const [low, high] = input.range;
  const value =
    input.kind === "float" || input.kind === "int" ? Number(input.value) : namesOf(input).indexOf(input.value);
  const share = input.kind === "float" ? (value - low) / (high - low) : (value - low + 0.5) / (high - low + 1);
  return Math.min(1, Math.max(0, share || 0));
}

function valueAt(input: Input, place: number): string {
  const [[low, high], share] = [input.range, Math.min(1, Math.max(0, place))];
  if (input.kind === "float") return literal(low + share * (high - low));
  const whole = Math.min(high, Math.floor(low + share * (high - low + 1)));
  return namesOf(input)[whole] ?? String(whole);
}

function Axis({ input, className }: { input: Input; className: string }) {
  return (
    <div className={`axis ${className}`}>
      <span>{valueAt(input, 0)}</span>
      <strong>{input.name}</strong>
      <span>{valueAt(input, 1)}</span>
    </div>
  );
}

export function WinnerMap({ map, inputs }: { map: WinnerGrid; inputs: Input[] }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const context = canvas.current?.getContext("2d");
    if (!context) return;
    map.cells.forEach((winner, cell) => {
      context.fillStyle = colourOf(winner);
      context.fillRect(cell % map.columns, map.rows - 1 - Math.floor(cell / map.columns), 1, 1);
    });
  }, [map]);
  const [x, y] = map.axes.map((name) => inputs.find((input) => input.name === name));
  if (!x || !y) return null;
  const names = inputs.filter(({ kind }) => kind !== "entity").map(({ name }) => name);
  const steer = (event: PointerEvent) => {
    if (event.type === "pointerdown") event.currentTarget.setPointerCapture(event.pointerId);
    if (!event.currentTarget.hasPointerCapture(event.pointerId)) return;
    const box = event.currentTarget.getBoundingClientRect();
    setInputs({
      [x.name]: valueAt(x, (event.clientX - box.left) / box.width),
      [y.name]: valueAt(y, (box.bottom - event.clientY) / box.height),
    });
  };
  return (
    <>
      <Labelled label="Across">
        <Select
          label="Across"
          value={x.name}
          options={names}
          onChange={(name) => useWhatIf.setState({ axes: [name, name === y.name ? x.name : y.name] })}
        />
      </Labelled>
      <Labelled label="Up">
        <Select
          label="Up"
          value={y.name}
          options={names}
          onChange={(name) => useWhatIf.setState({ axes: [name === x.name ? y.name : x.name, name] })}
        />
      </Labelled>
      <div className="winner-map">
        <Axis input={y} className="up" />
        <div className="cells" onPointerDown={steer} onPointerMove={steer}>
          <canvas ref={canvas} width={map.columns} height={map.rows} aria-label="Map of winners" />
          <i style={{ left: `${shareOf(x) * 100}%`, bottom: `${shareOf(y) * 100}%` }} />
        </div>
        <Axis input={x} className="across" />
      </div>
      <div className="legend">
        {[...new Set(map.cells)]
          .sort((a, b) => a - b)
          .map((winner) => (
            <span key={winner}>
              <i style={{ background: colourOf(winner) }} />
              {map.labels[winner] ?? (winner === -1 ? "nothing eligible" : "not scored")}
            </span>
          ))}
      </div>
    </>
  );
}
