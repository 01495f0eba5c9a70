/** Gives a sized chart's nodes their places, and its lines their courses. */
import { around } from "./boxes";
import { type Box, type Course, type Layout, ROW_GAP } from "./chart";
import { stack, turnsOf } from "./gaps";
import type { Trail, Vertex } from "./layers";
import { type Corner, straightened } from "./path";
import type { Run } from "./runs";
import { sectionsOf, spreadSection } from "./sections";
import { portOf, type SizedChart } from "./sizes";
import type { LayeredGraph, Spread } from "./spread";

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

function placeRun({ x, y, width }: Vertex, run: Run, ownBoxes: Box[], into: Omit<Layout, "bounds">): void {
  let before: Box | undefined;
  let rowBottom = y;
  ownBoxes.forEach((own, place) => {
    const box = { x: own.x + x - width / 2, y: own.y + y, width: own.width, height: own.height };
    const joint = run.joints[place];
    into.boxes.set(run.nodes[place].id, box);
    if (joint && before) into.courses.set(joint.id, { corners: jointBetween(before, box, rowBottom) });
    rowBottom = Math.max(rowBottom, box.y + box.height);
    before = box;
  });
}

/** It writes on the chart's vertices, so it is called once for each. */
export function layOut(chart: SizedChart, spread: (graph: LayeredGraph) => Spread): Layout {
  const { layers, trails } = chart;
  for (const section of sectionsOf(layers)) spreadSection(section, spread(section.graph));
  // The head of a loop that has a layer to itself stands straight above the loop's first node.
  for (const [only, other] of layers) {
    const first = other ? undefined : only.entrance?.to;
    if (first) only.x = first.x + first.entry;
  }
  stack(layers);
  const boxes = new Map<string, Box>();
  const courses = new Map<string, Course>();
  for (const vertex of layers.flat())
    if (vertex.run) placeRun(vertex, vertex.run, chart.boxes.get(vertex.run) ?? [], { boxes, courses });
  for (const trail of trails) courses.set(trail.line.id, courseOf(trail, boxes));
  return { boxes, courses, bounds: boundsOf(boxes, courses) };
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
