/** The whole of a chart, small. It is painted from the layout, since React Flow knows only the nodes that are in sight. */
import { useReactFlow, useViewport } from "@xyflow/react";
import { type PointerEvent, type ReactNode, useEffect, useRef } from "react";
import type { Box, Layout } from "../../layout/chart";
import { useTheme } from "../view/theme";
import { useRoom } from "./use-framing";

const MOST = { width: 96, height: 120 };
/** A long story is squeezed in length, and stays this wide. */
const LEAST_SIDE = 36;
/** It is painted once the edits pause for this long. */
const DELAY_MS = 120;

function paint(canvas: HTMLCanvasElement, { boxes, courses, bounds }: Layout): void {
  const pen = canvas.getContext("2d");
  if (!pen) return;
  const across = canvas.width / bounds.width;
  const down = canvas.height / bounds.height;
  pen.clearRect(0, 0, canvas.width, canvas.height);
  pen.fillStyle = pen.strokeStyle = getComputedStyle(canvas).color;
  pen.beginPath();
  for (const { corners } of courses.values())
    corners.forEach(([x, y], i) => pen[i === 0 ? "moveTo" : "lineTo"]((x - bounds.x) * across, (y - bounds.y) * down));
  pen.globalAlpha = 0.5;
  pen.stroke();
  pen.globalAlpha = 1;
  for (const { x, y, width, height } of boxes.values())
    pen.fillRect((x - bounds.x) * across, (y - bounds.y) * down, width * across, height * down);
}

function Window({ bounds }: { bounds: Box }): ReactNode {
  const { x, y, zoom } = useViewport();
  const room = useRoom();
  const share = (length: number, whole: number): string => `${(100 * length) / whole}%`;
  const style = {
    left: share(-x / zoom - bounds.x, bounds.width),
    top: share(-y / zoom - bounds.y, bounds.height),
    width: share(room.width / zoom, bounds.width),
    height: share(room.height / zoom, bounds.height),
  };
  return <div className="minimap-window" style={style} />;
}

export function Minimap({ layout }: { layout: Layout }): ReactNode {
  const flow = useReactFlow();
  const theme = useTheme((state) => state.theme);
  const canvas = useRef<HTMLCanvasElement>(null);
  const { bounds } = layout;
  const scale = Math.min(MOST.width / bounds.width, MOST.height / bounds.height);
  const [width, height] = [bounds.width, bounds.height].map((side) => Math.max(LEAST_SIDE, Math.round(side * scale)));
  useEffect(() => {
    const timer = setTimeout(() => canvas.current && paint(canvas.current, layout), DELAY_MS);
    return () => clearTimeout(timer);
  }, [layout, theme]);
  function goTo({ clientX, clientY, buttons }: PointerEvent): void {
    const box = canvas.current?.getBoundingClientRect();
    if (!box || buttons !== 1) return;
    const x = bounds.x + (bounds.width * (clientX - box.x)) / box.width;
    void flow.setCenter(x, bounds.y + (bounds.height * (clientY - box.y)) / box.height, { zoom: flow.getZoom() });
  }
  return (
    <div
      className="popup minimap"
      role="img"
      aria-label="Minimap"
      onPointerDown={(press) => [press.currentTarget.setPointerCapture(press.pointerId), goTo(press)]}
      onPointerMove={(move) => move.currentTarget.hasPointerCapture(move.pointerId) && goTo(move)}
    >
      <div style={{ width, height }}>
        <canvas ref={canvas} width={width * 2} height={height * 2} />
        <Window bounds={bounds} />
      </div>
    </div>
  );
}
