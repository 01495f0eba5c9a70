import type { World } from "../logic/world";
import { withoutEmptyBeats } from "../model/arcs";
import type { Id } from "../model/ids";
import type { Arc, Beat } from "../model/project";
import { type Belief } from "./beliefs";
import { type Flow, isPlayed, worldFrom } from "./flow";

/** A part of a route as an arc of its own, and the world as that finds it. */
export interface Chain {
  world: World;
  arc: Arc;
}

/** A way's condition becomes one that must hold, so that the route stays the same route. */
export function chainOf(world: World, flow: Flow, route: Belief[]): Chain {
  const met = new Set<Id>();
  const beats = route.map(({ row, state, fault }, i): Beat => {
    const { beat } = flow.stops[row];
    const exit = beat.exits?.[flow.stops[row].ways.findIndex((way) => way === route.at(i + 1)?.way)];
    const anyWay = fault?.type === "closed" ? beat.exits?.map(({ when }) => `(${when})`).join(" or ") : undefined;
    const isOn = isPlayed(flow.stops[row], state);
    const conditions = [isOn ? beat.until : undefined, exit?.when, anyWay].filter((text) => text?.trim());
    const until = conditions.length > 1 ? conditions.map((text) => `(${text})`).join(" and ") : conditions[0];
    const lap = met.has(beat.id) ? `-${i}` : "";
    met.add(beat.id);
    const cards = isOn
      ? beat.cards.map((card) => (lap ? { id: card.id + lap, event: card.event, cast: card.cast } : card))
      : [];
    return { id: beat.id + lap, cards, until };
  });
  return { world: worldFrom(world, route[0].state), arc: { label: "", order: 0, beats: withoutEmptyBeats(beats) } };
}
