/** Writes the planner's answer onto the author's arc. */
import { type Barred, busyIn, castOf, type Occurrence } from "../logic/script";
import type { World } from "../logic/world";
import { cardsOf, freshIds } from "../model/arcs";
import type { Id } from "../model/ids";
import type { Arc, Beat, Card, Casting } from "../model/project";
import type { Row } from "./pack";

function castingOf(world: World, event: Occurrence): Casting & Barred {
  const { id, restraints } = event.operator;
  const barredWhen = restraints.find(({ rule }) => rule === "")?.when;
  return { event: id, cast: castOf(world, event), ...(barredWhen && { barredWhen }) };
}

/** Those whom the planner has put in an event's open slots. */
export const chosenIn = (world: World, event: Occurrence): Card["chosen"] =>
  event.chosen.length > 0 ? castOf(world, event, event.chosen) : undefined;

/** For an event that the planner inserts. */
export function cardFor(world: World, event: Occurrence, id: Id): Card {
  const { times } = event.operator.repeats ?? {};
  return { id, ...castingOf(world, event), ...(times && { times }), origin: "planner" };
}

/** Cards and beats that were already on the arc keep their ids, and whatever else they had. */
export function completedArc(world: World, arc: Arc, rows: Row[]): Arc {
  const beatId = freshIds(arc, "beat");
  const cardId = freshIds(arc, "card");
  const knownCards = new Map(cardsOf(arc).map(({ chosen, moves, ...card }): [Id | undefined, Card] => [card.id, card]));
  const knownBeats = new Map<Id | undefined, Beat>(arc.beats.map((beat) => [beat.id, beat]));
  const beats = rows.map(({ id, events, moves }): Beat => {
    const cards = events.map((event): Card => {
      const known = knownCards.get(event.card);
      const chosen = chosenIn(world, event);
      return known ? { ...known, ...(chosen && { chosen }) } : cardFor(world, event, cardId());
    });
    for (const move of moves) {
      const served = events.findIndex(({ cast }) => busyIn(move).some((mover) => cast.includes(mover)));
      (cards[Math.max(0, served)].moves ??= []).push(castingOf(world, move));
    }
    return { ...(knownBeats.get(id) ?? { id: beatId() }), cards };
  });
  return { ...arc, beats };
}
