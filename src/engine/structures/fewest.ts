/** A part of `items` that still `suffices`, and from which nothing more can be taken. Halves go first, to ask less. */
export function fewest<T>(items: T[], suffices: (kept: T[]) => boolean): T[] {
  let kept = items;
  function drop(group: T[]): void {
    const without = kept.filter((item) => !group.includes(item));
    if (suffices(without)) kept = without;
    else if (group.length > 1) {
      drop(group.slice(0, group.length >> 1));
      drop(group.slice(group.length >> 1));
    }
  }
  if (items.length > 0) drop(items);
  return kept;
}
