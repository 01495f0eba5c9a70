/** The author's word is reason enough: a character may get ready for a card in which the author has them act. */
import { actingIn, agreeingIn } from "../model/roles";
import { cached } from "../structures/cached";
import { misleads } from "./beliefs";
import { type Atom, conjuncts, type Formula, freeSlots, OPEN } from "./formula";
import { isPlayersDeed } from "./player";
import { DRAFT, mustDiffer, type Occurrence, type Part, type ScriptBeat } from "./script";
import type { World } from "./world";

const markOf = cached(({ predicate, args }: Atom): Occurrence => {
  const { sentence, roles: written = [] } = predicate.fact;
  const roles = written.map(({ id }, slot) => ({ id, domain: predicate.domains[slot] }));
  const needs: Formula[] = [{ op: "atom", predicate, args }];
  const operator = {
    id: DRAFT,
    event: { label: sentence, sentence, roles },
    roles,
    needs,
    effects: [],
    doubtful: [],
    restraints: [],
    cost: 0,
    ms: 0,
  };
  return { operator, cast: args, inserted: false, chosen: [] };
});

/** Where a condition has people be, as cards of theirs. But where they can be misled, it is for the story to get them there. */
export const marksIn = (world: World, until?: Formula): Occurrence[] =>
  (until && !misleads(world) ? conjuncts(until) : []).flatMap((part) =>
    part.op === "atom" && part.predicate === world.builtIn.location ? markOf(part) : [],
  );

export const cardsOf = (world: World, { events, until }: ScriptBeat): Occurrence[] => [
  ...events,
  ...marksIn(world, until),
];

export const actsIn = (who: number, { operator, cast, inserted }: Occurrence): boolean =>
  !inserted && actingIn(operator).some((slot) => cast[slot] === who);

/**
 * Of the beats to come, the cards that someone may be getting ready for. They may set out for any. They do anything else
 * only for those that come before the story turns to other people than the player, or it could just as well be a favour to those.
 */
export function cardsAhead(world: World, who: number, beats: Occurrence[][], isMove: boolean): Occurrence[] {
  const isOthers = (cards: Occurrence[]): boolean =>
    !cards.some((card) => actsIn(who, card)) &&
    cards.some(
      (card) =>
        !card.inserted &&
        card.operator.id !== DRAFT &&
        agreeingIn(card.operator).length > 0 &&
        !isPlayersDeed(world, card),
    );
  const end = isMove ? -1 : beats.findIndex(isOthers);
  return beats.slice(0, end < 0 ? undefined : end).flatMap((cards) => cards.filter((card) => actsIn(who, card)));
}

/** The card as a whole, and each need that does not turn on an open slot. */
export function partsIn(card: Occurrence): Part[] {
  const isCast = (need: Formula): boolean => freeSlots(need).every((slot) => card.cast[slot] !== OPEN);
  return [{ card }, ...card.operator.needs.flatMap((need, i) => (isCast(need) ? { card, need: i } : []))];
}

/** A condition on the card's cast. */
export function aimOf({ card: { operator, cast }, need }: Part): Formula {
  const { needs, roles } = operator;
  if (need !== undefined) return needs[need];
  const open = roles.flatMap(({ domain }, slot) => (cast[slot] === OPEN ? { slot, domain } : []));
  const apart = open.flatMap(({ slot }) =>
    roles.flatMap((_, other): Formula[] =>
      mustDiffer(operator, slot, other) ? [{ op: "not", of: { op: "equal", left: ~slot, right: ~other } }] : [],
    ),
  );
  return open.reduce<Formula>((of, variable) => ({ op: "some", ...variable, of }), {
    op: "and",
    parts: [...apart, ...needs],
  });
}
