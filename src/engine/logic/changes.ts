/** The difference between two states: as a key, as the author would write it, and as what a condition would take. */
import { rounded } from "./arithmetic";
import { could, evaluate } from "./evaluate";
import {
  atomKey,
  casesOf,
  type Env,
  type Formula,
  inputsOf,
  isCompound,
  type Literal,
  needsAll,
  type Value,
  valuesOf,
} from "./formula";
import { printReading, printValue, printValueOf } from "./print-atoms";
import { withCompanions } from "./start";
import type { State } from "./state";
import type { Vocabulary, World } from "./world";

/** Equal for the same change. Unlike `atomKey`, it tells one value from another. */
export const changeKey = (literal: Literal): string =>
  typeof literal.value === "boolean" ? atomKey(literal) : `${atomKey(literal)}=${JSON.stringify(literal.value)}`;

/** Equal for equal states. */
export function stateKey({ predicates, start }: World, state: State): string {
  return state.changesSince(start, predicates).map(changeKey).sort().join(" ");
}

/** A condition that holds just when the literal does, and the effect that makes it so. A tally cannot be written. */
export function conditionText({ entities }: Vocabulary, { predicate, args, value }: Literal): string {
  const { id } = predicate;
  const names = args.map((arg) => entities[arg].id);
  if (typeof value !== "boolean") return `${printValueOf({ fact: id, args: names })} = ${printValue(value)}`;
  const atom = printReading({ fact: id, args: names });
  return value ? atom : `not ${atom}`;
}

/** Effects that make these changes, which end in `state`. Tallies are left out. */
export function effectTexts(vocabulary: Vocabulary, changes: Literal[], state: State): string[] {
  const texts = changes.flatMap((literal) => {
    const { predicate, args, value } = literal;
    const isDisplaced = value === false && state.occupant(predicate, args);
    return isDisplaced || predicate === vocabulary.tallies.predicate ? [] : conditionText(vocabulary, literal);
  });
  return [...new Set(texts)].sort();
}

/** A new value, within its range, that makes a comparison `wanted`. It is found where the two sides would meet. */
function changeToCompare(
  formula: Extract<Formula, { op: "compare" }>,
  wanted: boolean,
  env: Env,
  state: State,
): Literal[] | undefined {
  const { left, right } = formula;
  const sidesIn = (facts: State): Value[] => [left, right].map((side) => evaluate(side, env, facts) ?? 0);
  const gapIn = (facts: State): number =>
    sidesIn(facts)
      .map(Number)
      .reduce((a, b) => b - a);
  for (const { predicate, args: terms } of inputsOf(left, right).values) {
    const args = valuesOf(terms, env);
    const { least = -Infinity, most = Infinity, step = 1 } = predicate.range ?? {};
    const now = state.read(predicate, args);
    const supposing = (value: Value): State => state.copy().apply([{ predicate, args, value }]);
    let options: Value[] = [...sidesIn(state).map(String), "", `${now}…`];
    if (typeof now === "number") {
      const meeting = now + gapIn(state) / (gapIn(state) - gapIn(supposing(now + 1)) || 1);
      const near = [meeting, meeting + step, meeting - step, least, most].filter(Number.isFinite).map(rounded);
      options = near.filter((value) => value >= least && value <= most);
    }
    const value = options.find((option) => could(formula, wanted, env, supposing(option)));
    if (value !== undefined) return [{ predicate, args, value }];
  }
  return undefined;
}

/** Few changes that would make a formula `wanted`. Undefined if none would. */
export function changesFor(
  world: World,
  formula: Formula,
  wanted: boolean,
  env: Env,
  state: State,
): Literal[] | undefined {
  if (could(formula, wanted, env, state)) return [];
  if (formula.op === "not") return changesFor(world, formula.of, !wanted, env, state);
  if (formula.op === "atom") {
    const { predicate } = formula;
    const args = valuesOf(formula.args, env);
    if (predicate.definition) return changesFor(world, predicate.definition, wanted, args, state);
    return withCompanions({ predicate, args, value: wanted });
  }
  if (formula.op === "compare") return changeToCompare(formula, wanted, env, state);
  // Of a fact that is defined through itself, only the last step is changed.
  if (!isCompound(formula)) return undefined;
  const options = casesOf(formula, env).map(([part, own]) => changesFor(world, part, wanted, own, state));
  const possible = options.filter((option) => option !== undefined);
  if (needsAll(formula, wanted)) return possible.length === options.length ? possible.flat() : undefined;
  // It is better to bring a character to a thing than a thing to a character.
  const upset = (literals: Literal[]): number =>
    literals.reduce((sum, { args }) => sum + (world.entities[args[0]]?.character ? 1 : 1.5), 0);
  return possible.sort((a, b) => upset(a) - upset(b)).at(0);
}
