/** Writes the planner's answer onto the author's arc. */
import { busyIn, type Occurrence } from "../logic/script";
import type { World } from "../logic/world";
import { freshIds } from "../model/arcs";
import type { Id, Table } from "../model/ids";
import type { Arc, Beat, Card, Casting } from "../model/project";
import type { Row } from "./pack";

function castOf({ entities }: World, { operator, cast }: Occurrence, slots: Iterable<number>): Table<Id> {
  return Object.fromEntries([...slots].map((slot) => [operator.roles[slot].id, entities[cast[slot]].id]));
}

export function castingOf(world: World, event: Occurrence): Casting {
  return { event: event.operator.id, cast: castOf(world, event, event.operator.roles.keys()) };
}

/** `authored` has none of the planner's work on it, and `rows` has one authored row for each of its beats. */
export function completedArc(world: World, authored: Arc, rows: Row[]): Arc {
  const [beatId, cardId] = [freshIds(authored, "beat"), freshIds(authored, "card")];
  let next = 0;
  const beats = rows.map(({ events, moves, isAuthored }): Beat => {
    const beat = isAuthored ? authored.beats[next++] : undefined;
    const cards = events.map((event, i): Card => {
      if (!beat) return { id: cardId(), ...castingOf(world, event), origin: "planner" };
      return { ...beat.cards[i], ...(event.chosen.length > 0 && { chosen: castOf(world, event, event.chosen) }) };
    });
    for (const move of moves) {
      const served = events.findIndex(({ cast }) => busyIn(move).some((mover) => cast.includes(mover)));
      (cards[Math.max(0, served)].moves ??= []).push(castingOf(world, move));
    }
    return { ...(beat ?? { id: beatId() }), cards };
  });
  return { ...authored, beats };
}
