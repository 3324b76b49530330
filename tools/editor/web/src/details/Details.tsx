// The panel for the selection, or for the root when there is none.
import { Copy, CopyPlus, Plus, Trash2 } from "lucide-react";
import { IconButton, Section } from "../controls/buttons";
import { Labelled } from "../controls/fields";
import { ToneIcon, toneOf } from "../controls/KindIcon";
import { CurveEditor } from "../curves/CurveEditor";
import { isNode, isStep, type Part, titleOf } from "../model";
import { deleteSelection } from "../shell/commands";
import { copy, duplicate } from "../state/clipboard";
import { edit } from "../state/editing";
import { keyOf } from "../state/identity";
import { reveal, useModel, useStore } from "../state/store";
import { DeleteButton, DocField, Heading, NameField, SlotField } from "./bound";
import { ChoiceDetails, EvaluatorDetails } from "./ChoiceDetails";
import { StepDetails } from "./StepDetails";

const TYPES = ["float", "int", "bool", "vec3", "entity"];
const LISTED = 30;

function Links({ title, parts }: { title: string; parts: Part[] }) {
  const model = useModel();
  if (parts.length === 0) return null;
  return (
    <Section title={title}>
      {parts.slice(0, LISTED).map((part) => (
        <button key={part.id} className="entry-name" onClick={() => reveal(part.id)}>
          <ToneIcon tone={toneOf(model, part)} /> <span>{titleOf(part)}</span>
          <small>{model.get(part.parent)?.name}</small>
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
  const types = [...TYPES, ...model.ofKind("enum").map(({ name }) => name)];
  return (
    <>
      <Section
        title="Parameters"
        actions={
          <IconButton
            label="Add parameter"
            once
            icon={Plus}
            onClick={() => edit({ op: "add", kind: "param", parent: part.id })}
          />
        }
      >
        {model.children(part).map((param) => (
          <div key={keyOf(param.id)} className="entry">
            <NameField part={param} label="Parameter name" />
            <SlotField part={param} slot="type" label="Parameter type" suggestions={types} />
            <SlotField part={param} slot="default" label="Parameter default" placeholder="default" />
            <DeleteButton part={param} />
          </div>
        ))}
        <p className="note">The game implements this task. Right-click the canvas to run it as a step.</p>
      </Section>
      <Links title="Steps that run it" parts={model.parts.filter((step) => isStep(step) && step.name === part.name)} />
    </>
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
      <Links title="Considered by" parts={readers.flatMap((pair) => model.get(pair.parent) ?? [])} />
    </>
  );
}

function Body({ part, selected }: { part: Part; selected: Part }) {
  const model = useModel();
  switch (part.kind) {
    case "root":
      return <GraphDetails />;
    case "choice":
      return <ChoiceDetails part={part} />;
    case "evaluator":
      return <EvaluatorDetails part={part} opened={selected} />;
    case "step":
    case "rescue":
      return <StepDetails part={part} />;
    case "task":
      return <TaskDetails part={part} />;
    case "factor":
    case "let":
    case "curve":
      return <ValueDetails part={part} />;
    case "sequence":
      return (
        <Links
          title="Reached from"
          parts={model.parts.filter(({ links }) => Object.values(links ?? {}).includes(part.id))}
        />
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
