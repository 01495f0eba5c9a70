/** Wraps a run in rows, which are read from left to right. */
import { type Box, CELL_GAP, CELL_WIDTH, type ChartNode, INNER_GAP, ROW_GAP, widthOfCells } from "./chart";

/** The nodes that began a row in the last layout, each with the columns that its run had. */
export type RowStarts = Map<string, number>;

const TITLE_HEIGHT = 44;

const spanOf = ({ cells }: ChartNode, columns: number): number => Math.min(cells, columns);

const filled = (row: ChartNode[], columns: number): number => row.reduce((sum, node) => sum + spanOf(node, columns), 0);

/** The most columns that a run can fill. */
export function columnsWanted(nodes: ChartNode[]): number {
  let most = 1;
  let sum = 0;
  for (const { alone, cells } of nodes) {
    sum = alone ? 0 : sum + cells;
    most = Math.max(most, alone === "across" ? 2 : sum);
  }
  return most;
}

function wrapped(nodes: ChartNode[], columns: number, most: number): ChartNode[][] {
  const rows: ChartNode[][] = [];
  let room = 0;
  for (const node of nodes) {
    if (spanOf(node, columns) > room) {
      rows.push([]);
      room = most;
    }
    rows[rows.length - 1].push(node);
    room -= spanOf(node, columns);
  }
  return rows;
}

/**
 * Rows begin where they did, so that a new beat does not push every later one along. A row that has grown too long is
 * parted evenly, or at the end of the run fills up first, and two rows that fit in one are joined.
 */
function rowsAmong(nodes: ChartNode[], columns: number, starts: RowStarts): ChartNode[][] {
  const known: ChartNode[][] = [];
  for (const node of nodes)
    if (known.length === 0 || starts.get(node.id) === columns) known.push([node]);
    else known[known.length - 1].push(node);
  const rows: ChartNode[][] = [];
  known.forEach((old, i) => {
    const size = filled(old, columns);
    const hasRoomBelow = i === known.length - 1 || (size % columns) + filled(known[i + 1], columns) <= columns;
    const most = hasRoomBelow ? columns : Math.ceil(size / Math.ceil(size / columns));
    for (const row of size <= columns ? [old] : wrapped(old, columns, most)) {
      const above = rows.at(-1);
      if (above && filled(above, columns) + filled(row, columns) <= columns) above.push(...row);
      else rows.push(row);
    }
  });
  return rows;
}

/** `isJoined` says whether a line leads to the node at that place from the one before. */
export function rowsOf(
  nodes: ChartNode[],
  isJoined: (place: number) => boolean,
  columns: number,
  starts: RowStarts,
): ChartNode[][] {
  if (nodes.length === 1) return [nodes];
  const stretches: ChartNode[][] = [];
  nodes.forEach((node, place) => {
    const before = nodes[place - 1];
    if (place === 0 || (node.alone ?? before.alone) || node.group !== before.group || !isJoined(place))
      stretches.push([]);
    stretches[stretches.length - 1].push(node);
  });
  return stretches.flatMap((stretch) => rowsAmong(stretch, columns, starts));
}

function heightOf({ cells, cellHeight, head = 0 }: ChartNode, columns: number): number {
  return head + Math.ceil(cells / columns) * (cellHeight + INNER_GAP) - INNER_GAP;
}

/** A box for each node in turn, from the run's top left corner. */
export function boxesIn(rows: ChartNode[][], columns: number): { boxes: Box[]; height: number } {
  const boxes: Box[] = [];
  const full = widthOfCells(columns);
  let y = -ROW_GAP;
  rows.forEach((row, i) => {
    const { group } = row[0];
    const top = y + ROW_GAP + (group !== undefined && group !== rows[i - 1]?.[0].group ? TITLE_HEIGHT : 0);
    let x = row[0].alone === "middle" ? (full - CELL_WIDTH) / 2 : 0;
    for (const node of row) {
      const width = node.alone === "across" ? full : widthOfCells(spanOf(node, columns));
      const height = heightOf(node, columns);
      boxes.push({ x, y: top, width, height });
      x += width + CELL_GAP;
      y = Math.max(y, top + height);
    }
  });
  return { boxes, height: y };
}

/** Where the cells of a node lie in its box. */
export function cellsIn({ cells, cellHeight, head = 0 }: ChartNode, box: Box): Box[] {
  const across = Math.round((box.width + CELL_GAP) / (CELL_WIDTH + CELL_GAP));
  const width = (box.width - INNER_GAP * (across - 1)) / across;
  return Array.from({ length: cells }, (_, i) => ({
    x: box.x + (i % across) * (width + INNER_GAP),
    y: box.y + head + Math.floor(i / across) * (cellHeight + INNER_GAP),
    width,
    height: cellHeight,
  }));
}
