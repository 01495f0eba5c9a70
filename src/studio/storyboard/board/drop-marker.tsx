/** Where what is being dragged would land. It has a store of its own, so that a drag does not redraw the board. */
import { type ReactNode, useEffect } from "react";
import { create } from "zustand";
import { isEqual } from "../../../engine/model/equal";
import type { Box } from "../../../layout/chart";
import { type Corner, pathThrough } from "../../../layout/path";

interface Mark {
  /** The line that it would go on, or that is being drawn. */
  corners?: Corner[];
  isDrawn?: boolean;
  /** Its place among a beat's cards, or the panel that a line would lead to. */
  bar?: Box;
  outline?: Box;
}

const useMark = create<Mark>(() => ({}));

export function showMark(mark: Mark = {}): void {
  if (!isEqual(mark, useMark.getState())) useMark.setState(mark, true);
}

export function DropMarker(): ReactNode {
  const { corners, isDrawn, bar, outline } = useMark();
  useEffect(() => () => showMark(), []);
  if (!(corners ?? bar ?? outline)) return null;
  return (
    <svg className="chart-lines drop-mark" aria-hidden>
      {corners && <path d={pathThrough(corners)} data-drawn={isDrawn} />}
      {bar && <rect {...bar} rx={3} className="bar-mark" />}
      {outline && <rect {...outline} rx={14} />}
    </svg>
  );
}
