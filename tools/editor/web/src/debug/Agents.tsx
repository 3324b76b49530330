// Where the ticks come from, whose to show, and where to stop.
import { FileClock, Plug, Unplug, X } from "lucide-react";
import { useEffect, useState } from "react";
import { call } from "../api";
import { IconButton, Section } from "../controls/buttons";
import { classes } from "../controls/classes";
import { Labelled, Toggle } from "../controls/fields";
import { useOverlay } from "../graph/overlay";
import { counted } from "../shell/Problems";
import { complain, reveal, useModel } from "../state/store";
import { toggleBreakpoint } from "./breakpoints";
import { attach, isLive, steer, useDebug } from "./session";

const FILTER_FROM = 10;

function Sources() {
  const [sources, setSources] = useState<{ traces: string[]; port: number } | null>(null);
  const [port, setPort] = useState("");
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
        <p className="note">A game on this machine that streams its trace.</p>
      </Section>
      <Section title="Traces">
        {sources?.traces.map((trace) => (
          <button key={trace} className="entry-name" onClick={() => attach({ trace })}>
            <FileClock size={14} /> <span>{trace}</span>
          </button>
        ))}
        {sources?.traces.length === 0 && <p className="note">There is no trace file in this folder.</p>}
      </Section>
    </>
  );
}

function Attached() {
  const state = useDebug();
  const { source, view, agent, filter, tuning } = state;
  const live = isLive(state);
  return (
    <>
      <Section title="Source" actions={<IconButton label="Detach" icon={Unplug} onClick={() => attach(null)} />}>
        <p className="source">
          <i className={classes("dot", { good: live })} />
          {source && ("trace" in source ? source.trace : `Game on port ${source.port}`)}
        </p>
        {live && (
          <Labelled
            label="Live tuning"
            tip="Saves each change of a value in the running graph at once, for a game with hot reload"
          >
            <Toggle label="Live tuning" value={tuning} onChange={(on) => useDebug.setState({ tuning: on })} />
          </Labelled>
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
            <button
              key={number}
              className={classes("entry-name", { selected: number === agent })}
              aria-label={`Agent ${name}`}
              onClick={() => steer({ agent: number, window: null })}
            >
              <span>{name}</span>
              <small>{live ? running : graph}</small>
            </button>
          ))}
        </div>
      </Section>
    </>
  );
}

export function Agents() {
  const model = useModel();
  const attached = useDebug((state) => state.source !== null);
  const parts = useOverlay((state) => state.breakpoints).flatMap((id) => model.get(id) ?? []);
  return (
    <aside className="panel inputs" aria-label="Agents">
      {attached ? <Attached /> : <Sources />}
      <Section title="Breakpoints">
        {parts.map((part) => (
          <div key={part.id} className="entry">
            <button className="entry-name" onClick={() => reveal(part.id)}>
              <i className="dot error" /> <span>{part.name}</span> <small>{model.get(part.parent)?.name}</small>
            </button>
            <IconButton
              label={`Remove the breakpoint on ${part.name}`}
              icon={X}
              onClick={() => toggleBreakpoint(part.id)}
            />
          </div>
        ))}
        {parts.length === 0 && <p className="note">Right-click a node, or press F9, to stop when it starts.</p>}
      </Section>
    </aside>
  );
}
