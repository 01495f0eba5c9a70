/**
 * The FF heuristic, taken through the author's beats one after another.
 *
 * Propositions are settled cheapest first, where an action costs its weight plus the sum of its needs. For each stage in
 * turn, the cheapest cast is chosen and a relaxed plan is traced back from its needs; what that plan and the cast
 * achieve is then free for the later stages. A stage with no reachable cast proves the state a dead end.
 * The actions that fire before anything has cost are the ops that are possible now, so no successor index is needed.
 */
import type { Task } from "../logic/grounding/task";
import { busyIn } from "../logic/script";
import { finish } from "../structures/work";
import { IntList } from "../structures/int-list";
import { relaxing, type RelaxedGraph } from "./relaxed-graph";
import { Repeats, type Series } from "./repeats";
import { hasAtom, type Packed } from "./stepper";

const UNREACHED = 0x3fffffff;
/** Costs are capped here, so that a list for each cost can serve as the queue. */
const MAX_COST = 8191;

export class RelaxedPlanner {
  readonly graph: RelaxedGraph;
  /** The cost of the relaxed plan for all remaining beats, and for the next one alone. */
  total = 0;
  nextBeat = 0;
  /** The insertable ops that are possible now. */
  readonly possible = new IntList();
  /** The ops of the relaxed plan, with the chosen casts. The first `urgent` are for the next beat. */
  readonly plan = new IntList();
  urgent = 0;
  /** Those of its ops that it makes many times in a row. */
  readonly series: Series[] = [];
  /** Inner-loop passes in the last estimate. */
  work = 0;

  private readonly costs: Int32Array;
  private readonly supporters: Int32Array;
  private readonly settled: Uint8Array;
  /** For each action, the needs that it still lacks, and its cost so far. */
  private readonly tallies: Int32Array;
  private readonly firstTallies: Int32Array;
  private readonly inPlan: Int32Array;
  private readonly awaited: Uint8Array;
  private readonly isInsertable: Uint8Array;
  private awaiting = 0;
  private estimates = 0;
  private readonly heads = new Int32Array(MAX_COST + 1).fill(-1);
  /** Pairs of a proposition and the next entry of its list. */
  private readonly entries: Int32Array;
  private entryCount = 0;
  private lowest = 0;
  private highest = 0;
  private readonly booked: number[] = [];
  private readonly stack = new IntList();
  private readonly repeats?: Repeats;

  constructor(
    readonly task: Task,
    graph = finish(relaxing(task)),
  ) {
    this.graph = graph;
    if (graph.comparisons.length > 0) this.repeats = new Repeats(task, graph);
    this.costs = new Int32Array(graph.propositions);
    this.supporters = new Int32Array(graph.propositions);
    this.settled = new Uint8Array(graph.propositions);
    this.awaited = new Uint8Array(graph.propositions);
    this.firstTallies = new Int32Array(graph.weights.length * 2);
    for (let action = 0; action < graph.weights.length; action++) {
      this.firstTallies[action * 2] = graph.needCounts[action];
      this.firstTallies[action * 2 + 1] = graph.weights[action];
    }
    this.tallies = this.firstTallies.slice();
    this.inPlan = new Int32Array(task.ops.length);
    this.entries = new Int32Array((graph.effects.items.length + graph.propositions * 2) * 2);
    this.isInsertable = new Uint8Array(graph.weights.length);
    for (const [op, { stage }] of task.ops.entries()) if (stage < 0) this.isInsertable[graph.mainActions[op]] = 1;
  }

  /** False for a dead end. */
  estimate(state: Packed): boolean {
    const { stages } = this.task;
    this.begin(state);
    for (let stage = state[0]; stage < stages.length; stage++) {
      if (stage === state[0] || stages[stage].place === 0) this.booked.length = 0;
      const op = this.cheapestCast(stage);
      if (op < 0) return false;
      this.pass(stage, op);
      if (stages[stage].ops.length > 1) this.booked.push(...this.busy(op));
      if (stage === state[0] && this.repeats && this.series.length > 0) this.provide(this.repeats, state);
      if (stages[stage].beat === stages[state[0]].beat) {
        this.nextBeat = this.total;
        this.urgent = this.plan.length;
      }
    }
    return true;
  }

