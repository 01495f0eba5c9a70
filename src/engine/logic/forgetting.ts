/**
 * Keeps a game's history short. Old news gets around, so what its oldest deeds changed becomes known to all. But where there
 * are secrets or mistakes, or a condition asks about beliefs, those stay exactly as they were, as deep as any condition asks.
 */
import { LIMITS } from "../model/limits";
import { beliefAbout, depthOf } from "./beliefs";
import type { Literal } from "./formula";
import { announcing, History, NOBODY } from "./history";
import type { Mind } from "./mind";
import type { World } from "./world";

/** How many minds deep the author's conditions, secrets and mistakes go. */
const askedDepth = ({ beliefs, secrets, mistakes }: World): number =>
  Math.max(
    Math.min(1, secrets.length + mistakes.length),
    ...Array.from(beliefs.values(), (belief) => (belief.isAsked ? depthOf(belief) : 0)),
  );

/** The beliefs at one depth that would have to be set in `now`, for them to be as they are in `then`. */
function lostBeliefs(world: World, depth: number, then: Mind, now: Mind): Literal[] {
  if (depth === 0) return then.state.changesSince(now.state, world.predicates);
  return world.entities.flatMap(({ index, character }) =>
    (character ? lostBeliefs(world, depth - 1, then.of(index), now.of(index)) : []).map(
      ({ predicate, args, value }) => ({
        predicate: beliefAbout(predicate, world),
        args: [index, ...args],
        value,
      }),
    ),
  );
}

export function shortened(history: History): History {
  if (history.length <= LIMITS.memory) return history;
  const { world } = history;
  const [last, ...later] = history.links().slice(LIMITS.memory / 2);

  let short = new History(world, history.origin).upTo(last.state);
  for (let depth = 1; depth <= askedDepth(world); depth++) {
    const deed = announcing(lostBeliefs(world, depth, last.mind, short.mind), NOBODY);
    short = new History(world, last.state, { before: short, deed });
  }
  for (const link of later) short = new History(world, link.state, link.last && { ...link.last, before: short });
  return short;
}
