// What the agent was doing at the moment in view, why, and what it knew.
import { Bug, ChartLine, ChevronRight, SlidersHorizontal } from "lucide-react";
import { Fragment } from "react";
import { Empty, IconButton, Prose, Section } from "../controls/buttons";
import { useModel } from "../state/store";
import { Breakdown } from "../what-if/Breakdown";
import { useNames } from "./host";
import { togglePlot } from "./Plots";
import { loadIntoWhatIf, plottedChoices, useDebug } from "./session";

/** Long fractions are cut, and the tooltip has the exact value. */
function brief(text: string): string {
  return text.replace(/(\.\d{3})\d+/g, "$1");
}

/** Only keys have `wrote`, and they can be plotted. */
function Values({ values, wrote }: { values: [string, string][]; wrote?: Record<string, string> }) {
  const written = new Map(Object.entries(wrote ?? {}));
  const plotted = useDebug((state) => state.plotted.keys);
  const named = useNames();
  const shown = (value: string) => named(brief(value));
  return (
    <dl className="values">
      {values.map(([name, value]) => (
        <div key={name}>
          <dt>
            {wrote ? (
              <button
                aria-label={`Plot ${name}`}
                aria-pressed={plotted.includes(name)}
                data-tip="Plot it over time"
                onClick={() => togglePlot("key", name)}
              >
                {name}
              </button>
            ) : (
              name
            )}
          </dt>
          <dd data-tip={shown(value) === value ? undefined : value}>
            {shown(value)}
            {written.has(name) && <span className="warning"> → {shown(written.get(name) ?? "")}</span>}
          </dd>
        </div>
      ))}
    </dl>
  );
}

export function MomentPanel() {
  const model = useModel();
  const track = useDebug((state) => state.view?.track);
  const attached = useDebug((state) => state.source !== null);
  const plotted = plottedChoices(useDebug());
  const named = useNames();
  if (!track) {
    return (
      <aside className="panel details">
        <Empty icon={Bug} title={attached ? "No tick yet" : "See why an agent did that"}>
          <p>
            {attached
              ? "Agents appear as their recorded brains tick."
              : "Attach to a running game, or open a trace or a recording."}
          </p>
        </Empty>
      </aside>
    );
  }
  const { moment } = track;
  const matches = model.get("graph")?.name === track.graph;
  // A trace sorts keys by name. The file's own order is the one that the designer knows.
  const order = new Map(model.ofKind("key").map((key, index) => [key.name, index]));
  const keys = Object.entries(moment.blackboard).sort(([a], [b]) => (order.get(a) ?? 0) - (order.get(b) ?? 0));
  return (
    <aside className="panel details" aria-label="Moment">
      <div className="heading">
        <div className="entry">
          <h2>{track.name}</h2>
          <button
            className="button"
            disabled={!matches}
            data-tip="Plays the latest scoring again, with values and curves that you can change"
            onClick={() => loadIntoWhatIf(track)}
          >
            <SlidersHorizontal size={13} /> What if
          </button>
        </div>
        {!matches && (
          <p className="note warning">
            It runs the graph {track.graph} of {track.file}, which is not the one in view.
          </p>
        )}
        <p className="active-path" aria-label="Active path">
          {moment.active.map(({ choice, picked }) => (
            <Fragment key={choice}>
              <span data-tip={`Picked by ${choice}`}>{picked ?? "otherwise"}</span>
              <ChevronRight size={12} />
            </Fragment>
          ))}
          <strong>
            {moment.steps.map(([name]) => name).join(" + ") ||
              (moment.status === "running" ? "between rounds" : `pass ended: ${moment.status}`)}
          </strong>
        </p>
        <p className="note events">
          {moment.events.map(([kind, subject]) => `${kind} ${named(subject)}`).join(" · ") || "No events in this tick."}
        </p>
        {moment.notes.map((note) => (
          <p key={note} className="note warning">
            <Prose text={note} />
          </p>
        ))}
      </div>
      {moment.reports.map((report, index) => (
        <Section
          key={`${index} ${report.choice}`}
          title={report.choice}
          actions={
            <>
              <small className="aside">{report.reason}</small>
              <IconButton
                label={`Plot the scores of ${report.choice}`}
                icon={ChartLine}
                pressed={plotted.includes(report.choice)}
                onClick={() => togglePlot("choice", report.choice)}
              />
              <IconButton
                label={`Open this scoring of ${report.choice} in What if`}
                icon={SlidersHorizontal}
                disabled={!matches}
                onClick={() => loadIntoWhatIf(track, report)}
              />
            </>
          }
        >
          <Breakdown report={report} onWanted={matches ? (label) => loadIntoWhatIf(track, report, label) : undefined} />
        </Section>
      ))}
      <Section title="Blackboard">
        <Values values={keys} wrote={moment.wrote} />
      </Section>
      {moment.senses.length > 0 && (
        <Section title="From the game">
          <Values values={moment.senses} />
        </Section>
      )}
    </aside>
  );
}