  /** The cost of a relaxed plan for some literals, or Infinity. As everywhere here, a negated gate is taken to hold. */
  distanceTo(literals: number[], state: Packed): number {
    const { task, stack } = this;
    const wanted = literals.filter((literal) => literal < task.atoms.length * 2 || (literal & 1) === 0);
    this.begin(state);
    if (!this.reach(wanted, 0, wanted.length)) return Infinity;
    for (const literal of wanted) stack.push(literal);
    this.traceBack();
    return this.total;
  }

  /** Every literal's cost from a state, or Infinity. Authored events are not counted on. */
  costsFrom(state: Packed): (literal: number) => number {
    this.begin(state);
    this.spread(MAX_COST);
    const costs = this.costs.slice();
    return (literal) => (costs[literal] === UNREACHED ? Infinity : costs[literal]);
  }

  private begin(state: Packed): void {
    const { neededLiterals, unconditional, needCounts, owners, weights } = this.graph;
    this.estimates++;
    this.total = this.nextBeat = this.urgent = this.entryCount = this.lowest = 0;
    this.plan.length = this.possible.length = 0;
    this.heads.fill(-1, 0, this.highest + 1);
    this.highest = 0;
    this.costs.fill(UNREACHED);
    this.settled.fill(0);
    this.tallies.set(this.firstTallies);
    this.work = neededLiterals.length + (needCounts.length >> 3) + 20;
    for (let i = neededLiterals.length - 1; i >= 0; i--) {
      const literal = neededLiterals[i];
      if (hasAtom(state, literal >> 1) === ((literal & 1) === 0)) this.offer(literal, 0, -1);
    }
    if (this.repeats) this.weighComparisons(this.repeats, state);
    for (const action of unconditional) {
      if (this.isInsertable[action]) this.possible.push(owners[action]);
      this.fire(action, weights[action]);
    }
    this.awaiting = -1;
    this.spread(0);
  }

  private weighComparisons(repeats: Repeats, state: Packed): void {
    this.series.length = 0;
    repeats.weigh(
      state,
      (literal) => this.offer(literal, 0, -1),
      (action, weight) => (this.tallies[action * 2 + 1] = weight),
    );
    this.work += repeats.work;
  }

  private provide(repeats: Repeats, state: Packed): void {
    this.total += repeats.provideFor(this.series, state, (action) => this.tallies[action * 2] === 0);
  }

  private offer(proposition: number, cost: number, supporter: number): void {
    this.costs[proposition] = cost;
    this.supporters[proposition] = supporter;
    const entry = this.entryCount;
    this.entryCount += 2;
    this.entries[entry] = proposition;
    this.entries[entry + 1] = this.heads[cost];
    this.heads[cost] = entry;
    if (cost < this.lowest) this.lowest = cost;
    if (cost > this.highest) this.highest = cost;
  }

  private fire(action: number, cost: number): void {
    const { starts, items } = this.graph.effects;
    const { costs, settled } = this;
    for (let i = starts[action], end = starts[action + 1]; i < end; i++) {
      const effect = items[i];
      if (cost < costs[effect] && settled[effect] === 0) this.offer(effect, cost, action);
    }
  }

  /** Settles propositions up to a cost, or until none is awaited. A limit of 0 is the layer of what holds now. */
  private spread(limit: number): void {
    const { heads, entries, settled, tallies, awaited, costs, isInsertable, possible } = this;
    const { owners } = this.graph;
    const { starts, items } = this.graph.users;
    let work = 0;
    while (this.awaiting !== 0 && this.lowest <= this.highest && this.lowest <= limit) {
      const entry = heads[this.lowest];
      if (entry < 0) {
        this.lowest++;
        continue;
      }
      heads[this.lowest] = entries[entry + 1];
      const proposition = entries[entry];
      if (settled[proposition] === 1) continue;
      settled[proposition] = 1;
      this.awaiting -= awaited[proposition];
      const cost = costs[proposition];
      const end = starts[proposition + 1];
      work += end - starts[proposition] + 2;
      for (let i = starts[proposition]; i < end; i++) {
        const action = items[i];
        const sum = (tallies[action * 2 + 1] += cost);
        if (--tallies[action * 2] !== 0) continue;
        if (limit === 0 && isInsertable[action] === 1) possible.push(owners[action]);
        this.fire(action, sum < MAX_COST ? sum : MAX_COST);
      }
    }
    this.work += work;
  }

