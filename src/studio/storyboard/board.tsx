import {
  ReactFlow,
  type ReactFlowProps,
  SelectionMode,
  useReactFlow,
  type Viewport,
  ViewportPortal,
} from "@xyflow/react";
import { MousePointerClick } from "lucide-react";
import { type ReactNode, useMemo, useRef, useState } from "react";
import { DRAFT } from "../../engine/logic/script";
import { findCard } from "../../engine/model/arcs";
import { moveBeat, type Spot } from "../../engine/model/card-edits";
import type { Id } from "../../engine/model/ids";
import { addEvent, drawLine, editBoard, moveCards } from "../commands/board-edits";
import { commands } from "../commands/commands";
import { addDraft } from "../commands/writing";
import { useShape } from "../jobs/story";
import { CommandButton } from "../ui/command-button";
import { type Pointer, useDropZone } from "../ui/drag";
import { ZoomControls } from "../ui/zoom-controls";
import { useTheme } from "../view/theme";
import { select, selectedCards, useView } from "../view/view";
import { ActNode, BeatNode, ConditionNode } from "./beat-node";
import { CardNode } from "./card-node";
import type { BoardNode, Line, Sight } from "./graph";
import { DropMarker, showSpot } from "./drop-marker";
import { JunctionNode, Jumps } from "./junction-node";
import { describeSpot, layOut, spotAt } from "./layout";
import { LineEdge } from "./line-edge";
import { useCarrying } from "./use-carrying";
import { useChoosing } from "./use-choosing";
import { useFraming } from "./use-framing";
import { useGraph } from "./use-graph";
import { useActs } from "./writing/acts";

type Handlers = ReactFlowProps<BoardNode, Line>;

const NODE_TYPES = { act: ActNode, card: CardNode, beat: BeatNode, condition: ConditionNode, junction: JunctionNode };
const EDGE_TYPES = { line: LineEdge };
const ADDING_KEYS = ["Shift", "Control", "Meta"];
const PAN_BUTTONS = [1, 2];
const TOP_LEFT = { x: 18, y: 30, zoom: 1 };
/** Beyond this many beats, or cards, only those in or near sight are rendered. */
const MANY = 50;
/** Sight moves by whole strides of this many pixels. */
const STRIDE = 250;
const EVERYTHING: Sight = [-Infinity, Infinity];
const NOBODY: string[] = [];

function pointerOf(event: MouseEvent | TouchEvent): Pointer {
  const { clientX: x, clientY: y } = "changedTouches" in event ? event.changedTouches[0] : event;
  return { x, y };
}

