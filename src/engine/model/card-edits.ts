/**
 * The storyboard's edits. Each changes the arc that it is given, and leaves it tidy: no empty beat, nobody booked
 * twice in a beat, and no line that the layout contradicts. A planner's card that the author edits becomes the author's.
 */
import { cardsOf, findCard, fullCast, isEmptyBeat, isJunction, withoutEmptyBeats } from "./arcs";
import { type Id, lookup, type Table } from "./ids";
import type { IdSource } from "./new-ids";
import { makeRoomAfterCards } from "./part-beat";
import type { Arc, Beat, Card, Casting, StoryEvent } from "./project";
import type { Writing } from "./writing";

export interface Board {
  arc: Arc;
  events: Table<StoryEvent>;
  newId: IdSource;
}

/** In the beat at `row`, before the card at `column`; or, with no column, in a new beat before `row`. */
export interface Spot {
  row: number;
  column?: number;
}

function busyIn({ events }: Board, card: Card, cast: Table<Id>): Id[] {
  const roles = lookup(events, card.event ?? "")?.roles ?? [];
  return roles.flatMap((role) => (role.shared ? [] : (lookup(cast, role.id) ?? [])));
}

/** The first participant whom the author has booked both on `card` and on another card of that row. */
function clashIn(board: Board, row: number, card: Card): Id | undefined {
  const others = board.arc.beats[row].cards.filter((other) => other.id !== card.id);
  const busy = new Set(others.flatMap((other) => busyIn(board, other, other.cast)));
  return busyIn(board, card, card.cast).find((id) => busy.has(id));
}

function takeOut(arc: Arc, id: Id): void {
  for (const beat of arc.beats) {
    const column = beat.cards.findIndex((card) => card.id === id);
    if (column >= 0) beat.cards.splice(column, 1);
  }
}

function putIn({ arc, newId }: Board, cards: Card[], { row, column }: Spot): void {
  const beat = arc.beats.at(row);
  if (beat && column !== undefined && (beat.cards.length > 0 || !isJunction(beat)))
    beat.cards.splice(column, 0, ...cards);
  else arc.beats.splice(row, 0, { id: newId(), cards });
}

/** Moves a card into the beat after `row`, or into a new beat there if it does not belong in that one. */
function putAfter(board: Board, card: Card, row: number): void {
  makeRoomAfterCards(board, row);
  const next = board.arc.beats.at(row + 1);
  const fits =
    next?.cards.some((other) => !other.origin) &&
    !next.cards.some((other) => other.after?.includes(card.id)) &&
    !clashIn(board, row + 1, card);
  takeOut(board.arc, card.id);
  putIn(board, [card], { row: row + 1, column: fits ? next?.cards.length : undefined });
}

/** Returns the participant who was booked twice, if the card had to move on. */
function settle(board: Board, id: Id): Id | undefined {
  const found = findCard(board.arc, id);
  const clash = found && clashIn(board, found.row, found.card);
  if (found && clash) putAfter(board, found.card, found.row);
  return clash;
}

/** Where a way leads to the emptied end of an arc, a stop stays there, so that the way and its words are not lost. */
function keepLastStop({ beats }: Arc): void {
  const emptied = new Set(beats.slice(beats.findLastIndex((beat) => !isEmptyBeat(beat)) + 1).map(({ id }) => id));
  const isWanted = ({ exits }: Beat): boolean =>
    exits?.some(({ to, choice, when }) => emptied.has(to) && (choice ?? when ?? exits[1]) !== undefined) ?? false;
  if (emptied.size > 0 && beats.some(isWanted)) beats[beats.length - 1] = { ...beats[beats.length - 1], exits: [] };
}

/** Takes out empty beats, and the lines that the order of the beats contradicts. */
export function tidy(arc: Arc): void {
  keepLastStop(arc);
  if (arc.beats.some(isEmptyBeat)) arc.beats = withoutEmptyBeats(arc.beats);
  dropBrokenLines(arc);
}

