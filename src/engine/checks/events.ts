/** Finds events and triggers that are well formed and still of no use. It errs towards silence: what it reports is certain. */
import { capitalise, describeEffects, describeFormula, listOf, oneOfKind } from "../logic/describe";
import { could } from "../logic/evaluate";
import { canMake, conjuncts, eachStoredFact, type Effect, type Formula, freeSlots } from "../logic/formula";
import { lifeMakes } from "../logic/passing-time";
import type { Occurrence } from "../logic/script";
import type { Facts } from "../logic/state";
import type { Operator, World } from "../logic/world";
import { storiesOf } from "../model/arcs";
import type { Problem } from "../model/problem";
import type { Project } from "../model/project";
import { eventsOf } from "../story/elsewhere";
import { someCast } from "../story/fit";
import { flowOf } from "../story/flow";
import { openCast, possibilitiesOf } from "./possibilities";

const warning = (place: string, message: string): Problem => ({ severity: "warning", place, message });
const namesIn = ({ roles }: Operator): string[] => roles.map(({ id }) => `the ${id}`);
const isCountedOn = ({ event }: Operator): boolean => !event.optional;

function neverHappening(world: World, stuck: Map<Operator, Formula[]>): Problem[] {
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
        if (value && !isHeld && !produced.has(predicate) && !lifeMakes(world, predicate, true))
          wanted.set(predicate.id, operator);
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

/** An arc's trigger that nothing in the project can make hold. */
function neverBeginning(project: Project, world: World, facts: Facts): Problem[] {
  return storiesOf(project).flatMap(([id, arc]) => {
    const never = conjuncts(flowOf(world, id, arc).trigger).filter((part) => !could(part, true, [], facts));
    const wanted = listOf(never.map((part) => describeFormula(world, part, [])));
    const message = `It never begins, unless a game sets its facts. Nothing in the project makes this so: ${wanted}.`;
    return never.length > 0 ? [warning(`arcs.${id}.trigger`, message)] : [];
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

function outOfReach(project: Project, world: World): Problem[] {
  const written = writtenIn(project, world);
  const castable = [...world.operators.values()].filter(({ roles }) =>
    roles.every(({ domain }) => domain.members.length > 0),
  );
  const { facts, stuck } = possibilitiesOf(world, castable, written);
  return [
    ...vacancies(world),
    ...unproducedFacts(world, castable, written),
    ...neverHappening(world, stuck),
    ...neverBeginning(project, world, facts),
  ];
}

/** In a world that is generated, what an event lacks may be yet to come. */
export function checkEvents(project: Project, world: World, isGrowing: boolean): Problem[] {
  return [
    ...(isGrowing ? [] : outOfReach(project, world)),
    ...[...world.operators.values()].flatMap((operator) => faultsInEffects(world, operator)),
  ];
}
