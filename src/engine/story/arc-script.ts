/** Reads an arc as a script. */
import { reporting } from "../logic/resolve";
import { busyIn, type Occurrence, type Script, type ScriptBeat } from "../logic/script";
import type { World } from "../logic/world";
import type { Id } from "../model/ids";
import type { Problem } from "../model/problem";
import type { Arc } from "../model/project";
import { Counts } from "./counts";
import { occurrenceOf, readCard } from "./read-card";

export interface ArcProblem extends Problem {
  beat: Id;
  card?: Id;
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
    const events = beat.cards.flatMap((card, column) => {
      const found: Problem[] = [];
      const event = attempt(`cards[${column}]`, card.id, () => readCard(world, card, counts, found));
      for (const { place, ...problem } of found)
        problems.push({
          ...problem,
          place: `arcs.${id}.beats[${row}].cards[${column}].${place}`,
          beat: beat.id,
          card: card.id,
        });
      return event;
    });
    const text = beat.until;
    const [until] = text === undefined ? [] : attempt("until", undefined, () => counts.condition(text));
    return [...inRounds(moves), { events, until }].map((each) => ({ ...each, id: beat.id }));
  });
  return { arc: id, beats, problems };
}
