/**
 * Lazy greedy best-first search over (state, next stage). Given the work, it finds a story or proves that there is none.
 *
 * A state is estimated only when it is taken, and its successors wait under its estimate. Two estimates take turns: one
 * hurries to the next beat, and one looks at all the beats to come. Each has a second list for the successors in the
 * relaxed plan, and those lists get extra turns whenever an estimate improves.
 * In the middle of a beat only its next event may follow. Such states are never merged, because whether an event can
 * join depends on how the beat began.
 */
import type { Budget } from "../logic/grounding/budget";
import { startsBeat, type Task } from "../logic/grounding/task";
import { IntList } from "../structures/int-list";
import { OpenList } from "./open-list";
import { RelaxedPlanner } from "./relaxed-plan";
import { StatePool } from "./state-pool";
import { type Packed, Stepper } from "./stepper";

export type SearchResult = { status: "found"; plan: number[] } | { status: "exhausted" | "gave-up" };

const EXTRA_TURNS = 1000;
const TAKEN = -1;

class Search {
  private readonly stepper: Stepper;
  private readonly pool: StatePool;
  private readonly parents = new IntList();
  private readonly lastOps = new IntList();
  private readonly edges = new IntList();
  /** For each estimate, its list of all successors and then its list of preferred ones. */
  private readonly lists = Array.from({ length: 4 }, () => new OpenList());
  private readonly bestKeys = [Infinity, Infinity];
  private readonly marks: Int32Array;
  private readonly before: Packed;
  private readonly beatStart: Packed;

  constructor(
    private readonly task: Task,
    private readonly relaxed: RelaxedPlanner,
    private readonly budget: Budget,
  ) {
    this.stepper = new Stepper(task);
    this.pool = new StatePool(this.stepper.width);
    this.marks = new Int32Array(task.ops.length).fill(-1);
    this.before = this.stepper.blank();
    this.beatStart = this.stepper.blank();
  }

  run(workLimit: number): SearchResult {
    const { task, stepper, pool, budget } = this;
    const state = stepper.start();
    const giveUpAt = budget.work + workLimit;
    if (!stepper.allHold(task.invariants, state)) return { status: "exhausted" };
    for (let id = this.record(state, -1, -1); id >= 0; id = this.nextState(state)) {
      if (state[0] === task.stages.length) return { status: "found", plan: this.pathTo(id) };
      if (budget.work > giveUpAt) return { status: "gave-up" };
      if (this.relaxed.estimate(state)) this.expand(id, state);
      budget.nodes++;
      budget.spend(this.relaxed.work);
      if (pool.count % 256 === 0) this.checkMemory();
    }
    return { status: "exhausted" };
  }

  /** Growing an array briefly needs the old one and the new, so well under half of the limit is ever held. */
  private checkMemory(): void {
    const lists = this.lists.reduce((sum, list) => sum + list.bytes, 0);
    const bytes = this.pool.bytes + this.edges.data.byteLength + this.parents.data.byteLength * 2 + lists;
    if (bytes * 2.2 > this.budget.memoryBytes) this.budget.outOfMemory("The search could not finish");
  }

  /** Returns the state's number, or -1 if it has been seen. */
  private record(state: Packed, parent: number, op: number): number {
    const { pool } = this;
    const known = pool.count;
    const id = startsBeat(this.task, state[0]) ? pool.intern(state) : pool.append(state);
    if (id < known) return -1;
    this.parents.push(parent);
    this.lastOps.push(op);
    return id;
  }

  /** Generates successors until one is new, and leaves it in `state`. Returns -1 when there are no more. */
  private nextState(state: Packed): number {
    const { task, stepper, before } = this;
    for (;;) {
      let list: OpenList | undefined;
      for (const each of this.lists) if (!each.isEmpty && (!list || each.turns < list.turns)) list = each;
      if (!list) return -1;
      const edge = list.take();
      const op = this.edges.data[edge];
      if (op === TAKEN) continue;
      list.turns++;
      this.edges.data[edge] = TAKEN;
      this.budget.spend(stepper.width + 10);
      this.pool.read(list.parent, before);
      if (this.relaxed.graph.isLoose && !stepper.allHold(task.ops[op].needs, before)) continue;
      stepper.apply(task.ops[op], before, state);
      const id = stepper.allHold(task.invariants, state) ? this.record(state, list.parent, op) : -1;
      if (id >= 0) return id;
    }
  }

  /** The casts in which the next authored event can happen now. */
  private possibleCasts(id: number, state: Packed): number[] {
    const { task, stepper, beatStart } = this;
    const castsOf = (stage: number): number[] => task.stages[stage].ops;
    const isPossible = (op: number): boolean => stepper.allHold(task.ops[op].needs, state);
    const casts = castsOf(state[0]).filter(isPossible);
    this.budget.spend(castsOf(state[0]).length * 4);
    const { place } = task.stages[state[0]];
    if (place === 0) {
      for (let later = state[0] + 1; casts.length > 0 && !startsBeat(task, later); later++) {
        if (!task.stages[later].isCondition && !castsOf(later).some(isPossible)) return [];
      }
      return casts;
    }
    const earlier: number[] = [];
    for (let at = id; earlier.length < place; at = this.parents.data[at]) {
      earlier.push(this.lastOps.data[at]);
      this.pool.read(this.parents.data[at], beatStart);
    }
    const earlierOps = earlier.map((op) => task.ops[op]);
    return casts.filter((op) => stepper.canJoin(task.ops[op], earlierOps, beatStart));
  }

  private expand(id: number, state: Packed): void {
    const { task, relaxed, edges, marks, lists } = this;
    const casts = this.possibleCasts(id, state).sort((a, b) => task.ops[a].cost - task.ops[b].cost);
    const insertions = startsBeat(task, state[0]) ? relaxed.possible.length : 0;
    const { possible, plan } = relaxed;
    for (const op of casts) marks[op] = id;
    for (let i = 0; i < insertions; i++) marks[possible.data[i]] = id;
    const add = (op: number): void => {
      if (marks[op] !== id) return;
      marks[op] = -1;
      edges.push(op);
    };

    const first = edges.length;
    for (let i = 0; i < relaxed.urgent; i++) add(plan.data[i]);
    if (edges.length === first) casts.forEach(add);
    const urgentEnd = edges.length;
    for (let i = relaxed.urgent; i < plan.length; i++) add(plan.data[i]);
    const preferredEnd = edges.length;
    casts.forEach(add);
    for (let i = 0; i < insertions; i++) add(possible.data[i]);

    const stagesLeft = task.stages.length - state[0];
    const keys = [(stagesLeft * 2 ** 16 + relaxed.nextBeat) * 2 ** 16 + relaxed.total, relaxed.total];
    for (const [i, key] of keys.entries()) {
      lists[i * 2].add(key, id, first, edges.length);
      lists[i * 2 + 1].add(key, id, first, i === 0 ? urgentEnd : preferredEnd);
      if (key >= this.bestKeys[i]) continue;
      this.bestKeys[i] = key;
      lists[1].turns -= EXTRA_TURNS;
      lists[3].turns -= EXTRA_TURNS;
    }
  }

  private pathTo(id: number): number[] {
    const ops: number[] = [];
    for (let at = id; this.parents.data[at] >= 0; at = this.parents.data[at]) ops.push(this.lastOps.data[at]);
    return ops.reverse();
  }
}

/** The plan is a list of ops: the inserted events, and one op for each stage. */
export function search(task: Task, budget: Budget, workLimit = Infinity): SearchResult {
  return new Search(task, new RelaxedPlanner(task), budget).run(workLimit);
}
