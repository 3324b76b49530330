// The compiler's errors and warnings, and the status bar that counts them.
import { CircleAlert, CircleCheck, Lightbulb, TriangleAlert } from "lucide-react";
import { Prose } from "../controls/buttons";
import type { Problem } from "../model";
import { rewrite } from "../state/editing";
import { open } from "../state/files";
import { currentDoc, currentModel, reveal, set, showText, unsavedFiles, useModel, useStore } from "../state/store";
import { TestTally } from "../tests/Tests";

const LISTED = 200;

function goTo({ library, part, span }: Problem) {
  if (library) return void open(library);
  if (part) reveal(part);
  if (span) set({ caret: { from: span[0], to: span[1] } });
  const node = currentModel().nodeOf(part);
  if (!node || node.kind === "broken") showText(true);
}

function applyFix([[from, to], replacement]: NonNullable<Problem["fix"]>) {
  const doc = currentDoc();
  if (doc && doc.text === doc.model.text) rewrite(doc, doc.text.slice(0, from) + replacement + doc.text.slice(to));
}

export function ProblemRow({ problem }: { problem: Problem }) {
  const Icon = { error: CircleAlert, warning: TriangleAlert, advice: Lightbulb }[problem.severity];
  const { fix } = problem;
  return (
    <div className={`problem ${problem.severity}`}>
      <Icon size={14} />
      <button className="problem-text" onClick={() => goTo(problem)}>
        <span>
          <Prose text={problem.message} />
        </span>
        {problem.hint && (
          <small>
            <Prose text={problem.hint} />
          </small>
        )}
      </button>
      {fix && (
        <button className="button" data-once onClick={() => applyFix(fix)}>
          Fix
        </button>
      )}
      <small className="problem-place">
        {problem.code} · {problem.library ?? "line"} {problem.line}
      </small>
    </div>
  );
}

export function Problems() {
  const { problems } = useModel();
  return (
    <section className="problems" aria-label="Problems">
      {problems.slice(0, LISTED).map((problem, index) => (
        <ProblemRow key={index} problem={problem} />
      ))}
      {problems.length > LISTED && <p className="note">and {problems.length - LISTED} more</p>}
      {problems.length === 0 && <p className="note">No problems.</p>}
    </section>
  );
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function StatusBar() {
  const model = useModel();
  const shown = useStore((state) => state.showProblems);
  const unsaved = useStore(unsavedFiles);
  const count = (wanted: Problem["severity"]) => model.problems.filter(({ severity }) => severity === wanted).length;
  const [errors, warnings, advice] = [count("error"), count("warning"), count("advice")];
  return (
    <footer className="status-bar">
      <button aria-label="Problems" aria-expanded={shown} onClick={() => set({ showProblems: !shown })}>
        {errors > 0 ? (
          <span className="error">
            <CircleAlert size={13} /> {counted(errors, "error")}
          </span>
        ) : (
          <span className="good">
            <CircleCheck size={13} /> {model.compiles ? "Compiles" : "No errors"}
          </span>
        )}
        {warnings > 0 && (
          <span className="warning">
            <TriangleAlert size={13} /> {counted(warnings, "warning")}
          </span>
        )}
        {advice > 0 && (
          <span className="advice">
            <Lightbulb size={13} /> {counted(advice, "hint")}
          </span>
        )}
      </button>
      <TestTally />
      <span className="status-first">
        <Prose text={shown ? "" : (model.problems[0]?.message ?? "")} />
      </span>
      <span>{counted(model.nodeCount, "node")}</span>
      <span>{unsaved > 0 ? `${counted(unsaved, "file")} not saved` : "All saved"}</span>
    </footer>
  );
}
