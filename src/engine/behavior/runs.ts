/** Questions about a running tree. */
import type { Run, Tree } from "./tree";

/** The next time at which a running tree has something to do by itself, or Infinity. */
export function nextWake(run: Run): number {
  let soonest = run.wake ?? Infinity;
  const { children } = run;
  if (!children) return soonest;
  for (let i = 0; i < children.length; i++) {
    const child = children[i];
    if (typeof child !== "string") soonest = Math.min(soonest, nextWake(child));
  }
  return soonest;
}

/** Whether a run could be one of a tree. One from a saved game may be of the tree as it was before an edit. */
export function isRunOf<Leaf, Test>(tree: Tree<Leaf, Test>, { children: runs = [], count = 0 }: Run): boolean {
  const children = tree.type === "loop" ? [tree.child] : "children" in tree ? tree.children : [];
  const running = tree.type === "parallel" || tree.type === "loop" ? children : children.slice(count, count + 1);
  if (runs.length === 0) return true;
  return runs.length === running.length && runs.every((run, i) => typeof run === "string" || isRunOf(running[i], run));
}
