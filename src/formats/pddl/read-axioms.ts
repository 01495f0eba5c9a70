/** Derived predicates, and those of Glaive's axioms that amount to one, become facts that are worked out. */
import { printCondition } from "../../engine/logic/print";
import type { Condition } from "../../engine/logic/syntax";
import type { Id } from "../../engine/model/ids";
import { type Expression, fail, headOf, itemsOf, operandsOf, readTypedNames, type TypedName } from "./expressions";
import { type Definition, fieldsOf } from "./sections";
import type { Symbols } from "./symbols";
import { allOf, partsOf, Translator } from "./translate";
import { sentencesFor } from "./wording";

interface Axiom {
  whole: Expression;
  variables: TypedName[];
  /** The fact, with exactly the variables as its arguments. */
  atom: Expression;
  body: Expression;
}

/** The predicates that stand at the head of any list in an expression. */
const headsIn = (expression: Expression): string[] => [
  headOf(expression),
  ...(expression.items ?? []).filter(({ items }) => items).flatMap(headsIn),
];

function define(symbols: Symbols, { whole, variables, atom, body }: Axiom, dropsOwnNegation: boolean): void {
  const translator = new Translator(symbols, whole);
  const roles = variables.map((typed) => translator.bind(typed));
  const id = symbols.factOf(atom, headOf(atom), roles.length);
  const isOwnNegation = (part: Condition): boolean => part.op === "not" && part.of.op === "atom" && part.of.fact === id;
  const text = printCondition(
    allOf(partsOf(translator.condition(body)).filter((part) => !(dropsOwnNegation && isOwnNegation(part)))),
  );
  const fact = symbols.project.facts[id];
  const ids = (list: { id: Id }[] = []): string => list.map((role) => role.id).join();
  if (fact.means !== undefined && ids(fact.roles) !== ids(roles))
    fail(whole, `Every rule for "${headOf(atom)}" must use the same variables.`);
  Object.assign(fact, sentencesFor(headOf(atom), roles), {
    roles,
    means: fact.means === undefined ? text : `(${fact.means}) or (${text})`,
  });
}

function refuseRecursion(axioms: Axiom[]): void {
  const uses = axioms.map(({ atom, body }) => ({ name: headOf(atom), used: headsIn(body) }));
  for (const { atom, whole, body } of axioms) {
    const reached = new Set(headsIn(body));
    for (const name of reached)
      for (const each of uses) if (each.name === name) each.used.forEach((used) => reached.add(used));
    if (reached.has(headOf(atom)))
      fail(whole, `Recursive derived predicates, such as "${headOf(atom)}", are not supported.`);
  }
}

export function readAxioms(symbols: Symbols, domain: Definition): void {
  const derived = domain.all(":derived").map((whole): Axiom => {
    const [atom, body] = operandsOf(whole, 2);
    return { whole, atom, body, variables: readTypedNames(itemsOf(atom, "a predicate").slice(1), atom) };
  });
  refuseRecursion(derived);
  for (const axiom of derived) define(symbols, axiom, false);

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
    else if (!axiom.isNegative) define(symbols, axiom, true);
  }
}
