/**
 * Estimates how far a character is from being better off by way of their plan's first step, as if nothing were ever lost.
 *
 * Each proposition has two costs: the cheapest way to it, and the cheapest that owes something to that step. A debt
 * begins at whatever holds now and would not hold without the step, and is handed on by each action that needs it.
 * The graph grows backwards from the goals that are asked about, so it has only what can serve them.
 */
import { eachCompared } from "../../logic/arithmetic";
import type { Budget } from "../../logic/grounding/budget";
import { movesValue } from "../../logic/grounding/quantities";
import { type GroundOp, literalsOf, type Test, type Update } from "../../logic/grounding/task";
import { getOrAdd } from "../../structures/cached";
import { Heap } from "../../structures/heap";
import type { Packed } from "../stepper";
import { type Goal, moveOf } from "./goals";
import type { Minds } from "./minds";

const UNREACHED = 0x3fffffff;
/** What is guessed for a belief that nobody is known to bring about, or for a route to close. */
const GUESS = 3;
const REFUSED = 6;

interface Achiever {
  op: number;
  when: number[];
  update?: Update;
}

interface Action {
  op: number;
  weight: number;
  needs: Proposition[];
  effect: Proposition;
  /** One that sets a value outright moves it only if it is on the right side now. */
  sets?: Update;
  /** The rest belong to the estimate numbered `turn`. `extra` is what the debt adds, through the need `debtor`. */
  turn: number;
  missing: number;
  sum: number;
  extra: number;
  debtor?: Proposition;
}

interface Proposition {
  literal: number;
  users: Action[];
  /** Plain, and then with a debt. */
  costs: [number, number];
  supporters: [Action | undefined, Action | undefined];
  settled: number;
  isGain: boolean;
  index: number;
}

export class Hopes {
  /** The ops that can serve any goal so far. */
  readonly useful = new Set<number>();
  /** The ops of the last estimate's relaxed plan. */
  readonly plan = new Set<number>();
  private readonly achievers = new Map<number, Achiever[]>();
  /** By believer and literal. */
  private readonly tellers = new Map<string, Achiever[]>();
  private readonly propositions: Proposition[] = [];
  private readonly byLiteral = new Map<number, Proposition>();
  /** Those that are read off the state, and the actions without needs. */
  private readonly given: Proposition[] = [];
  private readonly free: Action[] = [];
  private linked = 0;
  private turn = 0;

  constructor(
    private readonly minds: Minds,
    readonly ops: number[],
    private readonly weightOf: (op: number) => number,
    private readonly budget: Budget,
  ) {
    const { task } = minds;
    const add = (literal: number, achiever: Achiever): number =>
      getOrAdd(this.achievers, literal, () => []).push(achiever);
    for (const op of ops) {
      const ground: GroundOp = task.ops[op];
      for (const change of [{ ...ground, when: [] }, ...ground.conditional])
        for (const literal of literalsOf(change)) add(literal, { op, when: change.when });
      const tells = ground.operator?.effects.some(({ predicate }) => predicate.believed);
      for (const { believers, index, isSo, sign, when } of tells ? minds.desk.perceptionOf(ground).told : [])
        if (!sign) getOrAdd(this.tellers, `${believers} ${index * 2 + Number(!isSo)}`, () => []).push({ op, when });
      for (const update of ground.updates)
        for (const isUp of [true, false])
          if (movesValue(task, update, isUp)) add(moveOf(update.index, isUp), { op, when: update.when, update });
    }
    budget.spend(ops.length * 20);
  }

  private propositionOf(literal: number): Proposition {
    return getOrAdd(this.byLiteral, literal, () => {
      const index = this.propositions.length;
      return (this.propositions[index] = {
        literal,
        users: [],
        costs: [0, 0],
        supporters: [undefined, undefined],
        settled: 0,
        isGain: false,
        index,
      });
    });
  }

  private addAction(effect: Proposition, literals: number[], weight = 0, op = -1, sets?: Update): void {
    const needs = [...new Set(literals)].map((literal) => this.propositionOf(literal));
    const action = { op, weight, needs, effect, sets, turn: 0, missing: 0, sum: 0, extra: 0, debtor: undefined };
    for (const need of needs) need.users.push(action);
    if (needs.length === 0) this.free.push(action);
    this.budget.spend(20);
  }

  private linkTest(proposition: Proposition, test: Test): void {
    eachCompared(test, (proposition.literal & 1) === 0, {
      value: ({ index }, slope) => {
        if (slope >= 0) this.addAction(proposition, [moveOf(index, true)]);
        if (slope <= 0) this.addAction(proposition, [moveOf(index, false)]);
      },
      when: () => this.addAction(proposition, [], 1),
    });
  }

