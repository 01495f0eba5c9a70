/**
 * Turns a formula about particular entities into literals and gates. Whatever can never change is folded away, and
 * equal gates are shared. Negations are pushed down to the atoms, except that of a circular gate.
 */
import { getOrAdd } from "../../structures/cached";
import { calculate, compare, constant, OPPOSITE } from "../arithmetic";
import { depthOf, truthOf } from "../beliefs";
import { could } from "../evaluate";
import {
  type Env,
  type Expression,
  FALSE,
  type Formula,
  inputsOf,
  type Predicate,
  type Term,
  typeOf,
  valueOf,
  valuesOf,
} from "../formula";
import { Recursion } from "../recursion";
import type { State } from "../state";
import type { Atoms } from "./atoms";
import type { Budget } from "./budget";
import { type Gate, NONE, positive, type Quantity } from "./task";

/** These two are each other's negation under `^ 1`, like any pair of literals. */
export const ALWAYS = -2;
export const NEVER = -1;

type RouteFormula = Extract<Formula, { op: "route" }>;
type Compare = Extract<Formula, { op: "compare" }>;

const asksBelief = ({ left, right }: Compare): boolean =>
  inputsOf(left, right).values.some(({ predicate }) => predicate.believed);

const isEquation = (formula: Compare): boolean =>
  (formula.sign === "=" || formula.sign === "!=") && typeOf(formula.left) === "number" && !asksBelief(formula);

/** As two comparisons, each of which says which way a number has to go. So one that has overshot for good is seen to have. */
function bothSides(formula: Compare): Formula {
  const signs = formula.sign === "=" ? ([">=", "<="] as const) : ([">", "<"] as const);
  return { op: formula.sign === "=" ? "and" : "or", parts: signs.map((sign) => ({ ...formula, sign })) };
}

const BYTES_A_PART = 200;
const PARTS_A_TEST = 3;

/** Short lists are the same in any order. Long ones are not worth sorting. */
function sameParts(a: number[], b: number[]): boolean {
  return (
    a.length === b.length &&
    a.every((part, i) => part === b[i] || (a.length < 9 && b.includes(part) && a.includes(b[i])))
  );
}

export class Circuit {
  readonly gates: Gate[] = [];
  /** By a hash of their parts. Gates whose hashes collide take the next free number. */
  private readonly gateByHash = new Map<number, number>();
  /** By `predicate * 2`, plus 1 for its negation, and then by participants. */
  private readonly defined: Map<number | string, number>[] = [];
  /** For each walker, the first of its gates, which are one for each area. */
  private readonly routes = new Map<number, number>();
  private readonly tests = new Map<string, number>();
  /** The gates of recursive facts whose parts are still to be made, in turn, since their chains may be very long. */
  private readonly unfilled: { gate: Gate; definition: Formula; args: number[] }[] = [];
  private fixed?: Recursion;
  private parts = 0;

  /** `values` has ALWAYS or NEVER for each atom that cannot change, and otherwise its positive literal. A value
   * that is not among the `changing` is a constant, as it is at the `start`. */
  constructor(
    private readonly atoms: Atoms,
    private readonly values: number[],
    private readonly budget: Budget,
    private readonly changing: Atoms,
    private readonly start: State,
  ) {}

  /** Adds to `into` literals that together say the formula is `wanted`. False if it never can be. */
  require(formula: Formula, wanted: boolean, env: Env, into: number[]): boolean {
    return this.gather(formula, wanted, env, true, into);
  }

  /** Collects the parts of a conjunction (`all`) or a disjunction. False once one part has decided the whole. */
  private gather(formula: Formula, wanted: boolean, env: Env, all: boolean, into: number[]): boolean {
    switch (formula.op) {
      case "compare":
        if (!isEquation(formula)) break;
        return this.gather(bothSides(formula), wanted, env, all, into);
      case "not":
        return this.gather(formula.of, !wanted, env, all, into);
      case "and":
      case "or":
        if (((formula.op === "and") === wanted) !== all) break;
        for (const part of formula.parts) if (!this.gather(part, wanted, env, all, into)) return false;
        return true;
      case "every":
      case "some":
        if (((formula.op === "every") === wanted) !== all) break;
        this.budget.spend(formula.domain.members.length * 4);
        for (const member of formula.domain.members) {
          env[formula.slot] = member;
          if (!this.gather(formula.of, wanted, env, all, into)) return false;
        }
        return true;
    }
    const literal = this.literal(formula, wanted, env);
    if (literal < 0) return (literal === ALWAYS) === all;
    if (into.length > 16 || !into.includes(literal)) into.push(literal);
    return true;
  }

