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
