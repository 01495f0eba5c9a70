/** The values of a packed state. Each takes two words after the atoms: a number's bits, or those of a text's number. */
import { calculate, changed, compare } from "../logic/arithmetic";
import type { Value } from "../logic/formula";
import type { Quantity, Task, Test, Update } from "../logic/grounding/task";

type Packed = Int32Array;

const number = new Float64Array(1);
const words = new Int32Array(number.buffer);

export class PackedValues {
  /** The word at which they begin. */
  readonly first: number;

  constructor(
    private readonly task: Task,
    private readonly allHold: (literals: number[], state: Packed) => boolean,
    private readonly mindOf: (state: Packed, who: number) => Packed,
  ) {
    this.first = 1 + ((task.atoms.length + 31) >> 5);
  }

  read(index: number, state: Packed): Value {
    words[0] = state[this.first + index * 2];
    words[1] = state[this.first + index * 2 + 1];
    return typeof this.task.values[index].start === "string" ? this.task.texts.list[number[0]] : number[0];
  }

  write(index: number, value: Value, state: Packed): void {
    number[0] = typeof value === "string" ? this.task.texts.numberOf(value) : value;
    state[this.first + index * 2] = words[0];
    state[this.first + index * 2 + 1] = words[1];
  }

  amountOf(whole: Quantity, state: Packed): Value {
    if (whole.op === "constant") return whole.value;
    if (whole.op === "value") return this.read(whole.index, whole.believers?.reduce(this.mindOf, state) ?? state);
    if (whole.op === "if") return this.amountOf(this.allHold(whole.when, state) ? whole.then : whole.otherwise, state);
    return calculate(whole.op, this.amountOf(whole.left, state), this.amountOf(whole.right, state));
  }

  passes({ sign, left, right }: Test, state: Packed): boolean {
    return compare(sign, this.amountOf(left, state), this.amountOf(right, state));
  }

  /** `to` begins as a copy of `from`. The `forced` update is made whatever its condition. */
  update(updates: Update[], from: Packed, to: Packed, forced?: Update): void {
    for (const update of updates) {
      const { index, sign, amount, when } = update;
      if (update === forced || this.allHold(when, from))
        this.write(index, changed(this.read(index, to), sign, this.amountOf(amount, from)), to);
    }
  }
}
