/** Shows any behaviour tree, and lets its nodes be chosen and dragged. */
import {
  type BuiltInEdge,
  Handle,
  type Node,
  type NodeProps,
  Position,
  ReactFlow,
  type ReactFlowProps,
  useReactFlow,
  ViewportPortal,
  type XYPosition,
} from "@xyflow/react";
import { Check, Maximize, Play, X } from "lucide-react";
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";
import type { Status } from "../../engine/behavior/tree";
import { parentName } from "../../engine/model/trees";
import { useTheme } from "../view/theme";
import { type Box, type Branching, dropTarget } from "./tree-layout";
import "./tree.css";

type TreeNode = Node<{ content: ReactNode }, "step" | "adder">;

const MARKS = {
  running: <Play size={13} aria-label="Running" />,
  success: <Check size={14} aria-label="Succeeded" />,
  failure: <X size={14} aria-label="Failed" />,
};

export const StatusMark = ({ status }: { status: Status | undefined }): ReactNode =>
  status && <span className="step-status">{MARKS[status]}</span>;

const NODE_TYPES = {
  step: ({ data }: NodeProps<TreeNode>): ReactNode => (
    <>
      <Handle type="target" position={Position.Left} isConnectable={false} />
      {data.content}
      <Handle type="source" position={Position.Right} isConnectable={false} />
    </>
  ),
  adder: ({ data }: NodeProps<TreeNode>): ReactNode => data.content,
};
const MARGIN = 20;

interface Props<T> {
  label: string;
  boxes: Box<T>[];
  contentOf: (box: Box<T>) => ReactNode;
  chosen: string | undefined;
  /** What to keep in view, in place of what is chosen. */
  revealed?: string;
  onChoose: (name: string | undefined) => void;
  canMove: (node: T) => boolean;
  /** It has been dropped before another. */
  onMove: (name: string, before: string) => void;
}

export function TreeCanvas<T extends Branching<T>>({
  label,
  boxes,
  contentOf,
  chosen,
  revealed,
  onChoose,
  canMove,
  onMove,
}: Props<T>): ReactNode {
  const flow = useReactFlow();
  const theme = useTheme((state) => state.theme);
  const panel = useRef<HTMLDivElement>(null);
  const [lifted, setLifted] = useState<{ name: string; position: XYPosition }>();

  const nodes = boxes.map((each): TreeNode => {
    const { name: id, node, x, y, width, height } = each;
    const position = lifted?.name === id ? lifted.position : { x, y };
    const box = { id, position, width, height, measured: { width, height }, data: { content: contentOf(each) } };
    if (!node) return { ...box, type: "adder", draggable: false, selectable: false, focusable: false };
    const handle = { y: height / 2, width: 1, height: 1 };
    const handles: TreeNode["handles"] = [
      { ...handle, type: "target", position: Position.Left, x: 0 },
      { ...handle, type: "source", position: Position.Right, x: width },
    ];
    return {
      ...box,
      type: "step",
      handles,
      selected: id === chosen,
      draggable: parentName(id) !== "" && canMove(node),
    };
  });
  const edges = boxes.flatMap(({ name, node }): BuiltInEdge[] =>
    node && parentName(name)
      ? [
          {
            id: name,
            type: "smoothstep",
            pathOptions: { offset: 8 },
            source: parentName(name),
            target: name,
            selectable: false,
          },
        ]
      : [],
  );
  const targetOf = (name: string, { x, y }: XYPosition): Box<T> | undefined =>
    dropTarget(boxes, name, { x: x + 30, y: y + 20 });
  const target = lifted && targetOf(lifted.name, lifted.position);

  function fit(): void {
    const { clientWidth = 0, clientHeight = 0 } = panel.current ?? {};
    const width = Math.max(...boxes.map((box) => box.x + box.width));
    const height = Math.max(...boxes.map((box) => box.y + box.height));
    void flow.setViewport({
      x: MARGIN,
      y: MARGIN,
      zoom: Math.max(
        0.7,
        Math.min(1, (clientWidth - MARGIN * 2) / width, Math.max(0.9, (clientHeight - MARGIN * 2) / height)),
      ),
    });
  }
  /** Keeps the chosen step in view, with room below it for the button that adds the next. */
  const reveal = useEffectEvent((): void => {
    const box = boxes.find(({ name }) => name === (revealed ?? chosen));
    const { x, y, zoom } = flow.getViewport();
    const { clientWidth = 0, clientHeight = 0 } = panel.current ?? {};
    const within = (at: number, from: number, to: number, room: number): number =>
      Math.max(MARGIN - from * zoom, Math.min(at, room - MARGIN - to * zoom));
    if (box)
      void flow.setViewport({
        x: within(x, box.x, box.x + box.width, clientWidth),
        y: within(y, box.y, box.y + box.height + 34, clientHeight),
        zoom,
      });
  });
  useEffect(() => reveal(), [chosen, revealed]);

  const onNodesChange: ReactFlowProps<TreeNode>["onNodesChange"] = (changes) => {
    for (const change of changes) {
      if (change.type === "select" && change.selected) onChoose(change.id);
      if (change.type === "position" && change.position && change.dragging)
        setLifted({ name: change.id, position: change.position });
    }
  };

  return (
    // Escape lets go of the chosen step. React Flow would take it to mean choosing the focused one again.
    <div
      className="tree-canvas"
      ref={panel}
      onKeyDownCapture={(press) => press.key === "Escape" && press.stopPropagation()}
    >
      <ReactFlow<TreeNode>
        aria-label={label}
        nodes={nodes}
        edges={edges}
        nodeTypes={NODE_TYPES}
        onInit={fit}
        onNodesChange={onNodesChange}
        onNodeDragStop={(_, { id, position }) => [setLifted(undefined), onMove(id, targetOf(id, position)?.name ?? id)]}
        onPaneClick={() => onChoose(undefined)}
        forceColorMode={theme}
        minZoom={0.2}
        maxZoom={1.5}
        panOnScroll
        panOnScrollSpeed={1}
        nodeDragThreshold={4}
        edgesFocusable={false}
        deleteKeyCode={null}
        selectionKeyCode={null}
        multiSelectionKeyCode={null}
        zoomOnDoubleClick={false}
        onlyRenderVisibleElements={nodes.length > 150}
      >
        <ViewportPortal>
          {target && (
            <div
              className="drop-marker"
              style={{ translate: `${target.x}px ${target.y - 6}px`, width: 200, height: 4 }}
            />
          )}
        </ViewportPortal>
      </ReactFlow>
      <div className="popup zoom-controls">
        <button className="button icon" aria-label="Fit the tree" onClick={fit}>
          <Maximize size={15} aria-hidden />
        </button>
      </div>
    </div>
  );
}
