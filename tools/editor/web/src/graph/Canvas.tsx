// The graph, with its selection, dragging and linking.
import {
  Background,
  type EdgeChange,
  type FinalConnectionState,
  getViewportForBounds,
  MiniMap,
  type NodeChange,
  ReactFlow,
  ReactFlowProvider,
  SelectionMode,
  useReactFlow,
  useStoreApi,
} from "@xyflow/react";
import { Maximize, Minus, Network, Plus } from "lucide-react";
import { type MouseEvent as ReactMouseEvent, useCallback, useEffect, useMemo, useRef, useState } from "react";
import { IconButton } from "../controls/buttons";
import { MOST_NODES } from "../model";
import { autoArrange } from "../shell/commands";
import { edit, moveNodes } from "../state/editing";
import {
  currentDoc,
  currentModel,
  get,
  type MenuItem,
  type Point,
  type Positions,
  select,
  set,
  useModel,
  useStore,
} from "../state/store";
import { Elements, type GraphEdge, type GraphNode, outputOf } from "./elements";
import { HEADER, shapeOf } from "./geometry";
import { addMenu, linkMenu, nodeMenu } from "./menus";
import { useOverlay } from "./overlay";
import { PartNode } from "./PartNode";

// React Flow tells every node of a change in any of these, so each is one object for good.
const NODE_TYPES = { part: PartNode };
const PAN_BUTTONS = [0, 1];
const MULTI_KEYS = ["Control", "Meta", "Shift"];
const NO_POSITIONS: Positions = {};
const MIN_ZOOM = 0.04;
/** A graph opens no smaller than this, from its root, since a whole large graph shows nothing. */
const OPENING_ZOOM = 0.62;
const MINIMAP_NODES = 40;

const toneClass = (node: GraphNode) => `tone-${node.data.tone}`;

function openMenu(event: ReactMouseEvent | MouseEvent, items: MenuItem[], search?: string) {
  event.preventDefault();
  if (items.length > 0) set({ menu: { at: [event.clientX, event.clientY], items, search } });
}

/** React Flow selects nodes, while we also select the rows inside them. */
function applySelection(changes: (NodeChange<GraphNode> | EdgeChange<GraphEdge>)[]) {
  const toggles = new Map(
    changes.flatMap((change) => (change.type === "select" ? [[change.id, change.selected] as const] : [])),
  );
  if (toggles.size === 0) return;
  const kept = get().selection.filter((id) => {
    const element = currentModel().nodeOf(id)?.id ?? (outputOf(id) && id);
    return element !== undefined && !toggles.has(element);
  });
  select(...kept, ...[...toggles].flatMap(([id, selected]) => (selected ? id : [])));
}

function onNodeClick(event: ReactMouseEvent, node: GraphNode) {
  if (!event.shiftKey && !event.ctrlKey && !event.metaKey) select(node.id);
}

function onNodeContextMenu(event: ReactMouseEvent) {
  const id = (event.target as Element).closest<HTMLElement>("[data-part]")?.dataset.part ?? get().selection[0] ?? "";
  if (!get().selection.includes(id)) select(id);
  openMenu(event, nodeMenu(id));
}

function onEdgeContextMenu(event: ReactMouseEvent, edge: GraphEdge) {
  select(edge.id);
  openMenu(event, linkMenu());
}

const onPaneClick = () => select();

function useCamera() {
  const flow = useReactFlow();
  const flowStore = useStoreApi();
  const show = useCallback(
    (ids: string[], opening: boolean) => {
      const doc = currentDoc();
      const { width, height, transform } = flowStore.getState();
      const nodes = doc?.model.nodes.filter((node) => ids.length === 0 || ids.includes(node.id)) ?? [];
      if (!doc || nodes.length === 0) return;
      const corners = nodes.flatMap((node) => {
        const [[x, y], shape] = [doc.positions[node.id] ?? [0, 0], shapeOf(doc.model, node)];
        return [
          { x, y },
          { x: x + shape.width, y: y + shape.height },
        ];
      });
      const [xs, ys] = [corners.map(({ x }) => x), corners.map(({ y }) => y)];
      const [x, y] = [Math.min(...xs), Math.min(...ys)];
      const bounds = { x, y, width: Math.max(...xs) - x, height: Math.max(...ys) - y };
      const most = ids.length > 0 ? Math.max(0.85, transform[2]) : 1;
      const viewport = getViewportForBounds(bounds, width, height, opening ? OPENING_ZOOM : MIN_ZOOM, most, 0.08);
      if (opening && (viewport.zoom === OPENING_ZOOM || nodes.length === 1)) {
        const [left, top] = doc.positions.root ?? [x, y];
        if (bounds.width * viewport.zoom > width || nodes.length === 1) viewport.x = 32 - left * viewport.zoom;
        if (bounds.height * viewport.zoom > height) viewport.y = height / 2.5 - top * viewport.zoom;
      }
      void flow.setViewport(viewport, { duration: opening ? 0 : 220, interpolate: "linear" });
    },
    [flow, flowStore],
  );
  const [path, view] = [useStore((state) => state.path), useStore((state) => state.view)];
  const [ready, setReady] = useState(false);
  useEffect(() => void (ready && show([], true)), [path, ready, show]);
  useEffect(() => void (ready && view && show(view.nodes, false)), [view, ready, show]);
  return useCallback(() => setReady(true), []);
}

