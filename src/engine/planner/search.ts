/**
 * Lazy greedy best-first search over (state, next stage). Given the work, it finds a story or proves that there is none.
 *
 * A state is estimated only when it is taken, and its successors wait under its estimate. Two estimates take turns: one
 * hurries to the next beat, trying novel states first, and one looks at all the beats to come. Each has a second list for the successors in the
 * relaxed plan, and those lists get extra turns whenever an estimate improves.
 * Where the whole task is one condition those two are the same, and a count of landmarks takes the second's place.
 * A search that stalls has mostly spoilt something early on. So it looks harder for an order among the goals, and begins
 * again if it broke one. While it stalls, a further list gets turns, which also counts the cost so far and so goes back to
 * states that have wasted less.
 * Given a story to beat, the same search goes by cost so far plus estimate, and keeps improving on it.
 * In the middle of a beat only its next event may follow. Such states are never merged, because whether an event can
 * join depends on how the beat began.
 * An op that the relaxed plan makes many times in a row also has a successor that is the whole series, in one step.
 */
import type { Budget } from "../logic/grounding/budget";
import { startsBeat, type Task } from "../logic/grounding/task";
import { IntList } from "../structures/int-list";
import type { Work } from "../structures/work";
import { LandmarkCounter } from "./landmarks";
import { Novelty } from "./novelty";
import { OpenList } from "./open-list";
import { weightOf } from "./relaxed-graph";
import type { RelaxedPlanner } from "./relaxed-plan";
import type { Series } from "./repeats";
import { StatePool } from "./state-pool";
import { type Packed, Stepper } from "./stepper";

export type SearchResult = { status: "found"; plan: number[] } | { status: "exhausted" | "gave-up" };

const EXTRA_TURNS = 1000;
/** This many estimates without a better one are a stall. */
const STALL = 1000;
/** In a stall, the thrifty list has one turn in so many. Its key is the cost so far, plus the estimate times `greed`. */
const THRIFTY = { oneIn: 3, greed: 1.5 };
const TAKEN = -1;
/** In place of a state's number. */
const NO_MORE = -1;
const OUT_OF_WORK = -2;
const BYTES_A_SERIES = 120;
/** What one event of a plan costs by the time that it is a story. */
const BYTES_A_STEP = 900;
/** Packs several numbers into one key, the first counting most. */
const TIER = 2 ** 16;

/** An authored event is free, unless it is cast against a rule. */
export function costOf({ ops }: Task, plan: number[]): number {
  return plan.reduce((sum, op) => sum + (ops[op].stage < 0 || ops[op].cost > 0 ? weightOf(ops[op].cost) : 0), 0);
}

/** For a task in which a step also has to make sense to those who take it. */
export interface Judge {
  stepper: Stepper;
  allows(op: number, state: Packed): Work<boolean>;
  /** It is worth trying early, though the relaxed plan has no use for it. */
  favours(op: number): boolean;
}

class Search {
  private readonly stepper: Stepper;
  private readonly pool: StatePool;
  private readonly parents = new IntList();
  private readonly lastOps = new IntList();
  private readonly edges = new IntList();
  /** By edge, for those that stand for a series. */
  private readonly series = new Map<number, Series>();
  /** By state, where its last op was made more than once. */
  private readonly lastTimes = new Map<number, number>();
  /** For each estimate, its list of all successors and then its list of preferred ones. */
  private readonly lists = Array.from({ length: 4 }, () => new OpenList());
  private readonly thrifty = new OpenList();
  /** The last state that bettered an estimate, and how many have been estimated since. */
  private furthest = 0;
  private sinceProgress = 0;
  private stalledTurns = 0;
  private lowest = { hurried: Infinity, farsighted: Infinity };
  private readonly marks: Int32Array;
  private readonly before: Packed;
  private readonly beatStart: Packed;

  /** The cost of the way to each state. */
  private readonly spent = new IntList();
  private readonly novelty: Novelty;
  private bound: number;

  constructor(
    private readonly task: Task,
    private readonly relaxed: RelaxedPlanner,
    private readonly budget: Budget,
    private readonly landmarks?: LandmarkCounter,
    private best?: number[],
    private readonly judge?: Judge,
  ) {
    this.stepper = judge?.stepper ?? new Stepper(task);
    this.pool = new StatePool(this.stepper.width);
    this.marks = new Int32Array(task.ops.length).fill(-1);
    this.before = this.stepper.blank();
    this.beatStart = this.stepper.blank();
    this.novelty = new Novelty(task.atoms.length);
    this.bound = best ? costOf(task, best) : Infinity;
  }

