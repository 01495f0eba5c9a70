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
}

export interface Node {
  readonly id: number;
  readonly level: Level;
  /** In rising order. */
  readonly keys: number[];
  readonly weights: number[];
  readonly children: Node[];
  /** The next node of the same hash. */
  readonly next?: Node;
}

export interface Diagram {
  /** Of its lightest list. */
  readonly weight: number;
  readonly node: Node;
}

export const END: Node = { id: 0, level: { order: -Infinity }, keys: [], weights: [], children: [], next: undefined };

/** Lists of either at their lesser weight; of the first that the second lacks or has heavier; of the first that the second has. */
export type Combination = "union" | "lighter" | "both";

/** Two nodes that are being combined, where the second weighs `more` than the first. */
interface Pair {
  ours: Node;
  theirs: Node;
  more: number;
  keys: number[];
  weights: number[];
  parts: (Pair | Node)[];
  result?: Diagram;
  next?: Pair;
}

const WORK_A_NODE = 8;
const MOST_NODES = 2 ** 24;

export class Diagrams {
  private readonly known = new Map<number, Node>();
  private count = 0;

  constructor(private readonly spend: (work: number) => void) {}

  /** It takes over the three lists. */
  private made(level: Level, keys: number[], weights: number[], children: Node[]): Diagram | undefined {
    if (keys.length === 0) return undefined;
    let weight = Infinity;
    for (const each of weights) weight = Math.min(weight, each);
    let hash = 0;
    for (let i = 0; i < keys.length; i++) {
      weights[i] -= weight;
      hash = (Math.imul(hash + children[i].id, 0x9e3779b1) + Math.imul(keys[i], 0x85ebca6b) + weights[i]) & 0x3fffffff;
    }
    this.spend(keys.length);
    const first = this.known.get(hash);
    for (let node = first; node; node = node.next) {
      let isSame = node.level === level && node.keys.length === keys.length;
      for (let i = 0; isSame && i < keys.length; i++)
        isSame = node.keys[i] === keys[i] && node.weights[i] === weights[i] && node.children[i] === children[i];
      if (isSame) return { weight, node };
    }
    this.spend(WORK_A_NODE);
    // Lists that were pushed to have room to spare, and a node is kept for long.
    const node = {
      id: ++this.count,
      level,
      keys: keys.slice(),
      weights: weights.slice(),
      children: children.slice(),
      next: first,
    };
    this.known.set(hash, node);
    return { weight, node };
  }

  /** The nodes above a level, from the top down, and the first ones that are not above it. */
  private layers(root: Node, { order }: Level): { upper: Node[]; lower: Node[] } {
    const upper: Node[] = [];
    let layer = [root];
    while (layer[0].level.order > order) {
      const below = new Set<Node>();
      for (const node of layer) {
        upper.push(node);
        for (const child of node.children) below.add(child);
      }
      layer = [...below];
    }
    return { upper, lower: layer };
  }

  /** Makes the upper nodes again, over what `results` has in place of the lower ones. */
  private rebuilt(
    { weight, node }: Diagram,
    upper: Node[],
    results: Map<Node, Diagram | undefined>,
  ): Diagram | undefined {
    for (let at = upper.length - 1; at >= 0; at--) {
      const old = upper[at];
      const keys: number[] = [];
      const weights: number[] = [];
      const children: Node[] = [];
      for (let i = 0; i < old.keys.length; i++) {
        const child = results.get(old.children[i]);
        if (!child) continue;
        keys.push(old.keys[i]);
        weights.push(old.weights[i] + child.weight);
        children.push(child.node);
      }
      this.spend(old.keys.length);
      results.set(old, this.made(old.level, keys, weights, children));
    }
    const root = results.get(node);
    return root && { weight: weight + root.weight, node: root.node };
  }

  /** With a level that it lacks, at which every list has `key`. */
  inserted(diagram: Diagram, level: Level, key: number): Diagram {
    const { upper, lower } = this.layers(diagram.node, level);
    const results = new Map(lower.map((node) => [node, this.made(level, [key], [0], [node])]));
    return this.rebuilt(diagram, upper, results) ?? diagram;
  }

