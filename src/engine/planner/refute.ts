/**
 * Proves stories impossible without searching, by following what could be true from one authored event to the next.
 *
 * Between beats, inserted events add whatever they can. Passing an authored event then takes away what it surely undoes.
 * The quick proof follows single literals. The thorough one follows pairs, so it also knows what cannot be true together.
 * Both err only towards "could be".
 */
import type { Budget } from "../logic/grounding/budget";
import { type GroundOp, literalsOf, negative, positive, startsBeat, type Task } from "../logic/grounding/task";

/** Pairs take the square of the literals in bits. */
const MOST_LITERALS_FOR_PAIRS = 12_000;

type Bits = Int32Array;

const has = (bits: Bits, i: number): boolean => (bits[i >> 5] & (1 << (i & 31))) !== 0;
const put = (bits: Bits, i: number): number => (bits[i >> 5] |= 1 << (i & 31));
const drop = (bits: Bits, i: number): number => (bits[i >> 5] &= ~(1 << (i & 31)));

/** An op's needs split into plain literals and choices, and its effects as literals. */
interface Move {
  plain: number[];
  choices: number[];
  sure: number[];
  /** Sure and conditional effects alike. */
  possible: number[];
  triedAt: number;
}

class Refutation {
  private readonly literals: number;
  private readonly width: number;
  private singles: Bits;
  /** For each literal, those that could be true with it. Absent in the quick proof. */
  private pairs?: Bits[];
  private readonly changedAt: Int32Array;
  private clock = 1;
  private readonly visited: Int32Array;
  private readonly verdicts: Uint8Array;
  private visit = 0;

  constructor(
    private readonly task: Task,
    private readonly budget: Budget,
    usesPairs: boolean,
  ) {
    this.literals = task.atoms.length * 2;
    this.width = (this.literals + 31) >> 5;
    this.changedAt = new Int32Array(this.literals + 1).fill(1);
    this.visited = new Int32Array(task.gates.length);
    this.verdicts = new Uint8Array(task.gates.length);
    const singles = (this.singles = new Int32Array(this.width));
    const start = new Set(task.start);
    task.atoms.forEach((_, atom) => put(singles, start.has(atom) ? positive(atom) : negative(atom)));
    if (usesPairs)
      this.pairs = Array.from({ length: this.literals }, (_, i) => (has(singles, i) ? singles.slice() : this.blank()));
  }

  private blank(): Bits {
    return new Int32Array(this.width);
  }

  private moveOf(op: GroundOp): Move {
    const [plain, choices]: number[][] = [[], []];
    const sort = (literal: number): void => {
      const gate = literal >= this.literals ? this.task.gates[(literal - this.literals) >> 1] : undefined;
      if (gate?.all && !(literal & 1)) gate.parts.forEach(sort);
      else (gate ? choices : plain).push(literal);
    };
    op.needs.forEach(sort);
    this.task.invariants.forEach(sort);
    const own = literalsOf(op);
    if (op.conditional.length === 0) return { plain, choices, sure: own, possible: own, triedAt: 0 };
    const conditional = op.conditional.flatMap(literalsOf);
    const sure = own.filter((literal) => !(literal & 1) || !conditional.includes(literal ^ 1));
    return { plain, choices, sure, possible: [...own, ...conditional], triedAt: 0 };
  }

  /** A gate that is met again while it is being worked out counts as false, so only its true verdicts are kept. */
  private could(literal: number, bits: Bits, path: number[] = []): boolean {
    if (literal < this.literals) return has(bits, literal);
    if (literal & 1) return true;
    const index = (literal - this.literals) >> 1;
    if (this.visited[index] === this.visit) return this.verdicts[index] === 1;
    const { all, parts, circular } = this.task.gates[index];
    if (circular && path.includes(index)) return false;
    if (circular) path.push(index);
    let i = 0;
    while (i < parts.length && this.could(parts[i], bits, path) === all) i++;
    const verdict = (i === parts.length) === all;
    if (verdict || path.length === 0) [this.visited[index], this.verdicts[index]] = [this.visit, Number(verdict)];
    return verdict;
  }

