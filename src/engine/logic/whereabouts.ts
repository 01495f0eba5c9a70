/** Where the facts say that things are. */
import type { Literal } from "./formula";
import type { State } from "./state";
import type { World } from "./world";

/** The area that something is in, or its holder is. */
export function placeOf(world: World, state: State, entity: number): number | undefined {
  const {
    ways,
    builtIn: { location },
  } = world;
  const holder = holderOf(world, state, entity);
  if (location?.single === 1) return state.occupant(location, [holder ?? entity, 0])?.[1];
  const area = location ? ways.findIndex((_, each) => state.has(location, [holder ?? entity, each])) : -1;
  return area < 0 ? undefined : area;
}

export const holderOf = ({ builtIn: { carrying } }: World, state: State, item: number): number | undefined =>
  carrying && state.occupant(carrying, [0, item])?.[0];

/** The changes that take someone from one area to another. There are none in a world that does not say where things are. */
export const movingOf = (
  { builtIn: { location: predicate } }: World,
  who: number,
  from: number,
  to: number,
): Literal[] => (predicate ? [from, to].map((place) => ({ predicate, args: [who, place], value: place === to })) : []);