/** It follows the arc's shape alone. What is on a card, and what is said of it, are followed by the card's node. */
export function Board(): ReactNode {
  const shape = useShape();
  const selection = useView((view) => view.selection);
  const theme = useTheme((state) => state.theme);
  const flow = useReactFlow();
  const panel = useRef<HTMLDivElement>(null);
  // The map is changed in place, and wrapped anew only when the layout has to follow.
  const [heights, setHeights] = useState({ measured: new Map<Id, number>() });
  const [held, setHeld] = useState(NOBODY);
  const [near, setNear] = useState<Sight>([0, innerHeight]);

  const acts = useActs(shape);
  const layout = useMemo(
    () =>
      layOut(
        shape.arc,
        (id) => heights.measured.get(id),
        acts.filter(({ isFolded }) => isFolded),
      ),
    [shape.arc, heights, acts],
  );
  const sight = Math.max(layout.rows.length, layout.boxes.size) > MANY ? near : EVERYTHING;
  const { nodes, edges } = useGraph(shape, layout, acts, sight, held);
  const { fit, keepInView } = useFraming(panel, layout);

  const choosing = useChoosing(nodes);
  const carry = useCarrying(panel, held);

  function look({ y, zoom }: Viewport): void {
    const top = Math.floor(-y / zoom / STRIDE - 0.5) * STRIDE;
    const bottom = Math.ceil((innerHeight - y) / zoom / STRIDE) * STRIDE;
    if (top !== near[0] || bottom !== near[1]) setNear([top, bottom]);
  }

  function aim(pointer: Pointer, isBeat = false): Spot {
    const next = spotAt(layout, flow.screenToFlowPosition(pointer), isBeat);
    showSpot(next);
    return next;
  }

  const zone = useDropZone({
    accepts: ["event"],
    over: (_, pointer) => ({ fits: true, text: describeSpot(layout, aim(pointer)) }),
    leave: () => showSpot(undefined),
    drop(event, pointer) {
      const where = spotAt(layout, flow.screenToFlowPosition(pointer));
      if (event === DRAFT) addDraft(where);
      else addEvent(event, where);
    },
  });

  const onNodesChange: Handlers["onNodesChange"] = (changes) => {
    const { measured } = heights;
    let isMisjudged = false;
    for (const change of changes) {
      if (change.type === "dimensions" && change.dimensions && layout.boxes.has(change.id)) {
        measured.set(change.id, change.dimensions.height);
        isMisjudged ||= layout.boxes.get(change.id)?.height !== change.dimensions.height;
      }
      if (change.type === "position" && change.position && change.dragging) carry(change.id, change.position);
    }
    if (isMisjudged) setHeights({ measured });
    choosing.apply([...changes].filter((change) => change.type === "select"));
  };

  const onNodeDragStop: Handlers["onNodeDragStop"] = (event, node, dragged) => {
    const target = aim(pointerOf(event), node.type === "beat");
    showSpot(undefined);
    setHeld(NOBODY);
    const selected = selectedCards();
    if (node.type === "beat") editBoard("Move beat", (board) => moveBeat(board, node.data.beat, target.row));
    else moveCards(selected.includes(node.id) ? selected : dragged.map(({ id }) => id), target);
  };

  /** A line may be let go anywhere on a card, and not only on a handle. */
  const onConnectEnd: Handlers["onConnectEnd"] = (event, { fromNode, fromHandle }) => {
    const { x, y } = flow.screenToFlowPosition(pointerOf(event));
    const near = 8;
    const [target] =
      [...layout.boxes].find(
        ([, box]) =>
          x > box.x - near && x < box.x + box.width + near && y > box.y - near && y < box.y + box.height + near,
      ) ?? [];
    if (fromNode && target !== undefined && target !== fromNode.id && findCard(shape.arc, target)) {
      drawLine(fromNode.id, target, fromHandle?.id === "ends" ? "ends" : "after");
    }
  };

  const onEdgesChange: Handlers["onEdgesChange"] = (changes) => {
    for (const change of changes) {
      const edge = change.type === "select" && change.selected ? edges.find(({ id }) => id === change.id) : undefined;
      if (edge) select({ type: "line", from: edge.source, to: edge.target });
    }
  };

  const controls = useMemo(() => <ZoomControls fitting="Fit the width" onFit={fit} />, [fit]);
  return (
    <div className="board" ref={panel} onPointerDownCapture={choosing.onPress} onKeyDownCapture={choosing.onPress}>
      <div className="pane" ref={zone}>
        <ReactFlow<BoardNode, Line>
          aria-label="Storyboard"
          nodes={nodes}
          edges={edges}
          nodeTypes={NODE_TYPES}
          edgeTypes={EDGE_TYPES}
          onNodesChange={onNodesChange}
          onEdgesChange={onEdgesChange}
          onNodeDragStart={(_event, _node, dragged) => setHeld(dragged.map(({ id }) => id))}
          onNodeDrag={(event, node) => aim(pointerOf(event), node.type === "beat")}
          onNodeDragStop={onNodeDragStop}
          onConnectEnd={onConnectEnd}
          onPaneClick={() => select()}
          onViewportChange={look}
          onMoveEnd={keepInView}
          defaultViewport={TOP_LEFT}
          forceColorMode={theme}
          minZoom={0.15}
          maxZoom={1.6}
          panOnScroll
          panOnScrollSpeed={1}
          panOnDrag={PAN_BUTTONS}
          selectionOnDrag
          selectionMode={SelectionMode.Partial}
          selectionKeyCode={null}
          multiSelectionKeyCode={ADDING_KEYS}
          deleteKeyCode={null}
          zoomOnDoubleClick={false}
          connectOnClick={false}
          nodeDragThreshold={4}
        >
          <ViewportPortal>
            <Jumps
              arc={shape.arc}
              layout={layout}
              sight={sight}
              selected={selection.type === "beat" ? shape.arc.beats.findIndex(({ id }) => id === selection.id) : -1}
            />
            <DropMarker layout={layout} />
          </ViewportPortal>
        </ReactFlow>
      </div>
      {shape.arc.beats.length === 0 && (
        <div className="empty board-empty">
          <MousePointerClick size={28} aria-hidden />
          <strong>Drag the moments that matter here</strong>
          <p>
            Take an event or two from the list on the left. Drop a portrait on a slot, or leave it open. Complete fills
            in the rest.
          </p>
          <p>Or begin with a conversation.</p>
          <CommandButton command={commands.text} look="outlined" />
        </div>
      )}
      {controls}
    </div>
  );
}
