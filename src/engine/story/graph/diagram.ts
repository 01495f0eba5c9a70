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

/** It stays a small integer, which a Map finds quickest. */
function mixed(hash: number, more: number): number {
  const product = Math.imul(hash ^ (hash >>> 13), 0x5bd1e995) + more;
  return product & 0x3fffffff;
}

function cutBelow(children: Node[]): Node {
  const cutAt = (node: Node): Node => (node.level.isFirst ? node : (node.cut ?? END));
  let cut = cutAt(children[0]);
  for (let i = 1; i < children.length && cut !== END; i++)
    for (let other = cutAt(children[i]); other !== cut;)
      if (other.level.order > cut.level.order) other = other.cut ?? END;
      else cut = cut.cut ?? END;
  return cut;
}

/** A variable's code is spread over its levels, so that no node has thousands of edges. */
const DIGIT_BITS = 6;

export const keysOf = ({ length }: Level[], code: number): number[] =>
  length === 1 ? [code] : [code >> DIGIT_BITS, code & ((1 << DIGIT_BITS) - 1)];

export const codeOf = (levels: Level[], keys: ReadonlyMap<Level, number>): number =>
  levels.reduce((code, level) => (code << DIGIT_BITS) | (keys.get(level) ?? 0), 0);

/** Each code that a variable has under one of its first nodes, with what comes after it. */
function branchesOf(node: Node): [code: number, rest: Diagram][] {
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

export class Diagrams {
  private readonly known = new Map<number, Node>();
  private count = 0;

  constructor(private readonly spend: (work: number) => void) {}

  /** It takes over the three lists. */
  private made(level: Level, keys: number[], weights: number[], children: Node[]): Diagram | undefined {
    if (keys.length === 0) return undefined;
    let weight = Infinity;
    for (const each of weights) weight = Math.min(weight, each);
    let hash = level.variable;
    for (let i = 0; i < keys.length; i++) {
      weights[i] -= weight;
      hash = mixed(mixed(mixed(hash, children[i].id), keys[i]), weights[i]);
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
      cut: cutBelow(children),
      lowest: children[0] === END ? level.variable : children[0].lowest,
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
  private rebuilt(node: Node, upper: Node[], results: Map<Node, Diagram | undefined>): Diagram | undefined {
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
    return results.get(node);
  }

  /** A variable with these codes, each followed by its own rest. */
  variable(levels: Level[], branches: [code: number, rest: Diagram][]): Diagram | undefined {
    const node = (level: Level, edges: [number, Diagram][]): Diagram | undefined =>
      this.made(
        level,
        edges.map(([key]) => key),
        edges.map(([, { weight }]) => weight),
        edges.map(([, rest]) => rest.node),
      );
    branches.sort(([a], [b]) => a - b);
    if (levels.length === 1) return node(levels[0], branches);
    const digits = new Map<number, [number, Diagram][]>();
    for (const [code, rest] of branches) {
      const [high, low] = keysOf(levels, code);
      if (!digits.get(high)?.push([low, rest])) digits.set(high, [[low, rest]]);
    }
    return node(
      levels[0],
      [...digits].map(([high, edges]) => [high, node(levels[1], edges) ?? edges[0][1]]),
    );
  }

  codesIn(root: Node, [level]: Level[]): Set<number> {
    const { upper, lower } = this.layers(root, level);
    this.spend(upper.length);
    return new Set(lower.flatMap((node) => branchesOf(node).map(([code]) => code)));
  }

  /** With other codes for a variable, of which no two may be the same, and without the lists whose code is not among `codes`. */
  recoded(root: Node, levels: Level[], codes: Map<number, number>): Diagram | undefined {
    const { upper, lower } = this.layers(root, levels[0]);
    const kept = (node: Node): [number, Diagram][] =>
      branchesOf(node).flatMap(([code, rest]) => (codes.has(code) ? [[codes.get(code) ?? code, rest]] : []));
    return this.rebuilt(root, upper, new Map(lower.map((node) => [node, this.variable(levels, kept(node))])));
  }

  /** For each code of a variable, the lists that have it, without that variable. */
  split(root: Node, [level]: Level[]): [code: number, part: Diagram][] {
    const { upper, lower } = this.layers(root, level);
    const byCode = new Map<number, Map<Node, Diagram | undefined>>();
    for (const node of lower)
      for (const [code, rest] of branchesOf(node)) byCode.set(code, (byCode.get(code) ?? new Map()).set(node, rest));
    return [...byCode].map(([code, results]) => [
      code,
      this.rebuilt(root, upper, results) ?? { weight: 0, node: root },
    ]);
  }

  /** Independent parts whose product it is, from the top down. */
  factors(root: Node): Node[] {
    const factors: Node[] = [];
    for (let node = root; node !== END; node = node.cut ?? END) {
      const { cut = END } = node;
      const top =
        cut === END
          ? undefined
          : this.rebuilt(node, this.layers(node, cut.level).upper, new Map([[cut, { weight: 0, node: END }]]));
      factors.push(top?.node ?? node);
    }
    return factors;
  }

  /** Every list of the one with every list of the other. They must have no level in common. */
  product(ours: Node, theirs: Node): Node {
    if (ours === END || theirs === END) return ours === END ? theirs : ours;
    const keyOf = (a: Node, b: Node): number => a.id * MOST_NODES + b.id;
    const inOrder = (a: Node, b: Node): [upper: Node, lower: Node] => (a.level.order > b.level.order ? [a, b] : [b, a]);
    const pairs = new Map([[keyOf(...inOrder(ours, theirs)), inOrder(ours, theirs)]]);
    for (const [upper, lower] of pairs.values())
      for (const child of upper.children)
        if (child !== END) pairs.set(keyOf(...inOrder(child, lower)), inOrder(child, lower));
    const results = new Map<number, Node>();
    let root = END;
    for (const [key, [upper, lower]] of [...pairs].reverse()) {
      const children = upper.children.map((child) =>
        child === END ? lower : (results.get(keyOf(...inOrder(child, lower))) ?? END),
      );
      results.set(key, (root = this.made(upper.level, upper.keys, upper.weights.slice(), children)?.node ?? END));
    }
    return root;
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
