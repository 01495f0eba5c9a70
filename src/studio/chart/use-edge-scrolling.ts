import { useReactFlow } from "@xyflow/react";
import { type RefObject, useEffect } from "react";
import { useDrag } from "../ui/drag";

const EDGE = 28;
const PIXELS_A_SECOND = 500;
/** What is only carried across an edge, as from the palette, scrolls nothing. */
const DWELL_MS = 350;

/** While something is held at an edge of a canvas, the canvas scrolls that way. */
export function useEdgeScrolling(canvas: RefObject<HTMLElement | null>): void {
  const flow = useReactFlow();
  const isDragging = useDrag(({ cargo }) => cargo !== undefined);
  useEffect(() => {
    const box = canvas.current?.getBoundingClientRect();
    if (!isDragging || !box) return;
    let last = performance.now();
    let arrived = last;
    let frame = requestAnimationFrame(function scroll(now) {
      const { x = -1, y = -1 } = useDrag.getState().pointer ?? {};
      const isInside = x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
      const across = Number(x < box.left + EDGE) - Number(x > box.right - EDGE);
      const down = Number(y < box.top + EDGE) - Number(y > box.bottom - EDGE);
      if (!isInside || (across === 0 && down === 0)) arrived = now;
      const step = (PIXELS_A_SECOND * (now - last)) / 1000;
      const view = flow.getViewport();
      if (now - arrived > DWELL_MS)
        void flow.setViewport({ ...view, x: view.x + across * step, y: view.y + down * step });
      last = now;
      frame = requestAnimationFrame(scroll);
    });
    return () => cancelAnimationFrame(frame);
  }, [canvas, flow, isDragging]);
}
