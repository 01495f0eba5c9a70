/** What the player can do in a state, taking for granted the walk to wherever it is done. */
import { changesFor, stateKey } from "../logic/changes";
import { findRoute, holds, outcomeOf } from "../logic/evaluate";
import { eachStoredFact, type Env, type Formula, type Literal, OPEN, type Predicate } from "../logic/formula";
import type { Occurrence } from "../logic/script";
import type { State } from "../logic/state";
import { holderOf, placeOf } from "../logic/whereabouts";
import type { Operator, World } from "../logic/world";
import { unmetNeed } from "../planner/validate";
import { someCast } from "./fit";

export type Deed = Pick<Occurrence, "operator" | "cast">;

export interface Possibility extends Deed {
  /** What it would change. */
  changes: Literal[];
}

/** Whom or what the player goes up to for a deed: a character before a thing, and nothing that they carry. */
export function targetOf(world: World, { cast }: Deed, state: State): number | undefined {
  const others = cast.filter((entity) => entity !== world.player && holderOf(world, state, entity) !== world.player);
  return others.find((entity) => world.entities[entity].character) ?? others.at(0);
}

/** The area in which the player would do it, or undefined if they cannot get there. A door has one on either side. */
export function venueOf(world: World, deed: Deed, state: State): number | undefined {
  const { player = OPEN, ways, builtIn, space } = world;
  const here = placeOf(world, state, player);
  const target = targetOf(world, deed, state);
  const { location } = builtIn;
  if (!location || here === undefined || target === undefined) return here ?? OPEN;
  const sides = space.doorways.find(({ door }) => door === world.entities[target].id)?.sides;
  const areas = sides ?? [world.entities[target].area ? target : (placeOf(world, state, target) ?? here)];
  const routes = areas.flatMap((area) => {
    const route = findRoute({ location, ways }, player, area, state);
    return route ? { area, length: route.length } : [];
  });
  return routes.sort((a, b) => a.length - b.length).at(0)?.area;
}

/** The state once the player has walked there. */
export function onArrival(world: World, deed: Deed, state: State): State | undefined {
  const { player = OPEN, builtIn } = world;
  const area = venueOf(world, deed, state);
  if (area === undefined) return undefined;
  const here = placeOf(world, state, player);
  if (!builtIn.location || here === undefined || area === here) return state;
  const at = (place: number, value: boolean): Literal[] =>
    builtIn.location ? [{ predicate: builtIn.location, args: [player, place], value }] : [];
  return state.copy().apply([...at(here, false), ...at(area, true)]);
}

/** Undefined if it cannot be done. */
export function changesBy(world: World, deed: Deed, state: State): Literal[] | undefined {
  const there = onArrival(world, deed, state);
  if (!there || unmetNeed(deed, there)) return undefined;
  const outcome = outcomeOf(deed.operator.effects, [...deed.cast], there);
  return there.copy().apply(outcome).changesSince(there, world.predicates);
}

/** With `about`, only those in which that entity takes part. */
export function possibilitiesIn(world: World, state: State, about?: number): Possibility[] {
  const found: Possibility[] = [];
  const { player = OPEN } = world;
  function fill(operator: Operator, given: Env): void {
    const open = [...given.keys()].filter((slot) => given[slot] === OPEN);
    const consider = (env: Env): boolean => {
      const deed = { operator, cast: [...env] };
      const changes = changesBy(world, deed, state);
      if (changes) found.push({ ...deed, changes });
      return false;
    };
    // With too many casts to try at once, one more role is settled first.
    if (someCast(operator, given, open, consider) !== undefined) return;
    for (const entity of operator.roles[open[0]].domain.members)
      if (!given.includes(entity)) fill(operator, given.with(open[0], entity));
  }
  for (const { operator, slot } of world.interactions.values()) {
    if (!operator.roles[slot].domain.has.has(player)) continue;
    const cast = operator.roles.map((_, each) => (each === slot ? player : OPEN));
    if (about === undefined || about === player) fill(operator, cast);
    else
      for (const [each, { domain }] of operator.roles.entries())
        if (each !== slot && domain.has.has(about)) fill(operator, cast.with(each, about));
  }
  return found;
}

/** Whether any interaction writes a fact that the condition reads. */
export function canPlayerChange({ interactions }: World, condition: Formula): boolean {
  const read = new Set<Predicate>();
  eachStoredFact(condition, (predicate) => read.add(predicate));
  return [...interactions.values()].some(({ operator }) =>
    operator.effects.some(({ predicate }) => read.has(predicate)),
  );
}

/** How many states are looked at for a way to make a condition hold. */
const MOST_TRIED = 200;

/** The fewest interactions, and at most two, after which a condition holds. */
export function interactionsFor(world: World, condition: Formula, start: State): Possibility[] | undefined {
  if (holds(condition, [], start)) return [];
  if (!canPlayerChange(world, condition)) return undefined;
  const queue = [{ state: start, deeds: new Array<Possibility>() }];
  const seen = new Set<string>();
  for (const { state, deeds } of queue) {
    for (const deed of deeds.length < 2 && queue.length < MOST_TRIED ? possibilitiesIn(world, state) : []) {
      const next = state.copy().apply(deed.changes);
      if (holds(condition, [], next)) return [...deeds, deed];
      const key = stateKey(world, next);
      if (!seen.has(key)) queue.push({ state: next, deeds: [...deeds, deed] });
      seen.add(key);
    }
  }
  return undefined;
}

/** A state near this one in which a condition holds: by the player's doing if it can be, and otherwise by decree. */
export function supposing(world: World, condition: Formula, start: State): State | undefined {
  const state = start.copy();
  for (const { changes } of interactionsFor(world, condition, start) ?? []) state.apply(changes);
  for (let round = 0; round < 2; round++) state.apply(changesFor(world, condition, true, [], state) ?? []);
  return holds(condition, [], state) ? state : undefined;
}
