/**
 * The numeric part of the relaxed plan. An update that helps a comparison costs as much as the number of times that it
 * would have to be made, going by what making it once does in the state at hand.
 */
import type { Task, Test, Update } from "../logic/grounding/task";
import type { RelaxedGraph } from "./relaxed-graph";
import { type Packed, Stepper } from "./stepper";

/** Beyond this a weight grows very slowly, so that it stays under the cap on a relaxed plan's costs and keeps its order. */
const HEAVY = 1000;
const MOST_WEIGHT = 2500;
const damped = (weight: number): number =>
  weight <= HEAVY ? weight : Math.min(MOST_WEIGHT, HEAVY + Math.round(25 * Math.log2(weight / HEAVY)));
/** What is guessed for an update that brings a comparison no nearer now, though it may once something else has changed. */
const WITHOUT_PROGRESS = 4;

const MOST_USERS = 50;

/** An op that the relaxed plan makes many times in a row, or until a literal holds. */
export interface Series {
  op: number;
  times: number;
  until?: number;
}

/** 0 if it makes no progress. */
function timesToClose({ sign }: Test, gap: number, gain: number): number {
  if (gain === Infinity || !(gain > 0)) return Number(gain === Infinity);
  const times = sign === "<" || sign === ">" ? Math.floor(gap / gain + 1e-9) + 1 : Math.ceil(gap / gain - 1e-9);
  return Math.max(2, times);
}

export class Repeats {
  /** Inner-loop passes in the last weighing. */
  work = 0;
  private readonly stepper: Stepper;
  private readonly after: Packed;
  private readonly usualWeights: Int32Array;
  /** By action. */
  private readonly times: Float64Array;
  private readonly byLiteral: Map<number, RelaxedGraph["comparisons"][number]>;

  constructor(
    private readonly task: Task,
    private readonly graph: RelaxedGraph,
  ) {
    this.stepper = new Stepper(task);
    this.after = this.stepper.blank();
    this.byLiteral = new Map(graph.comparisons.map((comparison) => [comparison.literal, comparison]));
    this.usualWeights = graph.weights.slice();
    this.times = new Float64Array(graph.weights.length);
  }

  /** How far a comparison is from holding. It is not above 0 if it does, or is just short of it. */
  private gapOf({ sign, left, right }: Test, state: Packed): number {
    const { values } = this.stepper;
    const surplus = Number(values.amountOf(left, state)) - Number(values.amountOf(right, state));
    return sign.startsWith("<") ? surplus : -surplus;
  }

  /** How much nearer to holding an op brings a comparison, or Infinity if it makes it hold and `mayPass`. */
  private gainOf(test: Test, op: number, state: Packed, forced?: Update, mayPass = false): number {
    const { after, stepper } = this;
    const { updates } = this.task.ops[op];
    const { first } = stepper.values;
    stepper.values.update(updates, state, after, forced);
    const passes = mayPass && stepper.values.passes(test, after);
    const gain = passes ? Infinity : this.gapOf(test, state) - this.gapOf(test, after);
    for (const { index } of updates) {
      after[first + index * 2] = state[first + index * 2];
      after[first + index * 2 + 1] = state[first + index * 2 + 1];
    }
    this.work += updates.length * 4 + 4;
    return gain;
  }

  /** Sets the graph's weights for a state, and hears of the comparisons that hold in it and the weights that it sets. */
  weigh(state: Packed, holds: (literal: number) => void, weighs: (action: number, weight: number) => void): void {
    const { graph, task, usualWeights } = this;
    this.after.set(state.subarray(0, this.after.length));
    this.work = graph.comparisons.length * 2;
    for (const { literal, test, helpers, firstAction } of graph.comparisons) {
      if (this.stepper.values.passes(test, state)) {
        holds(literal);
        continue;
      }
      const gap = this.gapOf(test, state);
      for (let i = 0; i < helpers.length; i++) {
        const action = firstAction + i;
        const times = timesToClose(test, gap, this.gainOf(test, helpers[i].op, state, helpers[i].update, true));
        const isAuthored = task.ops[helpers[i].op].stage >= 0;
        // One that makes no progress must not look cheaper than a long series that does.
        const guess = times > 0 ? times : WITHOUT_PROGRESS + (gap > 0 ? Math.ceil(gap) : 0);
        const weight = isAuthored && times !== 1 ? MOST_WEIGHT + 1 : damped(guess * usualWeights[action]);
        this.times[action] = isAuthored ? 0 : times;
        weighs(action, (graph.weights[action] = weight));
      }
    }
  }

  /**
   * A series may use up what it needs, as buying twenty loaves does. This puts first a series that earns all that, of the
   * helpers that `canAct`, and so on for what that uses up, and returns what it adds to the cost.
   */
  provideFor(all: Series[], state: Packed, canAct: (action: number) => boolean): number {
    const { task, usualWeights } = this;
    let added = 0;
    const providers: Series[] = [];
    const users = new Map(all.map(({ op, times }) => [op, times]));
    for (const [op, times] of users) {
      for (const need of task.ops[op].needs) {
        const comparison = this.byLiteral.get(need);
        if (!comparison) continue;
        const { test, helpers, firstAction } = comparison;
        const gap = this.gapOf(test, state);
        const shortfall = gap - this.gainOf(test, op, state) * (times - 1);
        if (!(shortfall > Math.max(0, gap))) continue;
        let best: { series: Series; cost: number } | undefined;
        for (const [i, helper] of helpers.entries()) {
          if (task.ops[helper.op].stage >= 0 || !canAct(firstAction + i)) continue;
          const count = timesToClose(test, shortfall, this.gainOf(test, helper.op, state, helper.update));
          const cost = (count - (gap > 0 ? this.times[firstAction + i] : 0)) * usualWeights[firstAction + i];
          if (count > 0 && cost < (best?.cost ?? Infinity)) best = { series: { op: helper.op, times: count }, cost };
        }
        if (best) providers.unshift(best.series);
        if (best && users.size < MOST_USERS)
          users.set(best.series.op, Math.max(best.series.times, users.get(best.series.op) ?? 0));
        added += damped(best?.cost ?? 0);
      }
    }
    all.unshift(...providers);
    return added;
  }

  /** Undefined unless the action is a helper that has to be made several times. */
  seriesOf(action: number, until: number): Series | undefined {
    const times = this.times[action];
    return times > 1 ? { op: this.graph.owners[action], times, until } : undefined;
  }
}
