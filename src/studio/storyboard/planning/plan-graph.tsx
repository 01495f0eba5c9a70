import {
  type Edge,
  Handle,
  MarkerType,
  type Node,
  type NodeProps,
  Position,
  ReactFlow,
  ReactFlowProvider,
  useReactFlow,
} from "@xyflow/react";
import { Check, CircleDashed, Zap } from "lucide-react";
import { type ReactNode, useEffect, useMemo } from "react";
import type { TraceEntry, TraceStep } from "../../../engine/story/trace";
import { useTheme } from "../../store/theme";

type StepNodeType = Node<{ step: TraceStep; met: TraceEntry["links"]; role?: "focus" | "menace" }, "step">;

const [WIDTH, GAP, LINE, HEAD] = [280, 46, 19, 34];
/** A step with more conditions than this shows only the latest. */
const MOST_LINES = 9;

function StepNode({ data: { step, met, role } }: NodeProps<StepNodeType>): ReactNode {
  return (
    <div className="plan-step" data-origin={step.origin} data-role={role}>
      <Handle type="target" position={Position.Top} isConnectable={false} />
      <strong className="row" title={step.text}>
        {role === "menace" && <Zap size={14} aria-label="Threat" />}
        <span className="clip">{step.text}</span>
      </strong>
      {met.map(({ text, isFocus }, i) => (
        <p key={i} className="row met" data-focus={isFocus} title={text}>
          <Check size={13} aria-label="Linked" />
          <span className="clip">{text}</span>
        </p>
      ))}
      {step.open.map((text, i) => (
        <p key={i} className="row open" title={text}>
          <CircleDashed size={13} aria-label="Open" />
          <span className="clip">{text}</span>
        </p>
      ))}
      <Handle type="source" position={Position.Bottom} isConnectable={false} />
    </div>
  );
}

const NODE_TYPES = { step: StepNode };

/** Steps go down the page in the order that the plan requires, and zigzag so that a long link passes beside them. */
function nodesOf({ steps, links, focus, menace }: TraceEntry): StepNodeType[] {
  const nodes: StepNodeType[] = [];
  let y = 0;
  for (let rank = 0; steps.some((step) => step.rank === rank); rank++) {
    const row = [...steps.keys()].filter((i) => steps[i].rank === rank);
    const heights = row.map((index, column) => {
      const step = { ...steps[index], open: steps[index].open.slice(0, MOST_LINES) };
      const met = links
        .filter(({ to }) => to === index)
        .sort((a, b) => Number(a.isFocus) - Number(b.isFocus))
        .slice(step.open.length - MOST_LINES - 1);
      const height = HEAD + (met.length + step.open.length) * LINE;
      const x =
        (step.origin === "start" ? -1 : step.origin === "author" ? 1 : 0) * (WIDTH * 0.7) + column * (WIDTH + GAP);
      const role = index === menace ? "menace" : index === focus ? "focus" : undefined;
      const handles: StepNodeType["handles"] = [
        { type: "target", position: Position.Top, x: WIDTH / 2, y: 0, width: 1, height: 1 },
        { type: "source", position: Position.Bottom, x: WIDTH / 2, y: height, width: 1, height: 1 },
      ];
      nodes.push({
        id: String(index),
        type: "step",
        position: { x, y },
        width: WIDTH,
        height,
        handles,
        data: { step, met, role },
      });
      return height;
    });
    y += Math.max(...heights) + GAP;
  }
  return nodes;
}

function edgesOf({ links, orderings, menace }: TraceEntry): Edge[] {
  const edges = new Map<string, Edge>();
  function add(from: number, to: number, color: string, more: Partial<Edge> = {}): void {
    const [id, stroke] = [`${from} ${to}`, `var(--${color})`];
    edges.set(id, {
      id,
      source: String(from),
      target: String(to),
      ...more,
      style: { stroke, strokeWidth: 1.5, ...more.style },
      markerEnd: { type: MarkerType.ArrowClosed, color: stroke },
    });
  }
  for (const [earlier, later] of orderings) add(earlier, later, "line-strong", { style: { strokeDasharray: "4 4" } });
  for (const { from, to } of links) add(from, to, "line-strong");
  for (const { from, to, text } of links.filter(({ isFocus }) => isFocus)) {
    add(from, to, menace === undefined ? "accent" : "danger", { label: text, zIndex: 10, style: { strokeWidth: 2.5 } });
  }
  return [...edges.values()];
}

function Graph({ entry }: { entry: TraceEntry }): ReactNode {
  const flow = useReactFlow();
  const theme = useTheme((state) => state.theme);
  const [nodes, edges] = useMemo(() => [nodesOf(entry), edgesOf(entry)], [entry]);
  useEffect(() => {
    const shown = nodes.length > 8 ? nodes.filter(({ data }) => data.role) : nodes;
    if (shown.length === 0) return;
    const [xs, ys] = [shown.map(({ position }) => position.x), shown.map(({ position }) => position.y)];
    const bottom = Math.max(...shown.map(({ position, height = 0 }) => position.y + height));
    const bounds = {
      x: Math.min(...xs),
      y: Math.min(...ys),
      width: Math.max(...xs) - Math.min(...xs) + WIDTH,
      height: bottom - Math.min(...ys),
    };
    const frame = requestAnimationFrame(() => void flow.fitBounds(bounds, { padding: 0.08 }));
    return () => cancelAnimationFrame(frame);
  }, [flow, nodes]);
  return (
    <ReactFlow
      aria-label="The partial plan"
      nodes={nodes}
      edges={edges}
      nodeTypes={NODE_TYPES}
      forceColorMode={theme}
      minZoom={0.3}
      maxZoom={1.1}
      nodesDraggable={false}
      nodesFocusable={false}
      edgesFocusable={false}
      elementsSelectable={false}
      panOnScroll
    />
  );
}

export function PlanGraph({ entry }: { entry: TraceEntry }): ReactNode {
  return (
    <div className="plan-graph">
      <ReactFlowProvider>
        <Graph entry={entry} />
      </ReactFlowProvider>
    </div>
  );
}
