// Where the ticks come from, whose to show, and where to stop.
import { FileClock, FolderOpen, Pin, Plug, Save, Unplug } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { call } from "../api";
import { IconButton, Section } from "../controls/buttons";
import { classes } from "../controls/classes";
import { Labelled, Toggle } from "../controls/fields";
import { counted } from "../shell/Problems";
import { complain } from "../state/store";
import { BreakpointList } from "./BreakpointList";
import { HostPanel } from "./HostPanel";
import { attach, isLive, saveSession, steer, toggled, upload, useDebug } from "./session";

const FILTER_FROM = 10;

function Sources() {
  const [sources, setSources] = useState<{ traces: string[]; port: number } | null>(null);
  const [port, setPort] = useState("");
  const picker = useRef<HTMLInputElement>(null);
  useEffect(() => void call<typeof sources>("debug/sources").then(setSources, complain), []);
  return (
    <>
      <Section title="Running game">
        <form
          className="entry"
          onSubmit={(event) => (event.preventDefault(), attach({ port: Number(port || sources?.port) }))}
        >
          <input
            className="field code"
            aria-label="Port"
            type="number"
            min={1}
            max={65535}
            placeholder={`port ${sources?.port ?? ""}`}
            value={port}
            onChange={(event) => setPort(event.target.value)}
          />
          <button className="button primary" disabled={!sources}>
            <Plug size={13} /> Attach
          </button>
        </form>
        <p className="note">A game on this machine that streams. It may start later.</p>
      </Section>
      <Section
        title="Traces and recordings"
        actions={<IconButton label="Open a file" icon={FolderOpen} onClick={() => picker.current?.click()} />}
      >
        <input
          ref={picker}
          type="file"
          hidden
          onChange={({ target }) => target.files?.[0] && upload(target.files[0])}
        />
        {sources?.traces.map((trace) => (
          <button key={trace} className="entry-name" onClick={() => attach({ trace })}>
            <FileClock size={14} /> <span>{trace}</span>
          </button>
        ))}
        {sources?.traces.length === 0 && <p className="note">There is none in this folder.</p>}
      </Section>
    </>
  );
}

function Attached() {
  const state = useDebug();
  const { source, view, agent, beside, filter, tuning } = state;
  const live = isLive(state);
  return (
    <>
      <Section
        title="Source"
        actions={
          <>
            {live && <IconButton label="Save this session" icon={Save} onClick={saveSession} />}
            <IconButton label="Detach" icon={Unplug} onClick={() => attach(null)} />
          </>
        }
      >
        <p className="source">
          <i className={classes("dot", { good: live && !view?.waiting })} />
          {source && ("port" in source ? `Game on port ${source.port}` : Object.values(source)[0])}
        </p>
        {live && (
          <Labelled
            label="Live tuning"
            tip="Saves each change of a value in the running graph at once, for a game with hot reload"
          >
            <Toggle label="Live tuning" value={tuning} onChange={(on) => useDebug.setState({ tuning: on })} />
          </Labelled>
        )}
        {view?.waiting && <p className="note warning">{view.waiting}</p>}
        {view && view.mismatches > 0 && (
          <p className="note warning">
            In {counted(view.mismatches, "tick")} the game did otherwise than is shown. The log tells how.
          </p>
        )}
        {view?.ended && <p className="note warning">{view.ended}</p>}
        {view && view.lost > 0 && <p className="note warning">{counted(view.lost, "tick")} not recorded.</p>}
        {view && view.dropped > 0 && (
          <p className="note">The oldest {counted(view.dropped, "tick")} made room for new ones.</p>
        )}
      </Section>
      <Section title={counted(view?.count ?? 0, "agent")}>
        {view && view.count >= FILTER_FROM && (
          <input
            className="field"
            aria-label="Find an agent"
            placeholder="Find an agent"
            value={filter}
            onChange={(event) => steer({ filter: event.target.value })}
          />
        )}
        <div className="agents">
          {view?.agents.map(({ number, name, graph, running }) => (
            <div key={number} className="entry">
              <button
                className={classes("entry-name", { selected: number === agent })}
                aria-label={`Agent ${name}`}
                onClick={() => steer({ agent: number, window: null })}
              >
                <span>{name}</span>
                <small>{live ? running : graph}</small>
              </button>
              <IconButton
                label={`Keep ${name} on the timeline`}
                icon={Pin}
                pressed={beside.includes(number)}
                onClick={() => steer({ beside: toggled(beside, number) })}
              />
            </div>
          ))}
        </div>
      </Section>
    </>
  );
}

export function Agents() {
  const attached = useDebug((state) => state.source !== null);
  return (
    <aside className="panel inputs" aria-label="Agents">
      <HostPanel />
      {attached ? <Attached /> : <Sources />}
      <BreakpointList />
    </aside>
  );
}
