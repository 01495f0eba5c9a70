/**
 * Proves stories impossible without searching, by following what could be true from one authored event to the next.
 *
 * Between beats, inserted events add whatever they can. Passing an authored event then takes away what it surely undoes.
 * The quick proof follows single literals. The thorough one follows pairs, so it also knows what cannot be true together.
 * Both follow each number as an interval, and both err only towards "could be".
 */
import type { Budget } from "../logic/grounding/budget";
import { type GroundOp, literalsOf, NONE, positive, rivalsOf, startsBeat, type Task } from "../logic/grounding/task";
import type { Interval } from "../logic/intervals";
import { invert, type Lists } from "../structures/int-list";
import { finish, type Work } from "../structures/work";
import { Circles } from "./circles";
import type { RelaxedGraph } from "./relaxed-graph";
import type { RelaxedPlanner } from "./relaxed-plan";
import { ValueBounds } from "./value-bounds";

/** Pairs take the square of the literals in bits. */
const MOST_LITERALS_FOR_PAIRS = 12_000;

type Bits = Int32Array;

const has = (bits: Bits, i: number): boolean => (bits[i >> 5] & (1 << (i & 31))) !== 0;
const put = (bits: Bits, i: number): number => (bits[i >> 5] |= 1 << (i & 31));
const drop = (bits: Bits, i: number): number => (bits[i >> 5] &= ~(1 << (i & 31)));

/** An op's needs split into plain literals and choices, and its effects as literals. */
interface Move {
  op: GroundOp;
  plain: number[];
  choices: number[];
  sure: number[];
  /** Sure and conditional effects alike. */
  possible: number[];
  triedAt: number;
}

export interface Outlook {
  couldBe(literal: number): boolean;
  /** By value. */
  intervals: Interval[];
}

class Refutation {
  private readonly bounds: ValueBounds;
  private readonly literals: number;
  private readonly width: number;
  private singles: Bits;
  /** For each literal, those that could be true with it. Absent in the quick proof. */
  private pairs?: Bits[];
  private readonly changedAt: Int32Array;
  private readonly rivals: Map<number, number[]>;
  private readonly scratch: Bits;
  /** Only the literals that something needs are followed. */
  private readonly needed: Bits;
  private readonly moves: (Move | undefined)[];
  private clock = 1;
  private readonly visited: Int32Array;
  private readonly verdicts: Uint8Array;
  private visit = 0;
  private readonly circles: Circles;
  /** What the circles are being worked out from. */
  private asked: Bits;

  constructor(
    private readonly task: Task,
    private readonly graph: RelaxedGraph,
    private readonly budget: Budget,
    usesPairs: boolean,
  ) {
    this.bounds = new ValueBounds(task);
    this.literals = task.atoms.length * 2;
    this.width = (this.literals + 31) >> 5;
    this.changedAt = new Int32Array(this.literals).fill(1);
    this.visited = new Int32Array(task.gates.length);
    this.verdicts = new Uint8Array(task.gates.length);
    const singles = (this.singles = new Int32Array(this.width));
    this.asked = singles;
    this.circles = new Circles(task.gates.length, (gate) => this.partsCould(gate, this.asked));
    this.scratch = this.blank();
    this.rivals = rivalsOf(task.atoms);
    this.moves = task.ops.map(() => undefined);
    this.needed = this.blank();
    for (const literal of graph.neededLiterals) put(this.needed, literal);
    const start = new Set(task.start);
    for (const literal of graph.neededLiterals)
      if (start.has(literal >> 1) === ((literal & 1) === 0)) put(singles, literal);
    if (usesPairs)
      this.pairs = Array.from({ length: this.literals }, (_, i) => (has(singles, i) ? singles.slice() : this.blank()));
  }

  private blank(): Bits {
    return new Int32Array(this.width);
  }

  private moveOf(op: GroundOp): Move {
    const plain: number[] = [];
    const choices: number[] = [];
    const sort = (literal: number): void => {
      const gate = literal >= this.literals ? this.task.gates[(literal - this.literals) >> 1] : undefined;
      if (gate?.all && !(literal & 1)) gate.parts.forEach(sort);
      else (gate ? choices : plain).push(literal);
    };
    op.needs.forEach(sort);
    this.task.invariants.forEach(sort);
    const own = literalsOf(op);
    const conditional = op.conditional.flatMap(literalsOf);
    const sure =
      conditional.length === 0 ? own : own.filter((literal) => !(literal & 1) || !conditional.includes(literal ^ 1));
    return {
      op,
      plain,
      choices,
      sure,
      possible: own.concat(conditional).filter((literal) => has(this.needed, literal)),
      triedAt: 0,
    };
  }

