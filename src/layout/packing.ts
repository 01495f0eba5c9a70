/** A layout as one row of numbers, which crosses from a worker for next to nothing. Both sides have the chart. */
import type { Box, Chart, Course, Layout } from "./chart";
import type { Corner } from "./path";

const NOWHERE: Box = { x: 0, y: 0, width: 0, height: 0 };

export function packed({ nodes, lines }: Chart, { boxes, courses, bounds }: Layout): Float64Array<ArrayBuffer> {
  const numbers: number[] = [];
  const put = ({ x, y, width, height }: Box = NOWHERE): unknown => numbers.push(x, y, width, height);
  put(bounds);
  for (const { id } of nodes) put(boxes.get(id));
  for (const { id, hasLabel } of lines) {
    const { corners = [], label, isBack = false } = courses.get(id) ?? {};
    numbers.push(Number(isBack), corners.length, ...corners.flat());
    if (hasLabel) put(label);
  }
  return Float64Array.from(numbers);
}

export function unpacked({ nodes, lines }: Chart, numbers: Float64Array): Layout {
  let at = 0;
  const box = (): Box => ({ x: numbers[at++], y: numbers[at++], width: numbers[at++], height: numbers[at++] });
  const layout = { bounds: box(), boxes: new Map<string, Box>(), courses: new Map<string, Course>() };
  for (const { id } of nodes) layout.boxes.set(id, box());
  for (const { id, hasLabel } of lines) {
    const isBack = numbers[at++] === 1;
    const corners: Corner[] = [];
    for (let count = numbers[at++]; count > 0; count--) corners.push([numbers[at++], numbers[at++]]);
    layout.courses.set(id, { corners, isBack, label: hasLabel ? box() : undefined });
  }
  return layout;
}
