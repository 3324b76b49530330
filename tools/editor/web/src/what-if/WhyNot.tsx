// "It should have picked this": why an option lost, the edits that would make it win, and a test to keep it so.
import { FlaskConical, X } from "lucide-react";
import { useState } from "react";
import { useAnswer } from "../answers";
import { IconButton, Prose, Section } from "../controls/buttons";
import { counted } from "../shell/Problems";
import { documentOf, rewrite } from "../state/editing";
import { currentDoc, useStore } from "../state/store";
import { question, useWhatIf } from "./question";

const REST_MS = 300;

interface Answer {
  wins: boolean;
  causes: string[];
  edits: { summary: string[]; text: string; changed: number; breaks: string[] }[];
  /** How many other recorded moments each edit was tried on, and of how many, if that is not all. */
  tried: number;
  sampled: number | null;
  test: { text?: string; note: string | null };
}

function reach(changed: number, { tried, sampled }: Answer): string {
  if (tried === 0) return "";
  const all =
    sampled === null
      ? counted(tried, "other recorded moment")
      : `a sample of ${tried} of the ${sampled} recorded moments`;
  return `Changes ${changed || "none"} of ${all}.`;
}

export function WhyNot({ label }: { label: string }) {
  const doc = useStore(currentDoc);
  const { values, moment, choice, turn } = useWhatIf();
  const causes = [doc?.text, values, moment, choice, turn];
  const { answer, refusal, fresh } = useAnswer<Answer>(
    "why-not",
    () => [doc && documentOf(doc), question(), label],
    causes,
    REST_MS,
  );
  const [kept, setKept] = useState<{ inputs: unknown[]; note: string | null } | null>(null);
  const isKept = kept?.inputs[0] === values && kept.inputs[1] === moment;
  const keep = ({ text, note }: Answer["test"]) => {
    if (doc && text) rewrite(doc, text);
    setKept({ inputs: [values, moment], note });
  };
  const close = <IconButton label="Close" icon={X} onClick={() => useWhatIf.setState({ wanted: null })} />;
  return (
    <Section title={`It should have picked ${label}`} actions={close}>
      <div className="why-not" aria-busy={!fresh}>
        {!answer && (
          <p className="note">
            <Prose text={refusal ?? "Working it out…"} />
          </p>
        )}
        {answer?.wins && <p className="good">It wins here.</p>}
        {answer?.causes.map((cause) => (
          <p key={cause}>
            <Prose text={cause} />
          </p>
        ))}
        {answer?.edits.map(({ summary, text, changed, breaks }, index) => (
          <div key={index} className="mend">
            <div>
              <Prose text={summary.join(", and ")} />
              <p className="note">{reach(changed, answer)}</p>
              {breaks.length > 0 && <p className="note warning">Breaks the test “{breaks.join("”, “")}”.</p>}
            </div>
            <button className="button" disabled={!fresh} onClick={() => doc && rewrite(doc, text)}>
              Apply
            </button>
          </div>
        ))}
        {answer && !answer.wins && answer.edits.length === 0 && (
          <p className="note">No small edit of this file makes it win here.</p>
        )}
        {answer?.test.text && !isKept && (
          <button className="button" disabled={!fresh} onClick={() => keep(answer.test)}>
            <FlaskConical size={13} /> Keep as a test
          </button>
        )}
        {isKept && <p className="note">It is now a test at the end of the file. {kept.note}</p>}
        {answer && !answer.test.text && (
          <p className="note">
            <Prose text={answer.test.note ?? ""} />
          </p>
        )}
      </div>
    </Section>
  );
}
