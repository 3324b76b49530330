// What the choice in view would pick, and why.
import { SlidersHorizontal } from "lucide-react";
import { Empty, Prose, Section } from "../controls/buttons";
import { Select } from "../controls/fields";
import { ToneIcon } from "../controls/KindIcon";
import { reveal, set } from "../state/store";
import { Breakdown } from "./Breakdown";
import { useWhatIf } from "./question";
import type { Report } from "./report";
import { WhyNot } from "./WhyNot";
import { WinnerMap } from "./WinnerMap";

const REACH = {
  tick: "",
  detour: "This tick does not score it. It is shown as it would be after a rethink, another pick or a task’s end.",
  never: "No eligible pick leads here, so it is scored without what its branch would write.",
};

function titleOf({ choice, turn }: Report): string {
  return turn > 0 ? `${choice} (scoring ${turn + 1})` : choice;
}

export function Outcome() {
  const { answer, refusal, wanted } = useWhatIf();
  const report = answer?.reports.find(({ choice, turn }) => choice === answer.choice && turn === answer.turn);
  const view = (title: string) => {
    const { choice = null, turn = 0 } = answer?.reports.find((one) => titleOf(one) === title) ?? {};
    reveal(`choice:${choice}`);
    useWhatIf.setState({ choice, turn, wanted: null, axes: [null, null] });
  };
  return (
    <aside className="panel details" aria-label="Outcome">
      {answer && report ? (
        <>
          <div className="heading">
            <div className="entry">
              <ToneIcon tone="choice" />
              <Select label="Choice" value={titleOf(report)} options={answer.reports.map(titleOf)} onChange={view} />
            </div>
            <p className="verdict" role="status">
              <Prose text={report.reason} />
            </p>
            {report.reach !== "tick" && <p className="note">{REACH[report.reach ?? "tick"]}</p>}
          </div>
          {wanted !== null && <WhyNot key={wanted} label={wanted} />}
          <Section title="Scores">
            <Breakdown key={report.choice} report={report} onWanted={(wanted) => useWhatIf.setState({ wanted })} />
          </Section>
          {answer.map && (
            <Section title="Who wins where">
              <WinnerMap
                map={answer.map}
                inputs={answer.inputs.filter(({ group }) => !answer.events.includes(group.split(".")[0] ?? ""))}
              />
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
