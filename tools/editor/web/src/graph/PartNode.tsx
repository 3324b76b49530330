// One node of the canvas.
import { Handle, type NodeProps, Position, useStore as useFlow } from "@xyflow/react";
import { CircleAlert, Lightbulb, Plus, TriangleAlert } from "lucide-react";
import { memo } from "react";
import { classes } from "../controls/classes";
import { ToneIcon } from "../controls/KindIcon";
import { Thumbnail } from "../curves/Thumbnail";
import { addEvaluator, toggleFold } from "../shell/commands";
import { select } from "../state/store";
import { short } from "../what-if/report";
import { type GraphNode, INPUT, type Row, sideOf } from "./elements";
import { AddArm, Lanes } from "./Frame";
import { HEADER } from "./geometry";
import { Grip } from "./Grip";
import { linkId } from "./overlay";

/** Below this zoom small text cannot be read, and leaving it out keeps a large graph quick. */
const DETAIL_ZOOM = 0.36;
const PORT_TIPS = { next: "", else: "If it fails", calls: "What it runs" };

function EvaluatorRow({ row }: { row: Row }) {
  return (
    <div
      className={classes("row", row.severity, row.origin, {
        selected: row.selected,
        "on-path": row.onPath,
        out: row.score === null,
      })}
      data-part={row.id}
      data-tip={row.tip}
      onClick={(event) => {
        if (event.shiftKey || event.ctrlKey || event.metaKey) return;
        event.stopPropagation();
        select(row.id);
      }}
    >
      {typeof row.score === "number" && (
        <div className="row-bar" style={{ width: `${Math.min(1, row.score) * 100}%` }} />
      )}
      {!row.origin && <Grip id={row.id} name={row.name} />}
      <div className="row-text">
        <div className="row-name">
          <span>{row.name}</span>
          {row.badges.map((badge) => (
            <small key={badge}>{badge}</small>
          ))}
        </div>
        <div className="row-summary">{row.summary}</div>
      </div>
      {row.score === undefined ? (
        row.curves.map((path, index) => <Thumbnail key={index} path={path} />)
      ) : (
        <span className="row-score">{row.score === null ? "–" : short(row.score)}</span>
      )}
    </div>
  );
}

export const PartNode = memo(function PartNode({ id, data, selected }: NodeProps<GraphNode>) {
  const detailed = useFlow((flow) => flow.transform[2] >= DETAIL_ZOOM);
  const Alert = data.severity === "error" ? CircleAlert : data.severity === "advice" ? Lightbulb : TriangleAlert;
  return (
    <div
      className={classes("node", `tone-${data.tone}`, data.state, data.severity, {
        selected,
        far: !detailed,
        frame: data.frame,
      })}
      data-part={id}
    >
      <header data-tip={data.tip}>
        {detailed && <ToneIcon tone={data.tone} />}
        <span className="node-title">{data.title}</span>
        {detailed && data.frame && <span className="frame-hint">{data.frame.hint}</span>}
        {detailed && data.badges.map((badge) => <small key={badge}>{badge}</small>)}
        {detailed && data.frame?.more && <AddArm block={id} label={data.frame.more} />}
      </header>
      {data.frame && <Lanes lanes={data.frame.lanes} detailed={detailed} />}
      {detailed && data.detail && <div className="node-detail">{data.detail}</div>}
      {detailed && data.rows?.map((row) => <EvaluatorRow key={row.id} row={row} />)}
      {detailed && data.rows && (
        <footer>
          <button className="nodrag" data-once onClick={(event) => (event.stopPropagation(), addEvaluator(id))}>
            <Plus size={12} /> Evaluator
          </button>
          {!data.badges.includes("extend") && <span data-tip="Taken when no evaluator is eligible">otherwise</span>}
        </footer>
      )}
      {data.severity && (
        <span className="node-alert" data-tip={data.problems} aria-label={data.problems}>
          <Alert size={12} strokeWidth={2.6} />
        </span>
      )}
      {data.breakpoint && <span className="node-breakpoint" data-tip="Breaks when it starts" />}
      {data.tone !== "root" && (
        <Handle
          id={INPUT}
          type="target"
          position={Position.Left}
          isConnectableStart={false}
          className="input"
          style={{ left: 0, top: HEADER / 2 }}
        />
      )}
      {data.outlets.map(
        ({ from, port, x, y, fold }) =>
          fold && (
            <button
              key={linkId(from, port)}
              className="fold-count nodrag"
              style={{ left: x, top: y }}
              aria-label="Unfold"
              data-tip="Unfold"
              onClick={(event) => (event.stopPropagation(), toggleFold(fold[0]))}
            >
              {fold[1] > 0 ? `+${fold[1]}` : "…"}
            </button>
          ),
      )}
      {data.outlets.map(({ from, port, x, y, linked, below }) => (
        <Handle
          key={linkId(from, port)}
          id={linkId(from, port)}
          type="source"
          position={sideOf(below)}
          isConnectableEnd={false}
          className={classes(`port-${port}`, { linked })}
          style={{ left: x, top: y }}
          data-tip={PORT_TIPS[port]}
        />
      ))}
    </div>
  );
});
