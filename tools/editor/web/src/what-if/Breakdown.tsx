// A choice's scores, each with the conditions and curves that made it.
import { Check, ChevronRight, Target, X } from "lucide-react";
import { useState } from "react";
import { IconButton, Prose } from "../controls/buttons";
import { classes } from "../controls/classes";
import { CurveEditor } from "../curves/CurveEditor";
import { thumbnail } from "../curves/plot";
import { Thumbnail } from "../curves/Thumbnail";
import { useNames } from "../debug/host";
import { useModel } from "../state/store";
import { colourOf, evaluatorId, type Option, type Report, short } from "./report";

function Reasons({ report, option }: { report: Report; option: Option }) {
  const model = useModel();
  const pairs = model.children(model.get(evaluatorId(report, option))).filter(({ kind }) => kind === "pair");
  const [editing, setEditing] = useState<number | null>(null);
  const pair = editing === null ? undefined : pairs[editing];
  const curve = pair && (model.get(`curve:${pair.slots?.curve}`) ?? pair);
  // A curve that reads keys is plotted for these inputs.
  const plot = editing === null ? undefined : option.pairs[editing]?.plot;
  return (
    <div className="reasons">
      {/* Where the game was not asked, a condition may rest on an answer that there never was. */}
      {!(option.unasked && option.score === null) &&
        option.conditions.map(([text, holds], index) => (
          <div key={index} className="reason">
            {holds ? <Check size={13} className="good" /> : <X size={13} className="error" />}
            <code>{text}</code>
          </div>
        ))}
      {option.pairs.map(({ input, curve, x, y, plot }, index) => (
        <button
          key={index}
          className="reason"
          data-tip={`Edit ${curve}`}
          aria-expanded={editing === index}
          onClick={() => setEditing(editing === index ? null : index)}
        >
          <Thumbnail path={thumbnail(plot ?? pairs[index]?.plot)} at={[x ?? 0, y ?? 0]} />
          <code>{input}</code>
          {option.unasked && x === null ? (
            <small>not asked</small>
          ) : (
            <>
              <small>{short(x)} →</small> {short(y)}
            </>
          )}
        </button>
      ))}
      {curve && (
        <fieldset disabled={curve.library !== undefined}>
          <CurveEditor key={curve.id} part={{ ...curve, plot: plot ?? curve.plot }} height={140} />
        </fieldset>
      )}
      {option.weight !== 1 && (
        <div className="reason">
          <code>weight</code> × {short(option.weight)}
        </div>
      )}
      {option.remark && (
        <p className="note">
          <Prose text={option.remark} />
        </p>
      )}
    </div>
  );
}

/** `onWanted` hears that an option should have won. */
export function Breakdown({ report, onWanted }: { report: Report; onWanted?: (label: string) => void }) {
  const named = useNames();
  const [toggled, setToggled] = useState<Record<string, boolean>>({});
  const most = Math.max(1, ...report.options.map(({ score }) => score ?? 0));
  return (
    <div className="breakdown">
      {report.options.map((option, index) => {
        const wins = index === report.winner;
        const expanded = toggled[option.label] ?? wins;
        return (
          <div
            key={index}
            className={classes("standing", { wins, out: option.score === null })}
            style={{ "--colour": colourOf(index) } as object}
          >
            <button
              aria-expanded={expanded}
              data-tip={expanded ? "" : option.remark}
              onClick={() => setToggled({ ...toggled, [option.label]: !expanded })}
            >
              <ChevronRight size={12} />
              <span className="standing-name">{named(option.label)}</span>
              <span className="meter">
                <i style={{ width: `${((option.score ?? 0) / most) * 100}%` }} />
              </span>
              <span className="standing-score">
                {option.score === null ? (option.unasked ? "?" : "–") : short(option.score)}
              </span>
            </button>
            {onWanted && (
              <IconButton
                label={`It should have picked ${option.label}`}
                icon={Target}
                onClick={() => onWanted(option.label)}
              />
            )}
            {/* Once it has been touched it stays open, even if dragging its curve costs it the win. */}
            {expanded && (
              <div onPointerDown={() => setToggled({ ...toggled, [option.label]: true })}>
                <Reasons report={report} option={option} />
              </div>
            )}
          </div>
        );
      })}
    </div>
  );
}
