/** What the board and the map of arcs share around React Flow: its settings, the zoom's steps, and the controls. */
import { type Node, ReactFlow, type ReactFlowProps, useViewportStore } from "@xyflow/react";
import { Map as MapIcon } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Layout } from "../../layout/chart";
import { ZoomControls } from "../ui/zoom-controls";
import { useTheme } from "../view/theme";
import "./chart.css";
import { Minimap } from "./minimap";
import { type Framing, isInView } from "./use-framing";
import { MAX_ZOOM, MIN_ZOOM, useDetail, useZoomStep } from "./zoom";

function Controls({ layout, fit }: { layout?: Layout; fit: () => void }): ReactNode {
  const isWhole = useViewportStore(
    ({ transform: [x, y, zoom], ...room }) => !layout || isInView(layout.bounds, { x, y, zoom }, room),
  );
  // Until it is asked for or put away, it shows while part of the chart is out of sight.
  const [wish, setWish] = useState<boolean>();
  const showsMap = wish ?? !isWhole;
  return (
    <>
      {showsMap && layout && <Minimap layout={layout} />}
      <ZoomControls fitting="Show the whole story" onFit={fit}>
        <button
          className="button icon"
          aria-label="Show the minimap"
          title="Minimap"
          aria-pressed={showsMap}
          onClick={() => setWish(!showsMap)}
        >
          <MapIcon size={15} aria-hidden />
        </button>
      </ZoomControls>
    </>
  );
}

function Zoomed({ children }: { children: ReactNode }): ReactNode {
  const style = { "--step": useZoomStep() };
  return (
    <div className="chart" data-detail={useDetail()} style={style}>
      {children}
    </div>
  );
}

interface Props<T extends Node> extends ReactFlowProps<T> {
  layout?: Layout;
  framing: Framing;
}

export function ChartCanvas<T extends Node>({ layout, framing, ...props }: Props<T>): ReactNode {
  const theme = useTheme((state) => state.theme);
  return (
    <Zoomed>
      <ReactFlow<T>
        onMoveEnd={framing.onMoveEnd}
        forceColorMode={theme}
        minZoom={MIN_ZOOM}
        maxZoom={MAX_ZOOM}
        panOnScroll
        panOnScrollSpeed={1}
        deleteKeyCode={null}
        zoomOnDoubleClick={false}
        attributionPosition="top-right"
        {...props}
      />
      <Controls layout={layout} fit={framing.fit} />
    </Zoomed>
  );
}
