/** The difference between two states: as a key, as the author would write it, and as what a condition would take. */
import { valueIn } from "./counters";
import { could } from "./evaluate";
import { atomKey, type Env, type Formula, type Literal, valuesOf } from "./formula";
import { withCompanions } from "./start";
import type { State } from "./state";
import type { Vocabulary, World } from "./world";

/** Equal for equal states. */
export function stateKey({ predicates, start }: World, state: State): string {
  return state.changesSince(start, predicates).map(atomKey).sort().join(" ");
}

function atomText({ entities }: Vocabulary, { predicate, args }: Literal): string {
  const { id } = predicate.mark?.counter ?? predicate;
  return args.length > 0 ? `${id}(${args.map((arg) => entities[arg].id).join(", ")})` : id;
}

/** A condition that holds just when the literal does. */
export function conditionText(vocabulary: Vocabulary, literal: Literal): string {
  const atom = atomText(vocabulary, literal);
  const { predicate, value } = literal;
  if (predicate.mark) return `${atom} ${value ? ">=" : "<"} ${predicate.mark.value}`;
  return value ? atom : `not ${atom}`;
}

/** Effects that make these changes, which end in `state`. A counter is given once, by its value. */
export function effectTexts(vocabulary: Vocabulary, changes: Literal[], state: State): string[] {
  const texts = changes.flatMap((literal) => {
    const { predicate, args, value } = literal;
    if (predicate.mark) return `${atomText(vocabulary, literal)} = ${valueIn(state, predicate.mark.counter, args)}`;
    return !value && state.occupant(predicate, args) ? [] : conditionText(vocabulary, literal);
  });
  return [...new Set(texts)].sort();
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
  if (formula.op === "equal" || formula.op === "is" || formula.op === "route") return undefined;
  const options =
    "parts" in formula
      ? formula.parts.map((part) => changesFor(world, part, wanted, env, state))
      : formula.domain.members.map((member) =>
          changesFor(world, formula.of, wanted, Object.assign([...env], { [formula.slot]: member }), state),
        );
  const possible = options.filter((option) => option !== undefined);
  if ((formula.op === "and" || formula.op === "every") === wanted)
    return possible.length === options.length ? possible.flat() : undefined;
  // It is better to bring a character to a thing than a thing to a character.
  const upset = (literals: Literal[]): number =>
    literals.reduce((sum, { args }) => sum + (world.entities[args[0]]?.character ? 1 : 1.5), 0);
  return possible.sort((a, b) => upset(a) - upset(b)).at(0);
}
