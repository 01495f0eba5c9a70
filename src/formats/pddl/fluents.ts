/**
 * Numeric fluents become values. PDDL leaves a fluent undefined until it is given a value, which ours never are, so where
 * that can matter a fact says which have one. A function that only says what an action costs becomes no value at all.
 */
import { rounded } from "../../engine/logic/arithmetic";
import type { Condition } from "../../engine/logic/syntax";
import type { Id } from "../../engine/model/ids";
import { LIMITS } from "../../engine/model/limits";
import type { Role } from "../../engine/model/project";
import { type Argument, type Expression, fail, headOf, itemsOf, operandsOf, spellingOf, wordOf } from "./expressions";
import { contentsOf, type Definition } from "./sections";
import { plainRoles, type Symbols } from "./symbols";
import { wordsForValue } from "./wording";

export const TOTAL_COST = "total-cost";
export const CHANGES = ["increase", "decrease", "assign", "scale-up", "scale-down"];

export interface StartingValue {
  args: Id[];
  value: number;
  place: Expression;
}

export const isNumber = ({ word }: Expression): boolean => /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/.test(word);

/** A function without parameters may be written without its brackets. */
export const asCall = (term: Expression): Expression => (term.items ? term : { ...term, word: "", items: [term] });

export const nameOfCall = (call: Expression): string => spellingOf(call.items?.[0] ?? call);

const keyOf = (call: Expression): string => `${headOf(call)} ${(call.items?.length ?? 1) - 1}`;

export class Fluents {
  private readonly declared = new Map<string, Role[]>();
  private readonly arities = new Map<string, number>();
  /** By function, and then by its arguments with spaces between them. */
  private readonly starts = new Map<string, Map<string, StartingValue>>();
  private readonly changed = new Set<string>();
  private readonly assigned = new Set<string>();
  /** Something reads the total cost, or does more than add to it, so it is a value like any other as well. */
  keepsTotalCost = false;

  constructor(private readonly symbols: Symbols) {}

  private survey(expression: Expression): void {
    const [head, target, ...rest] = expression.items ?? [];
    if (expression.word === TOTAL_COST) this.keepsTotalCost = true;
    const changed = target && CHANGES.includes(head.word) ? headOf(asCall(target)) : undefined;
    if (changed !== undefined) this.changed.add(changed);
    if (changed !== undefined && head.word === "assign") this.assigned.add(changed);
    const isCost = changed === TOTAL_COST && head.word === "increase";
    for (const item of isCost ? rest : (expression.items ?? [])) this.survey(item);
  }

  declare(domain: Definition, problem: Definition): void {
    for (const { items, within } of contentsOf(domain, ":functions")) {
      for (let i = 0; i < items.length; i++) {
        const { word } = items[i];
        if (word.startsWith("-")) {
          const type =
            word === "-" ? (items.at(++i) ?? fail(within, 'Expected a type after "-".')).word : word.slice(1);
          if (type !== "number") fail(items[i], "Object fluents, which are not numbers, are not supported.");
          continue;
        }
        const call = asCall(items[i]);
        const [head, ...parameters] = itemsOf(call, "a function");
        const name = wordOf(head, "the function's name", call);
        const roles = this.symbols.rolesOf(name, parameters, call, ["amount"]);
        this.declared.set(`${name} ${roles.length}`, roles);
        this.arities.set(name, roles.length);
      }
    }
    for (const section of [":action", ":durative-action", ":derived"]) domain.all(section).forEach(this.survey, this);
    problem.all(":goal").forEach(this.survey, this);
  }

  numberOf(expression: Expression): number {
    if (!isNumber(expression)) fail(expression, "Expected a number.");
    const exact = Number(expression.word);
    if (Math.abs(exact) > LIMITS.amount) fail(expression, `A number may be at most ${LIMITS.amount} either side of 0.`);
    const value = rounded(exact);
    if (value !== exact)
      this.symbols.note(expression, `This is taken as ${value}: numbers have ${LIMITS.decimals} decimals.`);
    return value;
  }

