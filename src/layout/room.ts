/** The panel that a chart is shown in. */
import { widthOfCells } from "./chart";

export interface Room {
  width: number;
  height: number;
}

export const MARGIN = 16;
/** Room for the tools along the bottom. */
export const FOOT = 64;
/** A chart that needs less than this to fit opens at its beginning instead. */
export const LEAST_OPENING_ZOOM = 0.2;

/** A chart of one node leaves room for a second beside it. */
export const fittedWidth = ({ width }: Room): number => Math.max(width, widthOfCells(2));

export const zoomToFit = (chart: Room, { width, height }: Room): number =>
  Math.min(1, (width - 2 * MARGIN) / fittedWidth(chart), (height - MARGIN - FOOT) / chart.height);