  /** While a circle is being worked out, only true verdicts are kept. */
  private could(literal: number, bits: Bits): boolean {
    if (literal < this.literals) return has(bits, literal);
    if (literal & 1) return true;
    const index = (literal - this.literals) >> 1;
    if (this.visited[index] === this.visit) return this.verdicts[index] === 1;
    const { circular, test } = this.task.gates[index];
    if (test) return this.bounds.couldPass(test);
    this.asked = bits;
    const verdict = circular ? this.circles.holds(index) : this.partsCould(index, bits);
    if (verdict || !this.circles.isBusy) {
      this.visited[index] = this.visit;
      this.verdicts[index] = Number(verdict);
    }
    return verdict;
  }

  private partsCould(gate: number, bits: Bits): boolean {
    const { all, parts } = this.task.gates[gate];
    let i = 0;
    while (i < parts.length && this.could(parts[i], bits) === all) i++;
    return (i === parts.length) === all;
  }

  /** What could be true while the move's needs hold, or undefined if they cannot. */
  private context({ op, plain, choices }: Move): Bits | undefined {
    const { singles, pairs, width } = this;
    for (const need of plain) if (!has(singles, need)) return undefined;
    let bits = singles;
    if (pairs) {
      bits = this.scratch;
      bits.set(singles);
      for (const need of plain) {
        const row = pairs[need];
        for (let i = 0; i < width; i++) bits[i] &= row[i];
      }
      this.budget.spend((plain.length * width) >> 2);
      this.visit++;
      if (!plain.every((need) => has(bits, need))) return undefined;
    }
    return choices.every((choice) => this.could(choice, bits)) && this.bounds.allows(op) ? bits : undefined;
  }

