/** Action costs that are functions of the cast. The problem gives their values. */
import { printCondition } from "../../engine/logic/print";
import type { Id } from "../../engine/model/ids";
import { LIMITS } from "../../engine/model/limits";
import { addRule } from "../../engine/model/rules";
import { type Expression, fail, headOf, operandsOf } from "./expressions";
import { asCall, type Fluents, nameOfCall, TOTAL_COST } from "./fluents";
import type { Definition } from "./sections";
import type { Symbols } from "./symbols";
import { wordsOf } from "./wording";

/** What an action adds to the total cost, as a function of its roles. */
export interface CostTerm {
  event: Id;
  term: Expression;
  args: Id[];
}

export function numberOfCost(expression: Expression): number {
  const value = Number(expression.word);
  return value >= 0 ? value : fail(expression, "Expected a cost: a number that is not negative.");
}

export function hasCostMetric(symbols: Symbols, problem: Definition): boolean {
  const [metric] = problem.all(":metric");
  if (!metric) return false;
  const [direction, measure] = operandsOf(metric, 2);
  if (direction.word === "minimize" && headOf(asCall(measure)) === TOTAL_COST) return true;
  symbols.note(metric, "Not carried over: this metric. Only (minimize (total-cost)) can be.");
  return false;
}

/** A cost that depends on the cast becomes one steering rule for each value that it takes. */
export function addCostRules(symbols: Symbols, fluents: Fluents, terms: CostTerm[]): void {
  const { project } = symbols;
  for (const { event, term, args: roles } of terms) {
    const byValue = new Map<number, Id[][]>();
    for (const { args, place } of fluents.startsOf(term)) {
      const value = numberOfCost(place);
      if (!byValue.has(value)) byValue.set(value, []);
      byValue.get(value)?.push(args);
    }
    byValue.delete(0);
    for (const [value, cases] of byValue) {
      const name = wordsOf(nameOfCall(term));
      const label = `${project.events[event].label} costs ${value} when that is its ${name}`;
      const when = printCondition(fluents.among(term, roles, `is ${value}`, () => cases));
      const rule = { label, avoid: [event], when, cost: Math.min(value, LIMITS.cost) };
      addRule(project, rule, `${event} ${headOf(term)}-is-${value}`);
    }
  }
}
