// The timeline's rows: branches, tasks, endings, other agents, and where the edited graph would differ.
import { useAnswer } from "../answers";
import { counted } from "../shell/Problems";
import { documentOf } from "../state/editing";
import { currentDoc, useModel } from "../state/store";
import { colourOf } from "../what-if/report";
import { type Block, goTo, type Pick, steer, type Track, useDebug } from "./session";

const TASK_COLOUR = "#62b0ff";
const LIVE_REST_MS = 2000;

interface Stay {
  name: string;
  tip?: string;
  colour: string;
}

/** Where a moment is across the timeline, in percent. */
export function placeOf({ window: [from, to] }: Track, index: number): number {
  return ((index - from) / (to + 1 - from)) * 100;
}

interface LaneProps<Name> {
  track: Track;
  blocks: Block<Name>[];
  stay: (name: Name) => Stay;
  /** A thin lane of marks has this in place of names. */
  label?: string;
}

function Lane<Name>({ track, blocks, stay, label }: LaneProps<Name>) {
  return (
    <div className={label ? "lane thin" : "lane"} aria-label={label}>
      {blocks.map(({ from, to, names }) => {
        const [stays, left] = [names.map(stay), placeOf(track, from)];
        const width = placeOf(track, to) - left;
        return (
          <div
            key={from}
            data-tip={stays.map(({ name, tip }) => tip ?? name).join(", ")}
            style={{ left: `${left}%`, width: `${width}%` }}
          >
            {stays.map(({ colour }, index) => (
              <span key={index} style={{ "--colour": colour } as object}>
                {!label && width > 3 && index === 0 && <b>{stays.map(({ name }) => name).join(" + ")}</b>}
              </span>
            ))}
          </div>
        );
      })}
    </div>
  );
}

function task(name: string): Stay {
  return { name, colour: TASK_COLOUR };
}

function ending(name: string): Stay {
  return {
    name,
    colour: name.endsWith(" succeeded") ? "var(--good)" : name.endsWith(" failed") ? "var(--error)" : "var(--warning)",
  };
}

function useBranch(): (pick: Pick) => Stay {
  const model = useModel();
  return ([choice, picked]) => {
    const row = model.children(model.get(`choice:${choice}`)).findIndex(({ name }) => name === picked);
    return { name: picked ?? "otherwise", tip: `${choice} → ${picked ?? "otherwise"}`, colour: colourOf(row) };
  };
}

export function OwnLanes({ track }: { track: Track }) {
  const branch = useBranch();
  return (
    <>
      {track.levels.map((blocks, level) => (
        <Lane key={level} track={track} blocks={blocks} stay={branch} />
      ))}
      <Lane track={track} blocks={track.tasks} stay={task} />
      <Lane track={track} blocks={track.endings} stay={ending} label="Endings" />
    </>
  );
}

export function OtherLanes({ track }: { track: Track }) {
  const branch = useBranch();
  return track.others.map(({ number, name, lanes: [branches, tasks] }) => (
    <div key={number} aria-label={`Timeline of ${name}`}>
      <p className="caption">
        <button data-tip="Bring this agent into view" onClick={() => steer({ agent: number, window: null })}>
          {name}
        </button>
      </p>
      <Lane track={track} blocks={branches} stay={branch} />
      <Lane track={track} blocks={tasks} stay={task} />
    </div>
  ));
}

interface Found {
  blocks: Block<string>[];
  moments: number[];
  until: number;
  whole: boolean;
}

export function Differences({ track }: { track: Track }) {
  const model = useModel();
  const growing = useDebug(({ view }) => view?.ended === null);
  const request = () => {
    const doc = currentDoc();
    return [doc && documentOf(doc), { agent: track.number, window: track.window }];
  };
  const causes = [model, track.number, ...track.window];
  const { answer } = useAnswer<Found | null>("debug/differences", request, causes, growing ? LIVE_REST_MS : 0);
  if (!answer || (answer.moments.length === 0 && answer.whole)) return null;
  const next = answer.moments.find((index) => index > track.moment.index) ?? answer.moments[0];
  return (
    <>
      <p className="caption">
        <span>
          The graph in the editor would differ in {counted(answer.moments.length, "tick")}
          {!answer.whole && ` of the first ${answer.until + 1 - track.window[0]}. Zoom in for the rest`}
        </span>
        {next !== undefined && <button onClick={() => goTo(next)}>Next difference</button>}
      </p>
      <Lane
        track={track}
        blocks={answer.blocks}
        stay={(name) => ({ name, colour: "var(--accent)" })}
        label="Differences"
      />
    </>
  );
}
