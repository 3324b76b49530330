// The details of a block: its kind, its counts and times, and its arms.
import { Plus } from "lucide-react";
import { IconButton, Section } from "../controls/buttons";
import { Labelled, Select } from "../controls/fields";
import { BLOCKS, takesArms } from "../graph/blocks";
import type { Part } from "../model";
import { edit } from "../state/editing";
import { keyOf } from "../state/identity";
import { useModel } from "../state/store";
import { ArgumentField, DeleteButton, FinallyField } from "./bound";
import { SlotCondition } from "./Condition";

const AMOUNTS: Record<string, string> = { within: "Time", repeat: "Rounds", attempt: "Attempts" };

export function BlockDetails({ part }: { part: Part }) {
  const model = useModel();
  const arms = model.children(part);
  const kinds = Object.entries(BLOCKS)
    .filter(([word]) => word !== "if" && (arms.length === 1 || word === "all" || word === "race"))
    .map(([word, { label }]): [string, string] => [word, label]);
  const amount = AMOUNTS[part.name];
  const addArm = () => edit({ op: "add", kind: "arm", parent: part.id });
  return (
    <>
      {part.name !== "if" && (
        <Section title="Block">
          <Labelled label="Kind">
            <Select
              label="Kind"
              value={part.name}
              options={kinds}
              onChange={(name) => edit({ op: "retarget", target: part.id, name })}
            />
          </Labelled>
          {amount && <ArgumentField part={part} name="" label={amount} tip="Read as the block starts" />}
          {["loop", "repeat", "attempt"].includes(part.name) && (
            <ArgumentField
              part={part}
              name="every"
              label="Every"
              fallback="at once"
              suggestions={["100ms", "1s"]}
              tip="Starts rounds at this rate, whatever the frame rate"
            />
          )}
        </Section>
      )}
      <Section
        title={takesArms(part) ? "Arms" : "Clean-up"}
        actions={takesArms(part) && <IconButton label="Add arm" icon={Plus} once onClick={addArm} />}
      >
        {arms.map((arm, index) => (
          <div key={keyOf(arm.id)} className={takesArms(part) ? "arm" : undefined}>
            {takesArms(part) && (
              <Labelled label={arm.name || `Arm ${index + 1}`}>
                {arm.slots?.condition === undefined ? (
                  <span className="note arm-steps">
                    {model
                      .stepsOf(arm)
                      .map(({ name }) => name)
                      .join(" → ") ||
                      (model.get(arm.links?.next)?.name ?? "no step")}
                  </span>
                ) : (
                  <SlotCondition part={arm} label={`Condition of arm ${index + 1}`} />
                )}
                {arms.length > 1 && <DeleteButton part={arm} label={`Delete arm ${index + 1}`} />}
              </Labelled>
            )}
            <FinallyField part={arm} label={arms.length > 1 ? `Finally of arm ${index + 1}` : "Finally"} />
          </div>
        ))}
      </Section>
    </>
  );
}
