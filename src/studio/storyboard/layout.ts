/** Where rows and cards stand on the board. Positions follow from the arc, so the document stores none. */
import { type Act, isJunction } from "../../engine/model/arcs";
import type { Spot } from "../../engine/model/card-edits";
import type { Id } from "../../engine/model/ids";
import type { Arc, Beat } from "../../engine/model/project";

const CARD_WIDTH = 236;
const GUTTER = 44;
const CARD_GAP = 22;
const ROW_PADDING = 10;
export const ROW_GAP = 22;
const LIKELY_HEIGHT = 150;
/** Of a new one. Guessing it right saves laying the board out again when it is measured. */
const DRAFT_HEIGHT = 64;
const LEAST_HEIGHT = 40;
/** How far into a row the pointer may be and still mean the gap beside it. */
const GAP_REACH = 16;

const columnAt = (column: number): number => GUTTER + column * (CARD_WIDTH + CARD_GAP);

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** A way from one row to another that is not simply the next. Its lane is in the margin, counted outwards. */
export interface Jump {
  from: number;
  to: number;
  lane: number;
  /** Which of its beat's ways it is. */
  exit: number;
}

export interface Layout {
  /** A bare row is a junction, and takes no cards. */
  rows: (Box & { cards: number; isBare: boolean; isHidden?: boolean })[];
  /** By the id of a card, of a beat for its condition, or by `junctionId` or `actId`. */
  boxes: Map<Id, Box>;
  jumps: Jump[];
  /** The room that the jumps take, to the left of the rows. */
  margin: number;
  width: number;
  height: number;
}

export const LANE = 11;
const GUARD_HEIGHT = 22;
const LABEL_HEIGHT = 24;
const BRANCH_GAP = 26;

const ACT_HEIGHT = 32;

export const actId = (beat: Id): string => `act ${beat}`;
export const junctionId = (beat: Id): string => `junction ${beat}`;

/** It is only a junction. The label of any other beat stands above its cards. */
export const isBare = (beat: Beat): boolean => beat.cards.length === 0 && beat.until === undefined && isJunction(beat);

/** It has a box below its cards, which says where the story goes, and has its note and its remarks. */
export const hasJunction = (beat: Beat): boolean => isJunction(beat) || Boolean(beat.note);

/** Shorter jumps take the inner lanes, and those to one row share a lane. */
function jumpsIn({ beats }: Arc): Jump[] {
  if (!beats.some(({ exits, calls }) => exits ?? calls)) return [];
  const rowOf = new Map(beats.map(({ id }, row) => [id, row]));
  const jumps = beats.flatMap(({ exits = [], calls, ending }, from) =>
    (calls === undefined ? exits : [{ to: calls }]).flatMap(({ to }, exit) =>
      rowOf.has(to) && ending === undefined ? { from, to: rowOf.get(to) ?? 0, exit, lane: 0 } : [],
    ),
  );
  const placed: Jump[] = [];
  for (const jump of jumps.toSorted((a, b) => Math.abs(a.to - a.from) - Math.abs(b.to - b.from))) {
    const crosses = ({ from, to }: Jump): boolean =>
      to !== jump.to &&
      Math.min(from, to) <= Math.max(jump.from, jump.to) &&
      Math.max(from, to) >= Math.min(jump.from, jump.to);
    const taken = new Set(placed.filter(crosses).map(({ lane }) => lane));
    while (taken.has(jump.lane)) jump.lane++;
    placed.push(jump);
  }
  return jumps;
}

export function layOut(arc: Arc, heightOf: (id: Id) => number | undefined, folded: Act[] = []): Layout {
  const jumps = jumpsIn(arc);
  const margin = jumps.reduce((most, { lane }) => Math.max(most, (lane + 2) * LANE), 0);
  const columnX = (column: number): number => margin + columnAt(column);
  const columns = arc.beats.reduce(
    (most, { cards, until }) => Math.max(most, cards.length + Number(until !== undefined)),
    2,
  );
  const width = columnX(columns) - CARD_GAP + ROW_PADDING;
  const boxes = new Map<Id, Box>();
  let y = 0;
  const rows = arc.beats.map((beat, row) => {
    if (beat.act !== undefined) {
      boxes.set(actId(beat.id), { x: margin, y, width: width - margin, height: ACT_HEIGHT });
      y += ACT_HEIGHT + 8;
    }
    // A folded row lies in its act's heading.
    if (folded.some(({ from, to }) => from <= row && row < to))
      return {
        x: margin,
        y: y - ACT_HEIGHT - 8,
        width: width - margin,
        height: 0,
        cards: 0,
        isBare: true,
        isHidden: true,
      };
    const bare = isBare(beat);
    const heading =
      (beat.when === undefined ? 0 : GUARD_HEIGHT) + (beat.label === undefined || bare ? 0 : LABEL_HEIGHT);
    let bottom = y + (bare ? 3 : ROW_PADDING) + heading;
    let tallest = LEAST_HEIGHT;
    for (let column = 0; column < beat.cards.length + Number(beat.until !== undefined); column++) {
      const card = beat.cards.at(column);
      const { id } = card ?? beat;
      const height = heightOf(id) ?? (card && card.event === undefined ? DRAFT_HEIGHT : LIKELY_HEIGHT);
      boxes.set(id, { x: columnX(column), y: bottom, width: CARD_WIDTH, height });
      tallest = Math.max(tallest, height);
    }
    bottom += bare ? 0 : tallest + ROW_PADDING;
    if (hasJunction(beat)) {
      const height = heightOf(junctionId(beat.id)) ?? 34;
      boxes.set(junctionId(beat.id), { x: columnX(0), y: bottom, width: CARD_WIDTH * 2 + CARD_GAP, height });
      bottom += height + 3;
    }
    const box = { x: margin, y, width: width - margin, height: bottom - y, cards: beat.cards.length, isBare: bare };
    // Where the story does not run on into the next row, that stands apart.
    y = bottom + ROW_GAP + ((beat.exits ?? beat.ending) === undefined && !beat.returns ? 0 : BRANCH_GAP);
    return box;
  });
  return { rows, boxes, jumps, margin, width, height: y };
}

/** Where something dropped at a point would go. A whole beat can only go between rows. */
export function spotAt({ rows, margin }: Layout, { x, y }: { x: number; y: number }, isBeat = false): Spot {
  const row = rows.findIndex((box) => y < box.y + (isBeat || box.isBare ? box.height / 2 : box.height - GAP_REACH));
  if (row < 0) return { row: rows.length };
  if (isBeat || rows[row].isBare || y < rows[row].y + GAP_REACH) return { row };
  const column = Math.round((x - margin - GUTTER) / (CARD_WIDTH + CARD_GAP));
  return { row, column: Math.max(0, Math.min(rows[row].cards, column)) };
}

/** The line that shows a spot: across the board for a new beat, and upright within a row. */
export function markerFor({ rows, margin, width, height }: Layout, { row, column }: Spot): Box {
  const box = rows.at(row);
  if (!box || column === undefined)
    return { x: margin, y: (box?.y ?? height) - ROW_GAP / 2 - 2, width: width - margin, height: 4 };
  return {
    x: margin + columnAt(column) - CARD_GAP / 2 - 2,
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
