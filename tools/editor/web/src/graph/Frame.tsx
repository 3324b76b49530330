// The inside of a block's node: its heading, and a lane for each arm. The steps are nodes that lie on top.
import { Plus } from "lucide-react";
import type { MouseEvent } from "react";
import { classes } from "../controls/classes";
import { edit } from "../state/editing";
import { select } from "../state/store";
import type { Lane } from "./elements";
import { addMenu, openMenu } from "./menus";

export function AddArm({ block, label }: { block: string; label: string }) {
  const add = (event: MouseEvent) => (event.stopPropagation(), edit({ op: "add", kind: "arm", parent: block }));
  return (
    <button className="nodrag add-arm" data-once aria-label={label} data-tip={label} onClick={add}>
      <Plus size={13} />
    </button>
  );
}

export function Lanes({ lanes, detailed }: { lanes: Lane[]; detailed: boolean }) {
  return lanes.map((lane) => (
    <div
      key={lane.id}
      className={classes("arm-lane", { selected: lane.selected, "on-path": lane.onPath })}
      style={{ height: lane.height }}
      data-lane={lane.id}
      data-part={lanes.length > 1 ? lane.id : undefined}
      onClick={(event) => {
        if (lanes.length < 2 || event.shiftKey || event.ctrlKey || event.metaKey) return;
        event.stopPropagation();
        select(lane.id);
      }}
    >
      {detailed && lane.label && <code className="lane-label">{lane.label}</code>}
      {detailed && lane.empty && (
        <button
          className="nodrag lane-empty"
          data-tip="An arm with no step succeeds at once. You can also drag a step in."
          onClick={(event) => {
            event.stopPropagation();
            openMenu(event, addMenu(null, { from: lane.id, port: "next" }), "Add a step");
          }}
        >
          <Plus size={12} /> Step
        </button>
      )}
      {detailed && lane.finally && (
        <code className="lane-finally" data-tip="Runs when the arm ends, for whatever reason">
          <b>finally</b> {lane.finally}
        </code>
      )}
    </div>
  ));
}
