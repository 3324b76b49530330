// The large plot of a curve, with the keys and tangents of a `keys` curve to drag.
import { Maximize, ZoomIn } from "lucide-react";
import { type PointerEvent, useId, useLayoutEffect, useRef, useState } from "react";
import type { Edit } from "../api";
import { IconButton } from "../controls/buttons";
import { classes } from "../controls/classes";
import type { Part } from "../model";
import { edit, editWhileDragging } from "../state/editing";
import { useModel } from "../state/store";
import { literal } from "./plot";
import { panned, ticksOf, useSamples, useWheel, WHOLE, zoomed } from "./zoom";

const MARGIN = { left: 30, right: 12, top: 12, bottom: 22 };
const TANGENT_LENGTH = 42;
/** Times must rise, so a dragged key stops this short of its neighbours. */
const LEAST_GAP = 0.001;
const STEEPEST = 100;

const clamp = (value: number, low: number, high: number) => Math.min(high, Math.max(low, value));

interface Props {
  part: Part;
  height: number;
  chosen: number | null;
  onChoose: (index: number | null) => void;
}

export function CurvePlot({ part, height, chosen, onChoose }: Props) {
  const model = useModel();
  const svg = useRef<SVGSVGElement>(null);
  const [width, setWidth] = useState(280);
  const [hover, setHover] = useState<number | null>(null);
  const drag = useRef<((x: number, y: number, event: PointerEvent) => Edit) | null>(null);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => entry && setWidth(entry.contentRect.width));
    if (svg.current) observer.observe(svg.current);
    return () => observer.disconnect();
  }, []);

  const [w, h] = [Math.max(1, width - MARGIN.left - MARGIN.right), height - MARGIN.top - MARGIN.bottom];
  const [view, setView] = useState(WHOLE);
  /** The point of the curve's square that the pointer holds while it pans. */
  const held = useRef<[number, number] | null>(null);
  const [plotted, clip] = [useSamples(part, view), useId()];
  const across = (x: number) => ((x - view.x) / view.size) * w;
  const down = (y: number) => (1 - (y - view.y) / view.size) * h;
  const keys = model.children(part);
  const points = part.library ? [] : (part.points ?? []);
  const pointer = (event: { clientX: number; clientY: number }): [number, number] => {
    const box = svg.current?.getBoundingClientRect() ?? new DOMRect();
    const [x, y] = [(event.clientX - box.left - MARGIN.left) / w, 1 - (event.clientY - box.top - MARGIN.top) / h];
    return [view.x + x * view.size, view.y + y * view.size];
  };
  // A plain wheel scrolls the panel, until the plot has been clicked.
  useWheel(svg, (event) => {
    if (!event.ctrlKey && !event.metaKey && document.activeElement !== svg.current) return;
    event.preventDefault();
    setView(zoomed(view, 2 ** (-event.deltaY / 200), pointer(event)));
  });
  const grab = (index: number, move: NonNullable<typeof drag.current>) => (event: PointerEvent) => {
    if (event.button !== 0) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    drag.current = move;
    onChoose(index);
  };
  const moveKey = (index: number) =>
    grab(index, (x, y, event) => {
      const snap = (value: number) => (event.shiftKey ? Math.round(value * 20) / 20 : value);
      const [before, after] = [points[index - 1]?.[0] ?? -Infinity, points[index + 1]?.[0] ?? Infinity];
      const time = clamp(clamp(snap(x), 0, 1), before + LEAST_GAP, after - LEAST_GAP);
      return {
        op: "set",
        target: keys[index]?.id ?? "",
        slots: { time: literal(time), value: literal(clamp(snap(y), 0, 1)) },
      };
    });
  const moveTangent = (index: number, side: -1 | 1, [time, value, arrive, leave]: [number, number, number, number]) =>
    grab(index, (x, y, event) => {
      const slope = clamp((y - value) / (side * Math.max(side * (x - time), 1e-4)), -STEEPEST, STEEPEST);
      const slopes = [side < 0 || !event.altKey ? slope : arrive, side > 0 || !event.altKey ? slope : leave].map(
        literal,
      );
      return {
        op: "set",
        target: keys[index]?.id ?? "",
        slots: { mode: `cubic(arrive: ${slopes[0]}, leave: ${slopes[1]})` },
      };
    });
  const addKey = (event: { clientX: number; clientY: number }) => {
    const [time = 0, value = 0] = pointer(event).map((share) => +literal(clamp(share, 0, 1)));
    if (part.family !== "keys" || points.some(([other]) => Math.abs(other - time) < 0.01 * view.size)) return;
    const index = points.filter(([other]) => other < time).length;
    const mode = keys[index - 1]?.slots?.mode?.startsWith("cubic") ? " cubic" : "";
    void edit({ op: "add", kind: "point", parent: part.id, value: `${time}: ${value}${mode}` }).then(() =>
      onChoose(index),
    );
  };

  const curve = plotted?.samples.map((value, index, { length }): [number, number] => [
    plotted.x + (index / (length - 1)) * plotted.size,
    value / 1000,
  ]);
  const line = curve && `M${curve.map(([x, y]) => `${across(x).toFixed(1)},${down(y).toFixed(1)}`).join(" ")}`;
  const reading =
    plotted && curve && hover !== null && curve[Math.round(((hover - plotted.x) / plotted.size) * (curve.length - 1))];
  const closer = () => {
    const middle = curve?.find(([x]) => x >= view.x + view.size / 2) ?? [0.5, 0.5];
    const [x, y] = (chosen !== null && points[chosen]) || middle;
    const { size } = zoomed(view, 2, [x, y]);
    setView(panned({ x, y, size }, x - size / 2, y - size / 2));
  };
  const labelled = (tick: number) => view.size < 1 || tick % 0.5 === 0 || width > 400;
  return (
    <div className={classes("plot-holder", { zoomed: view.size < 1 })}>
      <svg
        ref={svg}
        className="plot"
        height={height}
        role="img"
        aria-label="Curve plot"
        tabIndex={0}
        onKeyDown={(event) => {
          const key = chosen === null || part.library ? undefined : keys[chosen];
          if (!key || keys.length < 2 || (event.key !== "Delete" && event.key !== "Backspace")) return;
          onChoose(null);
          void edit({ op: "delete", targets: [key.id] });
        }}
        onDoubleClick={addKey}
        onPointerDown={(event) => (held.current = drag.current ? null : pointer(event))}
        onPointerMove={(event) => {
          const [x, y] = pointer(event);
          if (event.buttons !== 1) held.current = null;
          if (held.current) setView(panned(view, view.x + held.current[0] - x, view.y + held.current[1] - y));
          setHover(drag.current || x < 0 || x > 1 ? null : x);
          if (drag.current) editWhileDragging(drag.current(x, y, event), drag.current);
        }}
        onPointerLeave={() => setHover(null)}
        onLostPointerCapture={() => (drag.current = null)}
      >
        <g transform={`translate(${MARGIN.left},${MARGIN.top})`}>
          <clipPath id={clip}>
            <rect x={-6} y={-6} width={w + 12} height={h + 12} />
          </clipPath>
          {ticksOf(view.x, view.size).map((tick) => (
            <g key={tick} className="grid">
              <path d={`M${across(tick)},0 V${h}`} />
              <text x={across(tick)} y={h + 15} textAnchor="middle">
                {labelled(tick) && tick}
              </text>
            </g>
          ))}
          {ticksOf(view.y, view.size).map((tick) => (
            <g key={tick} className="grid">
              <path d={`M0,${down(tick)} H${w}`} />
              <text x={-3} y={down(tick) + 3} textAnchor="end">
                {labelled(tick) && tick}
              </text>
            </g>
          ))}
          <g clipPath={`url(#${clip})`}>
            {line && <path className="area" d={`${line} V${down(0)} H${across(plotted?.x ?? 0)}Z`} />}
            {line ? (
              <path className="line" d={line} />
            ) : (
              <text x={w / 2} y={h / 2} textAnchor="middle">
                This curve has an error
              </text>
            )}
            {reading && (
              <g className="reading">
                <path d={`M${across(reading[0])},${h} V${down(reading[1])} H0`} />
                <circle cx={across(reading[0])} cy={down(reading[1])} r={3} />
                <text
                  x={w / 2}
                  y={12}
                  textAnchor="middle"
                >{`${reading[0].toFixed(3)} → ${reading[1].toFixed(3)}`}</text>
              </g>
            )}
            {points.map((point, index) => {
              const [x, y] = [across(point[0]), down(point[1])];
              const cubic = (at: number) => keys[at]?.slots?.mode?.startsWith("cubic");
              // A tangent matters only on a side whose segment is cubic.
              const sides = ([-1, 1] as const).filter(
                (side) => cubic(index) && (side < 0 ? cubic(index - 1) : points[index + 1]),
              );
              return (
                <g key={index} className={classes("key", { chosen: chosen === index })}>
                  {sides.map((side) => {
                    const angle = Math.atan(((side < 0 ? point[2] : point[3]) * h) / w);
                    const [endX, endY] = [
                      x + side * TANGENT_LENGTH * Math.cos(angle),
                      y - side * TANGENT_LENGTH * Math.sin(angle),
                    ];
                    return (
                      <g key={side} className="tangent">
                        <path d={`M${x},${y} L${endX},${endY}`} />
                        <circle
                          cx={endX}
                          cy={endY}
                          r={3.5}
                          aria-label={`${side < 0 ? "Arrive" : "Leave"} tangent ${index + 1}`}
                          onPointerDown={moveTangent(index, side, point)}
                        />
                      </g>
                    );
                  })}
                  <circle cx={x} cy={y} r={5} aria-label={`Key ${index + 1}`} onPointerDown={moveKey(index)} />
                </g>
              );
            })}
          </g>
        </g>
      </svg>
      <div className="zoom">
        {view.size < 1 && <IconButton label="Show the whole curve" icon={Maximize} onClick={() => setView(WHOLE)} />}
        <IconButton label="Zoom in on the curve" keys="Ctrl+scroll" icon={ZoomIn} onClick={closer} />
      </div>
    </div>
  );
}
