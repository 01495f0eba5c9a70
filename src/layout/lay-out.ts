import { around } from "./boxes";
import {
  type Box,
  CELL_GAP,
  CELL_WIDTH,
  type Chart,
  type Course,
  LABEL_HEIGHT,
  type Layout,
  ROW_GAP,
  widthOfCells,
} from "./chart";
import { stack, turnsOf } from "./gaps";
import { layersOf, type Trail, type Vertex } from "./layers";
import { type Corner, straightened } from "./path";
import type { Room } from "./room";
import { boxesIn, columnsWanted, rowsOf, type RowStarts } from "./rows";
import { type Run, runsOf } from "./runs";
import { type Section, sectionsOf, spreadSection } from "./sections";
import type { Spread } from "./spread";

/** The columns of each run in a layer. Each has one, and the rest go round those that can fill more. */
function shareColumns(layer: Vertex[], columns: number): number[] {
  const wanted = layer.map(({ run }) => (run ? columnsWanted(run.nodes) : 1));
  const shares = layer.map(() => 1);
  let spare = columns - layer.filter(({ run, label }) => run ?? label).length;
  for (let round = 1; round < columns; round++) wanted.forEach((most, i) => most > round && spare-- > 0 && shares[i]++);
  return shares;
}

/** Lines arrive at the top of a node's first cell, and leave from the bottom of it. */
const portOf = ({ x }: Box): number => x + CELL_WIDTH / 2;

/** From one node of a run to the next: along their row, or back to the start of the row below. */
function jointBetween(from: Box, to: Box, rowBottom: number): Corner[] {
  const level = to.y + Math.min(from.height, to.height) / 2;
  if (from.y === to.y)
    return [
      [from.x + from.width, level],
      [to.x, level],
    ];
  const y = rowBottom + ROW_GAP / 2;
  return straightened([
    [portOf(from), from.y + from.height],
    [portOf(from), y],
    [portOf(to), y],
    [portOf(to), to.y],
  ]);
}

/** A chart with all that is cheap worked out. It still needs its sections spread. */
export class Draft {
  readonly sections: Section[];
  readonly starts: RowStarts = new Map();
  private readonly layers: Vertex[][];
  private readonly trails: Trail[];
  private readonly boxes = new Map<Run, Box[]>();

  constructor(chart: Chart, columns: number, earlier: RowStarts = new Map()) {
    const { layers, trails } = layersOf(runsOf(chart));
    this.layers = layers;
    this.trails = trails;
    for (const layer of layers) {
      // A story that is one run keeps its left edge while its first row fills.
      const shares = layers.length === 1 ? [columns] : shareColumns(layer, columns);
      layer.forEach((vertex, i) => this.measure(vertex, shares[i], earlier));
    }
    this.sections = sectionsOf(layers);
  }

  private measure(vertex: Vertex, columns: number, earlier: RowStarts): void {
    const { run, label } = vertex;
    if (label) Object.assign(vertex, { width: CELL_WIDTH, height: LABEL_HEIGHT });
    if (!run) return;
    const rows = rowsOf(run.nodes, (place) => run.joints[place] !== undefined, columns, earlier);
    for (const [{ id }] of rows) this.starts.set(id, columns);
    const { boxes, height } = boxesIn(rows, columns);
    this.boxes.set(run, boxes);
    vertex.width = widthOfCells(columns);
    vertex.height = height;
    vertex.entry = portOf(boxes[0]) - vertex.width / 2;
    vertex.exit = portOf(boxes[boxes.length - 1]) - vertex.width / 2;
  }

  private placeRun({ x, y, width }: Vertex, run: Run, { boxes, courses }: Omit<Layout, "bounds">): void {
    let before: Box | undefined;
    let rowBottom = y;
    this.boxes.get(run)?.forEach((own, place) => {
      const box = { x: own.x + x - width / 2, y: own.y + y, width: own.width, height: own.height };
      const joint = run.joints[place];
      boxes.set(run.nodes[place].id, box);
      if (joint && before) courses.set(joint.id, { corners: jointBetween(before, box, rowBottom) });
      rowBottom = Math.max(rowBottom, box.y + box.height);
      before = box;
    });
  }

  /** As far as can be told before its sections are spread. */
  likelySize(): Room {
    const size = { width: 0, height: -ROW_GAP };
    for (const layer of this.layers) {
      size.width = Math.max(
        size.width,
        layer.reduce((sum, { width }) => sum + width + CELL_GAP, -CELL_GAP),
      );
      size.height += ROW_GAP + layer.reduce((most, { height }) => Math.max(most, height), 0);
    }
    return size;
  }

  /** It is called once, with an answer for each section. */
  finish(spreads: Spread[]): Layout {
    this.sections.forEach((section, i) => spreadSection(section, spreads[i]));
    // The head of a loop that has a layer to itself stands straight above the loop's first node.
    for (const [only, other] of this.layers) {
      const first = other ? undefined : only.entrance?.to;
      if (first) only.x = first.x + first.entry;
    }
    stack(this.layers);
    const boxes = new Map<string, Box>();
    const courses = new Map<string, Course>();
    for (const layer of this.layers)
      for (const vertex of layer) if (vertex.run) this.placeRun(vertex, vertex.run, { boxes, courses });
    for (const trail of this.trails) courses.set(trail.line.id, courseOf(trail, boxes));
    return { boxes, courses, bounds: boundsOf(boxes, courses) };
  }
}

function courseOf({ line, edges, loop }: Trail, boxes: Map<string, Box>): Course {
  const from = boxes.get(line.from) ?? around([]);
  const to = boxes.get(line.to) ?? from;
  // A way into a loop goes on from its head, as the ways back do.
  const entry = loop?.entry ?? edges[edges.length - 1].to.entrance;
  const corners = straightened([
    [portOf(from), from.y + from.height],
    ...edges.flatMap(turnsOf),
    ...(loop ? turnsOf(loop.lane).reverse() : []),
    ...(entry ? turnsOf(entry) : []),
    [portOf(to), to.y],
  ]);
  const { label, x, y, width, height } = edges[0].to;
  return { corners, label: label && { x: x - width / 2, y, width, height }, isBack: loop !== undefined };
}

export function boundsOf(boxes: Map<string, Box>, courses: Map<string, Course>): Box {
  const all = [...courses.values()];
  const labels = all.flatMap(({ label }) => label ?? []);
  return around(
    [...boxes.values(), ...labels],
    all.flatMap(({ corners }) => (corners.length > 2 ? corners : [])),
  );
}
