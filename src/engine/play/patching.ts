/**
 * Fits a saved arc to the story as it now is. What has been added ahead of the player plays, what has been cut does not,
 * and nothing that is behind them is played again.
 */
import { withoutNeedlessWalks } from "../interaction/players-deeds";
import { positionAt } from "../interaction/troubles";
import { eventsIn, keepingEvents, type Occurrence } from "../logic/script";
import type { Id } from "../model/ids";
import { type Flow, stretchFrom } from "../story/flow";
import type { SaveReader } from "../world/save-reader";
import type { Blackboard } from "./blackboard";
import type { SavedThread } from "./saved-game";
import { authoredIdsIn, isAuthored, type Thread } from "./thread";

const isOwn = ({ inserted, folded, card }: Pick<Occurrence, "folded" | "card"> & { inserted?: boolean }): boolean =>
  !inserted && !folded && card !== undefined;

/** Of some rows, the first that is ahead: the one that leaves the most behind that was behind, and the most ahead that was ahead. */
function firstAhead(flow: Flow, rows: number[], behind: Set<Id>, ahead: Set<Id>, begun: Id | undefined): number {
  let best = { at: 0, score: 0 };
  let score = 0;
  for (const [at, row] of rows.entries()) {
    const { beat } = flow.stops[row];
    if (beat.id === begun && isAuthored(beat)) return at;
    if (isAuthored(beat)) score += Number(behind.has(beat.id)) - Number(ahead.has(beat.id));
    if (score > best.score) best = { at: at + 1, score };
  }
  return best.at;
}

/** Where none of what it was in the middle of is left: just after the last beat of it that has been played. */
function rowAfterSeen({ seen }: Blackboard, { stops, id }: Flow): number {
  return stops.findLastIndex(({ beat }) =>
    beat.cards.some((card) => card.origin === undefined && seen.has(`${id}/${card.id}`)),
  );
}

/** Answers whether the beat that was under way goes on. */
export function patched(board: Blackboard, thread: Thread, saved: SavedThread, reader: SaveReader): boolean {
  const { flow } = thread;
  const { state, doings, seen } = board;
  thread.ways = [];
  thread.fitted = undefined;
  if (thread.blocked) thread.blocked.mayRetry = true;
  if (thread.conflict) thread.conflict.response = undefined;
  if (saved.last === undefined) return false;
  const rowOf = (id: Id | undefined): number => flow.stops.findIndex(({ beat }) => beat.id === id && isAuthored(beat));
  const queued = saved.queue.flatMap(({ id = "", events }) => [
    id,
    ...events.flatMap((event) => (isOwn(event) ? (event.card ?? []) : [])),
  ]);
  const ahead = new Set(queued);
  // A save of format 1 does not say what its stretch was, only which cards have ever been played.
  const known = saved.stretch ?? [
    ...[...seen].flatMap((key) => (key.startsWith(`${flow.id}/`) ? key.slice(flow.id.length + 1) : [])),
    ...queued,
  ];
  const behind = new Set(known.filter((id) => !ahead.has(id)));
  const starts = [...(saved.stretch ?? []), ...queued, saved.last].map(rowOf).filter((row) => row >= 0);
  const next = starts.find((row) => ahead.has(flow.stops[row].beat.id));
  const start = starts.find(
    (row) =>
      next === undefined ||
      stretchFrom(flow, row).includes(next) ||
      !behind.has(flow.stops[row].beat.id) ||
      isLast(row),
  );
  function isLast(row: number): boolean {
    return stretchFrom(flow, row).some(
      (each) => flow.stops[each].beat.id === saved.stretch?.findLast((id) => behind.has(id) && rowOf(id) >= 0),
    );
  }
  if (start === undefined) {
    reader.lost.add(`The beat that "${flow.id}" had come to is gone, so it goes on from the last one that was played.`);
    return !Object.assign(thread, { queue: [], stretch: [], last: rowAfterSeen(board, flow), deadline: undefined });
  }
  const present = saved.queue.at(0);
  const hasBegun =
    present?.events.some((event) => isOwn(event) && event.progress) ||
    flow.stops[rowOf(present?.id)]?.beat.cards.some(({ id }) => behind.has(id));
  const rows = stretchFrom(flow, start);
  const from = rows.at(firstAhead(flow, rows, behind, ahead, hasBegun ? present?.id : undefined));
  const isPlayed = (beat: Id | undefined): boolean => behind.has(beat ?? "") && rowOf(beat) >= 0;
  const written =
    from === undefined
      ? []
      : positionAt(flow, from, state).queue.filter(
          ({ id, events }) => !isPlayed(id) || events.some((event) => isOwn(event) && event.writing),
        );
  const rest = keepingEvents(written, (event) => !(isOwn(event) && behind.has(event.card ?? "")));
  const last = rows[rows.length - 1];
  // What a way sets is silent, and has no card of its own. A card that has been cut has no writing either.
  const cardsIn = (events: Occurrence[]): string =>
    String(events.flatMap((event) => (isOwn(event) && (event.writing ?? !event.isSilent) ? event.card : [])));
  const isRecast = eventsIn(thread.queue).some((event) => {
    const now = eventsIn(rest).find((other) => isOwn(other) && isOwn(event) && other.card === event.card);
    return (
      now &&
      (now.operator.id !== event.operator.id ||
        now.cast.some((entity, slot) => !now.chosen.includes(slot) && entity !== event.cast[slot]))
    );
  });
  const conditionsIn = (beats: typeof rest): string => String(beats.flatMap(({ id, until }) => (until ? id : [])));
  if (
    last === thread.last &&
    !isRecast &&
    cardsIn(eventsIn(rest)) === cardsIn(eventsIn(thread.queue)) &&
    conditionsIn(rest) === conditionsIn(thread.queue)
  )
    return true;
  // What the planner had added before the next of the author's cards may be done already, so it is planned afresh if it is needed.
  const first = rest.findIndex(({ events }) => events.some(isOwn));
  const fresh = rest.flatMap((beat, at) =>
    at < first || first < 0 ? keepingEvents([beat], (event) => !event.inserted && !event.folded) : beat,
  );
  const underWay = thread.queue.at(0)?.events.filter((_, i) => present?.events[i]?.progress) ?? [];
  const isSame = (a: Occurrence, b: Occurrence): boolean =>
    isOwn(a) && a.card === b.card && a.operator.id === b.operator.id && String(a.cast) === String(b.cast);
  const goesOn =
    underWay.length > 0 && underWay.every((event) => fresh.at(0)?.events.some((other) => isSame(event, other)));
  const queue = withoutNeedlessWalks(flow.world, flow.id, fresh, state, doings);
  thread.queue = queue.map((beat, at) =>
    at > 0 || !goesOn
      ? beat
      : { ...beat, events: beat.events.map((event) => underWay.find((own) => isSame(own, event)) ?? event) },
  );
  thread.stretch = [...new Set([...known.filter((id) => behind.has(id)), ...authoredIdsIn(flow, rest)])];
  thread.last = last;
  thread.repair = thread.parent && thread.repair;
  return goesOn;
}
