/** What each of a task's values could be, as an interval that events only ever widen. For proofs that a story is impossible. */
import { type Comparison, SCALE } from "../logic/arithmetic";
import { rangeOfValue } from "../logic/grounding/quantities";
import type { GroundOp, Quantity, Task, Test } from "../logic/grounding/task";
import { afterChange, ANYTHING, couldCompare, exactly, hull, type Interval, intervalOf } from "../logic/intervals";

/** A value that has grown this often is taken to go as far as the op's needs let it, and later as far as its range does. */
const PATIENCE = { needs: 3, range: 12 };

const MIRRORED: Partial<Record<Comparison, Comparison>> = { ">=": "<=", ">": "<", "<=": ">=", "<": ">" };

/** The part of `own` for which a comparison with `other` could hold. */
function narrowed(own: Interval, sign: Comparison, other: Interval): Interval {
  const margin = sign.length === 1 && sign !== "=" ? 0.5 / SCALE : 0;
  const least = sign === "=" || sign.startsWith(">") ? Math.max(own[0], other[0] + margin) : own[0];
  const most = sign === "=" || sign.startsWith("<") ? Math.min(own[1], other[1] - margin) : own[1];
  return least <= most ? [least, most] : own;
}

export class ValueBounds {
  intervals: Interval[];
  private readonly growths: Int32Array;

  constructor(private readonly task: Task) {
    this.intervals = task.values.map(({ start }) => exactly(start));
    this.growths = new Int32Array(task.values.length);
  }

  couldPass({ sign, left, right }: Test, known?: Map<number, Interval>): boolean {
    return couldCompare(sign, this.of(left, known), this.of(right, known));
  }

  private of(quantity: Quantity, known?: Map<number, Interval>): Interval {
    return intervalOf(quantity, ({ index }) => known?.get(index) ?? this.intervals[index]);
  }

  private testsIn(literals: number[]): Test[] {
    const { atoms, gates, invariants } = this.task;
    return [...literals, ...invariants].flatMap((literal) =>
      literal & 1 ? [] : (gates[(literal >> 1) - atoms.length]?.test ?? []),
    );
  }

  /** What some literals, which hold together, say of the values that they compare. Undefined if they cannot. */
  private given(literals: number[], known = new Map<number, Interval>()): Map<number, Interval> | undefined {
    const tests = this.testsIn(literals);
    for (const { sign, left, right } of tests) {
      if (left.op === "value") known.set(left.index, narrowed(this.of(left, known), sign, this.of(right, known)));
      if (right.op === "value")
        known.set(right.index, narrowed(this.of(right, known), MIRRORED[sign] ?? sign, this.of(left, known)));
    }
    return tests.every((test) => this.couldPass(test, known)) ? known : undefined;
  }

  allows({ needs }: GroundOp): boolean {
    return this.task.values.length === 0 || this.given(needs) !== undefined;
  }

  /** What the values that an op reads or changes could be after it. */
  private after(op: GroundOp, known?: Map<number, Interval>): Map<number, Interval> {
    const before = this.given(op.needs, known);
    const after = new Map(before);
    for (const { index, sign, amount, when } of before ? op.updates : []) {
      const own = after.get(index) ?? this.intervals[index];
      const result = afterChange(own, sign, this.of(amount, before));
      const isText = typeof this.task.values[index].start === "string";
      after.set(index, isText ? ANYTHING : when.length > 0 ? hull(own, result) : result);
    }
    return after;
  }

  /** Lets an op happen any number of times. Returns whether any value could then be something new. */
  widen(op: GroundOp): boolean {
    const { intervals, growths, task } = this;
    let isNew = false;
    for (const [index, result] of op.updates.length > 0 ? this.after(op) : []) {
      const own = intervals[index];
      const range = rangeOfValue(task.values[index]);
      const falls = Math.max(result[0], range[0]) < own[0];
      const rises = Math.min(result[1], range[1]) > own[1];
      if (!falls && !rises) continue;
      isNew = true;
      const furthest: Interval = [falls ? range[0] : own[0], rises ? range[1] : own[1]];
      let reach = result;
      if (++growths[index] > PATIENCE.range) reach = furthest;
      else if (growths[index] > PATIENCE.needs)
        reach = hull(result, this.after(op, new Map([[index, furthest]])).get(index) ?? result);
      const [least, most] = hull(own, reach);
      intervals[index] = [Math.max(least, range[0]), Math.min(most, range[1])];
    }
    return isNew;
  }

  /** Exactly one of the ops happens. */
  pass(ops: GroundOp[]): void {
    if (this.intervals.length === 0) return;
    const outcomes = ops.map((op) => this.after(op));
    for (const index of new Set(outcomes.flatMap((outcome) => [...outcome.keys()]))) {
      const own = this.intervals[index];
      this.intervals[index] = outcomes.map((outcome) => outcome.get(index) ?? own).reduce(hull);
    }
    this.growths.fill(0);
  }
}
