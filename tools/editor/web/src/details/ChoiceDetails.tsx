// The details of a choice and of its evaluators.
import { ChevronDown, ChevronUp, Plus } from "lucide-react";
import type { Edit } from "../api";
import { IconButton, Section } from "../controls/buttons";
import { classes } from "../controls/classes";
import { Labelled } from "../controls/fields";
import { ToneIcon } from "../controls/KindIcon";
import { CurveEditor } from "../curves/CurveEditor";
import { thumbnail } from "../curves/plot";
import { Thumbnail } from "../curves/Thumbnail";
import { argument, hasPrefix, type Kind, type Part } from "../model";
import { addEvaluator } from "../shell/commands";
import { edit } from "../state/editing";
import { keyOf } from "../state/identity";
import { select, useModel } from "../state/store";
import { ArgumentField, DeleteButton, SlotField } from "./bound";
import { SlotCondition } from "./Condition";
import { EvaluatorOptions } from "./EvaluatorOptions";

export function ChoiceDetails({ part }: { part: Part }) {
  const rows = useModel().children(part);
  const move = (row: Part, up: boolean) => () => edit({ op: "move", target: row.id, up });
  return (
    <>
      <Section
        title="Evaluators"
        actions={<IconButton label="Add evaluator" once icon={Plus} onClick={() => addEvaluator(part.id)} />}
      >
        {rows.map((row, index) => (
          <div key={row.id} className="entry">
            <button className="entry-name" data-tip={row.doc} onClick={() => select(row.id)}>
              <ToneIcon tone="evaluator" /> <span>{row.name}</span>
            </button>
            <IconButton
              label={`Move ${row.name} up`}
              icon={ChevronUp}
              disabled={index === 0 || Boolean(rows[index - 1]?.library)}
              onClick={move(row, true)}
            />
            <IconButton
              label={`Move ${row.name} down`}
              icon={ChevronDown}
              disabled={index === rows.length - 1 || Boolean(row.library)}
              onClick={move(row, false)}
            />
          </div>
        ))}
        {rows.length === 0 && (
          <p className="note">Each evaluator scores one option, and leads to what to do if it wins.</p>
        )}
      </Section>
      {!hasPrefix(part, "extend") && (
        <Section title="Options">
          <ArgumentField
            part={part}
            name="pick"
            label="Pick"
            fallback="best"
            options={["best", "first", "weighted"]}
            tip="The highest score, the first that is eligible, or at random in proportion to score"
          />
          {(argument(part, "pick") === "weighted" || argument(part, "top")) && (
            <ArgumentField
              part={part}
              name="top"
              label="Top"
              fallback="0"
              tip="Drops candidates below this share of the best score"
            />
          )}
          <ArgumentField
            part={part}
            name="rethink"
            label="Rethink"
            fallback="never"
            suggestions={["0s", "250ms", "1s"]}
            tip="Scores again this often while a branch runs"
          />
          <ArgumentField
            part={part}
            name="momentum"
            label="Momentum"
            fallback="0"
            tip="The last pick scores this share more"
          />
          <ArgumentField
            part={part}
            name="threshold"
            label="Threshold"
            fallback="0"
            tip="An evaluator must score above this"
          />
        </Section>
      )}
    </>
  );
}

export function EvaluatorDetails({ part, opened }: { part: Part; opened: Part }) {
  const model = useModel();
  const clauses = model.children(part);
  const pairs = clauses.filter((clause) => clause.kind === "pair");
  const expanded = pairs.includes(opened) ? opened : pairs[0];
  const inputs = model.inputs();
  const keys = model.ofKind("key");
  const flags = keys.filter((key) => key.slots?.type === "bool").map((key) => key.name);
  const add = (kind: Kind, value?: string): Edit => ({ op: "add", kind, parent: part.id, value });
  const unusedInput = inputs.find((input) => !pairs.some((pair) => pair.slots?.input === input)) ?? inputs[0];
  const conditionButtons = (["when", "while"] as const).map((kind) => (
    <button
      key={kind}
      className="text-button"
      data-once
      aria-label={`Add ${kind}`}
      onClick={() => edit(add(kind, flags[0]))}
    >
      <Plus size={12} /> {kind}
    </button>
  ));
  return (
    <>
      {!part.links?.next && !part.library && (
        <Section title="If it wins">
          <p className="note">Drag from the dot at the end of its row to say what to do.</p>
        </Section>
      )}
      <Section
        title="Considerations"
        actions={
          <IconButton
            label="Add consideration"
            once
            icon={Plus}
            onClick={() => edit(add("pair", unusedInput), { selectNew: true })}
          />
        }
      >
        {pairs.map((pair) => (
          <div key={keyOf(pair.id)} className={classes("consideration", { expanded: pair === expanded })}>
            <div className="entry">
              <button
                className="thumbnail-button"
                aria-label={`Edit the curve of ${pair.slots?.input}`}
                onClick={() => select(pair.id)}
              >
                <Thumbnail path={thumbnail(pair.plot)} />
              </button>
              <SlotField part={pair} slot="input" label="Input" suggestions={inputs} />
              <DeleteButton part={pair} />
            </div>
            {pair === expanded && <CurveEditor part={pair} height={160} />}
          </div>
        ))}
        {pairs.length === 0 && <p className="note">With no consideration, the score is the weight.</p>}
        {pairs.length > 0 && inputs.length === 0 && (
          <p className="note">There is nothing to consider yet. Add a key under Blackboard, or a factor.</p>
        )}
      </Section>
      <Section title="Conditions" actions={conditionButtons}>
        {clauses
          .filter((clause) => clause.kind !== "pair")
          .map((clause) => (
            <Labelled
              key={keyOf(clause.id)}
              label={clause.kind}
              tip={
                clause.kind === "while" ? "Must hold for as long as the branch runs" : "Must hold for it to be picked"
              }
            >
              <SlotCondition part={clause} label={`Condition (${clause.kind})`} />
              <DeleteButton part={clause} />
            </Labelled>
          ))}
      </Section>
      <EvaluatorOptions part={part} />
    </>
  );
}
