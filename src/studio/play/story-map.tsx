import { type Node, type NodeProps, ReactFlowProvider, ViewportPortal } from "@xyflow/react";
import { CircleX, Hand, Play, Repeat, Zap } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { capitalise, describeText } from "../../engine/logic/describe";
import { lookup } from "../../engine/model/ids";
import { keyOf, rowAt } from "../../engine/model/tables";
import { Arrow, Arrowheads } from "../chart/arrow";
import { ChartCanvas } from "../chart/chart-canvas";
import { nodeAt } from "../chart/node-at";
import { useFraming, useRoom } from "../chart/use-framing";
import { useLayout } from "../chart/use-layout";
import { openOnBoard } from "../commands/navigation";
import { useProject, useWorld } from "../document/derived";
import { useDocument } from "../document/document";
import { EndingName } from "../forms/beat-form";
import { useAnalysis } from "../jobs/analyst";
import { counted } from "../ui/counted";
import { type Part, Split } from "../ui/split";
import { pick, useView } from "../view/view";
import { ArcPage } from "./arc-page";
import { useGame } from "./game";
import { mapOf, type Spot } from "./map-chart";
import { EndingPage, SettingsPage } from "./settings-page";

import "./story-map.css";

type SpotNode = Node<{ spot: Spot }, "spot">;

function ArcFace({ row: id, isIdle, isRepair }: Spot): ReactNode {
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
      className="map-arc zoom-face"
      data-idle={isIdle}
      title={analysis?.begunBy.length ? `Begun by: ${analysis.begunBy.join(", ")}` : undefined}
    >
      <div className="row">
        <strong className="grow clip" title={arc.label}>
          {arc.label}
        </strong>
        {isActive && <Play size={12} className="mark-good" aria-label="Under way in the game" />}
        {arc.repeats && <Repeat size={13} aria-label="Repeats" />}
      </div>
      <p className="note trigger" title={capitalise(trigger)}>
        <Zap size={13} aria-hidden /> <span>{capitalise(trigger)}</span>
      </p>
      <p className="row muted">
        {arc.priority ? `Priority ${arc.priority} · ` : ""}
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
  const { sort, row } = spot;
  if (sort === "arcs") return <ArcFace {...spot} />;
  const Icon = sort === "start" ? Play : Hand;
  return (
    <div className="pill" data-sort={sort === "endings" ? "ending" : "start"}>
      <div className="zoom-face">
        {sort === "endings" ? (
          <EndingName id={row} />
        ) : (
          <>
            <Icon size={13} aria-hidden /> <span className="clip">The {sort}</span>
          </>
        )}
      </div>
    </div>
  );
}

const NODE_TYPES = { spot: SpotFace };

function Canvas(): ReactNode {
  const project = useProject();
  const found = useAnalysis((analysis) => analysis.found);
  const picked = useView((view) => view.picked.play.at(-1));
  const map = useMemo(() => mapOf(project, found ?? []), [project, found]);
  const name = `${useDocument(({ key }) => key)} map of arcs`;
  const { chart, layout, edition } = useLayout(map, { name, room: useRoom() }).shown ?? {};
  const framing = useFraming(name, layout?.bounds, edition);
  const { spots = [], roads = [] } = (framing.isFramed && chart) || {};
  const nodes = spots.map((spot): SpotNode => {
    const selected = picked !== undefined && keyOf(picked) === spot.id;
    return { ...nodeAt(spot.id, layout?.boxes.get(spot.id)), type: "spot", selected, data: { spot } };
  });
  function choose(key: string): void {
    const spot = spots.find(({ id }) => id === key);
    pick(spot?.sort === "arcs" || spot?.sort === "endings" ? [{ table: spot.sort, id: spot.row }] : []);
  }
  return (
    <ChartCanvas<SpotNode>
      aria-label="The story's map"
      layout={layout}
      framing={framing}
      nodes={nodes}
      nodeTypes={NODE_TYPES}
      onNodesChange={(changes) =>
        [...changes].forEach((change) => change.type === "select" && change.selected && choose(change.id))
      }
      onNodeDoubleClick={(_, { data: { spot } }) => spot.sort === "arcs" && openOnBoard({ arc: spot.row })}
      onPaneClick={() => pick([])}
      nodesDraggable={false}
    >
      <ViewportPortal>
        <svg className="chart-lines" aria-hidden>
          <Arrowheads />
          {roads.map(({ id, from, to, isResponse }) => {
            const isLit = picked !== undefined && [from, to].includes(keyOf(picked));
            return (
              <Arrow
                key={id}
                corners={layout?.courses.get(id)?.corners ?? []}
                className={`${isResponse ? "dashed" : ""} ${isLit ? "lit" : ""}`}
              />
            );
          })}
        </svg>
      </ViewportPortal>
    </ChartCanvas>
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
