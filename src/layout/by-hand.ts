/**
 * Moves the nodes that the author has placed. Each keeps its room in the automatic layout, so nothing else shifts, but for
 * what would then lie under it. The lines that this breaks or blocks find another way.
 */
import { lookup, type Table } from "../engine/model/ids";
import { grown, middleOf, overlap } from "./boxes";
import { type Box, CELL_GAP, CELL_WIDTH, type Chart, type Course, LABEL_HEIGHT, type Layout, ROW_GAP } from "./chart";
import { crosses, detour } from "./detour";
import { boundsOf } from "./lay-out";
import { type Corner, straightened } from "./path";

const SIDE_DEPTH = 28;
/** Enough for a line to pass between two boxes. */
const CLEARANCE = 20;

/** The nearest place along its row at which a box is clear of the others. */
export function clearOf(box: Box, others: Box[]): Box {
  const inRow = others.filter((other) => overlap(grown(box, CLEARANCE), { ...other, x: box.x }));
  const xs = [box.x, ...inRow.flatMap(({ x, width }) => [x + width + CELL_GAP, x - box.width - CELL_GAP])];
  xs.sort((a, b) => Math.abs(a - box.x) - Math.abs(b - box.x));
  return {
    ...box,
    x: xs.find((x) => !inRow.some((other) => overlap(grown({ ...box, x }, CLEARANCE), other))) ?? box.x,
  };
}

function courseBetween(from: Box, to: Box, obstacles: Box[]): Corner[] {
  const right = from.x + from.width;
  const middle = (right + to.x) / 2;
  const sideways: Corner[] = [
    [right, from.y + SIDE_DEPTH],
    [middle, from.y + SIDE_DEPTH],
    [middle, to.y + SIDE_DEPTH],
    [to.x, to.y + SIDE_DEPTH],
  ];
  const bottom = from.y + from.height;
  if (to.x > right + 16 && to.y < bottom + ROW_GAP && !crosses(sideways, obstacles)) return sideways;
  const steps = [ROW_GAP / 2, 6, ROW_GAP * 1.5];
  const below = steps.map((step) => bottom + step);
  const above = steps.map((step) => to.y - step);
  return detour([from.x + CELL_WIDTH / 2, bottom], [to.x + CELL_WIDTH / 2, to.y], below, above, obstacles);
}

/** Joins the course into a label to the one out of it, under its middle. */
function through(label: Box, into: Corner[], out: Corner[]): Corner[] {
  const [x, y] = middleOf(label);
  const inner = ([across, down]: Corner): Corner => (across === x ? [x, y] : [x, down]);
  return straightened([...into, inner(into[into.length - 1]), [x, y], inner(out[0]), ...out]);
}

export function withPlaces(chart: Chart, layout: Layout, places: Table<Corner> = {}): Layout {
  const boxes = new Map(layout.boxes);
  const moved = new Set<string>();
  for (const [id, box] of boxes) {
    const [x, y] = lookup(places, id) ?? [];
    if (x === undefined || y === undefined) continue;
    boxes.set(id, { ...box, x, y });
    moved.add(id);
  }
  if (moved.size === 0) return layout;
  const boxesOf = (ids: Iterable<string>): Box[] => [...ids].flatMap((id) => boxes.get(id) ?? []);
  const placed = boxesOf(moved);
  for (const [id, box] of boxes) {
    if (moved.has(id) || !placed.some((other) => overlap(grown(box, CLEARANCE), other))) continue;
    boxes.delete(id);
    moved.add(id);
    boxes.set(id, clearOf(box, [...boxes.values()]));
  }
  const newcomers = boxesOf(moved);
  const obstacles = [...boxes.values()];
  const courses = new Map(layout.courses);
  const isCovered = ({ label }: Course): boolean =>
    label !== undefined && newcomers.some((box) => overlap(grown(label, CLEARANCE), box));
  const labels = new Map([...courses].flatMap(([id, { label }]) => (label ? [[id, label] as const] : [])));
  for (const { id, from, to } of chart.lines) {
    const course = courses.get(id);
    if (!course || !(moved.has(from) || moved.has(to) || isCovered(course) || crosses(course.corners, newcomers)))
      continue;
    const [start, end] = boxesOf([from, to]);
    labels.delete(id);
    // A label goes with the node that it leads to, if that has been placed, and otherwise stays below its fork.
    const wanted =
      moved.has(to) && !course.isBack
        ? { x: end.x, y: end.y - LABEL_HEIGHT - ROW_GAP }
        : moved.has(from) && { x: start.x, y: start.y + start.height + ROW_GAP };
    const label = course.label && clearOf({ ...course.label, ...wanted }, [...obstacles, ...labels.values()]);
    const corners = label
      ? through(label, courseBetween(start, label, obstacles), courseBetween(label, end, obstacles))
      : courseBetween(start, end, obstacles);
    if (label) labels.set(id, label);
    courses.set(id, { ...course, corners, label });
  }
  return { boxes, courses, bounds: boundsOf(boxes, courses) };
}
