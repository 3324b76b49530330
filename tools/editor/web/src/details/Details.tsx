// The panel for the selection, or for the root when there is none.
import { Copy, CopyPlus, Trash2 } from "lucide-react";
import { Section } from "../controls/buttons";
import { Labelled } from "../controls/fields";
import { ToneIcon, toneOf } from "../controls/KindIcon";
import { CurveEditor } from "../curves/CurveEditor";
import { hasPrefix, isNode, isStep, type Part, titleOf } from "../model";
import { deleteSelection } from "../shell/commands";
import { copy, duplicate } from "../state/clipboard";
import { keyOf } from "../state/identity";
import { reveal, useModel, useStore } from "../state/store";
import { TestResult } from "../tests/Tests";
import { DocField, FinallyField, Heading, NameField, SlotField } from "./bound";
import { ChoiceDetails, EvaluatorDetails } from "./ChoiceDetails";
import { Parameters } from "./Parameters";
import { StepDetails } from "./StepDetails";

const LISTED = 30;

function Links({ title, parts }: { title: string; parts: Part[] }) {
  const model = useModel();
  if (parts.length === 0) return null;
  return (
    <Section title={title}>
      {parts.slice(0, LISTED).map((part) => (
        <button key={part.id} className="entry-name" onClick={() => reveal(part.id)}>
          <ToneIcon tone={toneOf(model, part)} /> <span>{titleOf(part)}</span>
          <small>{model.ownerOf(part)?.name}</small>
        </button>
      ))}
      {parts.length > LISTED && <p className="note">and {parts.length - LISTED} more</p>}
    </Section>
  );
}

function GraphDetails() {
  const model = useModel();
  const graph = model.get("graph");
  const counts = { Choices: "choice", Evaluators: "evaluator", Tasks: "task", Keys: "key" } as const;
  const first = model.get(model.get("root")?.links?.next);
  return (
    <>
      <Links title="Each pass starts at" parts={first ? [first] : []} />
      <Section title={graph ? "Graph" : "Library"}>
        {graph ? (
          <>
            <Labelled label="Name">
              <NameField part={graph} label="Graph name" />
            </Labelled>
            <Labelled label="About">
              <DocField part={graph} label="Graph description" />
            </Labelled>
          </>
        ) : (
          <p className="note">This file has no graph line, so it is a library that graphs can use.</p>
        )}
        <div className="figures">
          {Object.entries(counts).map(([name, kind]) => (
            <div key={name}>
              <strong>{model.ofKind(kind).length}</strong>
              {name}
            </div>
          ))}
        </div>
      </Section>
    </>
  );
}

function TaskDetails({ part }: { part: Part }) {
  const model = useModel();
  return (
    <>
      <Parameters part={part}>
        <p className="note">The game implements this task. Right-click the canvas to run it as a step.</p>
      </Parameters>
      <Links title="Steps that run it" parts={model.parts.filter((step) => isStep(step) && step.name === part.name)} />
    </>
  );
}

function ReachedFrom({ part }: { part: Part }) {
  const model = useModel();
  const sources = model.parts.filter(({ links }) => links && Object.values(links).includes(part.id));
  return (
    <Links
      title="Reached from"
      parts={sources.map((from) => (from.kind === "arm" && model.get(from.parent)) || from)}
    />
  );
}

function ValueDetails({ part }: { part: Part }) {
  const model = useModel();
  const readers = model.ofKind("pair").filter(({ slots }) => slots?.input === part.name || slots?.curve === part.name);
  return (
    <>
      <Section title={part.kind === "curve" ? "Curve" : "Value"}>
        {part.kind === "curve" && <CurveEditor part={part} />}
        {part.slots?.of && (
          <Labelled label="For each of">
            <SlotField part={part} slot="of" label="Target list" />
          </Labelled>
        )}
        {part.slots?.value !== undefined && (
          <SlotField part={part} slot="value" label="Expression" placeholder="computed by the game" multiline />
        )}
        {part.kind === "factor" && (
          <p className="note">A reading of the world from 0 to 1. Without an expression, the game computes it.</p>
        )}
      </Section>
      {part.kind === "let" && <Parameters part={part} />}
      <Links title="Considered by" parts={readers.flatMap((pair) => model.get(pair.parent) ?? [])} />
    </>
  );
}

function Body({ part, selected }: { part: Part; selected: Part }) {
  switch (part.kind) {
    case "root":
      return <GraphDetails />;
    case "choice":
      return (
        <>
          <ChoiceDetails part={part} />
          <ReachedFrom part={part} />
        </>
      );
    case "evaluator":
      return hasPrefix(part, "remove") ? null : <EvaluatorDetails part={part} opened={selected} />;
    case "step":
    case "rescue":
      return <StepDetails part={part} />;
    case "task":
      return <TaskDetails part={part} />;
    case "factor":
    case "let":
    case "curve":
      return <ValueDetails part={part} />;
    case "test":
      return (
        <Section title="Result">
          <TestResult name={part.name} opens />
        </Section>
      );
    case "sequence":
      return (
        <>
          <Parameters part={part} />
          <Section title="Clean-up">
            <FinallyField part={part} />
          </Section>
          <ReachedFrom part={part} />
        </>
      );
    default:
      return null;
  }
}

export function Details() {
  const model = useModel();
  const parts = useStore((state) => state.selection).flatMap((id) => model.get(id) ?? []);
  const selected = parts[0] ?? model.get("root");
  const part = model
    .lineage(selected?.id)
    .find((one) => isNode(one) || one.kind === "evaluator" || one.kind === "key" || !one.parent);
  if (parts.length > 1) {
    return (
      <aside className="panel details" aria-label="Details">
        <div className="heading">
          <h2>{parts.length} nodes</h2>
          <div className="entry">
            <button className="button" onClick={copy}>
              <Copy size={13} /> Copy
            </button>
            <button className="button" data-once onClick={duplicate}>
              <CopyPlus size={13} /> Duplicate
            </button>
            <button className="button" data-once onClick={deleteSelection}>
              <Trash2 size={13} /> Delete
            </button>
          </div>
        </div>
        <Links title="Selected" parts={parts} />
      </aside>
    );
  }
  return (
    <aside className="panel details" aria-label="Details">
      {part && selected ? (
        <fieldset key={keyOf(part.id)} disabled={part.library !== undefined}>
          <Heading part={part} />
          <Body part={part} selected={selected} />
        </fieldset>
      ) : (
        <GraphDetails />
      )}
    </aside>
  );
}
