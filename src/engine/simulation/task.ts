/** An event under way, and its logical timing, which is the same at every level of detail. */
import { findRoute, outcomeOf, type Route } from "../logic/evaluate";
import type { Occurrence } from "../logic/script";
import type { State } from "../logic/state";
import type { World } from "../logic/world";

/** Metres a second. */
export const WALKING_SPEED = 3;

/** A character whom the event takes to another area. Without a route, they just turn up there. */
export interface Journey {
  who: number;
  to: number;
  route?: Route;
}

export interface Task {
  event: Occurrence;
  /** The state in which it began. */
  before: State;
  start: number;
  /** When it ends unless another event ends it sooner. */
  end: number;
  journeys: Journey[];
  /** Every area that it touches. */
  places: number[];
}

/** The area that something is in, or its holder is. */
export function placeOf(
  { builtIn: { location, carrying }, ways }: World,
  state: State,
  entity: number,
): number | undefined {
  const holder = carrying && state.occupant(carrying, [0, entity])?.[0];
  if (location?.single === 1) return state.occupant(location, [holder ?? entity, 0])?.[1];
  const area = location ? ways.findIndex((_, each) => state.has(location, [holder ?? entity, each])) : -1;
  return area < 0 ? undefined : area;
}

export function planTask(world: World, event: Occurrence, state: State, start: number): Task {
  const { location } = world.builtIn;
  const journeys: Journey[] = [];
  for (const { predicate, args, value } of outcomeOf(event.operator.effects, [...event.cast], state)) {
    const [who, to] = args;
    if (predicate !== location || !value || !world.entities[who].character || state.has(location, args)) continue;
    if (to < world.ways.length)
      journeys.push({ who, to, route: findRoute({ location, ways: world.ways }, who, to, state) });
  }
  const metres = journeys.reduce((longest, { route }) => Math.max(longest, route?.length ?? 0), 0);
  const places = [
    ...event.cast.flatMap((entity) => placeOf(world, state, entity) ?? []),
    ...journeys.flatMap(({ route }) => route?.ways.map((way) => way.to) ?? []),
  ];
  const end = start + event.operator.ms + Math.round((metres / WALKING_SPEED) * 1000);
  return { event, before: state.copy(), start, end, journeys, places: [...new Set(places)] };
}
