/**
 * A parameter of Glaive's type `expression` stands for a fact, as in an order to bring something about. Such an action
 * is written out once for each predicate, or its opposite, that some action brings about and something asks for.
 */
import { type Expression, headOf, itemsOf, readTypedNames, type TypedName } from "./expressions";
import { contentsOf, type Definition } from "./sections";
import type { Symbols } from "./symbols";

export interface Variant {
  action: Expression;
  /** The words that tell it from the others, such as "not alive". Empty for an action that is read as it stands. */
  objective: string;
}

interface Objective {
  predicate: string;
  arity: number;
  isWanted: boolean;
}

export const isObjective = ({ types }: TypedName): boolean => types.some((type) => type.toLowerCase() === "expression");

const wordsFor = ({ predicate, isWanted }: Objective): string => (isWanted ? predicate : `not ${predicate}`);

const fieldOf = ({ items = [] }: Expression, key: string): Expression[] =>
  items.filter((_, i) => items[i - 1]?.word === key);

function literalsIn(expression: Expression, isWanted = true): Objective[] {
  const predicate = headOf(expression);
  const rest = expression.items?.slice(1) ?? [];
  const within = (parts: Expression[], sign = isWanted): Objective[] => parts.flatMap((part) => literalsIn(part, sign));
  if (predicate === "not") return within(rest, !isWanted);
  if (predicate === "imply") return [...within(rest.slice(0, 1), !isWanted), ...within(rest.slice(1))];
  if (["and", "or", "when", "forall", "exists"].includes(predicate)) return within(rest);
  return [{ predicate, arity: rest.length, isWanted }];
}

/** What the conditions of `when`, and intentions, ask for. */
function askedWithin(expression: Expression): Objective[] {
  const { items = [] } = expression;
  const asked = items.at(headOf(expression) === "when" ? 1 : headOf(expression) === "intends" ? 2 : items.length);
  return [...(asked ? literalsIn(asked) : []), ...items.flatMap(askedWithin)];
}

function withoutTests(effect: Expression): Expression {
  const items = headOf(effect) === "when" ? effect.items?.toSpliced(1, 1) : effect.items;
  return { ...effect, items: items?.map(withoutTests) };
}

function objectivesIn(symbols: Symbols, domain: Definition, problem: Definition): Objective[] {
  const actions = domain.all(":action");
  const made = actions
    .flatMap((action) => fieldOf(action, ":effect"))
    .flatMap((each) => literalsIn(withoutTests(each)));
  const conditions = [
    ...actions.flatMap((action) => fieldOf(action, ":precondition")),
    ...domain.all(":axiom").flatMap((axiom) => fieldOf(axiom, ":context")),
    ...domain.all(":derived").flatMap(({ items = [] }) => items.slice(2)),
    ...contentsOf(problem, ":goal").flatMap(({ items }) => items),
  ];
  const asked = new Set(
    [
      ...conditions.flatMap((each) => literalsIn(each)),
      ...[...actions, ...problem.all(":init")].flatMap(askedWithin),
    ].map(wordsFor),
  );
  const useful = made.filter(
    (each) => each.predicate !== "intends" && symbols.hasFact(each.predicate, each.arity) && asked.has(wordsFor(each)),
  );
  return [...new Map(useful.map((each) => [wordsFor(each), each])).values()];
}

/** The fact's own participants become further variables of the action. */
function withObjective(
  domain: Definition,
  action: Expression,
  parameter: Expression,
  objective: Objective,
): Expression {
  const { predicate, arity, isWanted } = objective;
  const word = (text: string): Expression => ({ ...parameter, word: text.toLowerCase() });
  const list = (...items: Expression[]): Expression => ({ ...parameter, word: "", items });
  const declarations = contentsOf(domain, ":predicates")
    .flatMap(({ items }) => items.filter((each) => headOf(each) === predicate))
    .map((each) => readTypedNames(itemsOf(each, "a predicate").slice(1), each))
    .filter(({ length }) => length === arity);
  const variables = Array.from({ length: arity }, (_, i) => word(`${parameter.word}-${i + 1}`));
  const typed = variables.flatMap((variable, i) => {
    const types = declarations.flatMap((each) => (each[i].types.length > 0 ? each[i].types : "object"));
    return [variable, word("-"), list(word("either"), ...types.map(word))];
  });
  const atom = list(word(predicate), ...variables);
  const literal = isWanted ? atom : list(word("not"), atom);
  const filled = (part: Expression): Expression =>
    part.word === parameter.word ? literal : { ...part, items: part.items?.map(filled) };
  const items = itemsOf(action, "an action");
  const others = items.flatMap((item, i) => {
    if (item.word === ":vars" || items[i - 1]?.word === ":vars") return [];
    return items[i - 1]?.word === ":parameters" ? item : filled(item);
  });
  const own = fieldOf(action, ":vars").flatMap((each) => itemsOf(each, "variables"));
  return { ...action, items: [...others, word(":vars"), list(...typed, ...own)] };
}

export function variantsOf(symbols: Symbols, domain: Definition, problem: Definition, action: Expression): Variant[] {
  const [parameter, second] = fieldOf(action, ":parameters")
    .flatMap((list) => readTypedNames(itemsOf(list, "parameters"), list))
    .filter(isObjective);
  const objectives = parameter && !second ? objectivesIn(symbols, domain, problem) : [];
  if (objectives.length === 0) return [{ action, objective: "" }];
  return objectives.map((objective) => ({
    action: withObjective(domain, action, parameter.name, objective),
    objective: wordsFor(objective),
  }));
}
