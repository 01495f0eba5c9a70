/** Finds events that are well formed and still of no use. It errs towards silence: what it reports is certain. */
import { capitalise, describeEffects, describeFormula, listOf, oneOfKind } from "../logic/describe";
import { could } from "../logic/evaluate";
import {
  canMake,
  eachStoredFact,
  type Effect,
  type Env,
  type Formula,
  freeSlots,
  OPEN,
  type Predicate,
  type Value,
} from "../logic/formula";
import { allowedBy, exactly, type Interval } from "../logic/intervals";
import type { Occurrence } from "../logic/script";
import type { Facts } from "../logic/state";
import type { Operator, World } from "../logic/world";
import { storiesOf } from "../model/arcs";
import type { Problem } from "../model/problem";
import type { Project } from "../model/project";
import { eventsOf } from "../story/elsewhere";
import { someCast } from "../story/fit";
import { flowOf } from "../story/flow";

const warning = (place: string, message: string): Problem => ({ severity: "warning", place, message });
const namesIn = ({ roles }: Operator): string[] => roles.map(({ id }) => `the ${id}`);
const isCountedOn = ({ event }: Operator): boolean => !event.optional;
const openCast = ({ roles }: Operator): Env => roles.map(() => OPEN);

/** For a value, true stands for raising it and false for lowering it. */
const outcomesOf = (effect: Effect): [Effect, boolean][] =>
  [true, false].filter((value) => canMake(effect, value)).map((value) => [effect, value]);

/** What may ever hold: the start, and whatever the events admitted so far could set for anyone who fits their roles. */
class Possibilities implements Facts {
  private readonly setters = new Map<
    Predicate,
    Map<string, { value: boolean; fits: ((entity: number) => boolean)[] }>
  >();

  constructor(private readonly world: World) {}

  admit({ roles, effects }: Operator): void {
    for (const [{ predicate, args, each }, value] of effects.flatMap(outcomesOf)) {
      const domains = args.map((term) =>
        term >= 0 ? undefined : (roles[~term] ?? each.find(({ slot }) => slot === ~term)).domain,
      );
      const fits = domains.map(
        (domain, i) => (entity: number) => (domain ? domain.has.has(entity) : entity === args[i]),
      );
      const key = `${value} ${domains.map((domain, i) => (domain ? `${domain.label} ${domain.members.length} ${domain.members[0]}` : args[i]))}`;
      this.setters.set(predicate, (this.setters.get(predicate) ?? new Map()).set(key, { value, fits }));
    }
  }

  read(predicate: Predicate, args: number[]): Value | undefined {
    const isSet = this.isSet(predicate, args, true) || this.isSet(predicate, args, false);
    return isSet ? undefined : this.world.start.read(predicate, args);
  }

  interval(predicate: Predicate, args: number[]): Interval {
    const start = exactly(this.world.start.read(predicate, args));
    const [least, most] = allowedBy(predicate.range);
    return [this.isSet(predicate, args, false) ? least : start[0], this.isSet(predicate, args, true) ? most : start[1]];
  }

  may(predicate: Predicate, args: number[], value: boolean): boolean {
    const { start, builtIn, player } = this.world;
    if (start.may(predicate, args, value) || (predicate === builtIn.location && args[0] === player)) return true;
    return this.isSet(predicate, args, value);
  }

  private isSet(predicate: Predicate, args: number[], value: boolean): boolean {
    for (const setter of this.setters.get(predicate)?.values() ?? []) {
      const displaces = !value && setter.value && predicate.single >= 0;
      if (
        (setter.value === value || displaces) &&
        setter.fits.every((fits, i) => (displaces && i === predicate.single) || fits(args[i]))
      )
        return true;
    }
    return false;
  }
}

/** The needs that no cast can meet, alone or else together. Undefined if the event may happen. */
function obstaclesTo(operator: Operator, facts: Facts): Formula[] | undefined {
  const isPossible = (needs: Formula[], slots = needs.flatMap(freeSlots)): boolean =>
    someCast(operator, openCast(operator), [...new Set(slots)], (env) =>
      needs.every((need) => could(need, true, env, facts)),
    ) ?? true;
  const alone = operator.needs.filter((need) => !isPossible([need]));
  if (alone.length > 0) return isPossible([], [...operator.roles.keys()]) ? alone : [];
  if (isPossible(operator.needs, [...operator.roles.keys()])) return undefined;
  return isPossible([], [...operator.roles.keys()]) ? operator.needs : [];
}

function neverHappening(world: World, castable: Operator[], written: Operator[]): Problem[] {
  const facts = new Possibilities(world);
  for (const { operator } of world.interactions.values()) facts.admit(operator);
  for (const operator of written) facts.admit(operator);
  const stuck = new Map(castable.map((operator): [Operator, Formula[]] => [operator, []]));
  for (let known = Infinity; stuck.size < known;) {
    known = stuck.size;
    for (const operator of stuck.keys()) {
      const obstacles = obstaclesTo(operator, facts);
      if (obstacles) stuck.set(operator, obstacles);
      else if (stuck.delete(operator)) facts.admit(operator);
    }
  }
  return [...stuck].flatMap(([operator, needs]) => {
    if (!isCountedOn(operator)) return [];
    const wanted = listOf(needs.map((need) => describeFormula(world, need, namesIn(operator))));
    const cause =
      needs.length > 0
        ? `It needs this, which is never so: ${wanted}.`
        : "There are too few objects to fill all its roles at once.";
    return warning(`events.${operator.id}.${needs.length > 0 ? "needs" : "roles"}`, `It can never happen. ${cause}`);
  });
}