  *run(workLimit: number): Work<SearchResult> {
    const { task, stepper, budget, relaxed } = this;
    const state = stepper.start();
    const giveUpAt = budget.work + workLimit;
    if (!stepper.allHold(task.invariants, state)) return { status: "exhausted" };
    let id = this.record(state, -1, -1);
    for (; id >= 0 && budget.work <= giveUpAt; id = yield* this.nextState(state, giveUpAt)) {
      if (state[0] === task.stages.length) {
        if (!this.best) return { status: "found", plan: this.pathTo(id) };
        this.best = this.pathTo(id);
        this.bound = costOf(task, this.best);
        continue;
      }
      const landmarksLeft = this.landmarks?.count(state, this.parents.data[id]);
      if (relaxed.estimate(state)) this.expand(id, state, landmarksLeft);
      budget.spend(relaxed.work);
      if (budget.isTimeToPause()) yield;
      if (++budget.nodes % 64 === 0) this.checkMemory();
      if (++this.sinceProgress !== STALL || this.stalledTurns > 0) continue;
      this.pool.read(this.furthest, state);
      const ordered = this.landmarks?.withMoreOrders(state, budget);
      if (ordered) return yield* new Search(task, relaxed, budget, ordered).run(giveUpAt - budget.work);
    }
    return this.best ? { status: "found", plan: this.best } : { status: id === NO_MORE ? "exhausted" : "gave-up" };
  }

  /** Growing an array briefly needs the old one and the new, so well under half of the limit is ever held. */
  private checkMemory(): void {
    const lists = this.lists.reduce((sum, list) => sum + list.bytes, this.thrifty.bytes);
    const bytes =
      this.pool.bytes +
      this.edges.data.byteLength +
      this.parents.data.byteLength * 3 +
      lists +
      (this.series.size + this.lastTimes.size) * BYTES_A_SERIES +
      this.task.texts.bytes +
      (this.landmarks?.bytes ?? 0);
    if (bytes * 2.6 > this.budget.memoryBytes) this.budget.outOfMemory("The search could not finish");
  }

  private checkLength(events: number): void {
    if (events * BYTES_A_STEP > this.budget.memoryBytes)
      this.budget.outOfMemory("The story has too many events to tell");
  }

  /** Returns the state's number, or -1 if it has been reached before, and no more dearly. */
  private record(state: Packed, parent: number, op: number, times = 1): number {
    const { pool, spent } = this;
    const { weights, mainActions } = this.relaxed.graph;
    const cost =
      parent < 0 ? 0 : spent.data[parent] + (this.best ? costOf(this.task, [op]) : weights[mainActions[op]]) * times;
    if (cost >= this.bound) return -1;
    const known = pool.count;
    const id = startsBeat(this.task, state[0]) ? pool.intern(state) : pool.append(state);
    if (id < known && !(this.best && cost < spent.data[id])) return -1;
    this.parents.put(id, parent);
    this.lastOps.put(id, op);
    if (times > 1 || (id < known && this.lastTimes.has(id))) this.lastTimes.set(id, times);
    spent.put(id, cost);
    return id;
  }

  /** Generates successors until one is new, and leaves it in `state`. */
  private *nextState(state: Packed, giveUpAt: number): Work<number> {
    const { task, stepper, before, judge } = this;
    for (;;) {
      let list: OpenList | undefined;
      for (const each of this.lists) if (!each.isEmpty && (!list || each.turns < list.turns)) list = each;
      if (!list) return NO_MORE;
      if (judge && this.budget.work > giveUpAt) return OUT_OF_WORK;
      if (this.sinceProgress > STALL && ++this.stalledTurns % THRIFTY.oneIn === 0 && !this.thrifty.isEmpty)
        list = this.thrifty;
      const edge = list.take();
      const op = this.edges.data[edge];
      if (op === TAKEN) continue;
      list.turns++;
      this.edges.data[edge] = TAKEN;
      this.budget.spend(stepper.width + 10);
      this.pool.read(list.parent, before);
      if (this.relaxed.graph.isLoose && !stepper.allHold(task.ops[op].needs, before)) continue;
      if (judge && !(yield* judge.allows(op, before))) continue;
      stepper.apply(task.ops[op], before, state);
      if (!stepper.allHold(task.invariants, state)) continue;
      const id = this.record(state, list.parent, op, this.series.size > 0 && !judge ? this.goOn(edge, state) : 1);
      if (id >= 0) return id;
    }
  }

