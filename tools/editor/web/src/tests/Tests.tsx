// The tests in the sidebar, the details panel, "what if" and the status bar.
import { Check, CircleDashed, FlaskConical, SlidersHorizontal, X } from "lucide-react";
import { Prose, Section } from "../controls/buttons";
import { classes } from "../controls/classes";
import { counted } from "../shell/Problems";
import { open } from "../state/files";
import { reveal, showText, useModel, useStore } from "../state/store";
import { openInWhatIf, useVerdicts, type Verdict } from "./verdicts";

function Mark({ verdict }: { verdict: Verdict | undefined }) {
  if (!verdict) return <CircleDashed size={14} className="note" aria-label="not run" />;
  if (verdict.failure) return <X size={14} className="error" aria-label="fails" />;
  return <Check size={14} className="good" aria-label="passes" />;
}

export function TestList() {
  const [model, { verdicts }] = [useModel(), useVerdicts()];
  const selection = useStore((state) => state.selection);
  const tests = verdicts ?? model.ofKind("test").map(({ name }) => ({ name, library: null, failure: null }));
  if (tests.length === 0) return null;
  const choose = (test: Verdict) => {
    if (test.failure) openInWhatIf(test);
    else if (test.library) void open(test.library);
    else void (reveal(`test:${test.name}`), showText(true));
  };
  return (
    <Section foldable title="Tests">
      {tests.map((test, index) => (
        <button
          key={index}
          className={classes("entry-name", { selected: selection.includes(`test:${test.name}`) })}
          data-tip={[test.name, test.failure?.found].filter(Boolean).join("\n")}
          onClick={() => choose(test)}
        >
          <Mark verdict={verdicts?.[index]} />
          <span>{test.name}</span>
        </button>
      ))}
    </Section>
  );
}

/** How a test stands. With `opens`, a failure has a button that leads to "what if". */
export function TestResult({ name, opens }: { name: string; opens?: boolean }) {
  const verdict = useVerdicts(({ verdicts }) => verdicts?.find((other) => other.name === name));
  const failure = verdict?.failure;
  return (
    <div className="test-result" role="status" aria-label="Test">
      <Mark verdict={verdict} />
      {failure ? (
        <div>
          <code>{failure.statement}</code>
          <p>
            <Prose text={`Line ${failure.line} fails: ${failure.found}.`} />
          </p>
          {failure.hint && (
            <p className="note">
              <Prose text={failure.hint} />
            </p>
          )}
          {opens && (
            <button className="button" onClick={() => openInWhatIf(verdict)}>
              <SlidersHorizontal size={13} /> Open in What if
            </button>
          )}
        </div>
      ) : (
        <p>{verdict ? "The test passes." : "Tests run once the graph has no errors."}</p>
      )}
    </div>
  );
}

export function TestTally() {
  const { verdicts } = useVerdicts();
  if (!verdicts?.length) return null;
  const failing = verdicts.filter(({ failure }) => failure);
  const [first] = failing;
  return (
    <button disabled={!first} className="tally" onClick={() => first && openInWhatIf(first)}>
      <span className={first ? "error" : "good"}>
        <FlaskConical size={13} />
        {first
          ? `${failing.length} of ${counted(verdicts.length, "test")} failing`
          : `${counted(verdicts.length, "test")} passing`}
      </span>
    </button>
  );
}
