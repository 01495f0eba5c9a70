/** Sets the scene for playing one event or affordance alone: a cast, and a start in which its needs hold. */
import { changesFor } from "../logic/changes";
import { describeFormula, namesOf, oneOfKind } from "../logic/describe";
import { holds } from "../logic/evaluate";
import { type Env, type Formula, type Literal, OPEN } from "../logic/formula";
import { compileEvent } from "../logic/operators";
import { mustDiffer, type Script } from "../logic/script";
import type { State } from "../logic/state";
import { placeOf } from "../logic/whereabouts";
import type { World } from "../logic/world";
import { type Id, lookup, type Table } from "../model/ids";
import type { Problem } from "../model/problem";
import type { Ref } from "../model/tables";
import { someCast } from "../story/fit";

export type Trial = { cast: Table<Id>; arranged: string[]; script: Script; start: State } | { refusal: string };

/** Brings the characters to where the first thing is, or else the first of them, so that all are in the picture. */
function gathering(world: World, cast: Env, state: State): Literal[] {
  const { location } = world.builtIn;
  const people = cast.filter((entity) => world.entities[entity].character);
  const things = cast.filter((entity) => !people.includes(entity));
  const [place] = [...things, ...people].flatMap((entity) => placeOf(world, state, entity) ?? []);
  return location?.single === 1 && place !== undefined
    ? people.map((who) => ({ predicate: location, args: [who, place], value: true }))
    : [];
}

/** Roles that `given` leaves open go to whoever meets the most needs. */
export function trialOf(world: World, { table, id }: Ref<"events" | "affordances">, given: Table<Id>): Trial {
  const action = lookup(world.source[table], id);
  const problems: Problem[] = [];
  const operator = action && compileEvent(`${table}.${id}`, id, action, { ...world, problems });
  if (!operator) return { refusal: problems.at(0)?.message ?? "It has been deleted." };
  const { roles, needs } = operator;
  const chosen = roles.map((role) => {
    const entity = world.entityById.get(lookup(given, role.id) ?? "")?.index ?? OPEN;
    return role.domain.has.has(entity) ? entity : OPEN;
  });
  const unmetBy = (cast: Env, state: State): Formula[] => needs.filter((need) => !holds(need, [...cast], state));
  let best: { cast: Env; unmet: number } | undefined;
  const consider = (env: Env): boolean => {
    const unmet = unmetBy(env, world.start).length;
    if (!best || unmet < best.unmet) best = { cast: env.slice(0, roles.length), unmet };
    return unmet === 0;
  };
  // Where there are too many casts to compare, roles go to the first who fits until there are not.
  for (
    let slot = 0;
    slot < roles.length && someCast(operator, chosen, [...roles.keys()], consider) === undefined;
    slot++
  ) {
    const isFree = (entity: number): boolean =>
      chosen.every((other, i) => other !== entity || !mustDiffer(operator, slot, i));
    if (chosen[slot] === OPEN) chosen[slot] = roles[slot].domain.members.find(isFree) ?? OPEN;
  }
  if (roles.length === 0) consider([]);
  if (!best) {
    const vacant = roles.find(({ domain }) => domain.members.length === 0);
    return {
      refusal: vacant
        ? `Put ${oneOfKind(vacant.domain)} in the scene first, to play the ${vacant.id}.`
        : "The scene has too few objects to fill its roles.",
    };
  }

  const { cast } = best;
  const start = world.start.copy();
  const told = (some: Formula[]): string[] =>
    some.map((need) => describeFormula(world, need, namesOf(world, operator, cast)));
  const arranged = told(unmetBy(cast, start));
  for (const need of [...needs, ...needs]) start.apply(changesFor(world, need, true, [...cast], start) ?? []);
  const [unmet] = told(unmetBy(cast, start));
  if (unmet !== undefined) return { refusal: `No start could be arranged in which ${unmet}.` };
  const gathered = start.copy().apply(gathering(world, cast, start));
  return {
    cast: Object.fromEntries(roles.map((role, slot) => [role.id, world.entities[cast[slot]].id])),
    arranged,
    script: { beats: [{ events: [{ operator, cast, inserted: false, chosen: [] }] }] },
    start: unmetBy(cast, gathered).length === 0 ? gathered : start,
  };
}
