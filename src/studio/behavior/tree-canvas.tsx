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
import { Check, CircleX, Maximize, Play, Plus, X } from "lucide-react";
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";
import type { Behavior } from "../../engine/model/project";
import { isWithin, parentName } from "../../engine/model/trees";
import { useProblemsIn } from "../store/checks";
import { usePlayback } from "../store/playback";
import { useTheme } from "../store/theme";
import { chooseStep, moveStep } from "../store/tree-edits";
import { useView } from "../store/view";
import type { OpenAction } from "./open-action";
import { StepPicker } from "./step-picker";
import { describeStep, STEPS } from "./steps";
import { type Box, dropTarget, layOut } from "./tree-layout";

type StepNodeType = Node<{ open: OpenAction; node: Behavior }, "step">;
type AdderNodeType = Node<{ open: OpenAction }, "adder">;
type TreeNode = StepNodeType | AdderNodeType;

const MARKS = {
  running: <Play size={13} aria-label="Running" />,
  success: <Check size={14} aria-label="Succeeded" />,
  failure: <X size={14} aria-label="Failed" />,
};

function StepNode({ id, data: { open, node } }: NodeProps<StepNodeType>): ReactNode {
  const status = usePlayback(({ nodes, phase }) => {
    const wasHalted =
      phase === "ended" ||
      Object.entries(nodes).some(([name, each]) => each !== "running" && isWithin(parentName(id), name));
    return nodes[id] === "running" && wasHalted ? undefined : nodes[id];
  });
  const fault = useProblemsIn(open.row).find(({ place }) => /node ([\d.]+)/.exec(place)?.[1] === id);
  const [{ icon: Icon, group }, { title, text }] = [STEPS[node.type], describeStep(open.context, node)];
  return (
    <div
      className="tree-step"
      data-group={group}
      data-status={status}
      data-faulty={fault !== undefined}
      title={fault?.message ?? text}
    >
      <Handle type="target" position={Position.Left} isConnectable={false} />
      <Icon size={16} aria-hidden />
      <div className="grow">
        <strong className="row">
          <span className="clip">{title}</span>
          {node.type === "tint" && node.color && <i className="swatch" style={{ background: node.color }} />}
          {node.level !== undefined && <span className="badge">level {node.level}</span>}
        </strong>
        <p className="clip">{text}</p>
      </div>
      {fault ? (
        <CircleX size={14} className="mark-error" aria-label={fault.message} />
      ) : (
        status && <span className="step-status">{MARKS[status]}</span>
      )}
      <Handle type="source" position={Position.Right} isConnectable={false} />
    </div>
  );
}

function AdderNode({ id, data: { open } }: NodeProps<AdderNodeType>): ReactNode {
  return (
    <StepPicker open={open} parent={parentName(id)} className="button add tree-adder nodrag nopan nokey">
      <Plus size={14} aria-hidden /> Add a step
    </StepPicker>
  );
}

const NODE_TYPES = { step: StepNode, adder: AdderNode };
const MARGIN = 20;

export function TreeCanvas({ open, tree }: { open: OpenAction; tree: Behavior }): ReactNode {
  const flow = useReactFlow();
  const theme = useTheme((state) => state.theme);
  const chosen = useView((view) => view.node);
  const panel = useRef<HTMLDivElement>(null);
  const [lifted, setLifted] = useState<{ name: string; position: XYPosition }>();
  const boxes = layOut(tree);

  const nodes = boxes.map(({ name: id, node, x, y, width, height }): TreeNode => {
    const box = {
      id,
      position: lifted?.name === id ? lifted.position : { x, y },
      width,
      height,
      measured: { width, height },
    };
    if (!node) return { ...box, type: "adder", data: { open }, draggable: false, selectable: false, focusable: false };
    const handle = { y: height / 2, width: 1, height: 1 };
    const handles: TreeNode["handles"] = [
      { ...handle, type: "target", position: Position.Left, x: 0 },
      { ...handle, type: "source", position: Position.Right, x: width },
    ];
    return {
      ...box,
      type: "step",
      data: { open, node },
      handles,
      selected: id === chosen,
      draggable: parentName(id) !== "",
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
  const targetOf = (name: string, { x, y }: XYPosition): Box | undefined =>
    dropTarget(boxes, name, { x: x + 30, y: y + 20 });
  const target = lifted && targetOf(lifted.name, lifted.position);

  function fit(): void {
    const { clientWidth = 0, clientHeight = 0 } = panel.current ?? {};
    const [width, height] = [
      Math.max(...boxes.map((box) => box.x + box.width)),
      Math.max(...boxes.map((box) => box.y + box.height)),
    ];
    void flow.setViewport({
      x: MARGIN,
      y: MARGIN,
      zoom: Math.max(0.7, Math.min(1, (clientWidth - MARGIN * 2) / width, (clientHeight - MARGIN * 2) / height)),
    });
  }
  /** Keeps the chosen step in view, with room below it for the button that adds the next. */
  const reveal = useEffectEvent((): void => {
    const [box, { x, y, zoom }] = [boxes.find(({ name }) => name === chosen), flow.getViewport()];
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
  useEffect(() => reveal(), [chosen]);

  const onNodesChange: ReactFlowProps<TreeNode>["onNodesChange"] = (changes) => {
    for (const change of changes) {
      if (change.type === "select" && change.selected) chooseStep(change.id);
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
        aria-label="Behaviour tree"
        nodes={nodes}
        edges={edges}
        nodeTypes={NODE_TYPES}
        onInit={fit}
        onNodesChange={onNodesChange}
        onNodeDragStop={(_, { id, position }) => [
          setLifted(undefined),
          moveStep(id, targetOf(id, position)?.name ?? id),
        ]}
        onPaneClick={() => chooseStep(undefined)}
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
