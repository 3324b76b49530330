// A comment box, behind the nodes.
import { type NodeProps, NodeResizer } from "@xyflow/react";
import { memo, useRef } from "react";
import { classes } from "../controls/classes";
import { moveNodes } from "../state/editing";
import type { Box } from "./elements";
import { sizeKey } from "./placement";

export const BoxNode = memo(function BoxNode({ id, data, selected }: NodeProps<Box>) {
  const gesture = useRef({});
  return (
    <div className={classes("box", { selected })} data-part={id}>
      <header>{data.title}</header>
      <NodeResizer
        isVisible={selected}
        minWidth={120}
        minHeight={60}
        onResizeStart={() => (gesture.current = {})}
        onResize={(_, size) => {
          const [x = 0, y = 0, width = 0, height = 0] = [size.x, size.y, size.width, size.height].map(Math.round);
          moveNodes({ [id]: [x, y], [sizeKey(id)]: [width, height] }, gesture.current);
        }}
      />
    </div>
  );
});