  private link(proposition: Proposition): void {
    const { atoms, gates, ops } = this.minds.task;
    const { literal } = proposition;
    const gate = literal >= atoms.length * 2 ? gates[(literal >> 1) - atoms.length] : undefined;
    const flip = literal & 1;
    const isOpaque = gate && (gate.belief ?? (gate.circular && flip === 1));
    if (literal >= 0 && (!gate || gate.test || isOpaque)) this.given.push(proposition);
    if (isOpaque) this.addAction(proposition, [], GUESS);
    else if (gate?.test) this.linkTest(proposition, gate.test);
    else if (gate) {
      const parts = gate.parts.map((part) => part ^ flip);
      for (const way of gate.all === (flip === 0) ? [parts] : parts.map((part) => [part]))
        this.addAction(proposition, way);
    }
    const told =
      gate?.belief && "who" in gate.belief && this.tellers.get(`${gate.belief.who} ${gate.belief.literal ^ flip}`);
    for (const { op, when, update } of (gate ? told : this.achievers.get(literal)) || []) {
      const isOutright =
        update?.sign === "=" && update.amount.op === "constant" && typeof update.amount.value === "number";
      this.addAction(proposition, [...ops[op].needs, ...when], this.weightOf(op), op, isOutright ? update : undefined);
      this.useful.add(op);
    }
  }

  private moves({ sets, effect }: Action, state: Packed): boolean {
    if (!sets) return true;
    const { values } = this.minds;
    const now = values.read(sets.index, state);
    const then = values.amountOf(sets.amount, state);
    return ~effect.literal & 1 ? !(then <= now) : !(then >= now);
  }

  private trace({ supporters, costs }: Proposition, debt: number): void {
    const action = supporters[debt];
    if (!action || costs[debt] === 0) return;
    supporters[debt] = undefined;
    if (action.op >= 0) this.plan.add(action.op);
    for (const need of action.needs) this.trace(need, Number(debt === 1 && need === action.debtor));
  }

  /**
   * Infinity if there is no way. `without` is the mind as it would be without the first step. A way that owes nothing to
   * that step costs `penalty` more. One through a `refused` op is a last resort.
   */
  estimate(goals: Goal[], mind: number, without: number, penalty: number, refused: number[] = []): number {
    const { minds, propositions } = this;
    const state = minds.states[mind];
    const gains = goals.flatMap((goal) => goal.gains).filter((gain) => gain < 0 || !minds.holds(gain, state));
    const wanted = gains.map((gain) => this.propositionOf(gain));
    while (this.linked < propositions.length) this.link(propositions[this.linked++]);
    this.plan.clear();
    if (wanted.length === 0) return Infinity;
    const turn = ++this.turn;
    for (const proposition of propositions) {
      proposition.costs[0] = proposition.costs[1] = UNREACHED;
      proposition.settled = 0;
      proposition.isGain = false;
    }
    for (const proposition of wanted) proposition.isGain = true;

    const heap = new Heap();
    const ready: number[] = [];
    let level = 0;
    let work = propositions.length;
    const offer = (proposition: Proposition, debt: number, cost: number, action?: Action): void => {
      const { costs, literal, index } = proposition;
      if (cost >= costs[debt]) return;
      // What is so already owes nothing to the first step, unless it would not be so without it.
      if (debt === 1 && costs[0] === 0 && literal >= 0 && (cost > 0 || minds.isSo(literal, without))) return;
      costs[debt] = cost;
      proposition.supporters[debt] = action;
      if (cost === level && debt === 0) ready.push(index * 2);
      else heap.push(cost * 2 + debt, index * 2 + debt);
    };
    const fire = (action: Action, debt: number): void => {
      if (this.moves(action, state)) offer(action.effect, debt, action.sum + debt * action.extra, action);
    };
    for (const proposition of this.given) {
      if (!minds.holds(proposition.literal, state)) continue;
      offer(proposition, 0, 0);
      offer(proposition, 1, 0);
    }
    for (const action of this.free) if (this.moves(action, state)) offer(action.effect, 0, action.weight, action);

    let best: { gain: Proposition; debt: number; cost: number } | undefined;
    while (ready.length + heap.size > 0) {
      const entry = ready.pop() ?? heap.pop();
      const debt = entry & 1;
      const proposition = propositions[entry >> 1];
      if (proposition.settled & (debt + 1)) continue;
      proposition.settled |= debt + 1;
      level = proposition.costs[debt];
      if (level >= (best?.cost ?? Infinity)) break;
      const cost = level + (debt === 1 ? 0 : penalty);
      if (proposition.isGain && cost < (best?.cost ?? Infinity)) best = { gain: proposition, debt, cost };
      const extra = level - proposition.costs[0];
      work += proposition.users.length + 4;
      for (const action of proposition.users) {
        if (action.turn !== turn) {
          action.turn = turn;
          action.missing = action.needs.length;
          action.sum = action.weight + (refused.includes(action.op) ? REFUSED : 0);
          action.extra = UNREACHED;
        }
        if (debt === 0) {
          action.sum += level;
          if (--action.missing === 0) fire(action, 0);
        } else if (extra < action.extra) {
          action.extra = extra;
          action.debtor = proposition;
        } else continue;
        if (action.missing === 0 && action.extra < UNREACHED) fire(action, 1);
      }
    }
    this.budget.spend(work * 2);
    if (best) this.trace(best.gain, best.debt);
    return best?.cost ?? Infinity;
  }
}
