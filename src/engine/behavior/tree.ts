/**
 * The behaviour-tree interpreter. It runs arcs, events and affordances alike; only their leaves differ.
 *
 * A running tree is a `Run`: plain data that mirrors the branches now running, so it can be saved or copied.
 * Nothing polls. Tick a tree when `nextWake` says so, or when something that a leaf waits for has happened.
 */
export type Tree<Leaf, Test> = { name?: string } & (
  | { type: "sequence" | "selector"; children: Tree<Leaf, Test>[] }
  | { type: "parallel"; until: "all" | "any"; children: Tree<Leaf, Test>[] }
  | { type: "loop"; until: "forever" | "success" | "failure" | number; child: Tree<Leaf, Test> }
  | { type: "condition"; test: Test }
  | { type: "wait"; ms: number }
  | { type: "leaf"; leaf: Leaf }
);

export type Outcome = "success" | "failure";
export type Status = Outcome | "running";

export interface Run {
  /** When this node, or a loop's present round, began. Absent until the first tick. */
  since?: number;
  /** When a wait, or a leaf that takes a known time, will succeed. */
  wake?: number;
  /** The child that a sequence or selector has got to, or the rounds that a loop has finished. */
  count?: number;
  /** The running children. A parallel keeps the outcome of those that have finished. */
  children?: (Run | Outcome)[];
}

/** Every run has all its fields, in one order, which keeps reading them quick. */
export const newRun = (count?: number, children?: Run[]): Run => ({
  since: undefined,
  wake: undefined,
  count,
  children,
});

const NO_CHILDREN: Run[] = [];

export interface Host<Leaf, Test> {
  now: number;
  holds(test: Test): boolean;
  /** Answers with a status, or with the milliseconds after which the leaf succeeds. */
  start(leaf: Leaf): Status | number;
  /** Asked on each tick about a leaf that answered "running". */
  poll?(leaf: Leaf): Status;
  halt(leaf: Leaf): void;
  /** Told how each node that has a name stands, whenever it is ticked. */
  watch?(name: string, status: Status): void;
}

type Node<Leaf, Test, Type> = Extract<Tree<Leaf, Test>, { type: Type }>;

export function tick<Leaf, Test>(tree: Tree<Leaf, Test>, run: Run, host: Host<Leaf, Test>): Status {
  const status = tickNode(tree, run, host);
  if (tree.name !== undefined) host.watch?.(tree.name, status);
  return status;
}

function tickNode<Leaf, Test>(tree: Tree<Leaf, Test>, run: Run, host: Host<Leaf, Test>): Status {
  const isFirst = run.since === undefined;
  run.since ??= host.now;
  switch (tree.type) {
    case "sequence":
    case "selector":
      return tickInTurn(tree.children, tree.type === "sequence" ? "success" : "failure", run, host);
    case "parallel":
      return tickParallel(tree, run, host);
    case "loop":
      return tickLoop(tree, run, host);
    case "condition":
      return host.holds(tree.test) ? "success" : "failure";
    case "wait":
      run.wake ??= host.now + tree.ms;
      break;
    case "leaf": {
      if (run.wake !== undefined) break;
      const answer = isFirst ? host.start(tree.leaf) : (host.poll?.(tree.leaf) ?? "running");
      if (typeof answer !== "number") return answer;
      run.wake = host.now + answer;
    }
  }
  return host.now >= run.wake ? "success" : "running";
}

function tickOnlyChild<Leaf, Test>(child: Tree<Leaf, Test>, run: Run, host: Host<Leaf, Test>): Status {
  const current = run.children?.[0];
  const childRun = typeof current === "object" ? current : newRun();
  const status = tick(child, childRun, host);
  if (status !== "running") run.children = NO_CHILDREN;
  else if (childRun !== current) run.children = [childRun];
  return status;
}

function tickInTurn<Leaf, Test>(children: Tree<Leaf, Test>[], goOn: Outcome, run: Run, host: Host<Leaf, Test>): Status {
  for (run.count ??= 0; run.count < children.length; run.count++) {
    const status = tickOnlyChild(children[run.count], run, host);
    if (status !== goOn) return status;
  }
  return goOn;
}

function tickParallel<Leaf, Test>(tree: Node<Leaf, Test, "parallel">, run: Run, host: Host<Leaf, Test>): Status {
  const [decisive, otherwise]: Outcome[] = tree.until === "all" ? ["failure", "success"] : ["success", "failure"];
  const runs = (run.children ??= tree.children.map(() => newRun()));
  for (const [i, childRun] of runs.entries()) {
    if (typeof childRun === "string") continue;
    const status = tick(tree.children[i], childRun, host);
    if (status !== "running") runs[i] = status;
    if (status === decisive) {
      halt(tree, run, host);
      return decisive;
    }
  }
  return runs.every((childRun) => typeof childRun === "string") ? otherwise : "running";
}

function tickLoop<Leaf, Test>(tree: Node<Leaf, Test, "loop">, run: Run, host: Host<Leaf, Test>): Status {
  for (run.count ??= 0; ;) {
    const roundBegan = run.children?.length ? run.since : host.now;
    run.since = roundBegan;
    const status = tickOnlyChild(tree.child, run, host);
    if (status === "running") return status;
    run.count++;
    if (typeof tree.until === "number") {
      if (status === "failure" || run.count >= tree.until) return status;
    } else if (status === tree.until) {
      return "success";
    } else if (roundBegan === host.now) {
      // A round that took no time would repeat for ever, so the next waits for another tick.
      return "running";
    }
  }
}

/** Stops a running tree. Only leaves that have started and not finished hear of it. */
export function halt<Leaf, Test>(tree: Tree<Leaf, Test>, run: Run, host: Host<Leaf, Test>): void {
  if (tree.type === "leaf" && run.since !== undefined) host.halt(tree.leaf);
  for (const [i, childRun] of (run.children ?? []).entries()) {
    if (typeof childRun === "string") continue;
    if (tree.type === "loop") halt(tree.child, childRun, host);
    else if ("children" in tree) halt(tree.children[tree.type === "parallel" ? i : (run.count ?? 0)], childRun, host);
  }
  run.children = [];
}
