// One agent's history, a lane for each level of choice and one for its tasks, with the controls to move through it.
import { ChevronLeft, ChevronRight, Pause, Play, Radio, ScrollText, SkipBack, SkipForward } from "lucide-react";
import type { KeyboardEvent, PointerEvent, WheelEvent } from "react";
import { IconButton } from "../controls/buttons";
import { Differences, OtherLanes, OwnLanes, placeOf } from "./Lanes";
import { Log } from "./Log";
import { Plots } from "./Plots";
import { goTo, isLive, seek, steer, useDebug } from "./session";

const LEAST_WINDOW = 20;

function clock(seconds: number): string {
  return seconds < 60
    ? `${seconds.toFixed(2)} s`
    : `${Math.floor(seconds / 60)}:${(seconds % 60).toFixed(1).padStart(4, "0")}`;
}

export function Timeline() {
  const state = useDebug();
  const track = state.view?.track;
  if (!track) return null;
  const [[first, last], [from, to], { moment }] = [track.range, track.window, track];
  const index = Math.floor(state.index ?? moment.index);
  const moving = state.playing || (state.index === null && isLive(state));
  const shareAt = (event: PointerEvent | WheelEvent) => {
    const box = event.currentTarget.getBoundingClientRect();
    return Math.min(1, Math.max(0, (event.clientX - box.left) / box.width));
  };
  const scrub = (event: PointerEvent) => {
    if (event.target instanceof Element && event.target.closest("button")) return;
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
        <IconButton
          label="Log"
          icon={ScrollText}
          pressed={state.showsLog}
          onClick={() => useDebug.setState({ showsLog: !state.showsLog })}
        />
      </div>
      <div className="history">
        <div className="tracks">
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
            <OwnLanes track={track} />
            <Differences track={track} />
            <Plots track={track} />
            <OtherLanes track={track} />
            <div className="axis">
              {track.times.map((time, quarter) => (
                <span key={quarter}>{clock(time)}</span>
              ))}
            </div>
            {from <= index && index <= to && (
              <i className="playhead" style={{ left: `${placeOf(track, index + 0.5)}%` }} />
            )}
          </div>
        </div>
        {state.showsLog && <Log track={track} />}
      </div>
    </section>
  );
}
