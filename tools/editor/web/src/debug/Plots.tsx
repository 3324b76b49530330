// Scores and keys over time, under the timeline.
import { X } from "lucide-react";
import { useAnswer } from "../answers";
import { colourOf } from "../what-if/report";
import { placeOf } from "./Lanes";
import { plottedChoices, toggled, type Track, useDebug } from "./session";

const LIVE_REST_MS = 400;

type Point = [index: number, value: number | null];

interface Plot {
  kind: "choice" | "key";
  name: string;
  lines: [name: string, points: Point[]][];
  /** The names of the values 0, 1 and so on, where they are not numbers. */
  levels: string[];
}

export function togglePlot(kind: Plot["kind"], name: string) {
  const state = useDebug.getState();
  const change =
    kind === "key" ? { keys: toggled(state.plotted.keys, name) } : { choices: toggled(plottedChoices(state), name) };
  useDebug.setState({ plotted: { ...state.plotted, ...change } });
}

function Chart({ track, plot: { kind, name, lines, levels }, stride }: { track: Track; plot: Plot; stride: number }) {
  const values = lines.flatMap(([, points]) => points.flatMap(([, value]) => value ?? []));
  const low = values.reduce((a, b) => Math.min(a, b), kind === "choice" || levels.length > 0 ? 0 : (values[0] ?? 0));
  const high = values.reduce((a, b) => Math.max(a, b), Math.max(low, levels.length - 1));
  const said = (value: number) => levels[value] ?? String(+value.toPrecision(3));
  // A value holds until the next, as a score does between two rethinks.
  const path = (points: Point[]) =>
    points
      .map(([index, value], at) => {
        if (value === null) return "";
        const [x, until] = [index, points[at + 1]?.[0] ?? track.window[1] + 1].map((one) =>
          placeOf(track, one).toFixed(2),
        );
        const y = (high > low ? 94 - (88 * (value - low)) / (high - low) : 50).toFixed(1);
        return `${typeof points[at - 1]?.[1] === "number" ? "L" : "M"}${x},${y}H${until}`;
      })
      .join("");
  return (
    <div className="chart" aria-label={`Plot of ${name}`}>
      <p className="caption">
        <strong>{name}</strong>
        {(kind === "choice" || lines.length > 1) &&
          lines.map(
            ([line, points], index) =>
              points.some(([, value]) => value !== null) && (
                <span key={line} style={{ color: colourOf(index) }}>
                  {line}
                </span>
              ),
          )}
        <small>
          {said(low)} to {said(high)}
          {stride > 1 && `, one tick in ${stride}`}
        </small>
        <button aria-label={`Stop plotting ${name}`} onClick={() => togglePlot(kind, name)}>
          <X size={12} />
        </button>
      </p>
      <svg viewBox="0 0 100 100" preserveAspectRatio="none">
        {lines.map(([line, points], index) => (
          <path key={line} d={path(points)} stroke={colourOf(index)} />
        ))}
      </svg>
    </div>
  );
}

export function Plots({ track }: { track: Track }) {
  const state = useDebug();
  const wanted = {
    agent: track.number,
    window: track.window,
    choices: plottedChoices(state),
    keys: state.plotted.keys,
  };
  const rest = state.view?.ended === null ? LIVE_REST_MS : 0;
  const { answer } = useAnswer<{ stride: number; plots: Plot[] } | null>(
    "debug/plots",
    () => wanted,
    [JSON.stringify(wanted)],
    rest,
  );
  return answer?.plots.map((plot) => (
    <Chart key={plot.kind + plot.name} track={track} plot={plot} stride={answer.stride} />
  ));
}
