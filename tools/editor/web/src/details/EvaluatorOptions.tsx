// The options of an evaluator: those that shape its score, and those that go with a list or an event.
import type { Edit } from "../api";
import { Section } from "../controls/buttons";
import { Labelled, Select } from "../controls/fields";
import { argument, type Part } from "../model";
import { edit } from "../state/editing";
import { useModel } from "../state/store";
import { ArgumentField, FinallyField, PartField } from "./bound";

const COMBINES = ["product", "compensated", "geometric", "mean", "sum", "min", "max"];
const COMMITS: [string, string][] = [
  ["", "no"],
  ["soft", "soft: never scores less"],
  ["hard", "hard: yields only to rank"],
];
/** How many failed records a new `retry` keeps barred. */
const REMEMBERED = "8";

export function EvaluatorOptions({ part }: { part: Part }) {
  const model = useModel();
  const setTo = (name: string, value: string): Edit => ({ op: "argument", target: part.id, name, value });
  const [each, on, retry, remember] = ["each", "on", "retry", "remember"].map((name) => argument(part, name));
  const keys = model.ofKind("key");
  const source = model.get(on ? `event:${on}` : `targets:${each}`);
  const sources = model
    .ofKind("targets", "event")
    .flatMap(({ kind, name }): [string, string][] => [
      ...(kind === "event" ? [[`on ${name}`, `on ${name}: reacts once`] as [string, string]] : []),
      [`each ${name}`, `each of ${name}`],
    ]);
  const typeOf = ({ slots }: Part) => slots?.type?.split("(")[0];
  const copies = model
    .children(source)
    .flatMap((field) =>
      keys.filter((key) => typeOf(key) === typeOf(field)).map((key) => `{ ${key.name}: ${field.name} }`),
    );
  const ids = source?.kind === "event" ? [] : keys.filter((key) => typeOf(key) === "entity").map(({ name }) => name);
  /** Without `remember`, two records that fail in turn would be tried for ever. */
  const remembering = (list: boolean, time: string) =>
    setTo("remember", list && time.trim() ? remember || REMEMBERED : "");
  const setSource = (choice: string) => {
    const [word, name = ""] = choice.split(" ");
    const edits = ["each", "on"].map((option) => setTo(option, option === word ? name : ""));
    return edit([...edits, remembering(word === "each", retry ?? "")]);
  };
  return (
    <>
      <Section title="Options">
        <ArgumentField part={part} name="weight" label="Weight" fallback="1" tip="Multiplies the score" />
        <ArgumentField
          part={part}
          name="rank"
          label="Rank"
          fallback="0"
          tip="An eligible evaluator beats any of a lower rank"
        />
        <ArgumentField
          part={part}
          name="combine"
          label="Combine"
          fallback="product"
          options={COMBINES}
          tip="How the considerations make one score"
        />
        <ArgumentField
          part={part}
          name="commit"
          label="Commit"
          options={COMMITS}
          tip="How it holds on while its branch runs, so that it gets to finish"
        />
        <ArgumentField
          part={part}
          name="cooldown"
          label="Cooldown"
          fallback="none"
          tip="How long it cannot be picked after its branch ends"
        />
        <Labelled label="Retry" tip="How long it, or its record, is barred after its branch fails">
          <PartField
            part={part}
            label="Retry"
            value={retry ?? ""}
            placeholder="none"
            toEdit={(time) => [
              setTo("retry", time),
              ...(retry && time.trim() ? [] : [remembering(Boolean(each), time)]),
            ]}
          />
        </Labelled>
        <FinallyField part={part} />
      </Section>
      {(sources.length > 0 || each || on) && (
        <Section title="Records">
          <Labelled label="Scores" tip="Scores every record of a target list, or every event that waits">
            <Select
              label="Scores"
              value={on ? `on ${on}` : each ? `each ${each}` : ""}
              options={[["", "no list"], ...sources]}
              onChange={setSource}
            />
          </Labelled>
          {(each || on || argument(part, "into")) && (
            <ArgumentField
              part={part}
              name="into"
              label="Into"
              suggestions={[...ids, ...copies]}
              tip="The keys that get the picked record’s id or fields"
            />
          )}
          {(each || argument(part, "follow")) && (
            <ArgumentField
              part={part}
              name="follow"
              label="Follow"
              suggestions={copies}
              tip="As Into, and written again by every rethink that keeps the pick"
            />
          )}
          {((each && retry) || remember) && (
            <ArgumentField
              part={part}
              name="remember"
              label="Remember"
              fallback="the last one"
              tip="How many failed records stay barred at once"
            />
          )}
        </Section>
      )}
    </>
  );
}
