/** Building formulas without leaving in what is plainly true or false. TRUE and FALSE come back as those very objects. */
import { InputError } from "../model/problem";
import { getOrAdd } from "../structures/cached";
import { calculate, type Comparison, constant, type Operation, OPPOSITE } from "./arithmetic";
import { type Domain, type Expression, FALSE, type Formula, type Term, TRUE, typeOf } from "./formula";

type Joint = "and" | "or";

export function not(formula: Formula): Formula {
  if (formula === TRUE || formula === FALSE) return formula === TRUE ? FALSE : TRUE;
  return formula.op === "not" ? formula.of : { op: "not", of: formula };
}

function joined(op: Joint, given: Formula[]): Formula {
  const neutral = op === "and" ? TRUE : FALSE;
  const kept: Formula[] = [];
  for (const part of given) {
    if (part === TRUE || part === FALSE) {
      if (part !== neutral) return part;
    } else kept.push(part);
  }
  if (kept.length < 2) return kept[0] ?? neutral;
  const parts: Formula[] = [];
  for (const part of kept) {
    if (part.op === op && "parts" in part) for (const inner of part.parts) parts.push(inner);
    else parts.push(part);
  }
  return { op, parts };
}

export const allOf = (parts: Formula[]): Formula => joined("and", parts);
export const anyOf = (parts: Formula[]): Formula => joined("or", parts);

export function choice(when: Formula, then: Expression, otherwise: Expression): Expression {
  if (when === TRUE || when === FALSE) return when === TRUE ? then : otherwise;
  return then === otherwise ? then : { op: "if", when, then, otherwise };
}

/** A number as some expression plus a constant. */
function offsetIn(expression: Expression): [rest: Expression, offset: number] {
  if ((expression.op !== "+" && expression.op !== "-") || expression.right.op !== "constant") return [expression, 0];
  const { op, left, right } = expression;
  return typeof right.value === "number" && typeOf(left) === "number"
    ? [left, op === "+" ? right.value : -right.value]
    : [expression, 0];
}

/** Constants are worked out, and those that are added one after another are gathered. */
export function operation(op: Operation, left: Expression, right: Expression): Expression {
  if (right.op !== "constant") return { op, left, right };
  if (left.op === "constant") return constant(calculate(op, left.value, right.value));
  const [rest, offset] = offsetIn(left);
  if (offset === 0 || typeof right.value === "string" || (op !== "+" && op !== "-")) return { op, left, right };
  const sum = Number(calculate(op, offset, right.value));
  return sum === 0 ? rest : { op: sum > 0 ? "+" : "-", left: rest, right: constant(Math.abs(sum)) };
}

/** `gold - 60 >= 0` comes back as `gold >= 60`, and `gold - price >= 0` as `gold >= price`. */
export function comparison(left: Expression, sign: Comparison, right: Expression): Formula {
  if (right.op !== "constant") return { op: "compare", sign, left, right };
  const [rest, offset] = offsetIn(left);
  if (offset !== 0) return comparison(rest, sign, constant(calculate("-", right.value, offset)));
  if (left.op === "-" && right.value === 0) return { op: "compare", sign, left: left.left, right: left.right };
  return { op: "compare", sign, left, right };
}

export function substituteIn(whole: Expression, terms: (Term | undefined)[], slots: { next: number }): Expression {
  const inner = (part: Expression): Expression => substituteIn(part, terms, slots);
  if (whole.op === "constant") return whole;
  if (whole.op === "value") return { ...whole, args: whole.args.map((arg) => (arg >= 0 ? arg : (terms[~arg] ?? arg))) };
  if (whole.op === "if") return choice(substitute(whole.when, terms, slots), inner(whole.then), inner(whole.otherwise));
  return { op: whole.op, left: inner(whole.left), right: inner(whole.right) };
}

/** The formula with some slots replaced. The variables that it binds itself move to fresh slots. */
export function substitute(formula: Formula, terms: (Term | undefined)[], slots: { next: number }): Formula {
  const term = (each: Term): Term => (each >= 0 ? each : (terms[~each] ?? each));
  switch (formula.op) {
    case "atom":
    case "recursion":
      return { ...formula, args: formula.args.map(term) };
    case "equal":
      return { ...formula, left: term(formula.left), right: term(formula.right) };
    case "is":
      return { ...formula, term: term(formula.term) };
    case "route":
      return { ...formula, who: term(formula.who), to: term(formula.to) };
    case "compare":
      return {
        ...formula,
        left: substituteIn(formula.left, terms, slots),
        right: substituteIn(formula.right, terms, slots),
      };
    case "not":
      return not(substitute(formula.of, terms, slots));
    case "and":
    case "or":
      return joined(
        formula.op,
        formula.parts.map((part) => substitute(part, terms, slots)),
      );
    default: {
      const slot = slots.next++;
      return {
        ...formula,
        slot,
        of: substitute(formula.of, Object.assign([...terms], { [formula.slot]: ~slot }), slots),
      };
    }
  }
}