  /** Spreads until a stretch of propositions are all settled, and says whether they are. */
  private reach(propositions: ArrayLike<number>, first: number, end: number): boolean {
    const { settled, awaited } = this;
    this.awaiting = 0;
    for (let i = first; i < end; i++) {
      if (settled[propositions[i]] || awaited[propositions[i]]) continue;
      awaited[propositions[i]] = 1;
      this.awaiting++;
    }
    this.spread(MAX_COST);
    for (let i = first; i < end; i++) awaited[propositions[i]] = 0;
    return this.awaiting === 0;
  }

  /** An authored op's action ends with its stage's proposition, which is not one of the op's own needs. */
  private ownNeedsEnd(action: number): number {
    return this.graph.needs.starts[action + 1] - 1;
  }

  private busy(op: number): number[] {
    const { operator, cast } = this.task.ops[op];
    return operator ? busyIn({ operator, cast }) : [];
  }

  /** Avoids booking anyone twice in a beat, where it can. */
  private cheapestCast(stage: number): number {
    const { needs, mainActions, weights } = this.graph;
    const { costs } = this;
    const { ops } = this.task.stages[stage];
    if (ops.length === 1) {
      const action = mainActions[ops[0]];
      return this.reach(needs.items, needs.starts[action], this.ownNeedsEnd(action)) ? ops[0] : -1;
    }
    this.awaiting = -1;
    this.spread(MAX_COST);
    this.work += ops.length;
    let best = -1;
    let bestCost = UNREACHED;
    for (const op of ops) {
      const action = mainActions[op];
      if (this.tallies[action * 2] > 1) continue;
      let cost = weights[action];
      for (let i = needs.starts[action]; i < this.ownNeedsEnd(action); i++) cost += costs[needs.items[i]];
      if (cost < bestCost && this.busy(op).some((entity) => this.booked.includes(entity))) cost += MAX_COST;
      if (cost < bestCost) {
        best = op;
        bestCost = cost;
      }
    }
    return best;
  }

  /** Adds to the plan whatever supports the propositions on the stack. */
  private traceBack(): void {
    const { needs, weights, owners } = this.graph;
    const { stack, supporters, costs, inPlan } = this;
    while (stack.length > 0) {
      const proposition = stack.data[--stack.length];
      const supporter = supporters[proposition];
      if (supporter < 0) continue;
      supporters[proposition] = -1;
      costs[proposition] = 0;
      const owner = owners[supporter];
      const series = this.repeats?.seriesOf(supporter, proposition);
      if (owner >= 0 && inPlan[owner] !== this.estimates) {
        inPlan[owner] = this.estimates;
        this.plan.push(owner);
        this.total += weights[supporter];
      } else if (series) this.total += weights[supporter];
      if (series) this.series.push(series);
      for (let i = needs.starts[supporter]; i < needs.starts[supporter + 1]; i++) stack.push(needs.items[i]);
    }
  }

  private pass(stage: number, op: number): void {
    const { needs, effects, mainActions, weights, firstStageProposition } = this.graph;
    const { stack, supporters, costs, inPlan } = this;
    const action = mainActions[op];
    inPlan[op] = this.estimates;
    this.plan.push(op);
    this.total += weights[action];
    for (let i = needs.starts[action]; i < this.ownNeedsEnd(action); i++) stack.push(needs.items[i]);
    this.traceBack();
    if (stage + 1 === this.task.stages.length) return;
    this.offer(firstStageProposition + stage, 0, -1);
    for (let i = effects.starts[action]; i < effects.starts[action + 1]; i++) {
      const effect = effects.items[i];
      if (costs[effect] > 0) this.offer(effect, 0, -1);
      supporters[effect] = -1;
    }
  }
}
