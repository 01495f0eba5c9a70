import { ReactFlow, ReactFlowProvider, useReactFlow, useViewportStore, ViewportPortal } from "@xyflow/react";
import { Mountain, Sprout } from "lucide-react";
import { type ReactNode, useEffect, useEffectEvent, useMemo } from "react";
import { tagOf } from "../../engine/generation/cells";
import { biomesOf, type Cell } from "../../engine/model/generation";
import { rows } from "../../engine/model/ids";
import type { Point } from "../../engine/model/project";
import { boundsOf } from "../../engine/space/geometry";
import { useProject } from "../document/derived";
import { useDocument } from "../document/document";
import { generate, tilesOf } from "../jobs/generation";
import { ZoomControls } from "../ui/zoom-controls";
import { useTheme } from "../view/theme";
import { pick, showGenerateView, useView } from "../view/view";
import { threadsOf } from "./threads";
import { Tile, type TileNode } from "./tile";

/** The pixels from one area to the next. */
const PITCH = 136;
/** The pixels between the marks of the threads in one area. */
const GAP = 4;
const MARK = 23;
/** The whole map is fitted only while its areas stay large enough to read. */
const LEAST_FIT = 0.3;

const NODE_TYPES = { tile: Tile };

function Threads(): ReactNode {
  const threads = threadsOf(useProject());
  const picked = useView((view) => view.picked.generate.at(-1));
  const marked = new Map<string, number>();
  function markAt(at: Cell): Point {
    const count = marked.get(tagOf(at)) ?? 0;
    marked.set(tagOf(at), count + 1);
    return [
      (at[0] + 1) * PITCH - GAP - 14 - (count % 5) * MARK,
      (at[1] + 1) * PITCH - GAP - 14 - Math.floor(count / 5) * MARK,
    ];
  }
  const drawn = threads.map((thread) => {
    const cells = new Map(thread.stops.map(({ area, at }) => [area, at]));
    return {
      ...thread,
      points: [...cells.values()].map(markAt),
      isFaint: picked?.table === "arcs" && picked.id !== thread.id,
    };
  });
  const curve = (points: Point[]): string =>
    points
      .map(([x, y], i) => {
        const [fromX, fromY] = points[i - 1] ?? [x, y];
        return i === 0
          ? `M${x} ${y}`
          : `Q${(x + fromX) / 2 + (y - fromY) * 0.15} ${(y + fromY) / 2 - (x - fromX) * 0.15} ${x} ${y}`;
      })
      .join("");
  return (
    <svg className="threads" aria-hidden>
      {drawn.map(({ id, color, points, isOpen, isFaint }) => (
        <g key={id} data-faint={isFaint}>
          <path className="halo" d={curve(points)} />
          <path d={curve(points)} stroke={color} strokeDasharray={isOpen ? "8 6" : undefined} />
        </g>
      ))}
      {drawn.map(({ id, label, number, color, points, isFaint }) =>
        points.map(([x, y], i) => (
          <g
            key={`${id} ${i}`}
            className="mark"
            data-faint={isFaint}
            onClick={(click) => [click.stopPropagation(), pick([{ table: "arcs", id }])]}
          >
            <title>{label}</title>
            <circle cx={x} cy={y} r={10} fill={i === 0 ? color : "#ffffff"} stroke={i === 0 ? "#ffffff" : color} />
            <text x={x} y={y} fill={i === 0 ? "#ffffff" : color}>
              {number}
            </text>
          </g>
        )),
      )}
    </svg>
  );
}

function Canvas(): ReactNode {
  const areas = useDocument(({ project }) => project.areas);
  const flow = useReactFlow();
  const theme = useTheme((state) => state.theme);
  const nodes = useMemo(() => {
    const size = { width: PITCH - GAP, height: PITCH - GAP };
    const tiles = rows(areas).flatMap(([id, { tile }]) => (tile ? { id, at: tile.at } : []));
    return tiles
      .sort((a, b) => a.at[1] - b.at[1] || a.at[0] - b.at[0])
      .map(({ id, at }): TileNode => ({
        id,
        type: "tile",
        position: { x: at[0] * PITCH, y: at[1] * PITCH },
        ...size,
        measured: size,
        handles: [],
        data: { at },
      }));
  }, [areas]);
  const { min, max } = boundsOf(nodes.map(({ position: { x, y } }) => [x, y]));
  const whole = { x: min[0], y: min[1], width: max[0] - min[0] + PITCH, height: max[1] - min[1] + PITCH };
  const width = useViewportStore((canvas) => canvas.width);
  const height = useViewportStore((canvas) => canvas.height);
  const fit = (duration = 0): void => void flow.fitBounds(whole, { padding: 0.06, duration });
  const frame = useEffectEvent(() => fit());
  // The view moves only once the map has outgrown it, so that the next area to click stays where it was.
  const keepInView = useEffectEvent(() => {
    const { x, y, zoom } = flow.getViewport();
    const isInView =
      whole.x * zoom + x > 0 &&
      whole.y * zoom + y > 0 &&
      (whole.x + whole.width) * zoom + x <= width &&
      (whole.y + whole.height) * zoom + y <= height;
    if (!isInView && Math.min(width / whole.width, height / whole.height) > LEAST_FIT) fit(200);
  });
  useEffect(() => frame(), [width, height]);
  useEffect(() => keepInView(), [whole.width, whole.height]);
  return (
    <>
      <ReactFlow<TileNode>
        aria-label="The generated map"
        nodes={nodes}
        nodeTypes={NODE_TYPES}
        forceColorMode={theme}
        // Without a handler, the pointer would pass through the areas.
        onNodeClick={() => undefined}
        onPaneClick={() => pick([])}
        minZoom={0.1}
        maxZoom={1.25}
        nodesDraggable={false}
        nodesFocusable={false}
        elementsSelectable={false}
        deleteKeyCode={null}
        zoomOnDoubleClick={false}
        onlyRenderVisibleElements
        panOnScroll
      >
        <ViewportPortal>
          <Threads />
        </ViewportPortal>
      </ReactFlow>
      <ZoomControls fitting="Show the whole map" onFit={() => fit()} />
      <p className="map-legend muted">Click the fog to enter it. A quest begins at a filled mark.</p>
    </>
  );
}

export function NoWorld(): ReactNode {
  const hasBiomes = useDocument(({ project }) => biomesOf(project).length > 0);
  return (
    <div className="empty">
      <Mountain aria-hidden />
      <strong>{hasBiomes ? "Nothing has been generated yet" : "There is nothing to generate from yet"}</strong>
      <p>
        {hasBiomes
          ? "The world is made one area at a time, as it is entered. Or choose a quest under “Story first”, and get a world that fits it."
          : "A generated world begins with biomes, which the grammar describes. The frontier, on the start screen, is a full example."}
      </p>
      <button
        className="button primary"
        onClick={() => (hasBiomes ? void generate({ type: "enter" }) : showGenerateView("grammar"))}
      >
        <Sprout size={15} aria-hidden /> {hasBiomes ? "Enter the first area" : "Add a biome"}
      </button>
    </div>
  );
}

export function WorldMap(): ReactNode {
  const hasMap = useDocument(({ project }) => tilesOf(project).size > 0);
  return (
    <section className="pane world-map" aria-label="Map">
      {hasMap ? (
        <ReactFlowProvider>
          <Canvas />
        </ReactFlowProvider>
      ) : (
        <NoWorld />
      )}
    </section>
  );
}
