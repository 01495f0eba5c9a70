/**
 * Writes values as numeric fluents. PDDL has only + - * /, so `if`, `min` and `max` become cases. A text is written as a
 * number that stands for it.
 */
import { type Comparison } from "../../engine/logic/arithmetic";
import { type Atom, type Effect, type Expression, type Formula, typeOf, type Value } from "../../engine/logic/formula";
import { afterSteps, Regression } from "../../engine/logic/regress";
import { InputError } from "../../engine/model/problem";

const MOST_CASES = 1000;

/** What an expression comes to where all of some conditions hold. */
export interface Case {
  conditions: string[];
  term: string;
}

export interface Spelling {
  fluent(atom: Atom): string;
  formula(formula: Formula): string;
}

export class NumericPrinter {
  readonly texts = new Map<string, number>();

  constant(value: Value): string {
    if (typeof value === "number") return String(value);
    if (!this.texts.has(value)) this.texts.set(value, this.texts.size);
    return String(this.texts.get(value));
  }

  private pairs(
    left: Expression,
    right: Expression,
    spelling: Spelling,
    join: (a: string, b: string) => Case[],
  ): Case[] {
    const rights = this.cases(right, spelling);
    const lefts = this.cases(left, spelling);
    if (lefts.length * rights.length > MOST_CASES)
      throw new InputError("An expression has too many cases to write as PDDL.");
    return lefts.flatMap((a) =>
      rights.flatMap((b) =>
        join(a.term, b.term).map(({ conditions, term }) => ({
          conditions: [...a.conditions, ...b.conditions, ...conditions],
          term,
        })),
      ),
    );
  }

  cases(whole: Expression, spelling: Spelling): Case[] {
    const either = (test: string, then: Case[], otherwise: Case[]): Case[] => [
      ...then.map(({ conditions, term }) => ({ conditions: [test, ...conditions], term })),
      ...otherwise.map(({ conditions, term }) => ({ conditions: [`(not ${test})`, ...conditions], term })),
    ];
    const just = (term: string): Case[] => [{ conditions: [], term }];
    if (whole.op === "constant") return just(this.constant(whole.value));
    if (whole.op === "value") return just(spelling.fluent(whole));
    if (whole.op === "if")
      return either(
        spelling.formula(whole.when),
        this.cases(whole.then, spelling),
        this.cases(whole.otherwise, spelling),
      );
    const { op, left, right } = whole;
    if (op === "%") throw new InputError("PDDL has no remainder of a division.");
    if (typeOf(whole) === "text") throw new InputError("PDDL cannot join texts.");
    return this.pairs(left, right, spelling, (a, b) => {
      if (op === "min" || op === "max") return either(`(${op === "min" ? "<=" : ">="} ${a} ${b})`, just(a), just(b));
      const mayBeZero = op === "/" && (right.op !== "constant" || right.value === 0);
      return mayBeZero ? either(`(= ${b} 0)`, just("0"), just(`(/ ${a} ${b})`)) : just(`(${op} ${a} ${b})`);
    });
  }

  comparison(left: Expression, sign: Comparison, right: Expression, spelling: Spelling): string {
    const cases = this.pairs(left, right, spelling, (a, b) => [
      { conditions: [], term: sign === "!=" ? `(not (= ${a} ${b}))` : `(${sign} ${a} ${b})` },
    ]);
    if (cases.length === 1) return cases[0].term;
    return `(or ${cases.map(({ conditions, term }) => `(and ${[...conditions, term].join(" ")})`).join(" ")})`;
  }
}

/** Beyond the roles and variables of any event. */
const SPARE_SLOTS = 30_000;

/** PDDL cannot both set a fluent and change it in one action, so where effects might, they become one that sets it. */
export function withoutClashes(effects: Effect[]): Effect[] {
  const regression = new Regression({ event: { label: "", roles: [] }, roles: [] }, { next: SPARE_SLOTS });
  return effects.flatMap((effect): Effect[] => {
    const { predicate, args, each, change } = effect;
    if (predicate.range?.type === "text" && change?.sign === "+=") throw new InputError("PDDL cannot join texts.");
    const alike = change ? effects.filter((other) => other.predicate === predicate) : [];
    if (alike.length < 2 || !alike.some((other) => other.change?.sign === "=")) return [effect];
    if (alike.find((other) => other.args.join() === args.join()) !== effect) return [];
    const value = { op: "value", predicate, args } as const;
    const amount = afterSteps(value, regression.stepsOn(value, alike));
    return [
      {
        predicate,
        args,
        value: true,
        each: each.filter(({ slot }) => args.includes(~slot)),
        change: { sign: "=", amount },
      },
    ];
  });
}
