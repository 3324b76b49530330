// Fields that are bound to a part of the text.
import { ArrowUpRight, Trash2 } from "lucide-react";
import type { ComponentProps } from "react";
import type { Edit } from "../api";
import { IconButton } from "../controls/buttons";
import { Labelled, Select, TextField } from "../controls/fields";
import { ToneIcon, toneOf } from "../controls/KindIcon";
import { argument, hasPrefix, isStep, type Part, titleOf } from "../model";
import { ProblemRow } from "../shell/Problems";
import { change, edit } from "../state/editing";
import { open, rename } from "../state/files";
import { useModel } from "../state/store";

/** A field for something of a part. `toEdit` gives the edit that a new text stands for. */
export function PartField({ part, toEdit, ...rest }: PartFieldProps) {
  return <TextField {...rest} owner={part.id} onCommit={(text) => change({ edits: [toEdit(text)].flat() })} />;
}

interface PartFieldProps extends Omit<ComponentProps<typeof TextField>, "onCommit" | "owner"> {
  part: Part;
  toEdit: (text: string) => Edit | Edit[];
}

interface SlotProps {
  part: Part;
  slot: string;
  label: string;
  placeholder?: string;
  suggestions?: string[];
  multiline?: boolean;
}

export function SlotField({ part, slot, ...rest }: SlotProps) {
  const toEdit = (value: string): Edit => ({ op: "set", target: part.id, slots: { [slot]: value } });
  return <PartField {...rest} part={part} value={part.slots?.[slot] ?? ""} toEdit={toEdit} />;
}

export function FinallyField({ part, label = "Finally" }: { part: Part; label?: string }) {
  const model = useModel();
  const calls = model.ofKind("task").map((task) => {
    const needed = model.children(task).filter(({ slots }) => !slots?.default);
    return needed.length > 0 ? `${task.name}(${needed.map(({ name }) => name).join(", ")})` : task.name;
  });
  return (
    <Labelled label="Finally" tip="Runs tasks and sets keys when this ends, for whatever reason">
      <SlotField part={part} slot="finally" label={label} placeholder="task -> set(key: value)" suggestions={calls} />
    </Labelled>
  );
}

/** What a file can do about a part of its library. These are links, since the fields around them are disabled. */
function Variations({ part }: { part: Part }) {
  const action = (label: string, remove = false) => (
    <a
      className="link"
      role="button"
      data-once
      onClick={() => edit({ op: "vary", target: part.id, remove }, { selectNew: true })}
    >
      {label}
    </a>
  );
  if (part.kind === "choice") return action("Extend it in this file");
  if (!["evaluator", "let", "factor", "curve", "sequence"].includes(part.kind) || hasPrefix(part, "remove"))
    return null;
  return (
    <>
      {action("Override it in this file")}
      {part.kind === "evaluator" && action("Remove it in this file", true)}
    </>
  );
}

export function NameField({ part, label = "Name", className }: { part: Part; label?: string; className?: string }) {
  return (
    <TextField
      label={label}
      className={className}
      owner={part.id}
      value={part.name}
      onCommit={(name) => rename(part.id, name.trim())}
    />
  );
}

export function DocField({ part, label = "Description" }: { part: Part; label?: string }) {
  return (
    <PartField
      part={part}
      label={label}
      className="doc"
      prose
      multiline
      placeholder="Add a description"
      value={part.doc ?? ""}
      toEdit={(doc) => ({ op: "doc", target: part.id, doc })}
    />
  );
}

export function DeleteButton({ part, label = `Delete ${titleOf(part)}` }: { part: Part; label?: string }) {
  return (
    <IconButton
      label={label}
      icon={Trash2}
      once
      onClick={() => edit({ op: "delete", targets: [part.id] }, { pin: isStep(part) })}
    />
  );
}

interface ArgumentProps {
  part: Part;
  name: string;
  label: string;
  tip?: string;
  /** What holds if it is left out. */
  fallback?: string;
  options?: ComponentProps<typeof Select>["options"];
  suggestions?: string[];
}

export function ArgumentField({ part, name, label, tip, fallback = "", options, suggestions }: ArgumentProps) {
  const value = argument(part, name);
  const setTo = (now: string): Edit => ({ op: "argument", target: part.id, name, value: now });
  return (
    <Labelled label={label} tip={tip}>
      {options ? (
        <Select
          label={label}
          value={value || fallback}
          options={options}
          onChange={(now) => edit(setTo(now === fallback ? "" : now))}
        />
      ) : (
        <PartField
          part={part}
          label={label}
          value={value}
          placeholder={fallback}
          suggestions={suggestions}
          multiline={value.length > 26}
          toEdit={setTo}
        />
      )}
    </Labelled>
  );
}

const KIND_NAMES: Record<string, string> = {
  let: "value",
  targets: "target list",
  box: "comment box",
  pair: "consideration",
  broken: "syntax error",
};

/** What a part is, its name and description, and what is wrong with it. */
export function Heading({ part }: { part: Part }) {
  const model = useModel();
  const tone = toneOf(model, part);
  const declared = !isStep(part) && !["pair", "broken", "test", "use", "box"].includes(part.kind);
  const owner = model.ownerOf(part);
  const { library } = part;
  return (
    <div className="heading">
      <div className={`heading-kind tone-${tone}`}>
        <ToneIcon tone={tone} />
        <span>
          {isStep(part)
            ? `${tone} ${part.block ? "block" : "step"}`
            : [...(part.prefixes ?? []), KIND_NAMES[part.kind] ?? part.kind].join(" ")}
          {owner?.name && !owner.draft && <i> in {owner.name}</i>}
        </span>
        {part.kind !== "root" && !library && <DeleteButton part={part} />}
      </div>
      {part.kind === "box" ? (
        <PartField
          part={part}
          label="Title"
          className="title"
          prose
          value={part.name}
          toEdit={(doc) => ({ op: "doc", target: part.id, doc })}
        />
      ) : declared && part.name ? (
        <NameField part={part} className="title" />
      ) : (
        <h2>{titleOf(part)}</h2>
      )}
      {declared && <DocField part={part} />}
      {library && (
        <a className="link" role="link" onClick={() => open(library)}>
          Declared in {library} <ArrowUpRight size={13} />
        </a>
      )}
      {library && <Variations part={part} />}
      {model
        .problemsOf(part)
        .slice(0, 4)
        .map((problem, index) => (
          <ProblemRow key={index} problem={problem} />
        ))}
    </div>
  );
}
