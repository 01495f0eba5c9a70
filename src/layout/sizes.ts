/** Puts a chart in layers and gives everything in them its size, which is enough to choose the number of columns by. */
import { type Box, CELL_GAP, CELL_WIDTH, type Chart, LABEL_HEIGHT, ROW_GAP, widthOfCells } from "./chart";
import { layersOf, type Trail, type Vertex } from "./layers";
import type { Room } from "./room";
import { boxesIn, columnsWanted, rowsOf, type RowStarts } from "./rows";
import { type Run, runsOf } from "./runs";

export interface SizedChart {
  layers: Vertex[][];
  trails: Trail[];
  /** Of each run's nodes, from the run's top left corner. */
  boxes: Map<Run, Box[]>;
  starts: RowStarts;
}

/** The columns of each run in a layer. Each has one, and the rest go round those that can fill more. */
function shareColumns(layer: Vertex[], columns: number): number[] {
  const wanted = layer.map(({ run }) => (run ? columnsWanted(run.nodes) : 1));
  const shares = layer.map(() => 1);
  let spare = columns - layer.filter(({ run, label }) => run ?? label).length;
  for (let round = 1; round < columns; round++) wanted.forEach((most, i) => most > round && spare-- > 0 && shares[i]++);
  return shares;
}

/** Lines arrive at the top of a node's first cell, and leave from the bottom of it. */
export const portOf = ({ x }: Box): number => x + CELL_WIDTH / 2;

export function sized(chart: Chart, columns: number, earlier: RowStarts = new Map()): SizedChart {
  const { layers, trails } = layersOf(runsOf(chart));
  const result: SizedChart = { layers, trails, boxes: new Map(), starts: new Map() };
  function measure(vertex: Vertex, share: number): void {
    const { run, label } = vertex;
    if (label) Object.assign(vertex, { width: CELL_WIDTH, height: LABEL_HEIGHT });
    if (!run) return;
    const rows = rowsOf(run.nodes, (place) => run.joints[place] !== undefined, share, earlier);
    for (const [{ id }] of rows) result.starts.set(id, share);
    const { boxes, height } = boxesIn(rows, share);
    result.boxes.set(run, boxes);
    vertex.width = widthOfCells(share);
    vertex.height = height;
    vertex.entry = portOf(boxes[0]) - vertex.width / 2;
    vertex.exit = portOf(boxes[boxes.length - 1]) - vertex.width / 2;
  }
  for (const layer of layers) {
    // A story that is one run keeps its left edge while its first row fills.
    const shares = layers.length === 1 ? [columns] : shareColumns(layer, columns);
    layer.forEach((vertex, i) => measure(vertex, shares[i]));
  }
  return result;
}

/** As far as can be told before its layers are spread. */
export function likelySize({ layers }: SizedChart): Room {
  const size = { width: 0, height: -ROW_GAP };
  for (const layer of layers) {
    const width = layer.reduce((sum, vertex) => sum + vertex.width + CELL_GAP, -CELL_GAP);
    size.width = Math.max(size.width, width);
    size.height += ROW_GAP + layer.reduce((most, { height }) => Math.max(most, height), 0);
  }
  return size;
}
