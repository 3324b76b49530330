// The dialog that asks before something is lost, and the two versions of lines that clash.
import { Fragment, useLayoutEffect, useRef } from "react";
import { Prose } from "../controls/buttons";
import type { Diff, State } from "../state/store";
import { difference } from "../text/difference";

function Side({ text, from, to }: { text: string; from: number; to: number }) {
  if (!text) return <pre className="note">no lines</pre>;
  return (
    <pre>
      {text.slice(0, from)}
      <mark>{text.slice(from, to)}</mark>
      {text.slice(to)}
    </pre>
  );
}

export function DiffView({ clashes, mine, theirs }: Diff) {
  return (
    <div className="diff" role="group" aria-label="Lines that differ">
      <h4>{theirs}</h4>
      <h4>{mine}</h4>
      {clashes.map((clash, index) => {
        const { from, to, end } = difference(clash.theirs, clash.mine);
        return (
          <Fragment key={index}>
            <Side text={clash.theirs} from={from} to={to} />
            <Side text={clash.mine} from={from} to={end} />
          </Fragment>
        );
      })}
    </div>
  );
}

export function QuestionDialog({ question }: { question: NonNullable<State["question"]> }) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const { title, text, diff, answers, answer } = question;
  return (
    <dialog ref={dialog} aria-label={title} className={diff && "wide"} onClose={() => answer(null)}>
      <form method="dialog">
        <h2>
          <Prose text={title} />
        </h2>
        {text && (
          <p>
            <Prose text={text} />
          </p>
        )}
        {diff && <DiffView {...diff} />}
        <footer>
          <button className="button">Cancel</button>
          {Object.entries(answers).map(([value, label]) => (
            <button key={value} type="button" className="button" onClick={() => answer(value)}>
              {label}
            </button>
          ))}
        </footer>
      </form>
    </dialog>
  );
}