  /** What could be true while the move's needs hold, or undefined if they cannot. */
  private context({ plain, choices }: Move): Bits | undefined {
    const { singles, pairs, width } = this;
    for (const need of plain) if (!has(singles, need)) return undefined;
    let bits = singles;
    if (pairs) {
      bits = singles.slice();
      for (const need of plain) for (let i = 0; i < width; i++) bits[i] &= pairs[need][i];
      this.budget.spend((plain.length * width) >> 2);
      this.visit++;
      if (!plain.every((need) => has(bits, need))) return undefined;
    }
    return choices.every((choice) => this.could(choice, bits)) ? bits : undefined;
  }

  /** Turns what could be true before a move into what could be true after it. */
  private progress(bits: Bits, { plain, sure, possible }: Move): Bits {
    for (const literal of plain) drop(bits, literal ^ 1);
    for (const literal of possible) put(bits, literal);
    for (const literal of sure) drop(bits, literal ^ 1);
    return bits;
  }

  /** Lets each of the move's effects be true with everything in `after`. Returns whether any of that is news. */
  private record({ possible }: Move, after: Bits | undefined): boolean {
    const { singles, pairs, changedAt } = this;
    const now = this.clock + 1;
    for (const effect of possible) {
      if (after && !has(after, effect)) continue;
      if (!has(singles, effect)) {
        put(singles, effect);
        changedAt[this.literals] = this.clock = now;
      }
      for (let i = 0; pairs && after && i < this.width; i++) {
        for (let fresh = after[i] & ~pairs[effect][i]; fresh !== 0; fresh &= fresh - 1) {
          const other = i * 32 + 31 - Math.clz32(fresh & -fresh);
          if (other === (effect ^ 1)) continue;
          put(pairs[effect], other);
          put(pairs[other], effect);
          changedAt[effect] = changedAt[other] = this.clock = now;
        }
      }
    }
    return this.clock === now;
  }

  private insertAll(moves: Move[]): void {
    const { changedAt, singles, pairs } = this;
    for (let isGrowing = true; isGrowing;) {
      isGrowing = false;
      this.visit++;
      this.budget.spend(moves.length * 2);
      for (const move of moves) {
        const isStale = pairs
          ? move.plain.length === 0 || move.plain.some((need) => changedAt[need] > move.triedAt)
          : move.possible.some((effect) => !has(singles, effect));
        if (!isStale) continue;
        move.triedAt = this.clock;
        const before = this.context(move);
        if (before && this.record(move, pairs && this.progress(before, move))) isGrowing = true;
      }
    }
  }

  private pass(moves: Move[]): boolean {
    const { pairs, width } = this;
    this.visit++;
    const outcomes = moves.flatMap((move) => {
      const before = this.context(move);
      return before ? [{ move, after: this.progress(before.slice(), move) }] : [];
    });
    const singles = (this.singles = this.blank());
    for (const { after } of outcomes) for (let i = 0; i < width; i++) singles[i] |= after[i];
    for (let literal = 0; pairs && literal < this.literals; literal++) {
      if (!has(singles, literal)) pairs[literal].fill(0);
      else for (let i = 0; i < width; i++) pairs[literal][i] &= singles[i];
    }
    for (const { move, after } of outcomes) this.record(move, after);
    this.changedAt.fill(++this.clock);
    return outcomes.length > 0;
  }

  /** The first stage that can never be passed, if there is one that this can find. */
  run(): number | undefined {
    const { task } = this;
    const insertable = task.ops.filter(({ stage }) => stage < 0).map((op) => this.moveOf(op));
    for (const [stage, { ops }] of task.stages.entries()) {
      if (startsBeat(task, stage)) this.insertAll(insertable);
      if (!this.pass(ops.map((op) => this.moveOf(task.ops[op])))) return stage;
    }
    return undefined;
  }
}

/** True only if the task has no story. */
export function refute(task: Task, budget: Budget, how: "quickly" | "thoroughly"): boolean {
  if (how === "thoroughly" && task.atoms.length * 2 > MOST_LITERALS_FOR_PAIRS) return false;
  return new Refutation(task, budget, how === "thoroughly").run() !== undefined;
}
