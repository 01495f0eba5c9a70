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
  useViewportStore,
} from "@xyflow/react";
import { CircleX, Hand, Play, Repeat, Zap } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { capitalise, describeText } from "../../engine/logic/describe";
import { lookup } from "../../engine/model/ids";
import { keyOf, rowAt } from "../../engine/model/tables";
import { openOnBoard } from "../commands/navigation";
import { useProject, useWorld } from "../document/derived";
import { useDocument } from "../document/document";
import { EndingName } from "../forms/beat-form";
import { counted } from "../ui/counted";
import { type Part, Split } from "../ui/split";
import { useTheme } from "../view/theme";
import { pick, useView } from "../view/view";
import { useAnalysis } from "./analyst";
import { ArcPage } from "./arc-page";
import { useGame } from "./game";
import { mapOf, type Spot } from "./map-layout";
import { EndingPage, SettingsPage } from "./settings-page";

type SpotNode = Node<{ spot: Spot }, "spot">;

function ArcFace({ id, isIdle, isRepair }: Spot): ReactNode {
  const world = useWorld();
  const arc = useDocument(({ project }) => lookup(project.arcs, id));
  const analysis = useAnalysis(({ found }) => found?.find((each) => each.id === id));
  const isActive = useGame(({ report }) => report?.arcs.some((each) => each.arc === id && each.state !== "suspended"));
  if (!arc) return null;
  const trigger = arc.trigger
    ? `When ${describeText(world, arc.trigger)}`
    : isIdle
      ? "Not in the game: it has no trigger"
      : isRepair
        ? "Repairs another arc"
        : "At the start";
  return (
    <div
      className="map-arc"
      data-idle={isIdle}
      title={analysis?.begunBy.length ? `Begun by: ${analysis.begunBy.join(", ")}` : undefined}
    >
      <div className="row">
        <strong className="grow clip">{arc.label}</strong>
        {isActive && <Play size={12} className="mark-good" aria-label="Under way in the game" />}
        {arc.repeats && <Repeat size={13} aria-label="Repeats" />}
        {arc.trigger !== undefined && <span className="badge">Priority {arc.priority ?? 0}</span>}
      </div>
      <p className="row">
        <Zap size={13} aria-hidden /> <span className="clip">{capitalise(trigger)}</span>
      </p>
      <p className="row muted">
        {counted(arc.beats.length, "beat")}
        {analysis && ` · ${counted(analysis.conflicts.length, "conflict")}`}
        {analysis && analysis.inconsistencies.length > 0 && (
          <span className="row mark-error">
            <CircleX size={13} aria-hidden /> inconsistent
          </span>
        )}
      </p>
    </div>
  );
}

function SpotFace({ data: { spot } }: NodeProps<SpotNode>): ReactNode {
  return (
    <>
      <Handle type="target" position={Position.Left} isConnectable={false} />
      {spot.sort === "arcs" ? (
        <ArcFace {...spot} />
      ) : (
        <div className="map-pill row">
          {spot.sort === "endings" && <EndingName id={spot.id} />}
          {spot.sort === "start" && (
            <>
              <Play size={14} aria-hidden /> The start
            </>
          )}
          {spot.sort === "player" && (
            <>
              <Hand size={14} aria-hidden /> The player
            </>
          )}
        </div>
      )}
      <Handle type="source" position={Position.Right} isConnectable={false} />
    </>
  );
}

const NODE_TYPES = { spot: SpotFace };

function Canvas(): ReactNode {
  const project = useProject();
  const found = useAnalysis((analysis) => analysis.found);
  const flow = useReactFlow();
  const theme = useTheme((state) => state.theme);
  const picked = useView((view) => view.picked.play.at(-1));
  const { spots, roads } = mapOf(project, found ?? []);
  const width = Math.max(1, ...spots.map((spot) => spot.x + spot.width));
  const height = Math.max(1, ...spots.map((spot) => spot.y + spot.height));
  const room = useViewportStore((canvas) => `${canvas.width} ${canvas.height}`);
  useEffect(() => void flow.fitBounds({ x: 0, y: 0, width, height }, { padding: 0.06 }), [flow, width, height, room]);
  const nodes = spots.map((spot): SpotNode => {
    const { key: id, x, y, width, height } = spot;
    const handle = { y: height / 2, width: 1, height: 1 };
    const handles: SpotNode["handles"] = [
      { ...handle, type: "target", position: Position.Left, x: 0 },
      { ...handle, type: "source", position: Position.Right, x: width },
    ];
    const selected = picked !== undefined && keyOf(picked) === id;
    return {
      id,
      type: "spot",
      position: { x, y },
      width,
      height,
      measured: { width, height },
      handles,
      selected,
      data: { spot },
    };
  });
  const edges = roads.map(({ from, to, isResponse }): Edge => ({
    id: `${from} ${to}`,
    source: from,
    target: to,
    selectable: false,
    markerEnd: { type: MarkerType.ArrowClosed, color: "var(--muted)" },
    style: isResponse ? { strokeDasharray: "5 4" } : undefined,
  }));
  function choose(key: string): void {
    const spot = spots.find((each) => each.key === key);
    pick(spot?.sort === "arcs" || spot?.sort === "endings" ? [{ table: spot.sort, id: spot.id }] : []);
  }
  return (
    <ReactFlow<SpotNode>
      aria-label="The story's map"
      nodes={nodes}
      edges={edges}
      nodeTypes={NODE_TYPES}
      forceColorMode={theme}
      onNodesChange={(changes) =>
        [...changes].forEach((change) => change.type === "select" && change.selected && choose(change.id))
      }
      onNodeDoubleClick={(_, { data: { spot } }) => spot.sort === "arcs" && openOnBoard({ arc: spot.id })}
      onPaneClick={() => pick([])}
      minZoom={0.2}
      maxZoom={1.1}
      nodesDraggable={false}
      edgesFocusable={false}
      deleteKeyCode={null}
      zoomOnDoubleClick={false}
      panOnScroll
    />
  );
}

function Details(): ReactNode {
  const picked = useView((view) => view.picked.play.at(-1));
  const row = useDocument(({ project }) => (picked && rowAt(project, picked) ? picked : undefined));
  return (
    <section className="pane" aria-label="Details">
      {row?.table === "arcs" ? (
        <ArcPage key={row.id} id={row.id} />
      ) : row?.table === "endings" ? (
        <EndingPage id={row.id} />
      ) : (
        <SettingsPage />
      )}
    </section>
  );
}

const MAP = (
  <section className="pane tree tree-canvas" aria-label="Map">
    <ReactFlowProvider>
      <Canvas />
    </ReactFlowProvider>
    <p className="map-legend muted">
      A dashed line is the story's answer to the player. Double-click an arc to open its board.
    </p>
  </section>
);

const COLUMNS: Part[] = [
  { name: "map", least: 480, content: MAP },
  { name: "details", size: "26%", least: 330, content: <Details /> },
];

export const StoryMap = (): ReactNode => <Split id="story-map" orientation="horizontal" parts={COLUMNS} />;
