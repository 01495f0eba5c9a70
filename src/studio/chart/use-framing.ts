/** Which part of a chart is on screen. It is kept fitted until the author moves it, and they find it as they left it. */
import { useReactFlow, useViewportStore, type Viewport } from "@xyflow/react";
import { useCallback, useEffectEvent, useLayoutEffect, useRef, useState } from "react";
import { type Box, widthOfCells } from "../../layout/chart";
import { usualColumns } from "../../layout/columns";
import { fittedWidth, FOOT, LEAST_OPENING_ZOOM, MARGIN, type Room, zoomToFit } from "../../layout/room";
import { GLIDE_MS, prefersStillness } from "../ui/motion";
import { MIN_ZOOM, SENTENCE_ZOOM } from "./zoom";

/** Where this share of a chart fits with its sentences shown, it opens with them. */
const NEARLY = 0.8;
/** In heights of the panel. It jumps to whatever is farther. */
const FARTHEST_GLIDE = 4;

const left = new Map<string, Viewport>();

export function useRoom(): Room {
  return { width: useViewportStore(({ width }) => width), height: useViewportStore(({ height }) => height) };
}

function fromTheTop(bounds: Box, room: Room, zoom: number): Viewport {
  const { x, y } = bounds;
  const width = fittedWidth(bounds);
  const middle = width * zoom <= room.width ? x + width / 2 : 0;
  return { x: room.width / 2 - middle * zoom, y: MARGIN - y * zoom, zoom };
}

const readingZoom = (room: Room): number => Math.min(1, (room.width - 2 * MARGIN) / widthOfCells(usualColumns(room)));

function opening(bounds: Box, room: Room): Viewport {
  const zoom = zoomToFit(bounds, room);
  if (zoom < LEAST_OPENING_ZOOM) return fromTheTop(bounds, room, readingZoom(room));
  const isNearlyRead = zoom > SENTENCE_ZOOM * NEARLY && bounds.width * SENTENCE_ZOOM <= room.width;
  return fromTheTop(bounds, room, isNearlyRead ? Math.max(zoom, SENTENCE_ZOOM) : zoom);
}

export function isInView(box: Box, { x, y, zoom }: Viewport, { width, height }: Room): boolean {
  const across = x + box.x * zoom;
  const down = y + box.y * zoom;
  return across >= -1 && down >= -1 && across + box.width * zoom <= width + 1 && down + box.height * zoom <= height + 1;
}

/** The least move along one axis that brings a stretch into view, or its beginning if it is too long. */
function shifted(offset: number, from: number, size: number, room: number): number {
  return Math.max(MARGIN - from, Math.min(offset, room - MARGIN - from - size));
}

export interface Framing {
  /** Until then, nothing should be drawn. */
  isFramed: boolean;
  fit: () => void;
  /** Scrolls to a box, and with `toRead`, zooms in if its words are not shown. */
  show: (box: Box, toRead?: boolean) => void;
  /** For the end of every move. */
  onMoveEnd: () => void;
}

/** `name` is what the view is remembered by. While it is fitted, it is fitted anew for each `edition` of the layout. */
export function useFraming(name: string, bounds: Box | undefined, edition: string | undefined): Framing {
  const flow = useReactFlow();
  const room = useRoom();
  const [isFramed, setFramed] = useState(false);
  /** Where it last went by itself, and whether it is still there and fitted. */
  const own = useRef<{ to?: Viewport; isFitted: boolean; until: number }>({ isFitted: true, until: 0 });
  const latest = useRef({ bounds, room });
  useLayoutEffect(() => void (latest.current = { bounds, room }));

  const whereTo = useCallback(
    (): Viewport => (performance.now() < own.current.until && own.current.to) || flow.getViewport(),
    [flow],
  );
  const go = useCallback(
    (to: Viewport, glides: boolean, isFitted = own.current.isFitted) => {
      const isFar = Math.abs(to.y - flow.getViewport().y) > latest.current.room.height * FARTHEST_GLIDE;
      const duration = glides && !isFar && !prefersStillness() ? GLIDE_MS : 0;
      own.current = { to, isFitted, until: performance.now() + duration };
      void flow.setViewport(to, { duration, interpolate: "linear" });
    },
    [flow],
  );

  const fit = useCallback(() => {
    const { bounds: all, room: panel } = latest.current;
    left.delete(name);
    if (all) go(fromTheTop(all, panel, Math.max(MIN_ZOOM, zoomToFit(all, panel))), true, true);
  }, [go, name]);

  const show = useCallback(
    (box: Box, toRead = false) => {
      const { room: panel } = latest.current;
      const now = whereTo();
      if (toRead && now.zoom < SENTENCE_ZOOM) {
        const zoom = readingZoom(panel);
        return go(
          { zoom, x: panel.width / 2 - (box.x + box.width / 2) * zoom, y: panel.height / 3 - box.y * zoom },
          true,
          false,
        );
      }
      const clear = { ...panel, height: panel.height - FOOT + MARGIN };
      if (isInView(box, now, clear)) return;
      const { x, y, zoom } = now;
      const to = {
        zoom,
        x: shifted(x, box.x * zoom, box.width * zoom, clear.width),
        y: shifted(y, box.y * zoom, box.height * zoom, clear.height),
      };
      go(to, true, false);
    },
    [go, whereTo],
  );

  /** Scrolling, an undo or a deletion may leave nothing of the chart in its panel. */
  function keepInView(): void {
    const now = whereTo();
    if (!bounds) return;
    const within = (offset: number, from: number, size: number, length: number): number =>
      Math.min(
        length * 0.4 - from * now.zoom,
        Math.max(offset, Math.min(MARGIN, length * 0.6 - size * now.zoom) - from * now.zoom),
      );
    const x = within(now.x, bounds.x, bounds.width, room.width);
    const y = within(now.y, bounds.y, bounds.height, room.height);
    if (Math.abs(x - now.x) + Math.abs(y - now.y) > 1) go({ ...now, x, y }, false);
  }

  /** As a fitted chart grows, the view draws back, but no further than its words can be read at. */
  const follow = useEffectEvent((isAfresh: boolean) => {
    if (!bounds || room.width === 0) return;
    const now = whereTo();
    if (!isFramed) go(left.get(name) ?? opening(bounds, room), false, !left.has(name));
    else if (own.current.isFitted && isAfresh) go(opening(bounds, room), true);
    else if (own.current.isFitted && !isInView(bounds, now, { ...room, height: room.height - FOOT + MARGIN })) {
      const zoom = zoomToFit(bounds, room);
      const least = Math.min(now.zoom, Math.max(SENTENCE_ZOOM, (room.width - 2 * MARGIN) / bounds.width));
      if (zoom >= SENTENCE_ZOOM) go(fromTheTop(bounds, room, Math.min(now.zoom, zoom)), true);
      else if (least < now.zoom) go({ ...fromTheTop(bounds, room, least), y: (now.y / now.zoom) * least }, true);
    }
    setFramed(true);
    keepInView();
  });

  useLayoutEffect(() => follow(true), [edition]);
  useLayoutEffect(() => follow(false), [bounds, room.height]);

  function onMoveEnd(): void {
    const { to, until } = own.current;
    const now = flow.getViewport();
    if (!isFramed || performance.now() < until) return;
    if (!to || Math.abs(to.x - now.x) + Math.abs(to.y - now.y) > 1 || Math.abs(to.zoom - now.zoom) > 0.001)
      own.current.isFitted = false;
    if (!own.current.isFitted) left.set(name, now);
    keepInView();
  }
  return { isFramed, fit, show, onMoveEnd };
}
