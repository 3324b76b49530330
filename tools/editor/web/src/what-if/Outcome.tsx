// What the choice in view would pick, and why.
import { SlidersHorizontal } from "lucide-react";
import { Empty, Prose, Section } from "../controls/buttons";
import { Select } from "../controls/fields";
import { ToneIcon } from "../controls/KindIcon";
import { reveal, set } from "../state/store";
import { Breakdown } from "./Breakdown";
import { useWhatIf } from "./question";
import { WinnerMap } from "./WinnerMap";

export function Outcome() {
  const { answer, refusal } = useWhatIf();
  const report = answer?.reports.find(({ choice }) => choice === answer.choice);
  const view = (choice: string) => (useWhatIf.setState({ choice, axes: [null, null] }), reveal(`choice:${choice}`));
  return (
    <aside className="panel details" aria-label="Outcome">
      {answer && report ? (
        <>
          <div className="heading">
            <div className="entry">
              <ToneIcon tone="choice" />
              <Select
                label="Choice"
                value={report.choice}
                options={answer.reports.map(({ choice }) => choice)}
                onChange={view}
              />
            </div>
            <p className="verdict" role="status">
              <Prose text={report.reason} />
            </p>
          </div>
          <Section title="Scores">
            <Breakdown key={report.choice} report={report} />
          </Section>
          {answer.map && (
            <Section title="Who wins where">
              <WinnerMap map={answer.map} inputs={answer.inputs} />
            </Section>
          )}
        </>
      ) : (
        (answer || refusal) && (
          <Empty icon={SlidersHorizontal} title="Nothing to score">
            <p>{refusal || "The root leads to no choice."}</p>
            {refusal && (
              <button className="button" onClick={() => set({ showProblems: true })}>
                Show the problems
              </button>
            )}
          </Empty>
        )
      )}
    </aside>
  );
}