  private literal(formula: Formula, wanted: boolean, env: Env): number {
    const flip = wanted ? 0 : 1;
    switch (formula.op) {
      case "atom":
      case "recursion": {
        const { predicate, args } = formula;
        if (predicate.believed) {
          const literal = this.literal({ op: "atom", predicate: predicate.believed, args: args.slice(1) }, wanted, env);
          return literal < 0 ? literal : this.inMind({ who: valueOf(args[0], env), literal });
        }
        if (predicate.circle) return this.recursive(predicate, args, env) ^ flip;
        if (!predicate.definition) {
          const atom = this.atoms.find(predicate, args, env);
          return (atom < 0 ? NEVER : this.values[atom]) ^ flip;
        }
        // Being together is mutual, so one gate serves both ways round.
        const isReversed = predicate.fact.builtIn === "together" && valueOf(args[0], env) > valueOf(args[1], env);
        if (isReversed) return this.literal({ op: "atom", predicate, args: [args[1], args[0]] }, wanted, env);
        const known = (this.defined[predicate.index * 2 + flip] ??= new Map());
        const key = this.atoms.keyOf(args, env);
        let literal = known.get(key);
        if (literal === undefined) {
          known.set(key, (literal = this.literal(predicate.definition, wanted, valuesOf(args, env))));
          const gate = this.gateOf(literal);
          if (gate) gate.meaning = [{ predicate, args: valuesOf(args, env), value: wanted }];
        }
        return literal;
      }
      case "equal":
        return (valueOf(formula.left, env) === valueOf(formula.right, env) ? ALWAYS : NEVER) ^ flip;
      case "is":
        return (formula.domain.has.has(valueOf(formula.term, env)) ? ALWAYS : NEVER) ^ flip;
      case "route":
        return this.route(formula, valueOf(formula.who, env), valueOf(formula.to, env)) ^ flip;
      case "compare":
        return isEquation(formula) ? this.literal(bothSides(formula), wanted, env) : this.test(formula, wanted, env);
      case "not":
        return this.literal(formula.of, !wanted, env);
      default: {
        const all = (formula.op === "and" || formula.op === "every") === wanted;
        const parts: number[] = [];
        if (!this.gather(formula, wanted, env, all, parts)) return all ? NEVER : ALWAYS;
        return this.gate(all, parts);
      }
    }
  }

  quantity(whole: Expression, env: Env): Quantity {
    if (whole.op === "constant") return whole;
    if (whole.op === "value") {
      const predicate = truthOf(whole.predicate);
      const args = valuesOf(whole.args, env);
      const believers = args.splice(0, depthOf(whole.predicate));
      const index = this.changing.find(predicate, args, env);
      if (index < 0) return constant(this.start.read(predicate, args));
      return believers.length > 0 ? { op: "value", index, believers } : { op: "value", index };
    }
    this.budget.spend(4);
    this.parts++;
    if (whole.op === "if") {
      const when: number[] = [];
      if (!this.require(whole.when, true, env, when)) return this.quantity(whole.otherwise, env);
      const then = this.quantity(whole.then, env);
      return when.length === 0 ? then : { op: "if", when, then, otherwise: this.quantity(whole.otherwise, env) };
    }
    const left = this.quantity(whole.left, env);
    const right = this.quantity(whole.right, env);
    this.checkMemory();
    if (left.op === "constant" && right.op === "constant")
      return constant(calculate(whole.op, left.value, right.value));
    return { op: whole.op, left, right };
  }

