/** Action costs that are functions of the cast. The problem gives their values. */
import { printCondition } from "../../engine/logic/print";
import type { Id } from "../../engine/model/ids";
import { LIMITS } from "../../engine/model/limits";
import { addRule } from "../../engine/model/rules";
import { type Expression, fail, headOf, itemsOf, operandsOf, spellingOf } from "./expressions";
import type { Definition } from "./sections";
import type { Symbols } from "./symbols";
import type { Translator } from "./translate";
import { wordsOf } from "./wording";

/** What an action adds to the total cost, as a function of its roles. */
export interface CostTerm {
  event: Id;
  term: Expression;
  args: Id[];
}

/** By function and arity, and then by its arguments with spaces between them. */
export type FunctionValues = Map<string, Map<string, { args: Id[]; value: number }>>;

const keyOf = (term: Expression): string => `${headOf(term)} ${term.items?.length}`;

export function numberOf(expression: Expression): number {
  const value = expression.word === "" ? NaN : Number(expression.word);
  return Number.isFinite(value) && value >= 0
    ? value
    : fail(expression, "Expected a cost: a number that is not negative.");
}

export const argumentsOf = (term: Expression, translator: Translator): Id[] =>
  itemsOf(term, "a function")
    .slice(1)
    .map((arg) => translator.term(arg));

/** Takes in `(= (road a b) 3)`. */
export function readValue(fact: Expression, translator: Translator, values: FunctionValues): void {
  const [term, number] = operandsOf(fact, 2);
  const args = argumentsOf(term, translator);
  const value = numberOf(number);
  const cases = values.get(keyOf(term)) ?? new Map<string, { args: Id[]; value: number }>();
  const earlier = cases.get(args.join(" "))?.value ?? value;
  if (earlier !== value) fail(fact, `This was given the value ${earlier} before. Give it only one.`);
  values.set(keyOf(term), cases.set(args.join(" "), { args, value }));
}

export function hasCostMetric(symbols: Symbols, problem: Definition): boolean {
  const [metric] = problem.all(":metric");
  if (!metric) return false;
  const [direction, measure] = operandsOf(metric, 2);
  if (direction.word === "minimize" && headOf(measure) === "total-cost") return true;
  symbols.note(metric, "Not carried over: this metric. Only (minimize (total-cost)) can be.");
  return false;
}

/** The condition that the term's arguments are among `cases`, by way of a fact that lists them. */
function among(symbols: Symbols, { term, args }: CostTerm, suffix: string, cases: Id[][]): string {
  // No name in a file has a space in it, so this cannot be one of the domain's own predicates.
  const name = `${spellingOf(term.items?.[0] ?? term)} ${suffix}`;
  const isNew = !symbols.hasFact(name.toLowerCase(), args.length);
  const roles = args.map((_, i) => ({ id: `x${i + 1}`, kind: "object" }));
  const fact = symbols.declareFact(name, roles);
  if (isNew) for (const each of cases) symbols.assert(fact, each);
  return printCondition({ op: "atom", fact, args });
}

/** An action whose cost has no value cannot be taken, whether or not costs are counted. */
export function requireValues(symbols: Symbols, terms: CostTerm[], values: FunctionValues): void {
  const { events } = symbols.project;
  for (const cost of terms) {
    const { event, term, args } = cost;
    const cases = [...(values.get(keyOf(term))?.values() ?? [])].map((each) => each.args);
    const options = args.map((arg) => {
      const role = events[event].roles.find(({ id }) => id === arg);
      return new Set(role ? symbols.membersOf(role.kind ?? "object") : [arg]);
    });
    const fitting = cases.filter((each) => each.every((object, i) => options[i].has(object)));
    if (fitting.length === options.reduce((casts, { size }) => casts * size, 1)) continue;
    if (fitting.length === 0)
      symbols.note(term, `The problem gives "${headOf(term)}" no value, so this action cannot be taken.`);
    (events[event].needs ??= []).push(among(symbols, cost, "has a value", cases));
  }
}

/** A cost that depends on the cast becomes one steering rule for each value that it takes. */
export function addCostRules(symbols: Symbols, terms: CostTerm[], values: FunctionValues): void {
  const { project } = symbols;
  for (const cost of terms) {
    const { event, term } = cost;
    const byValue = new Map<number, Id[][]>();
    for (const { args, value } of values.get(keyOf(term))?.values() ?? []) {
      if (!byValue.has(value)) byValue.set(value, []);
      byValue.get(value)?.push(args);
    }
    byValue.delete(0);
    for (const [value, cases] of byValue) {
      const name = wordsOf(spellingOf(term.items?.[0] ?? term));
      const label = `${project.events[event].label} costs ${value} when that is its ${name}`;
      const when = among(symbols, cost, `is ${value}`, cases);
      const rule = { label, avoid: [event], when, cost: Math.min(value, LIMITS.cost) };
      addRule(project, rule, `${event} ${headOf(term)}-is-${value}`);
    }
  }
}
