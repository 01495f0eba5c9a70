/** Derived predicates, and those of Glaive's axioms that amount to one, become facts that are worked out. */
import { printCondition } from "../../engine/logic/print";
import type { Condition } from "../../engine/logic/syntax";
import {
  type Expression,
  headOf,
  itemsOf,
  operandsOf,
  readTypedNames,
  spellingOf,
  type TypedName,
} from "./expressions";
import type { Fluents } from "./fluents";
import { type Definition, fieldsOf } from "./sections";
import type { Symbols } from "./symbols";
import { allOf, partsOf, Translator } from "./translate";
import { sentencesFor } from "./wording";

interface Axiom {
  whole: Expression;
  variables: TypedName[];
  atom: Expression;
  body: Expression;
}

/** The predicates that stand at the head of any list in an expression. */
const headsIn = (expression: Expression): string[] => [
  headOf(expression),
  ...(expression.items ?? []).filter(({ items }) => items).flatMap(headsIn),
];

/** A fact holds where any of its rules says so. Each has its own variables, and holds only for their types. */
function define(symbols: Symbols, fluents: Fluents, rules: Axiom[], dropsOwnNegation: boolean): void {
  const [{ whole, variables, atom }] = rules;
  const translator = new Translator(symbols, fluents, { ...whole, items: rules.map((rule) => rule.whole) });
  const roles = translator.reserve(variables);
  const id = symbols.factOf(atom, headOf(atom), roles.length);
  const isOwnNegation = (part: Condition): boolean => part.op === "not" && part.of.op === "atom" && part.of.fact === id;
  const parts = rules.map((rule) => {
    const condition = translator.rule(rule.variables, roles, rule.body);
    return allOf(partsOf(condition).filter((part) => !(dropsOwnNegation && isOwnNegation(part))));
  });
  const fact = symbols.project.facts[id];
  symbols.origins.set(`facts.${id}`, whole);
  for (const [i, role] of roles.entries()) role.kind = fact.roles?.[i].kind;
  Object.assign(fact, sentencesFor(spellingOf(atom.items?.[0] ?? atom), roles), {
    roles,
    means: printCondition(parts.length === 1 ? parts[0] : { op: "or", parts }),
  });
}

export function readAxioms(symbols: Symbols, fluents: Fluents, domain: Definition): void {
  const derived = domain.all(":derived").map((whole): Axiom => {
    const [atom, body] = operandsOf(whole, 2);
    return { whole, atom, body, variables: readTypedNames(itemsOf(atom, "a predicate").slice(1), atom) };
  });
  const byFact = new Map<string, Axiom[]>();
  for (const axiom of derived) {
    const key = `${headOf(axiom.atom)} ${axiom.variables.length}`;
    byFact.set(key, [...(byFact.get(key) ?? []), axiom]);
  }
  for (const rules of byFact.values()) define(symbols, fluents, rules, false);

  const axioms = domain.all(":axiom").map((whole) => {
    const fields = fieldsOf(itemsOf(whole, "an axiom").slice(1), [":vars", ":context", ":implies"]);
    const [vars, body, implies] = [":vars", ":context", ":implies"].map(
      (key) => fields.get(key) ?? { ...whole, items: [] },
    );
    const isNegative = headOf(implies) === "not";
    const variables = readTypedNames(itemsOf(vars, "variables"), vars);
    return { whole, body, isNegative, variables, atom: isNegative ? operandsOf(implies, 1)[0] : implies };
  });
  // A pair that turns a fact on and off again, where no action touches it, is a definition.
  const effects = domain
    .all(":action")
    .flatMap(({ items = [] }) => items.filter((_, i) => items[i - 1]?.word === ":effect").flatMap(headsIn));
  for (const axiom of axioms) {
    const name = headOf(axiom.atom);
    const pair = axioms.filter(({ atom }) => headOf(atom) === name);
    const isPlain = ({ atom, variables }: Axiom): boolean =>
      atom.items
        ?.slice(1)
        .map(({ word }) => word)
        .join() === variables.map((each) => each.name.word).join();
    const isDefinition =
      pair.length === 2 && pair[0].isNegative !== pair[1].isNegative && pair.every(isPlain) && !effects.includes(name);
    if (!isDefinition)
      symbols.note(axiom.whole, "Not carried over: this axiom. Only a pair that defines one fact can be.");
    else if (!axiom.isNegative) define(symbols, fluents, [axiom], true);
  }
}
