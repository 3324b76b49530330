// Which part of the graph the canvas shows.
import { getViewportForBounds, useReactFlow, useStoreApi } from "@xyflow/react";
import { useCallback, useEffect, useState } from "react";
import { currentDoc, type State, useStore } from "../state/store";
import { hiddenNodes } from "./folds";
import { boundsOf } from "./geometry";

export const MIN_ZOOM = 0.04;
/** Below this names are hard to read. */
const READABLE_ZOOM = 0.62;
const EDGE = 32;

/** Gives what to call once the canvas is ready. */
export function useCamera() {
  const flow = useReactFlow();
  const flowStore = useStoreApi();
  const show = useCallback(
    ({ nodes: ids, readable }: NonNullable<State["view"]>, duration: number) => {
      const doc = currentDoc();
      if (!doc) return;
      const { width, height, transform } = flowStore.getState();
      const hidden = hiddenNodes(doc.model);
      const nodes = doc.model.nodes.filter((node) => (ids.length === 0 ? !hidden.has(node) : ids.includes(node.id)));
      if (nodes.length === 0) return;
      const bounds = boundsOf(doc.model, doc.positions, nodes);
      const most = ids.length > 0 ? Math.max(0.85, transform[2]) : 1;
      const viewport = getViewportForBounds(bounds, width, height, readable ? READABLE_ZOOM : MIN_ZOOM, most, 0.08);
      if (readable) {
        // What does not fit is shown from where it starts.
        const first = nodes.find(({ kind }) => kind === "root") ?? nodes[0];
        const { x, y } = first ? boundsOf(doc.model, doc.positions, [first]) : bounds;
        const alone = ids.length === 0 && nodes.length === 1;
        if (bounds.width * viewport.zoom > width || alone) viewport.x = EDGE - x * viewport.zoom;
        if (bounds.height * viewport.zoom > height) viewport.y = height / 2.5 - y * viewport.zoom;
      }
      void flow.setViewport(viewport, { duration, interpolate: "linear" });
    },
    [flow, flowStore],
  );
  const [path, view] = [useStore((state) => state.path), useStore((state) => state.view)];
  const [ready, setReady] = useState(false);
  useEffect(() => void (ready && show({ nodes: [], readable: true }, 0)), [path, ready, show]);
  useEffect(() => void (ready && view && show(view, 220)), [view, ready, show]);
  return useCallback(() => setReady(true), []);
}
