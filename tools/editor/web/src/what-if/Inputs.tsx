// A control for everything that the graph can read.
import { Plus, RotateCcw, X } from "lucide-react";
import { IconButton, Prose, Section } from "../controls/buttons";
import { classes } from "../controls/classes";
import { Select, Slider, TextField, Toggle } from "../controls/fields";
import { TestResult } from "../tests/Tests";
import { type Input, setInputs, useWhatIf } from "./question";

function Control({ input, label }: { input: Input; label: string }) {
  const { name, kind, range } = input;
  const asked = useWhatIf((state) => state.values[name]);
  const setTo = (value: string) => setInputs({ [name]: value });
  const numeric = kind === "float" || kind === "int";
  const step = kind === "int" ? 1 : 10 ** Math.floor(Math.log10((range[1] - range[0]) / 100 || 1));
  return (
    <div className={classes("input", { unread: !input.read })}>
      <span data-tip={input.doc}>{label}</span>
      {kind === "bool" ? (
        <Toggle label={name} value={input.value === "true"} onChange={(on) => setTo(String(on))} />
      ) : kind === "enum" ? (
        <Select label={name} value={input.value} options={input.variants} onChange={setTo} />
      ) : kind === "name" ? (
        <TextField
          label={name}
          value={asked || input.value}
          suggestions={input.variants}
          onCommit={(value) => setTo(value.trim())}
        />
      ) : (
        <TextField label={name} className="narrow" value={input.value} onCommit={(value) => setTo(value.trim())} />
      )}
      {numeric && (
        <Slider
          label={`${name} slider`}
          value={Number(input.problem ? input.value : (asked ?? input.value)) || 0}
          range={range}
          step={step}
          onChange={(value) => setTo(String(value))}
        />
      )}
      {input.problem && (
        <p className="note error" role="alert">
          <Prose text={input.problem} />
        </p>
      )}
    </div>
  );
}

export function Inputs() {
  const { answer, moment } = useWhatIf();
  const groups = Map.groupBy(answer?.inputs ?? [], (input) => input.group);
  const controls = (group: string, prefix = "") =>
    groups
      .get(group)
      ?.map((input) => <Control key={input.name} input={input} label={input.name.slice(prefix.length)} />);
  const reset = (
    <IconButton
      label="Reset to the defaults"
      icon={RotateCcw}
      onClick={() => useWhatIf.setState({ values: {}, moment: null })}
    />
  );
  return (
    <aside className="panel inputs" aria-label="Inputs">
      <Section title="Blackboard" actions={reset}>
        {moment && <p className="note loaded">From {moment.label}</p>}
        {moment?.test && <TestResult name={moment.test[0]} />}
        {answer?.restarted && (
          <p className="note warning">The graph no longer has this agent’s place, so it starts from the root.</p>
        )}
        {Boolean(answer?.unasked?.length) && (
          <p className="note">The game was not asked for {answer?.unasked?.join(", ")} as this tick began.</p>
        )}
        {controls("Blackboard")}
      </Section>
      {groups.has("From the game") && <Section title="From the game">{controls("From the game")}</Section>}
      {answer?.lists.concat(answer.events).map((list) => {
        const isEvent = answer.events.includes(list);
        const records = [...groups.keys()].filter((group) => group.startsWith(`${list}.`));
        const index = Math.max(-1, ...records.map((record) => Number(record.slice(list.length + 1)))) + 1;
        const id = Math.max(0, ...records.map((record) => Number(groups.get(record)?.[0]?.value))) + 1;
        return (
          <Section
            key={list}
            title={list}
            actions={
              <IconButton
                label={isEvent ? `Send ${list}` : `Add a record to ${list}`}
                icon={Plus}
                onClick={() => setInputs({ [`${list}.${index}.id`]: String(id) })}
              />
            }
          >
            {records.map((record) => (
              <div key={record} className="record">
                <IconButton
                  label={`Remove ${record}`}
                  icon={X}
                  onClick={() => setInputs({ [`${record}.id`]: "none" })}
                />
                {isEvent && <p className="note">Sent before this tick</p>}
                {controls(record, `${record}.`)?.slice(isEvent ? 1 : 0)}
              </div>
            ))}
            {records.length === 0 && <p className="note">{isEvent ? "None is sent." : "No records."}</p>}
          </Section>
        );
      })}
    </aside>
  );
}