  /** Makes the rest of an edge's series, as far as it can. Returns how many times the op has then been made. */
  private goOn(edge: number, state: Packed): number {
    const { stepper, before } = this;
    const series = this.series.get(edge);
    if (!series) return 1;
    this.series.delete(edge);
    const op = this.task.ops[series.op];
    const isDone = (): boolean => series.until !== undefined && stepper.holds(series.until, state);
    let made = 1;
    const most = Math.min(series.times, this.bound);
    while (made < most && !isDone() && stepper.step(op, state, before)) {
      state.set(before);
      this.budget.spend(1);
      this.checkLength(++made);
    }
    return made;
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

  private expand(id: number, state: Packed, landmarksLeft: number | undefined): void {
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
    for (const series of relaxed.series) {
      if (marks[series.op] !== id) continue;
      this.series.set(edges.length, series);
      edges.push(series.op);
    }
    const seriesEnd = edges.length;
    for (let i = 0; i < relaxed.urgent; i++) add(plan.data[i]);
    if (edges.length === seriesEnd) casts.forEach(add);
    const urgentEnd = edges.length;
    for (let i = relaxed.urgent; i < plan.length; i++) add(plan.data[i]);
    for (let i = 0; this.judge && i < insertions; i++) if (this.judge.favours(possible.data[i])) add(possible.data[i]);
    const preferredEnd = edges.length;
    casts.forEach(add);
    for (let i = 0; i < insertions; i++) add(possible.data[i]);

    const stagesLeft = task.stages.length - state[0];
    if (this.best) return lists[0].add(this.spent.data[id] + relaxed.total, id, first, edges.length);
    const hurried = stagesLeft * TIER + relaxed.nextBeat;
    const farsighted = landmarksLeft ?? relaxed.total;
    const staleness = this.novelty.isNovel(state, hurried) ? 0 : TIER ** 3;
    const keys = [staleness + hurried * TIER + farsighted, farsighted * TIER + relaxed.total];
    for (const [i, key] of keys.entries()) {
      lists[i * 2].add(key, id, first, edges.length);
      lists[i * 2 + 1].add(key, id, first, i === 0 ? urgentEnd : preferredEnd);
    }
    const thrift = this.spent.data[id] + relaxed.total * THRIFTY.greed;
    this.thrifty.add(thrift * 2 * TIER + relaxed.total, id, first, preferredEnd);
    if (hurried < this.lowest.hurried || farsighted < this.lowest.farsighted) {
      this.furthest = id;
      this.sinceProgress = 0;
      this.lowest = {
        hurried: Math.min(hurried, this.lowest.hurried),
        farsighted: Math.min(farsighted, this.lowest.farsighted),
      };
      lists[1].turns = lists[3].turns = lists[0].turns - EXTRA_TURNS;
    }
  }

  private pathTo(id: number): number[] {
    const ops: number[] = [];
    for (let at = id; this.parents.data[at] >= 0; at = this.parents.data[at]) {
      for (let left = this.lastTimes.get(at) ?? 1; left > 0; left--) ops.push(this.lastOps.data[at]);
      this.checkLength(ops.length);
    }
    return ops.reverse();
  }
}

/** The plan is a list of ops: the inserted events, and one op for each stage. */
export function search(
  relaxed: RelaxedPlanner,
  budget: Budget,
  workLimit = Infinity,
  judge?: Judge,
): Work<SearchResult> {
  const { task } = relaxed;
  const isOneGoal = !judge && task.stages.length === 1 && task.stages[0].ops.length === 1;
  const landmarks = isOneGoal ? new LandmarkCounter(relaxed, task.ops[task.stages[0].ops[0]].needs) : undefined;
  return new Search(task, relaxed, budget, landmarks, undefined, judge).run(workLimit);
}

/** The cheapest plan that can be found within the limit, which given enough is the cheapest that there is. */
export function* improve(
  relaxed: RelaxedPlanner,
  plan: number[],
  budget: Budget,
  workLimit: number,
  judge?: Judge,
): Work<number[]> {
  const result = yield* new Search(relaxed.task, relaxed, budget, undefined, plan, judge).run(workLimit);
  return result.status === "found" ? result.plan : plan;
}
