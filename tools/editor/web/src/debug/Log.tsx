// What started, ended and was picked, around the moment in view.
import { useEffect, useRef, useState } from "react";
import { useAnswer } from "../answers";
import { Prose } from "../controls/buttons";
import { classes } from "../controls/classes";
import { Select } from "../controls/fields";
import { counted } from "../shell/Problems";
import { steer, type Track, useDebug } from "./session";

const REST_MS = 200;

interface Entry {
  agent: number;
  name: string;
  index: number;
  tick: number;
  lines: string[];
  past: boolean;
}

export function Log({ track }: { track: Track }) {
  const [[search, everyone], setFilter] = useState<[string, boolean]>(["", false]);
  const request = { agent: track.number, index: track.moment.index, search, everyone };
  const causes = [JSON.stringify(request), track.range[1]];
  const { answer } = useAnswer<{ count: number; entries: Entry[] } | null>("debug/log", () => request, causes, REST_MS);
  const now = answer?.entries.findLast(({ past }) => past);
  const current = useRef<HTMLButtonElement>(null);
  useEffect(() => void current.current?.scrollIntoView({ block: "nearest" }), [now?.agent, now?.index]);
  const show = ({ agent, index }: Entry) =>
    steer({ agent, index, playing: false, window: agent === track.number ? useDebug.getState().window : null });
  return (
    <div className="log" role="log" aria-label="Log">
      <div className="entry">
        <input
          className="field"
          aria-label="Search the log"
          placeholder="Search"
          value={search}
          onChange={(event) => setFilter([event.target.value, everyone])}
        />
        <Select
          label="Whose log"
          value={String(everyone)}
          options={[
            ["false", "This agent"],
            ["true", "Everyone"],
          ]}
          onChange={(value) => setFilter([search, value === "true"])}
        />
      </div>
      <div className="entries">
        {answer?.entries.map((entry) => (
          <button
            key={`${entry.agent} ${entry.index}`}
            ref={entry === now ? current : undefined}
            className={classes("", { now: entry === now })}
            onClick={() => show(entry)}
          >
            <small>{entry.tick}</small>
            <span>
              {everyone && <strong>{entry.name} </strong>}
              <Prose text={entry.lines.join(", ")} />
            </span>
          </button>
        ))}
      </div>
      <small>{answer && `${counted(answer.count, "event")} in all`}</small>
    </div>
  );
}