  private test(formula: Compare, wanted: boolean, env: Env): number {
    const sign = wanted ? formula.sign : OPPOSITE[formula.sign];
    const left = this.quantity(formula.left, env);
    const right = this.quantity(formula.right, env);
    if (left.op === "constant" && right.op === "constant")
      return compare(sign, left.value, right.value) ? ALWAYS : NEVER;
    const test = { sign, left, right };
    if (asksBelief(formula)) return this.inMind(test);
    const key = JSON.stringify(test);
    const literal =
      this.tests.get(key) ??
      this.add({ all: false, parts: NONE, circular: false, meaning: undefined, test }, PARTS_A_TEST);
    this.tests.set(key, literal);
    return literal;
  }

  private inMind(belief: Gate["belief"]): number {
    return getOrAdd(this.tests, JSON.stringify(belief), () => this.add({ all: true, parts: NONE, belief }));
  }

  private checkMemory(): void {
    if (this.parts * BYTES_A_PART > this.budget.memoryBytes)
      this.budget.outOfMemory("The conditions are too large to list");
  }

  private add(gate: Gate, parts = gate.parts.length): number {
    this.parts += parts + 1;
    this.checkMemory();
    return positive(this.atoms.list.length + this.gates.push(gate) - 1);
  }

  /** The gate that a positive literal stands for, if it is not an atom. */
  gateOf(literal: number): Gate | undefined {
    const index = (literal >> 1) - this.atoms.list.length;
    return index >= 0 && (literal & 1) === 0 ? this.gates[index] : undefined;
  }

  gate(all: boolean, parts: number[]): number {
    if (parts.length <= 1) return parts[0] ?? (all ? ALWAYS : NEVER);
    let hash = Number(all);
    for (const part of parts) hash = (hash + Math.imul(part ^ (part << 11), 0x9e3779b1 + part * 2)) & 0x3fffffff;
    for (; ; hash = (hash + 1) & 0x3fffffff) {
      const literal =
        this.gateByHash.get(hash) ??
        this.add({ all, parts: parts.slice(), circular: false, meaning: undefined, test: undefined });
      this.gateByHash.set(hash, literal);
      const gate = this.gateOf(literal);
      if (gate?.all === all && sameParts(gate.parts, parts)) return literal;
    }
  }

  private recursive(predicate: Predicate, terms: Term[], env: Env): number {
    const args = valuesOf(terms, env);
    if (!predicate.changes)
      return (this.fixed ??= Recursion.over(this.start, could)).could(predicate, args, true) ? ALWAYS : NEVER;
    const known = (this.defined[predicate.index * 2] ??= new Map());
    const key = this.atoms.keyOf(terms, env);
    let literal = known.get(key);
    if (literal !== undefined) return literal;
    const gate: Gate = { all: false, parts: [], circular: true, meaning: [{ predicate, args, value: true }] };
    known.set(key, (literal = this.add(gate)));
    if (this.unfilled.push({ gate, definition: predicate.definition ?? FALSE, args }) > 1) return literal;
    for (const next of this.unfilled) {
      const { parts } = next.gate;
      if (!this.gather(next.definition, true, [...next.args], false, parts))
        parts.splice(0, Infinity, this.add({ all: true, parts: [] }));
      this.parts += parts.length;
    }
    this.unfilled.length = 0;
    return literal;
  }

  /** Someone can reach an area if they are in it, or can reach a neighbour and pass from there. */
  private route({ location, ways }: RouteFormula, who: number, to: number): number {
    if (to >= ways.length) return NEVER;
    let first = this.routes.get(who);
    if (first === undefined) {
      const gates = ways.map((): Gate => ({ all: false, parts: [], circular: true }));
      const literals = gates.map((gate) => this.add(gate));
      this.routes.set(who, (first = literals[0]));
      for (const [area, gate] of gates.entries()) {
        const isThere = this.literal({ op: "atom", predicate: location, args: [who, area] }, true, []);
        if (isThere !== NEVER) gate.parts.push(isThere === ALWAYS ? this.add({ all: true, parts: [] }) : isThere);
      }
      for (const way of ways.flat()) {
        const parts: number[] = [];
        if (!this.require(way.passable, true, [who], parts)) continue;
        const onward = literals[way.from];
        gates[way.to].parts.push(parts.length === 0 ? onward : this.add({ all: true, parts: [...parts, onward] }));
      }
    }
    return first + to * 2;
  }
}
