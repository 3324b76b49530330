// A field for a condition, with a list of what it can test.
import { ListPlus } from "lucide-react";
import type { Edit } from "../api";
import { ToneIcon, toneOf } from "../controls/KindIcon";
import { openMenu } from "../graph/menus";
import type { Model, Part } from "../model";
import { edit, inTurn } from "../state/editing";
import { currentModel } from "../state/store";
import { PartField } from "./bound";

/** Tests of a value that make sense as they stand. */
function testsOf(model: Model, name: string, type: string): string[] {
  const [base = "", low, high] = type.split(/[\s(,)]+/);
  if (base === "bool") return [name, `!${name}`];
  if (["entity", "name", "class"].includes(base) && !model.get(`enum:${base}`))
    return [`${name} != none`, `${name} == none`];
  if (base === "float" || base === "int") {
    const middle = (Number(low) + Number(high)) / 2;
    const bound = Number.isNaN(middle) ? 0 : base === "int" ? Math.floor(middle) : middle;
    return [`${name} > ${bound}`, `${name} < ${bound}`];
  }
  const variants = base === "enum" ? type.slice(base.length) : model.get(`enum:${base}`)?.slots?.variants;
  const names = variants?.replace(/\/\/.*|\/\*.*?\*\//g, "").match(/[\p{XID_Start}_]\p{XID_Continue}*/gu) ?? [];
  return names.map((variant) => `${name} == ${variant}`);
}

function offers(model: Model): [group: string, part: Part, tests: string[]][] {
  const of = (group: string, parts: Part[], tests: (part: Part) => string[]) =>
    parts.map((part): [string, Part, string[]] => [group, part, tests(part)]);
  return [
    ...of("Keys", model.ofKind("key"), ({ name, slots }) => testsOf(model, name, slots?.type ?? "")),
    ...of("Factors", model.ofKind("factor"), ({ name }) => testsOf(model, name, "float(0, 1)")),
    ...of("Lists and events", model.ofKind("targets", "event"), ({ name }) => [`count(${name}) > 0`]),
    ...of("Choices", model.ofKind("choice"), ({ name }) => [`eligible(${name})`]),
  ];
}

interface Props {
  part: Part;
  label: string;
  valueOf: (part: Part) => string;
  toEdit: (text: string) => Edit;
}

export function Condition({ part, label, valueOf, toEdit }: Props) {
  const add = async (test: string) => {
    // What was typed just before has been handed in by then.
    const old = await inTurn(async () => valueOf(currentModel().get(part.id) ?? part));
    await edit(
      toEdit(old === "true" || !old ? test : `${/\|\||\b(if|match)\b/.test(old) ? `(${old})` : old} && ${test}`),
    );
  };
  const items = (model: Model) =>
    offers(model).flatMap(([group, subject, tests]) =>
      tests.map((test) => ({
        group,
        label: test,
        icon: <ToneIcon tone={toneOf(model, subject)} />,
        run: () => add(test),
      })),
    );
  return (
    <>
      <PartField part={part} label={label} value={valueOf(part)} toEdit={toEdit} multiline />
      <button
        className="icon-button"
        aria-label={`Pick for ${label}`}
        data-tip="Pick a key to test"
        onClick={(event) => openMenu(event, items(currentModel()), "Find a key")}
      >
        <ListPlus size={15} />
      </button>
    </>
  );
}

export function SlotCondition({ part, label }: { part: Part; label: string }) {
  const toEdit = (condition: string): Edit => ({ op: "set", target: part.id, slots: { condition } });
  return <Condition part={part} label={label} valueOf={({ slots }) => slots?.condition ?? ""} toEdit={toEdit} />;
}
