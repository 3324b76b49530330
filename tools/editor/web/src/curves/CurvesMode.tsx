// Every curve of the file side by side, with the selected one large.
import { Plus, Spline } from "lucide-react";
import { Empty } from "../controls/buttons";
import { classes } from "../controls/classes";
import { Heading } from "../details/bound";
import { type Part, titleOf } from "../model";
import { declare } from "../shell/commands";
import { keyOf } from "../state/identity";
import { select, useModel, useStore } from "../state/store";
import { CurveEditor } from "./CurveEditor";
import { thumbnail } from "./plot";
import { Thumbnail } from "./Thumbnail";

export function CurvesMode() {
  const model = useModel();
  const selection = useStore((state) => state.selection);
  const named = model.ofKind("curve");
  const inline = model.ofKind("pair").filter((pair) => !model.get(`curve:${pair.slots?.curve}`));
  const chosen = [...named, ...inline].find((part) => selection.includes(part.id)) ?? named[0] ?? inline[0];
  const add = (
    <button className="button" onClick={() => declare("curve")}>
      <Plus size={14} /> New curve
    </button>
  );
  if (!chosen) {
    return (
      <Empty icon={Spline} title="No curves yet">
        <p>A curve turns an input into a score. Name one to share it among evaluators.</p>
        {add}
      </Empty>
    );
  }
  const gallery = (parts: Part[]) => (
    <div className="gallery">
      {parts.map((part) => (
        <button
          key={part.id}
          className={classes("card", { selected: part === chosen })}
          data-tip={part.doc}
          onClick={() => select(part.id)}
        >
          <Thumbnail path={thumbnail(part.plot)} />
          <strong>{titleOf(part)}</strong>
          <small>
            {part.parent?.replace("evaluator:", "") ??
              part.library ??
              (part.compound ? undefined : part.family) ??
              "expression"}
          </small>
        </button>
      ))}
    </div>
  );
  return (
    <div className="curves-mode">
      <fieldset className="curve-stage" key={keyOf(chosen.id)} disabled={chosen.library !== undefined}>
        <Heading part={chosen} />
        <CurveEditor part={chosen} height={330} />
      </fieldset>
      <div className="page">
        <h2>Named curves {add}</h2>
        {gallery(named)}
        {inline.length > 0 && <h2>Written in evaluators</h2>}
        {gallery(inline)}
      </div>
    </div>
  );
}
