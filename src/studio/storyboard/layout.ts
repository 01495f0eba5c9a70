/** Where rows and cards stand on the board. Positions follow from the arc, so the document stores none. */
import type { Spot } from "../../engine/model/card-edits";
import type { Id } from "../../engine/model/ids";
import type { Arc } from "../../engine/model/project";

export const CARD_WIDTH = 236;
export const GUTTER = 44;
const CARD_GAP = 22;
const ROW_PADDING = 10;
export const ROW_GAP = 22;
export const LIKELY_HEIGHT = 150;
/** How far into a row the pointer may be and still mean the gap beside it. */
const GAP_REACH = 16;

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Layout {
  rows: (Box & { cards: number })[];
  /** By the id of a card, or of a beat for its condition. */
  boxes: Map<Id, Box>;
  width: number;
  height: number;
}

const columnX = (column: number): number => GUTTER + column * (CARD_WIDTH + CARD_GAP);

export function layOut(arc: Arc, heightOf: (id: Id) => number | undefined): Layout {
  const idsByRow = arc.beats.map(({ id, cards, until }) => [
    ...cards.map((card) => card.id),
    ...(until === undefined ? [] : [id]),
  ]);
  const width = columnX(idsByRow.reduce((most, ids) => Math.max(most, ids.length), 2)) - CARD_GAP + ROW_PADDING;
  const boxes = new Map<Id, Box>();
  let y = 0;
  const rows = idsByRow.map((ids, row) => {
    const heights = ids.map((id) => heightOf(id) ?? LIKELY_HEIGHT);
    ids.forEach((id, column) =>
      boxes.set(id, { x: columnX(column), y: y + ROW_PADDING, width: CARD_WIDTH, height: heights[column] }),
    );
    const box = {
      x: 0,
      y,
      width,
      height: Math.max(40, ...heights) + ROW_PADDING * 2,
      cards: arc.beats[row].cards.length,
    };
    y += box.height + ROW_GAP;
    return box;
  });
  return { rows, boxes, width, height: y };
}

/** Where something dropped at a point would go. A whole beat can only go between rows. */
export function spotAt({ rows }: Layout, { x, y }: { x: number; y: number }, isBeat = false): Spot {
  const row = rows.findIndex((box) => y < box.y + (isBeat ? box.height / 2 : box.height - GAP_REACH));
  if (row < 0) return { row: rows.length };
  if (isBeat || y < rows[row].y + GAP_REACH) return { row };
  const column = Math.round((x - GUTTER) / (CARD_WIDTH + CARD_GAP));
  return { row, column: Math.max(0, Math.min(rows[row].cards, column)) };
}

/** The line that shows a spot: across the board for a new beat, and upright within a row. */
export function markerFor({ rows, width, height }: Layout, { row, column }: Spot): Box {
  const box = rows.at(row);
  if (!box || column === undefined) return { x: 0, y: (box?.y ?? height) - ROW_GAP / 2 - 2, width, height: 4 };
  return {
    x: columnX(column) - CARD_GAP / 2 - 2,
    y: box.y + ROW_PADDING,
    width: 4,
    height: box.height - ROW_PADDING * 2,
  };
}

export function describeSpot({ rows }: Layout, { row, column }: Spot): string {
  if (column !== undefined) return `At the same time, in beat ${row + 1}`;
  if (rows.length === 0) return "The first beat";
  return row >= rows.length ? "A new beat at the end" : `A new beat before beat ${row + 1}`;
}
