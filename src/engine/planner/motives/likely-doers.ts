/**
 * Most of a world's people are content as they are, and will do nothing for the story. This guesses who will. Like the
 * likely cast, it never makes a story impossible.
 */
import { evaluate } from "../../logic/evaluate";
import { possibleResults } from "../../logic/formula";
import type { Scope } from "../../logic/grounding/patterns";
import { historyOf } from "../../logic/history";
import { actsIn, cardsOf } from "../../logic/parts";
import type { Script } from "../../logic/script";
import type { World } from "../../logic/world";
import { actorsIn } from "./turns";

/** Those who need no reason, have a card to get ready for, or lack something that they want. */
export function likelyDoers(world: World, script: Script, among = world.everything.has): Set<number> {
  const { mind } = historyOf(world);
  const events = script.beats.flatMap((beat) => cardsOf(world, beat));
  const isLikely = (who: number): boolean =>
    events.some((event) => actsIn(who, event) || (event.inserted && event.cast.includes(who))) ||
    (world.wants.get(who)?.some(({ amount }) => evaluate(amount, [who], mind.of(who)) !== possibleResults(amount)[1]) ??
      true);
  return new Set([...among].filter(isLikely));
}

/** A small world in which only the author's own actors do anything, the same with the likely doers, and then larger ones. */
export function withLikelyDoers(world: World, script: Script, scopes: Scope[]): Scope[] {
  const small = scopes.filter(({ cast }) => cast);
  const first = small.find(({ isPlain, mostCost }) => !isPlain && mostCost === undefined);
  const last = small.at(-1);
  if (!last) return scopes;
  const doers = likelyDoers(world, script, last.cast);
  const isActor = (who: number): boolean =>
    !world.wants.has(who) || script.beats.some((beat) => actorsIn(world, beat)?.includes(who) ?? true);
  const actors = new Set([...doers].filter(isActor));
  return [
    { ...small[0], doers: actors },
    ...(first && first !== small[0] && (actors.size < doers.size || first !== last)
      ? [{ ...first, doers: actors }]
      : []),
    { ...last, doers },
    last,
    ...scopes.slice(-1),
  ];
}
