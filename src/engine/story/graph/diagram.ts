/**
 * Decision diagrams: sets of lists of small numbers, each list with a weight, in which alike parts are stored once.
 *
 * Every path from a diagram's root passes the same levels, highest first, and takes one key at each. Its weight is the sum
 * of those on its edges, and each node's lightest edge weighs 0, so thirty independent choices take thirty nodes whatever
 * they weigh. A diagram may be thousands of levels deep, so nothing here recurses.
 */
export interface Level {
  /** Higher is nearer the root. It may be renumbered, as long as the levels stay in their order. */
  order: number;
  /** The variable that it is, or is a digit of, and whether it is that one's first. */
  readonly variable: number;
  readonly isFirst: boolean;
}

export interface Node {
  readonly id: number;
  readonly level: Level;
  /** In rising order. */
  readonly keys: number[];
  readonly weights: number[];
  readonly children: Node[];
  /** The highest variable's node below it through which every path goes. What is above that is independent of the rest. */
  readonly cut?: Node;
  /** The variable at the foot of its paths. */
  readonly lowest: number;
  /** The next node of the same hash. */
  readonly next?: Node;
}

export interface Diagram {
  /** Of its lightest list. */
  readonly weight: number;
  readonly node: Node;
}

export const END: Node = {
  id: 0,
  level: { order: -Infinity, variable: -1, isFirst: true },
  keys: [],
  weights: [],
  children: [],
  cut: undefined,
  lowest: -1,
  next: undefined,
};

/** A variable's code is spread over its levels, so that no node has thousands of edges. */
const DIGIT_BITS = 6;

export const keysOf = ({ length }: Level[], code: number): number[] =>
  length === 1 ? [code] : [code >> DIGIT_BITS, code & ((1 << DIGIT_BITS) - 1)];

export const codeOf = (levels: Level[], keys: ReadonlyMap<Level, number>): number =>
  levels.reduce((code, level) => (code << DIGIT_BITS) | (keys.get(level) ?? 0), 0);

/** Each code that a variable has under one of its first nodes, with what comes after it. */
export function branchesOf(node: Node): [code: number, rest: Diagram][] {
  const branches: [number, Diagram][] = [];
  for (const [i, child] of node.children.entries())
    if (child.level.isFirst) branches.push([node.keys[i], { weight: node.weights[i], node: child }]);
    else
      for (const [j, rest] of child.children.entries())
        branches.push([
          (node.keys[i] << DIGIT_BITS) | child.keys[j],
          { weight: node.weights[i] + child.weights[j], node: rest },
        ]);
  return branches;
}

/** The key at each level of its lightest list. */
export function lightest(root: Node): Map<Level, number> {
  const keys = new Map<Level, number>();
  for (let node = root; node !== END;) {
    const at = node.weights.indexOf(0);
    keys.set(node.level, node.keys[at]);
    node = node.children[at];
  }
  return keys;
}

/** Of two with the same levels, of which at least one has the list: whether the first has it, and no heavier than the second. */
export function hasLighter(ours: Diagram, theirs: Diagram, keys: ReadonlyMap<Level, number>): boolean {
  let more = theirs.weight - ours.weight;
  for (let a = ours.node, b = theirs.node; a !== b;) {
    const key = keys.get(a.level) ?? 0;
    const i = a.keys.indexOf(key);
    const j = b.keys.indexOf(key);
    if (i < 0 || j < 0) return j < 0;
    more += b.weights[j] - a.weights[i];
    a = a.children[i];
    b = b.children[j];
  }
  return more >= 0;
}

/** How many lists it has. */
export function sizeOf(node: Node): number {
  let layer = new Map([[node, 1]]);
  while (!layer.has(END)) {
    const below = new Map<Node, number>();
    for (const [{ children }, count] of layer)
      for (const child of children) below.set(child, (below.get(child) ?? 0) + count);
    layer = below;
  }
  return layer.get(END) ?? 0;
}

/** The code of its one variable, if it has only one list. */
export function onlyCode(node: Node): number | undefined {
  const branches = node.keys.length === 1 ? branchesOf(node) : [];
  return branches.length === 1 ? branches[0][0] : undefined;
}
