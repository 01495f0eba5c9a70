export type Corner = [x: number, y: number];

/** Straight runs with rounded turns. */
export function pathThrough(corners: Corner[]): string {
  const towards = ([x, y]: Corner, [otherX, otherY]: Corner): string => {
    const length = Math.hypot(otherX - x, otherY - y);
    const share = length === 0 ? 0 : Math.min(7, length / 2) / length;
    return `${x + (otherX - x) * share} ${y + (otherY - y) * share}`;
  };
  const turns = corners
    .slice(1, -1)
    .map((at, i) => `L ${towards(at, corners[i])} Q ${at.join(" ")} ${towards(at, corners[i + 2])}`);
  return `M ${corners[0].join(" ")} ${turns.join(" ")} L ${corners[corners.length - 1].join(" ")}`;
}

/** Without the corners at which an upright or level line goes straight on, or straight back. */
export function straightened(corners: Corner[]): Corner[] {
  const kept: Corner[] = [];
  for (const corner of corners) {
    const isInLine = (axis: number): boolean =>
      kept[kept.length - 1][axis] === corner[axis] && kept[kept.length - 2][axis] === corner[axis];
    while (kept.length > 1 && (isInLine(0) || isInLine(1))) kept.pop();
    kept.push(corner);
  }
  return kept;
}
