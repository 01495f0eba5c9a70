/** Conditions under which an inserted beat is played, so that the routes that do not need it skip it. */
import { conditionText } from "../logic/changes";
import { type Literal, valuesOf } from "../logic/formula";
import type { State } from "../logic/state";
import type { World } from "../logic/world";
import { type Belief } from "./beliefs";

/** Where an event fails for want of one fact: the condition that it is lacking. */
export function lackOf(world: World, { fault }: Belief): string | undefined {
  if (fault?.type !== "need") return undefined;
  const atom = fault.need.op === "not" ? fault.need.of : fault.need;
  if (atom.op !== "atom") return undefined;
  return conditionText(world, {
    predicate: atom.predicate,
    args: valuesOf(atom.args, fault.event.cast),
    value: atom !== fault.need,
  });
}

/** A condition that holds in `state` and in none of the others, for choice about what a beat changes. */
export function distinguishing(world: World, state: State, after: State, others: State[]): string {
  const changed = state.changesSince(after, world.predicates);
  const chosen: Literal[] = [];
  for (const other of others) {
    const differs = ({ predicate, args, value }: Literal): boolean => other.valueAt(predicate, args) !== value;
    if (!chosen.some(differs))
      chosen.push(...[...changed.filter(differs), ...state.changesSince(other, world.predicates)].slice(0, 1));
  }
  return chosen.map((literal) => conditionText(world, literal)).join(" and ");
}
