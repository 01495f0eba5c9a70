import { useReactFlow } from "@xyflow/react";
import { type RefObject, useCallback, useEffect, useRef } from "react";
import type { Id } from "../../engine/model/ids";
import { usePlanning } from "../jobs/planning";
import { currentStory } from "../jobs/story";
import { usePlayback } from "../run/playback";
import { prefersStillness } from "../ui/motion";
import { useView } from "../view/view";
import { junctionId, type Layout } from "./layout";

const MARGIN = 18;
const TOP = 30;
const LEAST_FITTED_ZOOM = 0.62;
const GLIDE_MS = 250;
/** In heights of the panel. It jumps to whatever is farther. */
const FARTHEST_GLIDE = 4;
const MEASURING_MS = 45;

/** Fits the board's width to its panel, and scrolls to the card that is playing, stuck or asked for. */
export function useFraming(
  panel: RefObject<HTMLElement | null>,
  layout: Layout,
): { fit: () => void; keepInView: () => void } {
  const flow = useReactFlow();
  const latest = useRef(layout);
  useEffect(() => void (latest.current = layout));

  const fit = useCallback(() => {
    const room = panel.current?.clientWidth ?? 0;
    const { width } = latest.current;
    const before = flow.getViewport();
    const zoom = Math.max(LEAST_FITTED_ZOOM, Math.min(1, (room - MARGIN * 2) / width));
    const y = Math.min(TOP, TOP + ((before.y - TOP) / before.zoom) * zoom);
    void flow.setViewport({ x: Math.max(MARGIN, (room - width * zoom) / 2), y, zoom });
  }, [flow, panel]);

  useEffect(() => {
    const watcher = new ResizeObserver(fit);
    if (panel.current) watcher.observe(panel.current);
    return () => watcher.disconnect();
  }, [fit, panel, layout.width]);

  const scrollTo = useCallback(
    (target: Id | undefined) => {
      const id =
        currentStory()
          .arc.beats.find((beat) => beat.id === target)
          ?.cards.at(0)?.id ?? target;
      let isWanted = id !== undefined;
      let aimedAt: number | undefined;
      // The cards on the way are measured as they appear, which moves it. So it is aimed at until it stays put.
      function aim(): void {
        const box = latest.current.boxes.get(id ?? "") ?? latest.current.boxes.get(junctionId(id ?? ""));
        if (!isWanted || !box || box.y === aimedAt) return;
        aimedAt = box.y;
        const { x, y, zoom } = flow.getViewport();
        const room = panel.current?.clientHeight ?? 0;
        if (y + box.y * zoom >= 0 && y + (box.y + box.height) * zoom <= room) return;
        const to = Math.min(TOP, room * 0.3 - box.y * zoom);
        const duration = prefersStillness() || Math.abs(to - y) > room * FARTHEST_GLIDE ? 0 : GLIDE_MS;
        void flow.setViewport({ x, y: to, zoom }, { duration, interpolate: "linear" });
        afterMeasuring(duration);
      }
      // A new card is measured a frame after it appears.
      function afterMeasuring(delay: number): void {
        if (isWanted) setTimeout(() => requestAnimationFrame(() => setTimeout(aim, MEASURING_MS)), delay);
      }
      afterMeasuring(0);
      return () => void (isWanted = false);
    },
    [flow, panel],
  );

  const reveal = useView((view) => view.reveal);
  const playing = usePlayback(({ followed }) => followed);
  const stuck = usePlanning(({ answer }) =>
    answer?.status === "impossible" ? (answer.cards.at(0) ?? answer.beat) : undefined,
  );
  useEffect(() => scrollTo(reveal?.id), [scrollTo, reveal]);
  useEffect(() => scrollTo(playing), [scrollTo, playing]);
  useEffect(() => scrollTo(stuck), [scrollTo, stuck]);

  // Scrolling, an undo or a deletion may leave nothing of the board in its panel.
  const keepInView = useCallback(() => {
    const { x, y, zoom } = flow.getViewport();
    const { clientWidth = 0, clientHeight = 0 } = panel.current ?? {};
    const within = (offset: number, size: number, room: number): number =>
      Math.min(room * 0.6, Math.max(offset, Math.min(TOP, room * 0.4 - size * zoom)));
    const kept = { x: within(x, layout.width, clientWidth), y: within(y, layout.height, clientHeight), zoom };
    if (clientHeight > 0 && (kept.x !== x || kept.y !== y)) void flow.setViewport(kept);
  }, [flow, panel, layout.width, layout.height]);
  useEffect(keepInView, [keepInView]);
  return { fit, keepInView };
}