function unproducedFacts(world: World, castable: Operator[], written: Operator[]): Problem[] {
  const operators = [
    ...world.operators.values(),
    ...written,
    ...[...world.interactions.values()].map(({ operator }) => operator),
  ];
  const produced = new Set(
    operators.flatMap(({ effects }) => effects.flatMap((effect) => (canMake(effect, true) ? [effect.predicate] : []))),
  );
  const wanted = new Map<string, Operator>();
  for (const operator of castable.filter(isCountedOn)) {
    for (const need of operator.needs) {
      // Each of a choice's options may be out of reach while another is not.
      if (need.op === "atom" && need.predicate.definition) continue;
      eachStoredFact(need, (predicate, value) => {
        const isHeld =
          [...world.start.rows(predicate)].length > 0 ||
          (predicate.range &&
            need.op === "compare" &&
            someCast(operator, openCast(operator), freeSlots(need), (env) => could(need, true, env, world.start)) !==
              false);
        if (value && !isHeld && !produced.has(predicate)) wanted.set(predicate.id, operator);
      });
    }
  }
  return [...wanted].map(([id, { event }]) =>
    warning(`facts.${id}`, `“${event.label}” needs it, but no event produces it, and nothing starts with it.`),
  );
}

function contradicts(a: Effect, b: Effect): boolean {
  if (a.when || b.when || a.each.length + b.each.length > 0 || a.predicate !== b.predicate) return false;
  const differing = a.args.flatMap((term, i) => (term === b.args[i] ? [] : [i]));
  return differing.length === 0
    ? a.value !== b.value
    : a.value && b.value && differing.every((i) => i === a.predicate.single);
}

function faultsInEffects(world: World, operator: Operator): Problem[] {
  const { id, effects, doubtful } = operator;
  const told = (some: Effect[]): string => listOf(describeEffects(world, some, namesIn(operator)));
  const plain = effects.filter(({ change }) => !change);
  const changes = operator.routine ? [] : effects.filter(({ change, when }) => change && !when);
  const changesTwice = (a: Effect, b: Effect): boolean =>
    a.predicate === b.predicate && a.args.join() === b.args.join() && b.change?.sign === "=";
  const pairs = (list: Effect[], clash: typeof contradicts): Effect[][] =>
    list.flatMap((a, i) => list.slice(i + 1).flatMap((b) => (clash(a, b) ? [[a, b]] : [])));
  return [
    ...[...pairs(plain, contradicts), ...pairs(changes, changesTwice)].map((pair) =>
      warning(`events.${id}.effects`, `Its effects contradict each other: ${told(pair)}.`),
    ),
    ...(doubtful.length > 0
      ? [warning(`events.${id}.tree`, `${capitalise(told(doubtful))}: this turns on timing, so it never takes effect.`)]
      : []),
  ];
}

const MOST_NAMED = 3;

/** One for each kind, however many roles wait for it, since one object mends them all. */
function vacancies({ domainById, operators }: World): Problem[] {
  return [...domainById].flatMap(([kind, domain]) => {
    const waiting =
      domain.members.length > 0
        ? []
        : [...operators.values()].filter(isCountedOn).flatMap(({ event, roles }) =>
            roles
              .filter((role) => role.domain === domain)
              .slice(0, 1)
              .map(({ id }) => `the ${id} in “${event.label}”`),
          );
    const named =
      waiting.length > MOST_NAMED
        ? [...waiting.slice(0, MOST_NAMED - 1), `${waiting.length - MOST_NAMED + 1} more roles`]
        : waiting;
    return waiting.length > 0
      ? [warning(`kinds.${kind}`, `The scene lacks ${oneOfKind(domain)}, so nobody fits ${listOf(named, "or")}.`)]
      : [];
  });
}

/** Those of the cards and ways that set something on the spot. */
function writtenIn(project: Project, world: World): Operator[] {
  const events = storiesOf(project).flatMap(([id, arc]) => eventsOf(flowOf(world, id, arc)));
  const sets = ({ writing, isSilent, speech }: Occurrence): boolean =>
    (isSilent === true && !writing) ||
    Boolean(speech?.closing?.at(-1)?.length) ||
    (writing?.lines?.some(({ effects }) => effects?.length) ?? false);
  return events.filter(sets).map(({ operator }) => operator);
}

/** In a world that is generated, what an event lacks may be yet to come. */
export function checkEvents(project: Project, world: World, isGrowing: boolean): Problem[] {
  const written = isGrowing ? [] : writtenIn(project, world);
  const operators = [...world.operators.values()];
  const castable = operators.filter(({ roles }) => roles.every(({ domain }) => domain.members.length > 0));
  return [
    ...(isGrowing
      ? []
      : [
          ...vacancies(world),
          ...unproducedFacts(world, castable, written),
          ...neverHappening(world, castable, written),
        ]),
    ...operators.flatMap((operator) => faultsInEffects(world, operator)),
  ];
}
