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
import { useTheme } from "../../view/theme";

type StepNodeType = Node<{ step: TraceStep; met: TraceEntry["links"]; role?: "focus" | "menace" }, "step">;

const WIDTH = 380;
const GAP = 16;
const LINE = 19;
const HEAD = 34;
const LANE = 14;
const MARGIN = 150;
const LEAST_HEIGHT = 400;
const MOST_HEIGHT = 640;
const SIDES = [Position.Left, Position.Right];
/** A step with more conditions than this shows only the latest. */
const MOST_LINES = 9;

function StepNode({ data: { step, met, role } }: NodeProps<StepNodeType>): ReactNode {
  return (
    <div className="plan-step" data-origin={step.origin} data-role={role}>
      {SIDES.map((side) => (
        <Handle key={side} id={`in ${side}`} type="target" position={side} isConnectable={false} />
      ))}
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
      {SIDES.map((side) => (
        <Handle key={side} id={`out ${side}`} type="source" position={side} isConnectable={false} />
      ))}
    </div>
  );
}

const NODE_TYPES = { step: StepNode };

/** Steps go down the page in an order that the plan allows. */
function nodesOf({ steps, links, focus, menace }: TraceEntry): StepNodeType[] {
  // In a large plan, what is simply true from the start is shown only on the step in question.
  const isCrowded = links.length > 20;
  let y = 0;
  return [...steps.keys()]
    .sort((a, b) => steps[a].place - steps[b].place)
    .map((index) => {
      const step = { ...steps[index], open: steps[index].open.slice(0, MOST_LINES) };
      const met = links
        .filter(({ from, to, isFocus }) => to === index && (from > 0 || isFocus || index === focus || !isCrowded))
        .sort((a, b) => Number(a.isFocus) - Number(b.isFocus))
        .slice(step.open.length - MOST_LINES - 1);
      const height = HEAD + (met.length + step.open.length) * LINE;
      const role = index === menace ? "menace" : index === focus ? "focus" : undefined;
      const handles = SIDES.flatMap((position): NonNullable<StepNodeType["handles"]> => {
        const box = { position, x: position === Position.Left ? 0 : WIDTH, width: 1, height: 1 };
        return [
          { ...box, id: `in ${position}`, type: "target", y: 12 },
          { ...box, id: `out ${position}`, type: "source", y: height - 12 },
        ];
      });
      y += height + GAP;
      return {
        id: String(index),
        type: "step",
        position: { x: 0, y: y - height },
        width: WIDTH,
        height,
        handles,
        data: { step, met, role },
      };
    });
}

/** Links run down the left, each source in its own lane. The link in question runs down the right, with its fact. */
function edgesOf({ steps, links, orderings, menace }: TraceEntry): Edge[] {
  const edges = new Map<string, Edge>();
  function add(from: number, to: number, side: Position, color: string, more: Partial<Edge> = {}): void {
    const id = `${from} ${to} ${side}`;
    const stroke = `var(--${color})`;
    const offset = side === Position.Right ? 130 : LANE * Math.min(10, steps.length - steps[from].place);
    const ends = { source: String(from), target: String(to), sourceHandle: `out ${side}`, targetHandle: `in ${side}` };
    const look = {
      style: { stroke, strokeWidth: 1.5, ...more.style },
      markerEnd: { type: MarkerType.ArrowClosed, color: stroke },
    };
    const edge = { id, type: "smoothstep", pathOptions: { offset }, ...ends, ...more, ...look };
    edges.set(id, edge);
  }
  for (const [earlier, later] of orderings)
    add(earlier, later, Position.Left, "line-strong", { style: { strokeDasharray: "4 4" } });
  for (const { from, to, text, isFocus } of links) {
    if (!isFocus) add(from, to, Position.Left, "line-strong");
    else
      add(from, to, Position.Right, menace === undefined ? "accent" : "danger", {
        label: text,
        style: { strokeWidth: 2.5 },
      });
  }
  return [...edges.values()];
}

function Graph({ entry }: { entry: TraceEntry }): ReactNode {
  const flow = useReactFlow();
  const theme = useTheme((state) => state.theme);
  const [nodes, edges] = useMemo(() => [nodesOf(entry), edgesOf(entry)], [entry]);
  useEffect(() => {
    const bottom = Math.max(...nodes.map(({ position, height = 0 }) => position.y + height));
    const height = Math.min(MOST_HEIGHT, Math.max(LEAST_HEIGHT, bottom));
    const focus = nodes.find(({ data }) => data.role === "menace") ?? nodes.find(({ data }) => data.role);
    const top = Math.max(0, Math.min(bottom - height, (focus?.position.y ?? 0) - height / 3));
    const bounds = { x: -MARGIN, y: top, width: WIDTH + MARGIN * 2.5, height };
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
