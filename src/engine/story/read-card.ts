/** Reads a card as an occurrence. Each is read once, so reading a long arc again after an edit is quick. */
import { hasVariation } from "../dialogue/braces";
import { scopeFor } from "../logic/describe";
import { OPEN } from "../logic/formula";
import { operatorWith } from "../logic/operators";
import type { Tally } from "../logic/picking";
import { repeated } from "../logic/repetition";
import { type Barred, barring, type Occurrence } from "../logic/script";
import type { World } from "../logic/world";
import { fullCast } from "../model/arcs";
import { type Id, lookup } from "../model/ids";
import { InputError, type Problem, unlessFaulty } from "../model/problem";
import type { Card, Casting } from "../model/project";
import { draftOf, readWriting, SPARE_SLOTS } from "./card-operator";
import { Counts } from "./counts";

/** Throws an InputError for an event, a role or a participant that the world lacks. */
export function occurrenceOf(
  world: World,
  { event, cast, amounts, times, barredWhen }: Casting & Pick<Card, "amounts" | "times"> & Barred,
): Pick<Occurrence, "operator" | "cast"> {
  const operator = world.operators.get(event);
  if (!operator) {
    const exists = lookup(world.source.events, event);
    if (exists?.happens === "by-itself")
      throw new InputError(`The event "${event}" happens by itself, so it cannot be a card.`);
    throw new InputError(exists ? `The event "${event}" has an error in it.` : `There is no event called "${event}".`);
  }
  const stray = Object.keys(cast).find((role) => !operator.roles.some(({ id }) => id === role));
  if (stray !== undefined) throw new InputError(`The event "${event}" has no role called "${stray}".`);
  const entities = operator.roles.map(({ id }) => {
    const participant = lookup(cast, id);
    const entity = participant === undefined ? OPEN : world.entityById.get(participant)?.index;
    if (entity === undefined) throw new InputError(`There is no object called "${participant}".`);
    return entity;
  });
  return { operator: barring(repeated(operatorWith(world, operator, amounts), times), barredWhen), cast: entities };
}

interface Reading {
  event: Occurrence;
  /** By their places within the card. */
  problems: Problem[];
  /** It stands for as long as these are the same, and the names in `visits` mean what they did. */
  operators: World["operators"];
  arc: Id | undefined;
  visits: [name: string, tally: number | undefined][];
  /** As `Counts.names` has them. */
  tallies: [tally: number, name: string][];
}

const visited = (counts: Counts, name: string): number | undefined => unlessFaulty(() => counts.visits(name))?.args[0];

function readAfresh(world: World, card: Card, given: Counts | undefined): Reading {
  const { event } = card;
  const { operator, cast } =
    event === undefined ? draftOf(world, card) : occurrenceOf(world, { ...card, event, cast: fullCast(card) });
  const isOpen = (role: Id): boolean => event !== undefined && lookup(card.cast, role) === undefined;
  const chosen = operator.roles.flatMap((role, slot) => (isOpen(role.id) ? [slot] : []));
  const counts = given ?? new Counts(world, "", { beats: [] });
  const reading: Omit<Reading, "event"> = {
    problems: [],
    operators: world.operators,
    arc: given?.id,
    visits: [],
    tallies: [],
  };
  function visits(name: string): Tally {
    if (!given) return counts.tally(name, `the number of visits to “${name}”`);
    reading.visits.push([name, visited(given, name)]);
    return given.visits(name);
  }
  function tally(name: string, meaning: string): Tally {
    const own = counts.tally(name, meaning);
    reading.tallies.push([own.args[0], name.toLowerCase()]);
    return own;
  }
  const scope = {
    ...scopeFor(world, operator),
    slots: { next: event === undefined ? operator.roles.length : SPARE_SLOTS },
    visits,
  };
  const context = { scope, tally, varies: hasVariation, problems: reading.problems };
  const written = readWriting(world, card, operator, context);
  return Object.assign(reading, {
    event: {
      operator: written.operator,
      cast,
      chosen,
      inserted: card.origin === "planner",
      card: card.id,
      isSilent: written.isSilent,
      endsWith: card.endsWith,
      isNeeded: card.needed,
      writing: card,
      speech: written.speech,
    },
  });
}

/** As part of an arc, and by itself. */
const readings = [new WeakMap<Card, Reading>(), new WeakMap<Card, Reading>()];

/**
 * Throws an InputError for an event or a participant that the world lacks. A condition or an effect that cannot be read
 * is added to `problems`. The answer is shared, and must not be changed.
 * Without `counts`, as for showing the card, any name in `visits` will do.
 */
export function readCard(world: World, card: Card, counts?: Counts, problems?: Problem[]): Occurrence {
  const known = readings[counts ? 0 : 1];
  const last = known.get(card);
  const stands =
    last?.operators === world.operators &&
    last.arc === counts?.id &&
    last.visits.every(([name, tally]) => counts && visited(counts, name) === tally);
  const reading = stands ? last : readAfresh(world, card, counts);
  if (!stands) known.set(card, reading);
  for (const [tally, name] of reading.tallies) counts?.names.set(tally, name);
  problems?.push(...reading.problems);
  return reading.event;
}
