/** Restates a condition that is tested partway through a tree in terms of the state in which the tree began. */
import { InputError } from "../model/problem";
import {
  type Domain,
  eachStoredFact,
  type Effect,
  FALSE,
  type Formula,
  type Predicate,
  type Term,
  TRUE,
} from "./formula";
import { mustDiffer } from "./script";
import { allOf, anyOf, not, substitute } from "./simplify";
import type { Operator } from "./world";

/** Something that a tree sets, in the order that it does so. Its `when` reads the starting state. */
export interface Write extends Effect {
  /** Writes of one batch happen at once: deletes first, and then adds. */
  batch: number;
  /** It may or may not happen, when its `when` holds. */
  isDoubtful?: boolean;
}

type Atom = Pick<Effect, "predicate" | "args">;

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

  /** When a write makes an atom of its own predicate `value`. */
  makes(write: Effect, atom: Atom, value: boolean): Formula {
    if (write.value === value) return this.touches(write, atom);
    return write.value && atom.predicate.single >= 0 ? this.touches(write, atom, true) : FALSE;
  }

  /** A condition on the starting state. If it comes out as `wanted`, so does `formula` after the writes, for certain. */
  before(formula: Formula, wanted: boolean, writes: Write[]): Formula {
    switch (formula.op) {
      case "atom":
        return formula.predicate.definition
          ? this.defined(formula, wanted, writes)
          : this.stored(formula, wanted, writes);
      case "equal":
        return formula;
      case "is":
        return this.is(formula.term, formula.domain);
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
  const read = new Set<Predicate>();
  eachStoredFact(formula, (predicate) => read.add(predicate));
  return writes.some(({ predicate }) => read.has(predicate));
}
