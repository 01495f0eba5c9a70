/** How many cells stand in a row. */
import { LIMITS } from "../engine/model/limits";
import { CELL_GAP, CELL_WIDTH, type Chart } from "./chart";
import { LEAST_OPENING_ZOOM, MARGIN, type Room, zoomToFit } from "./room";
import { likelySize, sized } from "./sizes";

/** Rows are as long as fits at this zoom, at which a card has a picture and a sentence. */
const ROW_ZOOM = 0.6;
/** No chart of more nodes than this fits in a panel. */
const MOST_FITTED = 150;
/** Longer rows have to show the whole chart this much larger to be worth it. */
const GAIN = 1.04;

export function usualColumns({ width }: Room): number {
  const fitting = Math.floor(((width - 2 * MARGIN) / ROW_ZOOM + CELL_GAP) / (CELL_WIDTH + CELL_GAP));
  return Math.max(2, Math.min(LIMITS.columns, fitting));
}

/** The usual number, or up to two more where the whole chart then fits its panel better. */
export function bestColumns(chart: Chart, room: Room): number {
  const usual = usualColumns(room);
  if (chart.nodes.length > MOST_FITTED) return usual;
  const zoomWith = (columns: number): number => zoomToFit(likelySize(sized(chart, columns)), room);
  let best = usual;
  for (let columns = usual + 1; columns <= Math.min(LIMITS.columns, usual + 2); columns++)
    if (zoomWith(columns) > Math.max(LEAST_OPENING_ZOOM, zoomWith(best) * GAIN)) best = columns;
  return best;
}
