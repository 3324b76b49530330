// The graph, with its selection, dragging and linking.
import {
  Background,
  type EdgeChange,
  type FinalConnectionState,
  MiniMap,
  type NodeChange,
  ReactFlow,
  ReactFlowProvider,
  SelectionMode,
  useReactFlow,
} from "@xyflow/react";
import { Maximize, Minus, Network, Plus } from "lucide-react";
import { type MouseEvent as ReactMouseEvent, useCallback, useMemo, useState } from "react";
import { IconButton } from "../controls/buttons";
import { MOST_NODES } from "../model";
import { autoArrange } from "../shell/commands";
import { edit } from "../state/editing";
import {
  currentDoc,
  currentModel,
  get,
  type Point,
  type Positions,
  select,
  set,
  useModel,
  useStore,
} from "../state/store";
import { BoxNode } from "./BoxNode";
import { MIN_ZOOM, useCamera } from "./camera";
import { applyMoves, dragOver, endDrag, startDrag, useDragged } from "./dragging";
import { type Box, Elements, type GraphEdge, type GraphNode, outputOf } from "./elements";
import { foldsOf, useFolds } from "./folds";
import { HEADER } from "./geometry";
import { addMenu, linkMenu, nodeMenu, openMenu } from "./menus";
import { useOverlay } from "./overlay";
import { PartNode } from "./PartNode";
import { notePointer } from "./pointer";

type AnyNode = GraphNode | Box;

// React Flow tells every node of a change in any of these, so each is one object for good.
const NODE_TYPES = { part: PartNode, box: BoxNode };
const PAN_BUTTONS = [0, 1];
const MULTI_KEYS = ["Control", "Meta", "Shift"];
const NO_POSITIONS: Positions = {};
const MINIMAP_NODES = 40;

const toneClass = (node: AnyNode) => (node.type === "part" ? `tone-${node.data.tone}` : "tone-box");

/** React Flow selects nodes, while we also select the rows inside them. */
function applySelection(changes: (NodeChange<AnyNode> | EdgeChange<GraphEdge>)[]) {
  const toggles = new Map(
    changes.flatMap((change) => (change.type === "select" ? [[change.id, change.selected] as const] : [])),
  );
  if (toggles.size === 0) return;
  const kept = get().selection.filter((id) => {
    const element = currentModel().nodeOf(id)?.id ?? (outputOf(id) || id.startsWith("box:") ? id : undefined);
    return element !== undefined && !toggles.has(element);
  });
  select(...kept, ...[...toggles].flatMap(([id, selected]) => (selected ? id : [])));
}

function onNodeClick(event: ReactMouseEvent, node: AnyNode) {
  if (!event.shiftKey && !event.ctrlKey && !event.metaKey) select(node.id);
}

function onNodeContextMenu(event: ReactMouseEvent) {
  const id = (event.target as Element).closest<HTMLElement>("[data-part]")?.dataset.part ?? get().selection[0] ?? "";
  if (!get().selection.includes(id)) select(id);
  openMenu(event, nodeMenu(id, event));
}

function onNodesChange(changes: NodeChange<AnyNode>[]) {
  applySelection(changes);
  applyMoves(changes.filter((change) => change.type === "position"));
}

function pointerOf(event: MouseEvent | TouchEvent | ReactMouseEvent) {
  return "clientX" in event ? event : (event.changedTouches[0] ?? { clientX: 0, clientY: 0 });
}

type DragEvent = Parameters<typeof pointerOf>[0];

const onPaneClick = () => select();
const onDragStart = (_: unknown, __: unknown, nodes: AnyNode[]) => startDrag(nodes.map(({ id }) => id));
const onDrag = (event: DragEvent) => dragOver(pointerOf(event));
const onDragStop = (event: DragEvent) => void endDrag(pointerOf(event));

function Flow() {
  const flow = useReactFlow();
  const model = useModel();
  const positions = useStore((state) => currentDoc(state)?.positions ?? NO_POSITIONS);
  const selection = useStore((state) => state.selection);
  const { overlay, breakpoints } = useOverlay();
  const [elements] = useState(() => new Elements());
  const path = useStore((state) => state.path);
  const [folds, { dragged }] = [useFolds((all) => foldsOf(all, path)), useDragged()];
  const { nodes, edges } = useMemo(
    () => elements.build(model, positions, selection, { overlay, breakpoints, folds, dragged }),
    [elements, model, positions, selection, overlay, breakpoints, folds, dragged],
  );
  const onInit = useCamera();

  const placeOf = useCallback(
    (event: { clientX: number; clientY: number }): Point => {
      const { x, y } = flow.screenToFlowPosition({ x: event.clientX, y: event.clientY });
      return [Math.round(x), Math.round(y - HEADER / 2)];
    },
    [flow],
  );
  const onPaneContextMenu = useCallback(
    (event: ReactMouseEvent | MouseEvent) => openMenu(event, addMenu(placeOf(event)), "Add a node"),
    [placeOf],
  );
  const onEdgeContextMenu = useCallback(
    (event: ReactMouseEvent, edge: GraphEdge) => {
      select(edge.id);
      openMenu(event, linkMenu(outputOf(edge.id), placeOf(event), event));
    },
    [placeOf],
  );
  // A link may be dropped anywhere on a node, bar a block's lanes. Dropped on the canvas, it asks what to make there.
  const onConnectEnd = useCallback(
    (event: MouseEvent | TouchEvent, connection: FinalConnectionState) => {
      const output = outputOf(connection.fromHandle?.id ?? "");
      const point = pointerOf(event);
      const under = document.elementFromPoint(point.clientX, point.clientY);
      const node = under?.closest(".arm-lane") ? null : under?.closest<HTMLElement>(".node");
      const to = connection.isValid ? connection.toNode?.id : node?.dataset.part;
      if (!output || under?.getAttribute("data-handleid") === connection.fromHandle?.id) return;
      if (to) void edit({ op: "connect", ...output, to }, { pin: true });
      else if (under?.closest(".react-flow") && "clientX" in event)
        openMenu(event, addMenu(placeOf(event), output), "Link to a new node");
    },
    [placeOf],
  );

  return (
    <div
      className="canvas"
      aria-label="Graph"
      onPointerMove={(event) => notePointer(placeOf(event))}
      onPointerLeave={() => notePointer(undefined)}
    >
      <ReactFlow
        nodes={nodes}
        edges={edges}
        nodeTypes={NODE_TYPES}
        onInit={onInit}
        onNodesChange={onNodesChange}
        onEdgesChange={applySelection}
        onNodeClick={onNodeClick}
        onNodeDragStart={onDragStart}
        onNodeDrag={onDrag}
        onNodeDragStop={onDragStop}
        elevateNodesOnSelect={false}
        elevateEdgesOnSelect={false}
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
