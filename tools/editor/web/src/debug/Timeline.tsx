// One agent's history, a lane for each level of choice and one for its tasks, with the controls to move through it.
import { ChevronLeft, ChevronRight, Pause, Play, Radio, SkipBack, SkipForward } from "lucide-react";
import type { KeyboardEvent, PointerEvent, WheelEvent } from "react";
import { IconButton } from "../controls/buttons";
import type { Model } from "../model";
import { useModel } from "../state/store";
import { colourOf } from "../what-if/report";
import { type Block, goTo, isLive, seek, steer, type Track, useDebug } from "./session";

const LEAST_WINDOW = 20;
const TASK_COLOUR = "#62b0ff";

interface Stay {
  name: string;
  tip: string;
  colour: string;
}

function lanesOf(model: Model, { levels, tasks }: Track): Block<Stay>[][] {
  const branch = ([choice, picked]: [string, string | null]) => {
    const row = model.children(model.get(`choice:${choice}`)).findIndex(({ name }) => name === picked);
    return { name: picked ?? "otherwise", tip: `${choice} → ${picked ?? "otherwise"}`, colour: colourOf(row) };
  };
  return [
    ...levels.map((blocks) => blocks.map((block) => ({ ...block, names: block.names.map(branch) }))),
    tasks.map((block) => ({ ...block, names: block.names.map((name) => ({ name, tip: name, colour: TASK_COLOUR })) })),
  ];
}

function clock(seconds: number): string {
  return seconds < 60
    ? `${seconds.toFixed(2)} s`
    : `${Math.floor(seconds / 60)}:${(seconds % 60).toFixed(1).padStart(4, "0")}`;
}

export function Timeline() {
  const model = useModel();
  const state = useDebug();
  const track = state.view?.track;
  if (!track) return null;
  const [[first, last], [from, to], { moment }] = [track.range, track.window, track];
  const index = Math.floor(state.index ?? moment.index);
  const moving = state.playing || (state.index === null && isLive(state));
  const percent = (at: number) => ((at - from) / (to + 1 - from)) * 100;
  const shareAt = (event: PointerEvent | WheelEvent) => {
    const box = event.currentTarget.getBoundingClientRect();
    return Math.min(1, Math.max(0, (event.clientX - box.left) / box.width));
  };
  const scrub = (event: PointerEvent) => {
    if (event.type === "pointerdown") event.currentTarget.setPointerCapture(event.pointerId);
    if (event.currentTarget.hasPointerCapture(event.pointerId))
      goTo(Math.floor(from + shareAt(event) * (to + 1 - from)));
  };
  const zoom = (event: WheelEvent) => {
    const [low, high] = state.window ?? track.window;
    const length = Math.max(LEAST_WINDOW, Math.round((high - low) * (event.deltaY > 0 ? 1.3 : 1 / 1.3)));
    const start = Math.round(Math.max(first, Math.min(last - length, low + shareAt(event) * (high - low - length))));
    steer({ window: length >= last - first ? null : [start, start + length] });
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const target = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: first, End: last }[event.key];
    if (target === undefined) return;
    event.stopPropagation();
    goTo(target);
  };
  return (
    <section className="timeline" aria-label="Timeline">
      <div className="transport">
        <IconButton label="Back to a breakpoint or change" icon={SkipBack} onClick={() => seek(false)} />
        <IconButton label="One tick back" icon={ChevronLeft} onClick={() => goTo(index - 1)} />
        <IconButton
          label={moving ? "Pause" : "Play"}
          icon={moving ? Pause : Play}
          onClick={() => (moving ? goTo(index) : steer({ index, playing: true }))}
        />
        <IconButton label="One tick on" icon={ChevronRight} onClick={() => goTo(index + 1)} />
        <IconButton label="On to a breakpoint or change" icon={SkipForward} onClick={() => seek(true)} />
        {isLive(state) && (
          <IconButton
            label="Follow the game"
            icon={Radio}
            pressed={state.index === null}
            onClick={() => steer({ index: null, playing: false, window: null })}
          />
        )}
        <output>
          Tick {moment.tick} <span>{clock(moment.time)}</span>
        </output>
        <small>Drag to scrub, scroll to zoom</small>
      </div>
      <div
        className="lanes"
        role="slider"
        aria-label="Time"
        aria-valuemin={first}
        aria-valuemax={last}
        aria-valuenow={index}
        tabIndex={0}
        onPointerDown={scrub}
        onPointerMove={scrub}
        onWheel={zoom}
        onKeyDown={onKeyDown}
      >
        {lanesOf(model, track).map((blocks, level) => (
          <div key={level} className="lane">
            {blocks.map((block) => {
              const [left, width] = [percent(block.from), percent(block.to) - percent(block.from)];
              return (
                <div
                  key={block.from}
                  data-tip={block.names.map(({ tip }) => tip).join(", ")}
                  style={{ left: `${left}%`, width: `${width}%` }}
                >
                  {block.names.map(({ name, tip, colour }) => (
                    <span key={tip} style={{ "--colour": colour } as object}>
                      {width > 3 && block.names.length === 1 && name}
                    </span>
                  ))}
                </div>
              );
            })}
          </div>
        ))}
        <div className="axis">
          {track.times.map((time, quarter) => (
            <span key={quarter}>{clock(time)}</span>
          ))}
        </div>
        {from <= index && index <= to && <i className="playhead" style={{ left: `${percent(index + 0.5)}%` }} />}
      </div>
    </section>
  );
}
