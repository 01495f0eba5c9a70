import { type Change, type Gate, type GroundOp, type Task } from "../logic/grounding/task";
import { busyIn } from "../logic/script";
import { Circles } from "./circles";
import { PackedValues } from "./packed-values";

/** A packed state: the stage number, one bit for each atom, the values, and a word for each mind, if it has any. */
export type Packed = Int32Array;

export const hasAtom = (state: Packed, atom: number): boolean => (state[(atom >> 5) + 1] & (1 << (atom & 31))) !== 0;

function samePacked(a: Packed, b: Packed): boolean {
  for (let i = 1; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

function remove(state: Packed, { deletes }: Change): void {
  for (const atom of deletes) state[(atom >> 5) + 1] &= ~(1 << (atom & 31));
}

function insert(state: Packed, { adds }: Pick<Change, "adds">): void {
  for (const atom of adds) state[(atom >> 5) + 1] |= 1 << (atom & 31);
}

/** Tests and applies a task's ops on packed states. */
export class Stepper {
  readonly width: number;
  readonly values: PackedValues;
  private readonly circles: Circles;
  /** The state that the circles are being worked out in. */
  private asked: Packed;
  private readonly scratch: Packed[];

  /** Only a stepper with minds has these. Without them, whatever is asked of a mind is taken to hold. */
  protected mindOf?(state: Packed, who: number): Packed;
  protected believes?(belief: NonNullable<Gate["belief"]>, state: Packed): boolean;

  constructor(
    readonly task: Task,
    minds = 0,
  ) {
    this.values = new PackedValues(
      task,
      (literals, state) => this.allHold(literals, state),
      (state, who) => this.mindOf?.(state, who) ?? state,
    );
    this.width = this.values.first + task.values.length * 2 + minds;
    this.circles = new Circles(task.gates.length, (gate) => this.gateHolds(gate, this.asked));
    this.asked = this.blank();
    this.scratch = [0, 1, 2, 3].map(() => this.blank());
  }

  blank(): Packed {
    return new Int32Array(this.width);
  }

  start(): Packed {
    const state = this.blank();
    insert(state, { adds: this.task.start });
    this.task.values.forEach(({ start }, index) => this.values.write(index, start, state));
    return state;
  }

  holds(literal: number, state: Packed): boolean {
    const variable = literal >> 1;
    const index = variable - this.task.atoms.length;
    const wanted = (literal & 1) === 0;
    if (index < 0) return hasAtom(state, variable) === wanted;
    if (!this.task.gates[index].circular) return this.gateHolds(index, state) === wanted;
    this.asked = state;
    return wanted ? this.circles.holds(index) : !this.circles.settle(index);
  }

  allHold(literals: number[], state: Packed): boolean {
    for (const literal of literals) if (!this.holds(literal, state)) return false;
    return true;
  }

  private gateHolds(index: number, state: Packed): boolean {
    const { all, parts, test, belief } = this.task.gates[index];
    if (belief) return this.believes?.(belief, state) ?? true;
    if (test) return this.values.passes(test, state);
    let i = 0;
    while (i < parts.length && this.holds(parts[i], state) === all) i++;
    return (i === parts.length) === all;
  }

  /** Writes into `to`, which must not be `from`. Does not look at the op's needs. */
  apply(op: GroundOp, from: Packed, to: Packed): void {
    to.set(from);
    if (op.stage >= 0) to[0] = op.stage + 1;
    remove(to, op);
    if (op.conditional.length > 0) {
      const firing = op.conditional.filter((effect) => this.allHold(effect.when, from));
      for (const effect of firing) remove(to, effect);
      for (const effect of firing) insert(to, effect);
    }
    insert(to, op);
    if (op.updates.length > 0) this.values.update(op.updates, from, to);
  }

  /** Applies an op if its needs hold, and says whether they did and the invariants still do. */
  step(op: GroundOp, from: Packed, to: Packed): boolean {
    if (!this.allHold(op.needs, from)) return false;
    this.apply(op, from, to);
    return this.allHold(this.task.invariants, to);
  }

  /** Whether `op` can share a beat that began in `state` with the `earlier` ops. */
  canJoin(op: GroundOp, earlier: GroundOp[], state: Packed): boolean {
    const { operator, cast } = op;
    if (!operator) return true;
    if (!this.allHold(op.needs, state)) return false;
    const busy = busyIn({ operator, cast });
    const [afterOp, afterOther, oneWay, otherWay] = this.scratch;
    this.apply(op, state, afterOp);
    return earlier.every((other) => {
      const theirs = other.operator ? busyIn({ operator: other.operator, cast: other.cast }) : [];
      if (theirs.some((entity) => busy.includes(entity))) return false;
      this.apply(other, state, afterOther);
      if (!this.allHold(other.needs, afterOp) || !this.allHold(op.needs, afterOther)) return false;
      this.apply(other, afterOp, oneWay);
      this.apply(op, afterOther, otherWay);
      return samePacked(oneWay, otherWay);
    });
  }
}