export function dropBrokenLines(arc: Arc): void {
  const rowOf = new Map<Id, number>();
  for (const [row, { cards }] of arc.beats.entries()) for (const { id } of cards) rowOf.set(id, row);
  for (const [row, beat] of arc.beats.entries()) {
    for (const card of beat.cards) {
      if (card.endsWith !== undefined && rowOf.get(card.endsWith) !== row) delete card.endsWith;
      if (card.after)
        setAfter(
          card,
          card.after.filter((id) => (rowOf.get(id) ?? row) < row),
        );
    }
  }
}

function setAfter(card: Card, ids: Id[]): void {
  if (ids.length === 0) delete card.after;
  else if (ids.length !== card.after?.length) card.after = ids;
}

/** Makes the planner's cards the author's own, so that completing again keeps them. */
export function keepCards({ arc }: Board, ids: Id[]): void {
  for (const card of cardsOf(arc)) if (ids.includes(card.id)) delete card.origin;
}

export function addCard(board: Board, casting: Omit<Card, "id">, spot: Spot): Id {
  const id = board.newId();
  putIn(board, [{ id, ...casting }], spot);
  settle(board, id);
  tidy(board.arc);
  return id;
}

/** The cards of each row that has any of `ids`. */
function byRow(arc: Arc, ids: Id[]): Card[][] {
  return arc.beats.map((beat) => beat.cards.filter((card) => ids.includes(card.id))).filter((row) => row.length > 0);
}

/** Cards from several beats stay in separate beats, in their order. Returns whoever was booked twice. */
export function moveCards(board: Board, ids: Id[], spot: Spot): Id | undefined {
  const { arc } = board;
  const groups = byRow(arc, ids);
  if (groups.length > 1 && spot.column !== undefined) makeRoomAfterCards(board, spot.row);
  const before = arc.beats.at(spot.row)?.cards.slice(0, spot.column) ?? [];
  const column = spot.column === undefined ? undefined : before.filter((card) => !ids.includes(card.id)).length;
  for (const id of ids) takeOut(arc, id);
  groups.forEach((cards, i) => putIn(board, cards, i === 0 ? { row: spot.row, column } : { row: spot.row + i }));
  keepCards(board, ids);
  const clashes = ids.map((id) => settle(board, id));
  tidy(arc);
  return clashes.find(Boolean);
}

/** Copies go into new beats after the last of the originals. */
export function duplicateCards(board: Board, ids: Id[]): Id[] {
  const { arc, newId } = board;
  const groups = byRow(arc, ids);
  const copyIds = new Map(groups.flat().map((card) => [card.id, newId()]));
  const copy = ({ origin, chosen, moves, after, ...card }: Card): Card => ({
    ...card,
    id: copyIds.get(card.id) ?? newId(),
    cast: { ...card.cast },
    ...(card.lines && { lines: card.lines.map((line) => ({ ...line, id: newId() })) }),
    ...(card.endsWith && { endsWith: copyIds.get(card.endsWith) ?? card.endsWith }),
  });
  const last = arc.beats.findLastIndex((beat) => beat.cards.some((card) => ids.includes(card.id)));
  if (last >= 0) makeRoomAfterCards(board, last);
  groups.forEach((cards, i) => putIn(board, cards.map(copy), { row: last + 1 + i }));
  tidy(arc);
  return [...copyIds.values()];
}

export function removeCards({ arc }: Pick<Board, "arc">, ids: Id[]): void {
  for (const id of ids) takeOut(arc, id);
  tidy(arc);
}

/** Fills a slot, or opens it. Returns whoever was booked twice, if the card had to move to the next beat. */
export function castRole(board: Board, id: Id, role: Id, participant: Id | undefined): Id | undefined {
  const card = findCard(board.arc, id)?.card;
  if (!card) return undefined;
  const changed = lookup(fullCast(card), role) !== participant;
  if (participant === undefined) delete card.cast[role];
  else card.cast[role] = participant;
  delete card.origin;
  if (changed) delete card.moves;
  const kept = Object.entries(card.chosen ?? {}).filter(([other, who]) => other !== role && who !== participant);
  if (kept.length > 0) card.chosen = Object.fromEntries(kept);
  else delete card.chosen;
  const clash = settle(board, id);
  tidy(board.arc);
  return clash;
}

/** The card and everything that lines put after it. */
function withFollowers(arc: Arc, id: Id): Set<Id> {
  const found = new Set([id]);
  for (const card of cardsOf(arc)) if (card.after?.some((earlier) => found.has(earlier))) found.add(card.id);
  return found;
}

