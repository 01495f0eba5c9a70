/** Restates a condition that is tested partway through a tree in terms of the state in which the tree began. */
import { InputError } from "../model/problem";
import { cached } from "../structures/cached";
import { type Assignment, constant } from "./arithmetic";
import {
  type Atom,
  type Domain,
  type Effect,
  type Expression,
  factsIn,
  FALSE,
  forEachChoice,
  type Formula,
  inputsOf,
  type Term,
  TRUE,
} from "./formula";
import { mustDiffer } from "./script";
import { allOf, anyOf, choice, comparison, not, operation, substitute, substituteIn, TOO_INTRICATE } from "./simplify";
import type { Operator } from "./world";

/** Something that a tree sets, in the order that it does so. Its `when` reads the starting state. */
export interface Write extends Effect {
  /** Writes of one batch happen at once: deletes first, and then adds. */
  batch: number;
  /** It may or may not happen, when its `when` holds. */
  isDoubtful?: boolean;
}

/** One change to one value, and when it is made. */
export interface Step {
  when: Formula;
  sign: Assignment;
  amount: Expression;
}

/** The changes to one value that can be followed, and the parts of the expression that they come to, written out. */
const MOST_STEPS = 2000;
const MOST_PARTS = 200_000;

const sizeOf: (whole: Expression | Formula) => number = cached((whole) => {
  let parts: (Expression | Formula)[] = "parts" in whole ? whole.parts : "of" in whole ? [whole.of] : [];
  if (whole.op === "if") parts = [whole.when, whole.then, whole.otherwise];
  else if ("left" in whole && whole.op !== "equal") parts = [whole.left, whole.right];
  return parts.reduce((sum, part) => sum + sizeOf(part), 1);
});

/** What a value comes to after some changes. */
export function afterSteps(start: Expression & Atom, steps: Step[]): Expression {
  const nothing = constant(start.predicate.range?.type === "text" ? "" : 0);
  return steps.reduce((value: Expression, { when, sign, amount }) => {
    const next =
      sign === "="
        ? choice(when, amount, value)
        : operation(sign === "+=" ? "+" : "-", value, choice(when, amount, nothing));
    if (sizeOf(next) > MOST_PARTS) throw new InputError(TOO_INTRICATE);
    return next;
  }, start);
}

export type Casting = Pick<Operator, "event" | "roles">;

export class Regression {
  constructor(
    private readonly casting: Casting,
    private readonly slots: { next: number },
  ) {}

  private candidates(term: Term): number[] | undefined {
    return term >= 0 ? [term] : this.casting.roles.at(~term)?.domain.members;
  }

  private same(left: Term, right: Term): Formula {
    if (left === right) return TRUE;
    const role = Math.min(left, right);
    const other = Math.max(left, right);
    if (role >= 0) return FALSE;
    const { domain } = this.casting.roles.at(~role) ?? {};
    const options = this.candidates(other);
    const areApart =
      domain &&
      options &&
      ((other < 0 && mustDiffer(this.casting, ~role, ~other)) || !options.some((each) => domain.has.has(each)));
    return areApart ? FALSE : { op: "equal", left, right };
  }

  /** Calling an affordance checks its roles' kinds, which the event's own roles mostly guarantee already. */
  private is(term: Term, domain: Domain): Formula {
    const options = this.candidates(term);
    return options === domain.members || options?.every((each) => domain.has.has(each))
      ? TRUE
      : { op: "is", term, domain };
  }

  /** When a write sets the atom itself, or with `isRival`, another value of the same single-valued fact. */
  touches({ args, each, when = TRUE }: Effect, atom: Atom, isRival = false): Formula {
    const terms: (Term | undefined)[] = [];
    const tests: Formula[] = [];
    const { single } = atom.predicate;
    const left = each.flatMap(({ slot, domain }) => {
      const at = args.findIndex((arg, i) => arg === ~slot && !(isRival && i === single));
      const variable = at < 0 ? [{ slot: this.slots.next++, domain }] : [];
      terms[slot] = at < 0 ? ~variable[0].slot : atom.args[at];
      if (at >= 0) tests.push(this.is(atom.args[at], domain));
      return variable;
    });
    for (const [i, arg] of args.entries()) {
      const same = this.same(arg < 0 ? (terms[~arg] ?? arg) : arg, atom.args[i]);
      tests.push(isRival && i === single ? not(same) : same);
    }
    const body = allOf([...tests, each.length > 0 ? substitute(when, terms, this.slots) : when]);
    return body === FALSE ? body : left.reduceRight<Formula>((of, variable) => ({ op: "some", ...variable, of }), body);
  }

  /** What some effects do to one value, in order. An effect for every one of a kind may change it once for each. */
  stepsOn(atom: Atom, effects: Effect[]): Step[] {
    const steps: Step[] = [];
    for (const { predicate, args, each, when = TRUE, change } of effects) {
      if (predicate !== atom.predicate || !change) continue;
      const terms: Term[] = [];
      const others = each.filter(({ slot }) => !args.includes(~slot));
      const fits = each.flatMap(({ slot, domain }) => {
        if (!args.includes(~slot)) return [];
        terms[slot] = atom.args[args.indexOf(~slot)];
        return terms[slot] === ~slot ? [] : this.is(terms[slot], domain);
      });
      const isSame = allOf([
        ...fits,
        ...args.map((arg, i) => this.same(arg < 0 ? (terms[~arg] ?? arg) : arg, atom.args[i])),
      ]);
      if (isSame === FALSE) continue;
      forEachChoice(others, terms, () => {
        if (steps.length >= MOST_STEPS) throw new InputError(TOO_INTRICATE);
        steps.push({
          when: allOf([isSame, each.length > 0 ? substitute(when, terms, this.slots) : when]),
          sign: change.sign,
          amount: each.length > 0 ? substituteIn(change.amount, terms, this.slots) : change.amount,
        });
      });
    }
    return steps;
  }

