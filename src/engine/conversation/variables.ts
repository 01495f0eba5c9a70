/** The facts, numbers and texts that effects set, where the world has none of that name. */
import { tryParsing } from "../logic/parse";
import { type Amount, type Condition, type Reading, VISITS } from "../logic/syntax";
import { rangeOf } from "../model/facts";
import { type Id, ID_PATTERN, lookup, type Table } from "../model/ids";
import { LIMITS } from "../model/limits";
import type { Fact, Project } from "../model/project";

type VariableSort = "fact" | "number" | "text";

const ROLES = ["who", "other"];

function variableFor({ fact: id, args }: Reading, sort: VariableSort): Fact {
  const roles = args.map((_, i) => ({ id: ROLES.at(i) ?? `other-${i}` }));
  const words = id.replace(/[-_]+/g, " ");
  const [first, ...others] = roles.map((role) => `{${role.id}}`);
  const sentence =
    sort === "fact"
      ? [first, words, others.join(", ")].filter(Boolean).join(" ")
      : `${[first && `${first}'s`, words, others.length > 0 && `for ${others.join(", ")}`].filter(Boolean).join(" ")} is {amount}`;
  return {
    sentence,
    ...(roles.length > 0 && { roles }),
    ...(sort === "number" && { counter: {} }),
    ...(sort === "text" && { text: {} }),
  };
}

export function variablesSetBy(world: Pick<Project, "facts">, effects: string[]): Table<Fact> {
  const made = new Map<Id, Fact>();
  const rangeCalled = (id: Id): VariableSort | undefined => rangeOf(made.get(id) ?? lookup(world.facts, id))?.type;
  function sortOf(amount: Amount): VariableSort {
    if (amount.op === "constant") return typeof amount.value === "string" ? "text" : "number";
    if (amount.op === "reading") return rangeCalled(amount.fact) ?? "number";
    if (amount.op === "if") return sortOf(amount.then);
    return amount.op === "+" && [amount.left, amount.right].some((side) => sortOf(side) === "text") ? "text" : "number";
  }
  function note(reading: Reading, sort: VariableSort | undefined): void {
    const { fact: id } = reading;
    const isFree = !lookup(world.facts, id) && !made.has(id) && id !== VISITS;
    const isId = ID_PATTERN.test(id) && id.length <= LIMITS.idLength && /\p{L}/u.test(id);
    if (sort && isFree && isId) made.set(id, variableFor(reading, sort));
  }
  function visit(effect: Condition | undefined): void {
    if (effect?.op === "and") effect.parts.forEach(visit);
    else if (effect?.op === "if") visit(effect.then);
    else if (effect?.op === "every" || effect?.op === "not") visit(effect.of);
    else if (effect?.op === "atom") note(effect, "fact");
    else if (effect?.op === "equal")
      note({ fact: effect.left, args: [] }, /^\d+$/.test(effect.right) ? "number" : rangeCalled(effect.right));
    else if (effect?.op === "compare" && effect.left.op === "reading" && ["=", "+=", "-="].includes(effect.sign))
      note(effect.left, sortOf(effect.right));
  }
  for (const effect of effects) visit(tryParsing(effect));
  return Object.fromEntries(made);
}