  /** Turns what could be true before a move into what could be true after it. */
  private progress(bits: Bits, { plain, sure, possible }: Move): Bits {
    for (const literal of plain) {
      drop(bits, literal ^ 1);
      if (literal & 1) continue;
      for (const rival of this.rivals.get(literal >> 1) ?? NONE)
        if (rival !== literal >> 1) drop(bits, positive(rival));
    }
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
        this.clock = now;
      }
      if (!pairs || !after) continue;
      const row = pairs[effect];
      for (let i = 0; i < row.length; i++) {
        for (let fresh = after[i] & ~row[i]; fresh !== 0; fresh &= fresh - 1) {
          const other = i * 32 + 31 - Math.clz32(fresh & -fresh);
          if (other === (effect ^ 1)) continue;
          put(row, other);
          put(pairs[other], effect);
          changedAt[effect] = changedAt[other] = this.clock = now;
        }
      }
    }
    return this.clock === now;
  }

  private moveAt(op: number): Move {
    return (this.moves[op] ??= this.moveOf(this.task.ops[op]));
  }

  /** Single literals: looks for a way to each that is still out of reach. */
  private *insertForSingles(achievers: Lists): Work<void> {
    const { neededLiterals, owners } = this.graph;
    for (let isGrowing = true; isGrowing;) {
      isGrowing = false;
      this.visit++;
      for (const literal of neededLiterals) {
        for (let i = achievers.starts[literal]; i < achievers.starts[literal + 1] && !has(this.singles, literal); i++) {
          const op = owners[achievers.items[i]];
          this.budget.spend(4);
          if (this.task.ops[op].stage < 0 && this.context(this.moveAt(op)))
            isGrowing = this.record(this.moveAt(op), undefined);
          if (this.budget.isTimeToPause()) yield;
        }
      }
    }
  }

  /** Pairs: tries each event again whenever more is known about one of its needs. */
  private *insertForPairs(ops: number[]): Work<void> {
    const { changedAt } = this;
    for (let isGrowing = true; isGrowing;) {
      isGrowing = false;
      this.budget.spend(ops.length * 2);
      for (const op of ops) {
        const move = this.moveAt(op);
        if (move.plain.length > 0 && move.plain.every((need) => changedAt[need] <= move.triedAt)) continue;
        move.triedAt = this.clock;
        const before = this.context(move);
        if (before && this.record(move, this.progress(before, move))) isGrowing = true;
        if (this.budget.isTimeToPause()) yield;
      }
    }
  }

  /** Whether the ops that could happen let some value be something new. */
  private widenValues(ops: number[]): boolean {
    let isNew = false;
    this.visit++;
    this.budget.spend(ops.length * 20);
    for (const op of ops) if (this.context(this.moveAt(op)) && this.bounds.widen(this.task.ops[op])) isNew = true;
    if (isNew) this.changedAt.fill(++this.clock);
    return isNew;
  }

  private pass(moves: Move[]): boolean {
    const { pairs, width } = this;
    this.visit++;
    const outcomes = moves.flatMap((move) => {
      const before = this.context(move);
      return before ? [{ move, after: this.progress(before.slice(), move) }] : [];
    });
    if (outcomes.length === 0) return false;
    this.bounds.pass(outcomes.map(({ move }) => move.op));
    const singles = (this.singles = this.blank());
    for (const { after } of outcomes) for (let i = 0; i < width; i++) singles[i] |= after[i];
    for (let literal = 0; pairs && literal < this.literals; literal++) {
      if (!has(singles, literal)) pairs[literal].fill(0);
      else for (let i = 0; i < width; i++) pairs[literal][i] &= singles[i];
    }
    for (const { move, after } of outcomes) this.record(move, after);
    this.changedAt.fill(++this.clock);
    return true;
  }

  /** Says of any literal whether it could be true now. Those that nothing needs were not followed, and get the benefit of the doubt. */
  outlook(): Outlook {
    const { task, needed, singles } = this;
    const start = new Set(task.start);
    const made = new Set(
      task.ops.flatMap((op, index) =>
        op.stage >= 0 || this.context(this.moveAt(index)) ? [op, ...op.conditional].flatMap(literalsOf) : [],
      ),
    );
    const couldBe = (literal: number): boolean =>
      has(needed, literal) ? has(singles, literal) : start.has(literal >> 1) === !(literal & 1) || made.has(literal);
    return { couldBe, intervals: this.bounds.intervals };
  }

  couldBothHold(a: number, b: number): boolean {
    const isFollowed = (literal: number): boolean => literal < this.literals && has(this.needed, literal);
    return !this.pairs || !isFollowed(a) || !isFollowed(b) || has(this.pairs[a], b);
  }

  /** Whether some stage can never be passed. With `isFirstOnly`, it stops just before the first. */
  *run(isFirstOnly: boolean): Work<boolean> {
    const { task, graph } = this;
    const insertable = [...task.ops.keys()].filter((op) => task.ops[op].stage < 0);
    const updating = insertable.filter((op) => task.ops[op].updates.length > 0);
    const achievers = this.pairs ? undefined : invert(graph.effects, graph.propositions);
    for (const [stage, { ops }] of task.stages.entries()) {
      for (let isGrowing = startsBeat(task, stage); isGrowing; isGrowing = this.widenValues(updating)) {
        yield* achievers ? this.insertForSingles(achievers) : this.insertForPairs(insertable);
      }
      if (isFirstOnly || !this.pass(ops.map((op) => this.moveAt(op)))) return true;
    }
    return false;
  }
}

export type CouldBothHold = (a: number, b: number) => boolean;

type Thoroughness = "quickly" | "thoroughly";

/** Undefined unless the task is proved to have no story. */
export function* refuting(
  { task, graph }: RelaxedPlanner,
  budget: Budget,
  how: Thoroughness,
  isFirstOnly = false,
): Work<Refutation | undefined> {
  if (how === "thoroughly" && task.atoms.length * 2 > MOST_LITERALS_FOR_PAIRS) return undefined;
  const refutation = new Refutation(task, graph, budget, how === "thoroughly");
  return (yield* refutation.run(isFirstOnly)) ? refutation : undefined;
}

/** Whether two literals could be true together before the first stage. Undefined for a task too large to tell. */
export function pairsIn(relaxed: RelaxedPlanner, budget: Budget): CouldBothHold | undefined {
  const refutation = finish(refuting(relaxed, budget, "thoroughly", true));
  return refutation && ((a, b) => refutation.couldBothHold(a, b));
}

/** For a task that is refuted: what could be so before the stage that cannot be passed. */
export const couldBeWhenStuck = (relaxed: RelaxedPlanner, budget: Budget, how: Thoroughness): Outlook | undefined =>
  finish(refuting(relaxed, budget, how))?.outlook();