const MOST_WORK = 3_000_000;
export const TOO_INTRICATE = "What this does is too intricate to work out. Split it into smaller events.";

/** Drops the parts of a formula that its other parts, or some assumptions, already decide. */
export class Simplifier {
  /** Formulas that say the same in the same way share a code, and `code ^ 1` is that of the negation. */
  private readonly codes = new Map<Formula, number>();
  private readonly expressions = new Map<Expression, number>();
  private readonly numbers = new Map<string | Domain, number>();
  private work = 0;

  private number(key: string | Domain): number {
    return 2 * getOrAdd(this.numbers, key, () => this.numbers.size);
  }

  private code(formula: Formula): number {
    return getOrAdd(this.codes, formula, () => this.newCode(formula));
  }

  private codeOfValue(expression: Expression): number {
    return getOrAdd(this.expressions, expression, () => this.number(this.keyOfValue(expression)));
  }

  private keyOfValue(whole: Expression): string {
    if (whole.op === "constant") return `${typeof whole.value} ${whole.value}`;
    if (whole.op === "value") return `value ${whole.predicate.index}:${whole.args.join()}`;
    if (whole.op !== "if") return `${whole.op} ${this.codeOfValue(whole.left)} ${this.codeOfValue(whole.right)}`;
    return `if ${this.code(whole.when)} ${this.codeOfValue(whole.then)} ${this.codeOfValue(whole.otherwise)}`;
  }

  private newCode(formula: Formula): number {
    const flip = formula.op === "or" || formula.op === "every" ? 1 : 0;
    switch (formula.op) {
      case "atom":
      case "recursion":
        return this.number(`${formula.predicate.index}:${formula.args.join()}`);
      case "equal":
        return this.number(`= ${[formula.left, formula.right].sort().join()}`);
      case "is":
        return this.number(`is ${formula.term} ${this.number(formula.domain)}`);
      case "route":
        return this.number(`route ${formula.who} ${formula.to}`);
      case "compare": {
        const isNegative = formula.sign === "!=" || formula.sign.startsWith("<");
        const sign = isNegative ? OPPOSITE[formula.sign] : formula.sign;
        const sides = [formula.left, formula.right].map((side) => this.codeOfValue(side));
        return this.number(`compare ${sign} ${sides.join()}`) ^ Number(isNegative);
      }
      case "not":
        return this.code(formula.of) ^ 1;
      case "and":
      case "or": {
        const parts = formula.parts.map((part) => this.code(part) ^ flip);
        return (parts.length === 1 ? parts[0] : this.number(`& ${parts.sort().join()}`)) ^ flip;
      }
      default:
        return (
          this.number(`some ${formula.slot} ${this.number(formula.domain)} ${this.code(formula.of) ^ flip}`) ^ flip
        );
    }
  }

  /** Notes the codes that follow from `formula` being `value`, and lists those that are new in `added`. */
  private learn(formula: Formula, value: boolean, known: Set<number>, added: number[]): void {
    const code = this.code(formula) ^ (value ? 0 : 1);
    if (!known.has(code)) added.push(code);
    known.add(code);
    if (formula.op === "not") this.learn(formula.of, !value, known, added);
    else if ("parts" in formula && ((formula.op === "and") === value || formula.parts.length === 1)) {
      for (const part of formula.parts) this.learn(part, value, known, added);
    }
  }

  private reduce(formula: Formula, known: Set<number>): Formula {
    if (++this.work > MOST_WORK) throw new InputError(TOO_INTRICATE);
    const code = this.code(formula);
    if (known.has(code) || known.has(code ^ 1)) return known.has(code) ? TRUE : FALSE;
    if (formula.op === "not") {
      const of = this.reduce(formula.of, known);
      return of === formula.of && of !== TRUE && of !== FALSE ? formula : not(of);
    }
    if (!("parts" in formula)) return formula;
    const added: number[] = [];
    const parts = formula.parts.map((part) => {
      const reduced = this.reduce(part, known);
      this.learn(reduced, formula.op === "and", known, added);
      return reduced;
    });
    for (const each of added) known.delete(each);
    return joined(formula.op, parts);
  }

  /** Returns what simplifies formulas wherever `assumption` holds. */
  assuming(assumption: Formula): (formula: Formula) => Formula {
    const known = new Set<number>();
    this.learn(assumption, true, known, []);
    return (formula) => (formula === TRUE || formula === FALSE ? formula : this.reduce(formula, known));
  }
}