  /** Takes in `(= (road a b) 3)`. All of these come before anything reads a function. */
  start(fact: Expression, objectOf: (word: Expression) => Id): void {
    const [term, number] = operandsOf(fact, 2);
    const call = asCall(term);
    const args = itemsOf(call, "a function").slice(1).map(objectOf);
    if (!isNumber(number) && this.symbols.objects.byName.has(number.word))
      fail(fact, "Object fluents, which are not numbers, are not supported.");
    this.checkArity(call);
    const value = this.numberOf(number);
    const cases = this.starts.get(keyOf(call)) ?? new Map<string, StartingValue>();
    const earlier = cases.get(args.join(" "))?.value ?? value;
    if (earlier !== value) fail(fact, `This was given the value ${earlier} before. Give it only one.`);
    this.starts.set(keyOf(call), cases.set(args.join(" "), { args, value, place: number }));
  }

  private checkArity(call: Expression): void {
    const name = wordOf(call.items?.[0], "a function", call);
    const count = (call.items?.length ?? 1) - 1;
    if (this.arities.has(name) && !this.declared.has(keyOf(call)))
      fail(call, `"${name}" takes ${this.arities.get(name)} arguments, not ${count}.`);
  }

  startsOf = (call: Expression): StartingValue[] => [...(this.starts.get(keyOf(call))?.values() ?? [])];

  changes = (call: Expression): boolean => this.changed.has(headOf(call));

  isBareFunction = (word: string): boolean => this.declared.has(`${word} 0`) || this.starts.has(`${word} 0`);

  /** The value that a function becomes, which is made when it is first asked for. */
  factOf(call: Expression): Id {
    const { symbols } = this;
    this.checkArity(call);
    const arity = (call.items?.length ?? 1) - 1;
    const roles = this.declared.get(keyOf(call));
    const { id, isNew } = symbols.declareValue(nameOfCall(call), roles ?? plainRoles(arity));
    if (!isNew) return id;
    if (!roles) symbols.note(call, `The function "${headOf(call)}" is not declared.`);
    for (const { args, value } of this.startsOf(call)) if (value !== 0) symbols.assert(id, args, value);
    return id;
  }

  /** The condition that some arguments are among `cases`, by way of a fact that lists them. */
  among(call: Expression, args: Id[], suffix: string, cases: () => Id[][]): Condition {
    const { symbols } = this;
    // No name in a file has a space in it, so this cannot be one of the domain's own predicates.
    const name = `${nameOfCall(call)} ${suffix}`;
    const isNew = !symbols.hasFact(name.toLowerCase(), args.length);
    const fact = symbols.declareFact(name, plainRoles(args.length));
    if (isNew) {
      const subject = wordsForValue(nameOfCall(call), plainRoles(args.length));
      const opposite = `${subject} ${suffix.replace(/^has a/, "has no").replace(/^is/, "is not")}`;
      Object.assign(symbols.project.facts[fact], { sentence: `${subject} ${suffix}`, opposite });
      for (const each of cases()) symbols.assert(fact, each);
    }
    return { op: "atom", fact, args };
  }

  /** The fact that says that it has a value. Undefined if it has one from the start, whoever the arguments are. */
  hasValue(call: Expression, args: Argument[]): Condition | undefined {
    const cases = this.startsOf(call).map((each) => each.args);
    const options = args.map(({ id, kind }) => new Set(kind ? this.symbols.membersOf(kind) : [id]));
    const fitting = cases.filter((each) => each.every((object, i) => options[i].has(object)));
    if (fitting.length === options.reduce((casts, { size }) => casts * size, 1)) return undefined;
    if (cases.length === 0 && !this.assigned.has(headOf(call)))
      this.symbols.note(call, `The problem gives "${headOf(call)}" no value, so whatever reads it cannot happen.`);
    const ids = args.map(({ id }) => id);
    return this.among(call, ids, "has a value", () => cases);
  }
}
