/** Where what is being dragged would land. It has a store of its own, so that a drag does not redraw the board. */
import { type ReactNode, useEffect } from "react";
import { create } from "zustand";
import type { Spot } from "../../engine/model/card-edits";
import { type Layout, markerFor } from "./layout";

const useSpot = create<{ spot?: Spot }>(() => ({}));

export function showSpot(spot: Spot | undefined): void {
  const known = useSpot.getState().spot;
  if (known?.row !== spot?.row || known?.column !== spot?.column) useSpot.setState({ spot });
}

export function DropMarker({ layout }: { layout: Layout }): ReactNode {
  const { spot } = useSpot();
  useEffect(() => () => showSpot(undefined), []);
  if (!spot) return null;
  const { x, y, width, height } = markerFor(layout, spot);
  return <div className="drop-marker" style={{ translate: `${x}px ${y}px`, width, height }} />;
}