/** Puts `second`, and whatever must follow it, in later beats than `first`. False if that would make a circle. */
export function orderCards(board: Board, first: Id, second: Id): boolean {
  const { arc } = board;
  const card = findCard(arc, second)?.card;
  const followers = withFollowers(arc, second);
  if (!card || followers.has(first)) return false;
  setAfter(card, [...new Set([...(card.after ?? []), first])]);
  keepCards(board, [first, second]);
  for (const follower of cardsOf(arc).filter(({ id }) => followers.has(id))) {
    const rowOf = (id: Id): number => findCard(arc, id)?.row ?? -1;
    const latest = Math.max(...(follower.after ?? []).map(rowOf));
    if (rowOf(follower.id) <= latest) putAfter(board, follower, latest);
  }
  tidy(arc);
  return true;
}

/** Makes `ended` stop when `ender` finishes. False unless they are two cards of one beat. */
export function endWith(board: Board, ender: Id, ended: Id): boolean {
  const one = findCard(board.arc, ender);
  const other = findCard(board.arc, ended);
  if (!one || !other || one.row !== other.row || ender === ended) return false;
  other.card.endsWith = ender;
  if (one.card.endsWith === ended) delete one.card.endsWith;
  keepCards(board, [ender, ended]);
  return true;
}

/** Removes the line from one card to another, of either sort. */
export function unlink({ arc }: Board, from: Id, to: Id): void {
  const card = findCard(arc, to)?.card;
  if (!card) return;
  if (card.endsWith === from) delete card.endsWith;
  setAfter(card, card.after?.filter((id) => id !== from) ?? []);
}

/** Moves a whole beat to stand before the one now at `row`. */
export function moveBeat({ arc }: Board, id: Id, row: number): void {
  const from = arc.beats.findIndex((beat) => beat.id === id);
  if (from < 0 || row === from || row === from + 1) return;
  const [{ act, ...beat }] = arc.beats.splice(from, 1);
  // An act's heading stays where it was.
  const heir = arc.beats.at(from);
  const isLeft = heir !== undefined && heir.act === undefined;
  if (act !== undefined) Object.assign(isLeft ? heir : beat, { act });
  arc.beats.splice(row > from ? row - 1 : row, 0, beat);
  tidy(arc);
}

/** Takes out what happens in a beat. Its name and its ways stay, since other branches hang on them. A junction goes whole. */
export function clearBeat(board: Pick<Board, "arc">, id: Id): void {
  const { arc } = board;
  const row = arc.beats.findIndex((beat) => beat.id === id);
  if (row < 0) return;
  const { cards, until, when, note, ...steering } = arc.beats[row];
  if (cards.length === 0 && until === undefined) return removeBeat(board, id);
  arc.beats[row] = { ...steering, cards: [] };
  tidy(arc);
}

export function removeBeat({ arc }: Pick<Board, "arc">, id: Id): void {
  arc.beats = arc.beats.map((beat) => (beat.id === id ? { id, cards: [], act: beat.act } : beat));
  arc.beats = withoutEmptyBeats(arc.beats);
  tidy(arc);
}

/** Returns the beat's id. */
export function setCondition({ arc }: Board, id: Id, until: string): Id {
  for (const beat of arc.beats) if (beat.id === id) beat.until = until;
  return id;
}

/** A field that is undefined is taken off the card. */
export function setOnCard(
  board: Pick<Board, "arc">,
  id: Id,
  fields: Partial<Pick<Card, "shot" | "amounts" | "times" | "effects" | "fails" | "needed" | keyof Writing>>,
): void {
  const card = findCard(board.arc, id)?.card;
  if (!card) return;
  delete card.origin;
  Object.assign(card, fields);
  for (const [name, value] of Object.entries(fields)) if (value === undefined) Reflect.deleteProperty(card, name);
}

/** Gives a draft its event. Returns whoever was booked twice, if the card had to move to the next beat. */
export function setEvent(board: Board, id: Id, casting: Casting): Id | undefined {
  Object.assign(findCard(board.arc, id)?.card ?? {}, casting);
  const clash = settle(board, id);
  tidy(board.arc);
  return clash;
}