  /** An expression on the starting state that comes to what `whole` does after the writes. Doubtful ones never apply. */
  valueBefore(whole: Expression, writes: Write[]): Expression {
    const sure = writes.filter(({ isDoubtful }) => !isDoubtful);
    const restate = (part: Expression): Expression => {
      if (part.op === "constant") return part;
      if (part.op === "value") return afterSteps(part, this.stepsOn(part, sure));
      if (part.op !== "if") {
        const left = restate(part.left);
        const right = restate(part.right);
        return left === part.left && right === part.right ? part : operation(part.op, left, right);
      }
      const when =
        part.when.op === "equal" ? this.same(part.when.left, part.when.right) : this.before(part.when, true, sure);
      const then = restate(part.then);
      const otherwise = restate(part.otherwise);
      return when === part.when && then === part.then && otherwise === part.otherwise
        ? part
        : choice(when, then, otherwise);
    };
    return restate(whole);
  }

  /** Nothing is sure of a comparison where a doubtful write may have changed what it reads. */
  private compared(formula: Extract<Formula, { op: "compare" }>, wanted: boolean, writes: Write[]): Formula {
    const left = this.valueBefore(formula.left, writes);
    const right = this.valueBefore(formula.right, writes);
    const restated = left === formula.left && right === formula.right ? formula : comparison(left, formula.sign, right);
    const doubts = writes.filter(({ isDoubtful }) => isDoubtful);
    if (doubts.length === 0) return restated;
    const { values, conditions } = inputsOf(formula.left, formula.right);
    const isInDoubt = anyOf([
      ...values.flatMap((atom) => this.stepsOn(atom, doubts).map(({ when }) => when)),
      ...doubts.filter((doubt) => conditions.some((when) => isAffected(when, [doubt]))).map(({ when = TRUE }) => when),
    ]);
    return wanted ? allOf([restated, not(isInDoubt)]) : anyOf([restated, isInDoubt]);
  }

  /** When a write makes an atom of its own predicate `value`. */
  makes(write: Effect, atom: Atom, value: boolean): Formula {
    if (write.value === value) return this.touches(write, atom);
    return write.value && atom.predicate.single >= 0 ? this.touches(write, atom, true) : FALSE;
  }

  /** A condition on the starting state. If it comes out as `wanted`, so does `formula` after the writes, for certain. */
  before(formula: Formula, wanted: boolean, writes: Write[]): Formula {
    switch (formula.op) {
      case "atom":
      case "recursion":
        return formula.predicate.definition
          ? this.defined(formula, wanted, writes)
          : this.stored(formula, wanted, writes);
      case "equal":
        return formula;
      case "is":
        return this.is(formula.term, formula.domain);
      case "compare":
        return this.compared(formula, wanted, writes);
      case "route":
        if (!isAffected(formula, writes)) return formula;
        throw new InputError(
          "A tree cannot test a route after it has changed a place or a door. Split it into two events.",
        );
      case "and":
      case "or": {
        const parts = formula.parts.map((part) => this.before(part, wanted, writes));
        if (parts.length > 0 && parts.every((part, i) => part === formula.parts[i])) return formula;
        return formula.op === "and" ? allOf(parts) : anyOf(parts);
      }
      case "not": {
        const of = this.before(formula.of, !wanted, writes);
        return of === formula.of ? formula : not(of);
      }
      default: {
        if (!isAffected(formula, writes)) return formula;
        // A fresh variable, since in a loop the writes' own conditions may bind this one.
        const slot = this.slots.next++;
        const body = substitute(formula.of, Object.assign([], { [formula.slot]: ~slot }), this.slots);
        const of = this.before(body, wanted, writes);
        return of === body ? formula : { ...formula, slot, of };
      }
    }
  }

  private defined(atom: Formula & Atom, wanted: boolean, writes: Write[]): Formula {
    if (!isAffected(atom, writes)) return atom;
    const { circle, id } = atom.predicate;
    if (circle) {
      throw new InputError(
        `"${id}" is defined through itself, so an event cannot test it after changing what it rests on. Split the event in two.`,
      );
    }
    const definition = substitute(atom.predicate.definition ?? TRUE, atom.args, this.slots);
    const restated = this.before(definition, wanted, writes);
    return restated === definition ? atom : restated;
  }

  private stored(atom: Formula & Atom, wanted: boolean, writes: Write[]): Formula {
    let isSure: Formula = wanted ? atom : not(atom);
    for (const write of writes) {
      if (write.predicate !== atom.predicate) continue;
      const helps = write.isDoubtful ? FALSE : this.makes(write, atom, wanted);
      isSure = anyOf([helps, allOf([isSure, not(this.makes(write, atom, !wanted))])]);
    }
    return wanted ? isSure : not(isSure);
  }
}

function isAffected(formula: Formula, writes: Write[]): boolean {
  if (writes.length === 0) return false;
  const read = factsIn([formula]);
  return writes.some(({ predicate }) => read.has(predicate));
}
