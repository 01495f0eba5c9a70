/** A sparse list that is never changed. A version shares all but three short arrays with the one that it was made from. */
type Leaf<T> = (T | undefined)[];
export type SharedVector<T> = ((Leaf<T> | undefined)[] | undefined)[];

const BITS = 5;
const MASK = (1 << BITS) - 1;
const NONE: never[] = [];

export const itemAt = <T>(vector: SharedVector<T>, index: number): T | undefined =>
  vector[index >> (2 * BITS)]?.[(index >> BITS) & MASK]?.[index & MASK];

export function withItem<T>(vector: SharedVector<T>, index: number, item: T | undefined): SharedVector<T> {
  const top = vector.slice();
  const middle = (top[index >> (2 * BITS)] ?? NONE).slice();
  const leaf: Leaf<T> = (middle[(index >> BITS) & MASK] ?? NONE).slice();
  leaf[index & MASK] = item;
  middle[(index >> BITS) & MASK] = leaf;
  top[index >> (2 * BITS)] = middle;
  return top;
}

function eachUnlike<T>(a: T[] = NONE, b: T[] = NONE, visit: (index: number, ours?: T, theirs?: T) => void): void {
  for (let i = 0; i < a.length || i < b.length; i++) if (a[i] !== b[i]) visit(i, a[i], b[i]);
}

/** The places at which two differ, in order. It does not look into what they share. */
export function differences<T>(a: SharedVector<T>, b: SharedVector<T>): number[] {
  const found: number[] = [];
  if (a === b) return found;
  eachUnlike(a, b, (top, ours, theirs) =>
    eachUnlike(ours, theirs, (middle, ourLeaf, theirLeaf) =>
      eachUnlike(ourLeaf, theirLeaf, (last) => found.push((((top << BITS) | middle) << BITS) | last)),
    ),
  );
  return found;
}
