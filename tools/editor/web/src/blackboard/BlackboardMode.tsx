// The agent's keys, and the target lists, events and enums that go with them, as tables.
import { CircleAlert, Plus } from "lucide-react";
import { useEffect, useRef } from "react";
import type { Edit } from "../api";
import { classes } from "../controls/classes";
import { Select } from "../controls/fields";
import { ToneIcon, toneOf } from "../controls/KindIcon";
import { ArgumentField, DeleteButton, DocField, NameField, PartField, SlotField } from "../details/bound";
import type { Part } from "../model";
import { declare } from "../shell/commands";
import { edit } from "../state/editing";
import { keyOf } from "../state/identity";
import { ask, useModel, useStore } from "../state/store";
import { typesWith, ZEROS } from "./types";

const DETAILS: Record<string, string> = {
  float: "min, max",
  int: "min, max",
  entity: "Unreal class",
  name: "Unreal type",
  class: "Unreal class",
  enum: "a, b",
};

function TypeCells({ part }: { part: Part }) {
  const enums = useModel()
    .ofKind("enum")
    .map(({ name }) => name);
  const [, base = "", inside = ""] = /^([^\s({]*)\s*(?:[({](.*)[)}])?$/s.exec(part.slots?.type ?? "") ?? [];
  const setTo = (slots: Record<string, string>): Edit => ({ op: "set", target: part.id, slots });
  const retype = async (now: string) => {
    const numeric = [base, now].every((type) => type === "float" || type === "int");
    const fitted = (text = "") => {
      const whole = text.replace(/(\d)\.0+\b/g, "$1");
      return !numeric ? "" : now === "float" ? text : /\.|\de/i.test(whole) ? "" : whole;
    };
    const [range, initial] = [fitted(inside), fitted(part.slots?.default)];
    const lost = [!range && inside.trim(), !initial && part.slots?.default].filter(Boolean);
    const text = `That type cannot keep ${lost.map((value) => `\`${value}\``).join(" or ")}.`;
    const question = { title: `Change \`${part.name}\` to ${now}?`, text, answers: { yes: "Change it" } };
    if (lost.length > 0 && !(await ask(question))) return;
    const type = now === "enum" ? "enum { first, second }" : range ? `${now}(${range})` : now;
    await edit(setTo({ type, default: initial }));
  };
  const setDetail = (text: string) =>
    setTo({ type: base === "enum" ? `enum { ${text} }` : text.trim() ? `${base}(${text})` : base });
  return (
    <>
      <td>
        <Select label={`Type of ${part.name}`} value={base} options={typesWith(["enum", ...enums])} onChange={retype} />
      </td>
      <td>
        {base in DETAILS && !enums.includes(base) && (
          <PartField
            part={part}
            label={`Range of ${part.name}`}
            value={inside.trim()}
            placeholder={DETAILS[base]}
            suggestions={base === "name" ? ["String", "GameplayTag"] : undefined}
            multiline={inside.includes("\n")}
            toEdit={setDetail}
          />
        )}
      </td>
      <td>
        <SlotField
          part={part}
          slot="default"
          label={`Default of ${part.name}`}
          placeholder={(enums.includes(base) ? undefined : ZEROS[base]) ?? "the first"}
        />
      </td>
    </>
  );
}

function Variables({ parts }: { parts: Part[] }) {
  const model = useModel();
  const selection = useStore((state) => state.selection);
  const body = useRef<HTMLTableSectionElement>(null);
  useEffect(() => void body.current?.querySelector(".selected")?.scrollIntoView({ block: "nearest" }), [selection]);
  if (parts.length === 0) return null;
  return (
    <table className="sheet">
      <thead>
        <tr>
          <th>Name</th>
          <th>Type</th>
          <th>Range</th>
          <th>Default</th>
          <th>Description</th>
          <th />
        </tr>
      </thead>
      <tbody ref={body}>
        {parts.map((part) => {
          const problem = model.problemsOf(part)[0];
          return (
            <tr
              key={keyOf(part.id)}
              className={classes({ selected: selection.includes(part.id) })}
              inert={part.library !== undefined}
            >
              <td>
                <NameField part={part} label={`Name of ${part.name}`} />
              </td>
              <TypeCells part={part} />
              <td>
                {part.library ? (
                  <span className="note">From {part.library}</span>
                ) : (
                  <DocField part={part} label={`Description of ${part.name}`} />
                )}
              </td>
              <td>
                {problem && <CircleAlert size={14} className={problem.severity} data-tip={problem.message} />}
                <DeleteButton part={part} />
              </td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

function AddButton({ label, onClick }: { label: string; onClick: () => unknown }) {
  return (
    <button className="button" data-once onClick={onClick}>
      <Plus size={14} /> {label}
    </button>
  );
}

function Lists({ parts }: { parts: Part[] }) {
  const model = useModel();
  return parts.map((list) => (
    <fieldset key={keyOf(list.id)} className="list" aria-label={list.name} disabled={list.library !== undefined}>
      <div className="entry">
        <ToneIcon tone={toneOf(model, list)} />
        <NameField part={list} label={`Name of ${list.name}`} className="title" />
        {list.kind === "event" && (
          <>
            <ArgumentField part={list} name="keep" label="Keep" fallback="5s" tip="How long one waits to be noticed" />
            <ArgumentField
              part={list}
              name="most"
              label="Most"
              fallback="4"
              tip="With more than this, the oldest goes"
            />
          </>
        )}
        <AddButton label="Add field" onClick={() => edit({ op: "add", kind: "field", parent: list.id })} />
        <DeleteButton part={list} />
      </div>
      <Variables parts={model.children(list)} />
    </fieldset>
  ));
}

export function BlackboardMode() {
  const model = useModel();
  return (
    <div className="page blackboard">
      <h2>
        Blackboard <AddButton label="Add key" onClick={() => declare("key")} />
      </h2>
      <p className="note">An agent’s typed memory, which the game and the graph both read and write.</p>
      <Variables parts={model.ofKind("key")} />
      <h2>
        Target lists <AddButton label="Add list" onClick={() => declare("targets")} />
      </h2>
      <p className="note">Records that the game supplies for each agent. An evaluator can score each of them.</p>
      <Lists parts={model.ofKind("targets")} />
      <h2>
        Events <AddButton label="Add event" onClick={() => declare("event")} />
      </h2>
      <p className="note">What the game tells an agent as it happens. An evaluator can react to each, once.</p>
      <Lists parts={model.ofKind("event")} />
      <h2>
        Enums <AddButton label="Add enum" onClick={() => declare("enum")} />
      </h2>
      <p className="note">Named sets of variants, which keys and parameters can share.</p>
      {model.ofKind("enum").map((part) => (
        <fieldset key={keyOf(part.id)} className="entry enum" disabled={part.library !== undefined}>
          <NameField part={part} label={`Name of ${part.name}`} />
          <SlotField part={part} slot="variants" label={`Variants of ${part.name}`} multiline />
          <DeleteButton part={part} />
        </fieldset>
      ))}
    </div>
  );
}
