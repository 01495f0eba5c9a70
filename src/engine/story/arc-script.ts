/** Reads an arc as a script. */
import { OPEN } from "../logic/formula";
import { operatorWith } from "../logic/operators";
import { repeated } from "../logic/repetition";
import { reporting } from "../logic/resolve";
import { busyIn, type Occurrence, type Script, type ScriptBeat } from "../logic/script";
import type { World } from "../logic/world";
import { fullCast } from "../model/arcs";
import { type Id, lookup } from "../model/ids";
import { InputError, type Problem } from "../model/problem";
import type { Arc, Card, Casting } from "../model/project";
import { draftOf, operatorOf } from "./card-operator";
import { Counts } from "./counts";

export interface ArcProblem extends Problem {
  beat: Id;
  card?: Id;
}

/** Throws an InputError for an event, a role or a participant that the world lacks. */
export function occurrenceOf(
  world: World,
  { event, cast, amounts, times }: Casting & Pick<Card, "amounts" | "times">,
): Pick<Occurrence, "operator" | "cast"> {
  const operator = world.operators.get(event);
  if (!operator) {
    const exists = lookup(world.source.events, event);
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
  return { operator: repeated(operatorWith(world, operator, amounts), times), cast: entities };
}

export function readCard(world: World, card: Card, counts = new Counts(world, "", { beats: [] })): Occurrence {
  const { event, id, origin, endsWith } = card;
  const { operator, cast } =
    event === undefined ? draftOf(world, card) : occurrenceOf(world, { ...card, event, cast: fullCast(card) });
  const isOpen = (role: Id): boolean => event !== undefined && lookup(card.cast, role) === undefined;
  const chosen = operator.roles.flatMap((role, slot) => (isOpen(role.id) ? [slot] : []));
  return {
    operator: operatorOf(world, card, operator, counts),
    cast,
    chosen,
    inserted: origin === "planner",
    card: id,
    endsWith,
    writing: card,
  };
}

/** Moves are made all at once, except that each person's own come one after another. */
export function inRounds(moves: Occurrence[]): ScriptBeat[] {
  const rounds: ScriptBeat[] = [];
  const freeFrom = new Map<number, number>();
  for (const move of moves) {
    const round = Math.max(0, ...busyIn(move).map((entity) => freeFrom.get(entity) ?? 0));
    (rounds[round] ??= { events: [] }).events.push(move);
    for (const entity of busyIn(move)) freeFrom.set(entity, round + 1);
  }
  return rounds;
}

/** Cards that cannot be read are left out, and reported. */
export function scriptOf(
  world: World,
  id: Id,
  arc: Arc,
  counts = new Counts(world, id, arc),
): Script & { problems: ArcProblem[] } {
  const problems: ArcProblem[] = [];
  const beats = arc.beats.flatMap((beat, row): ScriptBeat[] => {
    function attempt<T>(field: string, card: Id | undefined, read: () => T): T[] {
      const found: Problem[] = [];
      const result = reporting(found, `arcs.${id}.beats[${row}].${field}`, read);
      problems.push(...found.map((problem) => ({ ...problem, beat: beat.id, card })));
      return result === undefined ? [] : [result];
    }
    const moves = beat.cards.flatMap((card, column) =>
      (card.moves ?? []).flatMap((move, i) =>
        attempt(`cards[${column}].moves[${i}]`, card.id, (): Occurrence => {
          return { ...occurrenceOf(world, move), inserted: true, chosen: [], card: card.id, folded: true };
        }),
      ),
    );
    const events = beat.cards.flatMap((card, column) =>
      attempt(`cards[${column}]`, card.id, () => readCard(world, card, counts)),
    );
    const text = beat.until;
    const [until] = text === undefined ? [] : attempt("until", undefined, () => counts.condition(text));
    return [...inRounds(moves), { events, until }].map((each) => ({ ...each, id: beat.id }));
  });
  return { arc: id, beats, problems };
}
