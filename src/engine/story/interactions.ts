/** What the player can do in a state, taking for granted the walk to wherever it is done. */
import { changesFor, stateKey } from "../logic/changes";
import { findRoute, holds, outcomeOf } from "../logic/evaluate";
import { type Env, factsIn, type Formula, type Literal, OPEN, valueOf } from "../logic/formula";
import { announcing, hasMinds } from "../logic/history";
import { changesByWaiting } from "../logic/passing-time";
import type { Occurrence } from "../logic/script";
import type { State } from "../logic/state";
import { holderOf, movingOf, placeOf } from "../logic/whereabouts";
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

/** The state with the player in an area. */
function withPlayerIn(world: World, state: State, here: number, area: number): State {
  if (area === here) return state;
  const changes = movingOf(world, world.player ?? OPEN, here, area);
  return state.copy().happen(announcing(changes, world.player), changes);
}

/** Whether a need is about where the player is, other than by being near something. */
function isAboutPlace(world: World, need: Formula, cast: Env): boolean {
  if (need.op === "atom" && need.predicate === world.builtIn.location)
    return valueOf(need.args[0], cast) === world.player;
  if (need.op === "atom")
    return (
      need.predicate.fact.means !== undefined && [...factsIn([need])].some((read) => read === world.builtIn.location)
    );
  if ("of" in need) return isAboutPlace(world, need.of, cast);
  return "parts" in need && need.parts.some((part) => isAboutPlace(world, part, cast));
}

/**
 * The area in which the player would do it, or undefined if they cannot get there. That is by what it is done to, which
 * for a door is on either side, unless its needs have them somewhere else.
 */
export function venueOf(world: World, deed: Deed, state: State): number | undefined {
  const { player = OPEN, ways, builtIn, space } = world;
  const here = placeOf(world, state, player);
  const target = targetOf(world, deed, state);
  const { location } = builtIn;
  if (!location || here === undefined) return here ?? OPEN;
  function nearest(areas: number[]): number | undefined {
    const routes = areas.flatMap((area) => {
      const route = location && findRoute({ location, ways }, player, area, state);
      return route ? { area, length: route.length } : [];
    });
    return routes.sort((a, b) => a.length - b.length).at(0)?.area;
  }
  const sides =
    target === undefined ? [here] : space.doorways.find(({ door }) => door === world.entities[target].id)?.sides;
  const usual = nearest(
    sides ?? [
      target !== undefined && world.entities[target].area ? target : (placeOf(world, state, target ?? player) ?? here),
    ],
  );
  const needs = deed.operator.event.move
    ? []
    : deed.operator.needs.filter((need) => isAboutPlace(world, need, deed.cast));
  const suits = (area: number, some: Formula[]): boolean => {
    const there = withPlayerIn(world, state, here, area);
    return some.every((need) => holds(need, [...deed.cast], there));
  };
  if (needs.length === 0 || (usual !== undefined && suits(usual, needs))) return usual;
  return nearest([...ways.keys()].filter((area) => suits(area, deed.operator.needs))) ?? usual;
}

/** The state once the player has walked there. */
export function onArrival(world: World, deed: Deed, state: State): State | undefined {
  const area = venueOf(world, deed, state);
  const here = placeOf(world, state, world.player ?? OPEN);
  if (area === undefined) return undefined;
  return here === undefined ? state : withPlayerIn(world, state, here, area);
}

/** Undefined if it cannot be done. */
export function changesBy(world: World, deed: Deed, state: State): Literal[] | undefined {
  const there = onArrival(world, deed, state);
  if (!there || unmetNeed(deed, there)) return undefined;
  const outcome = outcomeOf(deed.operator.effects, [...deed.cast], there);
  return there.copy().apply(outcome).changesSince(there, world.predicates);
}

/** Its witnesses are those of the place where it is done, and the player is then as they were. */
export function afterDeed(world: World, { operator, cast, changes }: Possibility, state: State): State {
  const there = (hasMinds(world) && onArrival(world, { operator, cast }, state)) || state;
  const after = there.copy().happen({ operator, cast }, changes);
  if (
    there === state ||
    changes.some(({ predicate, args }) => predicate === world.builtIn.location && args[0] === world.player)
  )
    return after;
  const { player = OPEN } = world;
  const from = placeOf(world, there, player) ?? OPEN;
  const to = placeOf(world, state, player) ?? OPEN;
  return withPlayerIn(world, after, from, to);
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
  const read = factsIn([condition]);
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
      const next = afterDeed(world, deed, state);
      if (holds(condition, [], next)) return [...deeds, deed];
      const key = stateKey(world, next);
      if (!seen.has(key)) queue.push({ state: next, deeds: [...deeds, deed] });
      seen.add(key);
    }
  }
  return undefined;
}

/** A state near this one in which a condition holds: by the player's doing or by waiting if it can be, and otherwise by decree. */
export function supposing(world: World, condition: Formula, start: State): State | undefined {
  const deeds = interactionsFor(world, condition, start) ?? [];
  const state = deeds.reduce((before, deed) => afterDeed(world, deed, before), start.copy());
  state.apply(changesByWaiting(world, condition, state));
  for (let round = 0; round < 2; round++) state.apply(changesFor(world, condition, true, [], state) ?? []);
  return holds(condition, [], state) ? state : undefined;
}