function Flow() {
  const flow = useReactFlow();
  const model = useModel();
  const positions = useStore((state) => currentDoc(state)?.positions ?? NO_POSITIONS);
  const selection = useStore((state) => state.selection);
  const { overlay, breakpoints } = useOverlay();
  const [elements] = useState(() => new Elements());
  const { nodes, edges } = useMemo(
    () => elements.build(model, positions, selection, overlay, breakpoints),
    [elements, model, positions, selection, overlay, breakpoints],
  );
  const onInit = useCamera();

  const drag = useRef({});
  const onNodesChange = useCallback((changes: NodeChange<GraphNode>[]) => {
    applySelection(changes);
    const moves = changes.filter((change) => change.type === "position");
    const moved = moves.flatMap(({ id, position }) =>
      position ? [[id, [Math.round(position.x), Math.round(position.y)]]] : [],
    );
    if (moved.length > 0) moveNodes(Object.fromEntries(moved), drag.current);
    if (moves.some((move) => !move.dragging)) drag.current = {};
  }, []);

  const placeOf = useCallback(
    (event: ReactMouseEvent | MouseEvent): Point => {
      const { x, y } = flow.screenToFlowPosition({ x: event.clientX, y: event.clientY });
      return [Math.round(x), Math.round(y - HEADER / 2)];
    },
    [flow],
  );
  const onPaneContextMenu = useCallback(
    (event: ReactMouseEvent | MouseEvent) => openMenu(event, addMenu(placeOf(event)), "Add a node"),
    [placeOf],
  );
  // A link may be dropped anywhere on a node. Dropped on the canvas, it asks what to make there.
  const onConnectEnd = useCallback(
    (event: MouseEvent | TouchEvent, connection: FinalConnectionState) => {
      const output = outputOf(connection.fromHandle?.id ?? "");
      const point = "clientX" in event ? event : event.changedTouches[0];
      const under = point && document.elementFromPoint(point.clientX, point.clientY);
      const to = connection.isValid ? connection.toNode?.id : under?.closest<HTMLElement>(".node")?.dataset.part;
      if (!output || under?.getAttribute("data-handleid") === connection.fromHandle?.id) return;
      if (to) void edit({ op: "connect", ...output, to }, { pin: true });
      else if (under?.closest(".react-flow") && "clientX" in event)
        openMenu(event, addMenu(placeOf(event), output), "Link to a new node");
    },
    [placeOf],
  );

  return (
    <div className="canvas" aria-label="Graph">
      <ReactFlow
        nodes={nodes}
        edges={edges}
        nodeTypes={NODE_TYPES}
        onInit={onInit}
        onNodesChange={onNodesChange}
        onEdgesChange={applySelection}
        onNodeClick={onNodeClick}
        onPaneClick={onPaneClick}
        onConnectEnd={onConnectEnd}
        onPaneContextMenu={onPaneContextMenu}
        onNodeContextMenu={onNodeContextMenu}
        onSelectionContextMenu={onNodeContextMenu}
        onEdgeContextMenu={onEdgeContextMenu}
        panOnDrag={PAN_BUTTONS}
        multiSelectionKeyCode={MULTI_KEYS}
        selectionMode={SelectionMode.Partial}
        deleteKeyCode={null}
        connectOnClick={false}
        connectionRadius={28}
        zoomOnDoubleClick={false}
        minZoom={MIN_ZOOM}
        maxZoom={2}
        onlyRenderVisibleElements
        attributionPosition="top-right"
        colorMode="dark"
      >
        <Background gap={22} size={1.6} color="#303544" />
        {nodes.length > MINIMAP_NODES && (
          <MiniMap pannable zoomable nodeClassName={toneClass} nodeBorderRadius={10} style={MINIMAP} />
        )}
      </ReactFlow>
      {model.nodeCount > MOST_NODES && (
        <p className="canvas-hint">The canvas draws at most {MOST_NODES} nodes. The text can still be edited.</p>
      )}
      {model.nodeCount <= 1 && (
        <p className="canvas-hint">
          {model.get("root") ? "Drag from the root’s output, or right-click," : "Right-click"} to add a node.
        </p>
      )}
      <div className="canvas-tools">
        <IconButton label="Zoom out" icon={Minus} onClick={() => flow.zoomOut({ duration: 120 })} />
        <IconButton label="Zoom in" icon={Plus} onClick={() => flow.zoomIn({ duration: 120 })} />
        <IconButton label="Show everything" keys="Home" icon={Maximize} onClick={() => set({ view: { nodes: [] } })} />
        <IconButton label="Auto arrange" keys="Shift+A" icon={Network} onClick={autoArrange} />
      </div>
    </div>
  );
}

const MINIMAP = { width: 150, height: 96 };

export function Canvas() {
  return (
    <ReactFlowProvider>
      <Flow />
    </ReactFlowProvider>
  );
}
