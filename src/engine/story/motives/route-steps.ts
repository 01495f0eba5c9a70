/** A route as the events that are played on it, one after another. */
import { OPEN } from "../../logic/formula";
import { announcing, historyOf } from "../../logic/history";
import type { Mind } from "../../logic/mind";
import { cardsOf } from "../../logic/parts";
import type { Occurrence } from "../../logic/script";
import type { World } from "../../logic/world";
import type { Id } from "../../model/ids";
import type { Arc } from "../../model/project";
import { unmetNeed } from "../../planner/validate";
import { applySteps } from "../play-through";
import { type RouteWish, scriptNearest } from "../routes";

export interface RouteStep {
  beat?: Id;
  event: Occurrence;
  /** The real world, and so every mind in it. */
  before: Mind;
  after: Mind;
  isPossible: boolean;
}

/** What is supposed is an event that everyone sees. It stops at an open slot. */
export function stepsOn(world: World, id: Id, arc: Arc, wish?: RouteWish): RouteStep[] {
  const state = world.start.copy();
  const steps: RouteStep[] = [];
  let after = historyOf(world).mind;
  for (const { id: beat, supposed, events, until } of scriptNearest(world, id, arc, wish).beats)
    for (const event of supposed
      ? [{ ...announcing(supposed), inserted: false, chosen: [] }]
      : cardsOf(world, { events, until })) {
      if (event.cast.includes(OPEN)) return steps;
      const before = after;
      const isPossible = !unmetNeed(event, state);
      after = historyOf(world, applySteps(state, [{ events: [event] }])).mind;
      steps.push({ beat, event, before, after, isPossible });
    }
  return steps;
}

const MOST_ROUTES = 100;

/** Routes that between them pass every card that is wanted, as far as some route does. */
export function* routesOver(world: World, id: Id, arc: Arc, wanted: Set<Id>): Iterable<RouteStep[]> {
  const passed = new Set<Id | undefined>();
  let routes = 0;
  for (const beat of arc.beats) {
    if (!beat.cards.some((card) => wanted.has(card.id) && !passed.has(card.id)) || routes++ >= MOST_ROUTES) continue;
    const steps = stepsOn(world, id, arc, { through: beat.id });
    const isCut = !steps.some((step) => step.beat === beat.id);
    for (const { event } of steps) passed.add(event.card);
    yield steps;
    if (isCut && !arc.beats.some(({ exits }) => exits)) return;
  }
}
