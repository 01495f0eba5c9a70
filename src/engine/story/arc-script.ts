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
  const beats: ScriptBeat[] = [];
  const found: Problem[] = [];
  for (const [row, beat] of arc.beats.entries()) {
    const report = (field: string, card?: Id): void => {
      for (const problem of found.splice(0))
        problems.push({ ...problem, place: `arcs.${id}.beats[${row}].${field}${problem.place}`, beat: beat.id, card });
    };
    const moves: Occurrence[] = [];
    const events: Occurrence[] = [];
    for (const [column, card] of beat.cards.entries()) {
      for (const [i, move] of card.moves?.entries() ?? []) {
        const read = reporting(found, `.moves[${i}]`, () => occurrenceOf(world, move));
        if (read) moves.push({ ...read, inserted: true, chosen: [], card: card.id, folded: true });
      }
      const within: Problem[] = [];
      const event = reporting(found, "", () => readCard(world, card, counts, within));
      if (event) events.push(event);
      for (const problem of within) found.push({ ...problem, place: `.${problem.place}` });
      if (found.length > 0) report(`cards[${column}]`, card.id);
    }
    const text = beat.until;
    const until = text === undefined ? undefined : reporting(found, "", () => counts.condition(text));
    if (found.length > 0) report("until");
    for (const round of inRounds(moves)) beats.push({ id: beat.id, events: round.events, until: undefined });
    beats.push({ id: beat.id, events, until });
  }
  return { arc: id, beats, problems };
}
