// The details of a step: what it runs, with which arguments, and how.
import { ArrowUpRight } from "lucide-react";
import { IconButton, Section } from "../controls/buttons";
import { Labelled, Select, Toggle } from "../controls/fields";
import { BUILT_IN, toneOf } from "../controls/KindIcon";
import { argument, type Part } from "../model";
import { edit } from "../state/editing";
import { reveal, useModel } from "../state/store";
import { BlockDetails } from "./BlockDetails";
import { ArgumentField } from "./bound";
import { Condition } from "./Condition";

const PREFIXES = [
  ["try", "Try", "Goes on even if this step fails"],
  ["atomic", "Atomic", "No rethink interrupts this step"],
] as const;

function CallDetails({ part }: { part: Part }) {
  const model = useModel();
  const tone = toneOf(model, part);
  const declaration = model.get(part.links?.calls) ?? model.taskOf(part);
  const runnable =
    tone === "do" ? model.ofKind("choice", "sequence").filter((node) => !node.draft) : model.ofKind("task");
  const names = new Set([...runnable.map(({ name }) => name), ...(tone === "do" ? [] : BUILT_IN)]);
  const keys = model.ofKind("key");
  const params = model.children(declaration).filter(({ kind }) => kind === "param");
  const others = (part.args ?? [])
    .map(([name]) => name)
    .filter((name) => name && !params.some((param) => param.name === name));
  const unset = keys.map((key) => key.name).filter((name) => !others.includes(name));
  const keysOfType = (param: Part) => {
    const base = (other: Part) => other.slots?.type?.split("(")[0];
    const own = model.children(model.ownerOf(part)).filter(({ kind }) => kind === "param");
    return [...own, ...keys].filter((key) => base(key) === base(param)).map((key) => key.name);
  };
  return (
    <Section title="Runs">
      <Labelled label={tone === "do" ? "Node" : "Task"}>
        <Select
          label="Runs"
          value={part.name}
          options={[...names]}
          onChange={(name) => edit({ op: "retarget", target: part.id, name })}
        />
        {declaration && (
          <IconButton label={`Edit ${declaration.name}`} icon={ArrowUpRight} onClick={() => reveal(declaration.id)} />
        )}
      </Labelled>
      {declaration?.doc && <p className="note">{declaration.doc}</p>}
      {tone === "wait" && <ArgumentField part={part} name="" label="Duration" />}
      {tone === "until" && (
        <Labelled label="Until" tip="Succeeds in the first tick in which this holds">
          <Condition
            part={part}
            label="Until"
            valueOf={(step) => argument(step, "")}
            toEdit={(value) => ({ op: "argument", target: part.id, name: "", value })}
          />
        </Labelled>
      )}
      {params.map((param) => (
        <ArgumentField
          key={param.id}
          part={part}
          name={param.name}
          label={param.name}
          tip={param.doc ?? param.slots?.type}
          fallback={param.slots?.default}
          suggestions={keysOfType(param)}
        />
      ))}
      {others.map((name) => (
        <ArgumentField key={name} part={part} name={name} label={name} tip="Clear the field to leave it out" />
      ))}
      {tone === "set" && unset.length > 0 && (
        <Labelled label="Also set">
          <Select
            label="Also set"
            value=""
            options={[["", "Choose a key"], ...unset]}
            onChange={(name) => edit({ op: "argument", target: part.id, name, value: name })}
          />
        </Labelled>
      )}
    </Section>
  );
}

export function StepDetails({ part }: { part: Part }) {
  return (
    <>
      {part.block ? <BlockDetails part={part} /> : <CallDetails part={part} />}
      {part.kind === "step" && (
        <Section title="Options">
          {PREFIXES.map(([word, label, tip]) => (
            <Labelled key={word} label={label} tip={tip}>
              <Toggle
                label={label}
                value={part.prefixes?.includes(word) ?? false}
                onChange={(on) => edit({ op: "prefix", target: part.id, word, on })}
              />
            </Labelled>
          ))}
          {part.name !== "if" && (
            <p className="note">To handle a failure, drag from the output on the node’s lower edge.</p>
          )}
        </Section>
      )}
    </>
  );
}