  /** For each key at one of its levels, the lists that have it, without that level. */
  split(diagram: Diagram, level: Level): [key: number, part: Diagram][] {
    const { upper, lower } = this.layers(diagram.node, level);
    const byKey = new Map<number, Map<Node, Diagram | undefined>>();
    for (const node of lower)
      for (const [i, key] of node.keys.entries())
        byKey.set(key, (byKey.get(key) ?? new Map()).set(node, { weight: node.weights[i], node: node.children[i] }));
    return [...byKey].map(([key, results]) => [key, this.rebuilt(diagram, upper, results) ?? diagram]);
  }

  /** The two must have the same levels. A weight of -Infinity on the second makes "lighter" a plain difference. */
  combined(ours: Diagram, theirs: Diagram, how: Combination): Diagram | undefined {
    const pairs: Pair[] = [];
    const known = new Map<number, Pair>();
    function pairOf(a: Node, b: Node, more: number): Pair {
      const key = a.id * MOST_NODES + b.id;
      const first = known.get(key);
      for (let pair = first; pair; pair = pair.next) if (pair.more === more) return pair;
      const pair = { ours: a, theirs: b, more, keys: [], weights: [], parts: [], result: undefined, next: first };
      known.set(key, pair);
      pairs.push(pair);
      return pair;
    }
    const root = pairOf(ours.node, theirs.node, how === "both" ? 0 : theirs.weight - ours.weight);
    for (const { ours: a, theirs: b, more, keys, weights, parts } of pairs) {
      if (a === b) continue;
      this.spend(a.keys.length + b.keys.length);
      for (let i = 0, j = 0; i < a.keys.length || j < b.keys.length;) {
        const key = Math.min(a.keys[i] ?? Infinity, b.keys[j] ?? Infinity);
        const isOurs = a.keys[i] === key;
        const isTheirs = b.keys[j] === key;
        if (isOurs ? isTheirs || how !== "both" : how === "union") {
          const theirWeight = more + b.weights[j];
          keys.push(key);
          weights.push(isOurs ? a.weights[i] : theirWeight);
          if (!isOurs || !isTheirs) parts.push(isOurs ? a.children[i] : b.children[j]);
          else parts.push(pairOf(a.children[i], b.children[j], how === "both" ? 0 : theirWeight - a.weights[i]));
        }
        if (isOurs) i++;
        if (isTheirs) j++;
      }
    }
    for (let at = pairs.length - 1; at >= 0; at--) pairs[at].result = this.resultOf(pairs[at], how);
    return root.result && { weight: ours.weight + root.result.weight, node: root.result.node };
  }

  private resultOf(pair: Pair, how: Combination): Diagram | undefined {
    const { ours, theirs, more } = pair;
    if (ours === theirs) {
      if (how === "lighter" && more <= 0) return undefined;
      return { weight: how === "union" ? Math.min(0, more) : 0, node: ours };
    }
    const keys: number[] = [];
    const weights: number[] = [];
    const children: Node[] = [];
    for (const [i, part] of pair.parts.entries()) {
      const child = "parts" in part ? part.result : { weight: 0, node: part };
      if (!child) continue;
      keys.push(pair.keys[i]);
      weights.push(pair.weights[i] + child.weight);
      children.push(child.node);
    }
    return this.made(ours.level, keys, weights, children);
  }
}

/** The key at each level of its lightest list. */
export function lightest({ node: root }: Diagram): Map<Level, number> {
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
export function sizeOf({ node }: Diagram): number {
  let layer = new Map([[node, 1]]);
  while (!layer.has(END)) {
    const below = new Map<Node, number>();
    for (const [{ children }, count] of layer)
      for (const child of children) below.set(child, (below.get(child) ?? 0) + count);
    layer = below;
  }
  return layer.get(END) ?? 0;
}
