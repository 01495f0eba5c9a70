/** What a planned activity does to the world: as it begins, as it takes effect, and as it is taken back. */
import { outcomeOf } from "../logic/evaluate";
import type { Literal } from "../logic/formula";

import { placeAt } from "../space/space";
import type { Planned } from "./activity";
import { changed } from "./body";
import { type EventPlan, itemsIn } from "./event-plan";
import { membersOf } from "./floor";
import type { Scene } from "./scene";

/** Its cast, with each group's members in its place, and whoever and whatever else it moves. */
export function performersOf({ world, state }: Scene, { event, journeys, transfers }: EventPlan): number[] {
  return [
    ...event.cast.flatMap((entity) => membersOf(world, entity, state)),
    ...journeys.map(({ who }) => who),
    ...transfers.map(({ item }) => item),
  ];
}

/** The area that a body is in, or is walking to. */
export function placeOfBody({ floor, state, world }: Scene, entity: number): number | undefined {
  const point = floor.pointOf(entity, state);
  return point && placeAt(world.space, point);
}

/** Its words are counted at once, so that another who speaks at the same time takes the next bark. */
export function beginPlan(running: Scene, activity: Planned, isResumed: boolean): void {
  const { state, bodies } = running;
  const { plan } = activity;
  if (!isResumed) state.apply(outcomeOf(plan.counts, [], state));
  if (plan.places.length === 0) plan.places = plan.event.cast.flatMap((entity) => placeOfBody(running, entity) ?? []);
  activity.firstBodies = [...new Set(performersOf(running, plan))].map((entity) => [entity, bodies.all[entity]]);
}

/** Answers with what it has set. */
export function commitPlan(running: Scene, activity: Planned): Literal[] {
  const { world, state, bodies, floor, acting } = running;
  const { plan, operator, cast, controller } = activity;
  const outcome = outcomeOf(operator.effects, [...cast], state);
  acting?.leaveLooks(activity);
  for (const journey of plan.journeys) {
    const { who, to } = journey;
    if (placeOfBody(running, who) === to) continue;
    const { position, heading, look } = bodies.all[who];
    bodies.all[who] = changed({ area: to, heading }, { position: floor.endOf(journey), look });
    if (position && activity.wasSeen) acting?.hurryFrom(who, position);
  }
  // What the other controllers do may differ with the level, so no belief may turn on who saw it.
  running.apply(outcome, controller, controller === "story" || controller === "player" ? plan.event : undefined);
  for (const item of itemsIn(world, plan.outcome)) running.settle(item);
  return outcome;
}

/** Nothing of it has happened, so whoever and whatever it had begun to move goes back. */
export function rollBack(running: Scene, { plan, firstBodies = [] }: Planned): void {
  const { world, state, bodies } = running;
  for (const { predicate, args, when, change } of plan.counts) {
    const isCount = !when && change?.sign === "+=";
    const value = isCount ? Number(state.read(predicate, args)) - 1 : plan.before.read(predicate, args);
    state.set({ predicate, args, value });
  }
  for (const [entity, body] of firstBodies) {
    const { position } = bodies.all[entity];
    if (!plan.journeys.some(({ who }) => who === entity)) continue;
    bodies.all[entity] = changed(body, { walk: undefined });
    if (position) running.acting?.hurryFrom(entity, position);
  }
  for (const item of itemsIn(world, plan.outcome)) running.settle(item);
}
