/** Begins a tree from the middle, going by how long each of its leaves usually takes. */
import { newRun, type Run, type Tree } from "./tree";

type Lengths<Leaf> = (leaf: Leaf) => number;

/** In milliseconds. A loop without a count has no end, and a choice is taken to go the first way. */
export function lengthOf<Leaf, Test>(tree: Tree<Leaf, Test>, ofLeaf: Lengths<Leaf>): number {
  if (tree.type === "leaf") return ofLeaf(tree.leaf);
  if (tree.type === "wait") return tree.ms;
  if (tree.type === "condition") return 0;
  if (tree.type === "loop")
    return typeof tree.until === "number" ? tree.until * lengthOf(tree.child, ofLeaf) : Infinity;
  const lengths = tree.children.map((child) => lengthOf(child, ofLeaf));
  if (tree.type === "parallel") return tree.until === "all" ? Math.max(0, ...lengths) : Math.min(...lengths);
  return tree.type === "selector" ? (lengths.at(0) ?? 0) : lengths.reduce((sum, length) => sum + length, 0);
}

/**
 * A run that has passed over the steps and rounds of its first `ms`, and the `lead` by which whatever it starts with is
 * already under way. A choice and a parallel begin afresh, as their tests have yet to be made.
 */
export function seek<Leaf, Test>(
  tree: Tree<Leaf, Test>,
  ms: number,
  ofLeaf: Lengths<Leaf>,
): { run: Run; lead: number } {
  function within(child: Tree<Leaf, Test>, count: number, left: number): { run: Run; lead: number } {
    const { run, lead } = seek(child, left, ofLeaf);
    return { run: newRun(count, [run]), lead };
  }
  if (ms > 0 && tree.type === "loop") {
    const round = lengthOf(tree.child, ofLeaf);
    const count = round > 0 && round < Infinity ? Math.floor(ms / round) : 0;
    return within(tree.child, count, count > 0 ? ms - count * round : ms);
  }
  let left = ms;
  for (const [count, child] of ms > 0 && tree.type === "sequence" ? tree.children.entries() : []) {
    const length = lengthOf(child, ofLeaf);
    if (left < length) return within(child, count, left);
    left -= length;
  }
  return { run: newRun(), lead: left };
}

/** Makes the leaves that are running begin again at the next tick. */
export function rewindLeaves(run: Run): void {
  if (!run.children) run.since = run.wake = undefined;
  for (const child of run.children ?? []) if (typeof child !== "string") rewindLeaves(child);
}

/** Puts off all that a run is waiting for. */
export function delay(run: Run, ms: number): void {
  if (run.wake !== undefined) run.wake += ms;
  for (const child of run.children ?? []) if (typeof child !== "string") delay(child, ms);
}
