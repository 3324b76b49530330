// Where to stop, on what, and for whom.
import { X } from "lucide-react";
import { useState } from "react";
import { IconButton, Prose, Section } from "../controls/buttons";
import { Select } from "../controls/fields";
import { reveal, useModel } from "../state/store";
import { addCondition, type Breakpoint, replace, useBreakpoints, type When, type Who } from "./breakpoints";
import { useDebug } from "./session";

const WHENS: [When, string][] = [
  ["start", "starts"],
  ["end", "ends"],
  ["fail", "fails"],
  ["abort", "is aborted"],
];

function Entry({ breakpoint }: { breakpoint: Breakpoint }) {
  const model = useModel();
  const viewed = useDebug((state) => state.view?.track?.name);
  const { graph, who, part, condition } = breakpoint;
  const [name, here] = [part?.name ?? condition?.text, model.get("graph")?.name === graph];
  const place = !here ? graph : part && (model.get(part.id) ? model.get(model.get(part.id)?.parent)?.name : "gone");
  const named = [...new Set([typeof who === "object" ? who.named : viewed, viewed])].flatMap((named) => named ?? []);
  const whos: [Who, string][] = [
    ["viewed", "in view"],
    ["any", "any agent"],
    ...named.map((named): [Who, string] => [{ named }, named]),
  ];
  return (
    <div className="breakpoint">
      <div className="entry">
        <button className="entry-name" data-tip={condition?.text} onClick={() => here && part && reveal(part.id)}>
          <i className="dot error" /> <span>{name}</span> <small>{place}</small>
        </button>
        <IconButton label={`Remove the breakpoint on ${name}`} icon={X} onClick={() => replace(breakpoint)} />
      </div>
      <div className="entry">
        {part && (
          <Select
            label={`When to stop at ${name}`}
            value={part.when}
            options={WHENS.slice(0, part.isTask ? undefined : 2)}
            onChange={(when) => replace(breakpoint, { ...breakpoint, part: { ...part, when: when as When } })}
          />
        )}
        <Select
          label={`Whom to stop for at ${name}`}
          value={JSON.stringify(who)}
          options={whos.map(([one, label]) => [JSON.stringify(one), label])}
          onChange={(one) => replace(breakpoint, { ...breakpoint, who: JSON.parse(one) })}
        />
      </div>
    </div>
  );
}

export function BreakpointList() {
  const all = useBreakpoints((state) => state.all);
  const isGraph = useModel().get("graph") !== undefined;
  const [[text, problem], setDraft] = useState(["", ""]);
  const add = () =>
    addCondition(text.trim()).then(
      () => setDraft(["", ""]),
      (error: Error) => setDraft([text, error.message]),
    );
  return (
    <Section title="Breakpoints">
      {all.map((breakpoint, index) => (
        <Entry key={index} breakpoint={breakpoint} />
      ))}
      {all.length === 0 && <p className="note">Right-click a node, or press F9, to stop when it starts.</p>}
      <input
        className="field code condition"
        aria-label="Stop when"
        placeholder="Stop when health < 0.3"
        disabled={!isGraph}
        spellCheck={false}
        value={text}
        onChange={(event) => setDraft([event.target.value, ""])}
        onKeyDown={(event) => event.key === "Enter" && text.trim() && add()}
      />
      {problem && (
        <p className="note warning" role="alert">
          <Prose text={problem} />
        </p>
      )}
    </Section>
  );
}
