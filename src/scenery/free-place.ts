/** Finds room for a box among others, in pixels. */
export interface Size {
  width: number;
  height: number;
}

export interface Box extends Size {
  left: number;
  top: number;
}

/** Sums of fractions of pixels are not exact. */
const SLACK = 0.01;

/** Along one axis, the places that are worth trying: the wanted one, the two ends, and next to each obstacle. */
function stopsAlong(
  start: "left" | "top",
  length: keyof Size,
  box: Box,
  room: Box,
  taken: Box[],
  gap: number,
): number[] {
  const first = room[start];
  const last = first + room[length] - box[length];
  const beside = taken.flatMap((other) => [other[start] - gap - box[length], other[start] + other[length] + gap]);
  return [...new Set([box[start], first, last, ...beside])].filter((at) => at >= first - SLACK && at <= last + SLACK);
}

const meet = (a: Box, b: Box, gap: number): boolean =>
  a.left < b.left + b.width + gap &&
  b.left < a.left + a.width + gap &&
  a.top < b.top + b.height + gap &&
  b.top < a.top + a.height + gap;

/** The box, moved as little as it can be to lie inside `room` and `gap` away from all that is `taken`. */
export function freePlaceFor(wanted: Box, room: Box, taken: Box[], gap: number): Box | undefined {
  const near = taken.filter((other) => meet(room, other, gap));
  const tops = stopsAlong("top", "height", wanted, room, near, gap);
  let best: Box | undefined;
  let least = Infinity;
  for (const left of stopsAlong("left", "width", wanted, room, near, gap))
    for (const top of tops) {
      const distance = Math.hypot(left - wanted.left, top - wanted.top);
      if (distance >= least) continue;
      const box = { ...wanted, left, top };
      if (near.some((other) => meet(box, other, gap - SLACK))) continue;
      best = box;
      least = distance;
    }
  return best;
}
