/** Makes decision diagrams, and makes others from them. Alike nodes are the same object. */
import { branchesOf, type Diagram, END, keysOf, type Level, type Node } from "./diagram";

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
