/**
 * Edits to the lines between beats, as they are drawn on the board. An arc is a list in which a beat may run on into the
 * next, so each of these keeps every other line as it was. Each changes the arc on its board, which is a copy.
 */
import { redirected } from "./arcs";
import { addBeat, addExit } from "./branch-edits";
import { type Board, tidy } from "./card-edits";
import type { Id } from "./ids";
import { isOnlySteering, makeRoomAfterCards } from "./part-beat";
import type { Arc, Beat } from "./project";
import { isBare, isOnlyName, runsOn, steeringOf } from "./steering";

/** A line of the story, or the place for one after a beat that leads nowhere. */
export type Lead =
  | { type: "start" }
  /** One of a beat's ways, or without one, whatever simply follows the beat. */
  | { type: "after"; beat: Id; way?: Id }
  | { type: "call"; beat: Id }
  /** From an act's heading to its first beat. */
  | { type: "into"; beat: Id };

const rowOf = ({ beats }: Arc, id: Id | undefined): number => beats.findIndex((beat) => beat.id === id);

const targetsOf = ({ exits = [], calls }: Beat): Id[] => [...exits.map(({ to }) => to), ...(calls ? [calls] : [])];

const isRunInto = ({ beats }: Arc, row: number): boolean => row === 0 || runsOn(beats[row - 1]);

const countWaysTo = ({ beats }: Arc, id: Id): number => beats.flatMap(targetsOf).filter((to) => to === id).length;

/** Puts an empty beat in front of another, where its act then begins and its ways arrive. */
function putBefore(board: Board, row: number): number {
  const { arc } = board;
  const { act, ...beat } = arc.beats[row];
  arc.beats[row] = beat;
  const id = addBeat(board, row, act === undefined ? {} : { act });
  arc.beats = arc.beats.map((each) => redirected(each, (to) => (to === beat.id ? id : to)));
  return row + 1;
}

/** The row for a new first beat of a branch, which keeps its name. */
const roomAtHeadOf = (board: Board, row: number): number =>
  isOnlyName(board.arc.beats[row]) ? row + 1 : putBefore(board, row);

/** The row for a new branch of a fork: after the branches of the ways before it. Nothing runs on into that row. */
function rowForBranch(board: Board, fork: number, earlier: Id[]): number {
  const { arc, newId } = board;
  const targets = new Set(arc.beats.flatMap(targetsOf));
  const own = earlier.map((id) => rowOf(arc, id)).filter((row) => row > fork && !isRunInto(arc, row));
  let last = Math.max(fork, ...own);
  const goesOn = (next: Beat | undefined): boolean =>
    next !== undefined && !targets.has(next.id) && next.act === undefined;
  while (runsOn(arc.beats[last]) && goesOn(arc.beats.at(last + 1))) last++;
  if (!runsOn(arc.beats[last])) return last + 1;
  const next = arc.beats.at(last + 1);
  addBeat(board, last + 1, { exits: next ? [{ id: newId(), to: next.id }] : [] });
  return last + 2;
}

/** An empty branch, which goes on to `to`, or else stops. */
function addEmptyBranch(board: Board, row: number, to?: Id): Id {
  if (board.arc.beats.at(row)?.id !== to)
    addBeat(board, row, { exits: to === undefined ? [] : [{ id: board.newId(), to }] });
  return addBeat(board, row, {});
}

/**
 * The row at which new beats are played on that line, and on no other. It may leave an empty beat before that row, to
 * hold the line until they are there, so the arc has to be tidied afterwards, as every edit of cards does.
 */
export function roomOn(board: Board, lead: Lead): number {
  const { arc } = board;
  if (lead.type === "start") return 0;
  const row = rowOf(arc, lead.beat);
  if (row < 0) return arc.beats.length;
  const beat = arc.beats[row];
  if (lead.type !== "after") {
    const target = lead.type === "into" ? row : rowOf(arc, beat.calls);
    if (target < 0) return row + 1;
    return lead.type === "call" ? roomAtHeadOf(board, target) : putBefore(board, target);
  }
  const { exits = [] } = beat;
  const index = exits.findIndex(({ id }) => id === lead.way);
  if (runsOn(beat)) return row + 1;
  if (index < 0 || (steeringOf(beat) === "jump" && isBare(exits[index]))) {
    if (isOnlySteering(beat)) return putBefore(board, row);
    makeRoomAfterCards(board, row);
    return row + 1;
  }
  const exit = exits[index];
  const target = rowOf(arc, exit.to);
  const isOwnBranch = target >= 0 && !isRunInto(arc, target) && countWaysTo(arc, exit.to) === 1;
  if (isOwnBranch && arc.beats[target].act === undefined) return roomAtHeadOf(board, target);
  const at = rowForBranch(
    board,
    row,
    exits.slice(0, index).map(({ to }) => to),
  );
  exit.to = addEmptyBranch(board, at, exit.to);
  return at + 1;
}

/** The beat whose ways say what follows this one. A call cannot have any, so it gets a beat for them. */
function steererOf(board: Board, id: Id): Beat | undefined {
  const { arc } = board;
  const row = rowOf(arc, id);
  if (row < 0) return undefined;
  const next = arc.beats.at(row + 1);
  if (!runsOn(arc.beats[row])) return arc.beats[row];
  const exits = next ? [{ id: board.newId(), to: next.id }] : [];
  if (arc.beats[row].calls === undefined) return Object.assign(arc.beats[row], { exits });
  addBeat(board, row + 1, { exits });
  return arc.beats[row + 1];
}

/** A jump to the very next beat is the same as running on. */
function simplify(arc: Arc, beat: Beat): void {
  const next = arc.beats.at(rowOf(arc, beat.id) + 1);
  const [exit] = beat.exits ?? [];
  const isSpare = beat.cards.length > 0 || (beat.note ?? beat.when) === undefined;
  if (isSpare && steeringOf(beat) === "jump" && isBare(exit) && exit.to === next?.id) delete beat.exits;
  tidy(arc);
}

/** A branch that runs on into where another way of its fork leads is taken for a slip, so here it says that it means to. */
function confirmJoin(board: Board, fork: Beat, to: Id | undefined): void {
  const { arc } = board;
  const row = rowOf(arc, to);
  const above = arc.beats[row - 1];
  if (to !== undefined && steeringOf(fork) === "fork" && row > rowOf(arc, fork.id) + 1 && steeringOf(above) === "next")
    above.exits = [{ id: board.newId(), to }];
}

/** Makes a line lead to another beat. Without one, the line is cut. */
export function leadTo(board: Board, lead: Lead, to?: Id): void {
  const { arc } = board;
  if (lead.type === "call") {
    const caller = arc.beats.find(({ id }) => id === lead.beat);
    if (caller && to !== undefined) caller.calls = to;
    else delete caller?.calls;
    return tidy(arc);
  }
  const beat = lead.type === "after" ? steererOf(board, lead.beat) : undefined;
  if (lead.type !== "after" || !beat?.exits) return;
  const index = Math.max(
    0,
    beat.exits.findIndex(({ id }) => id === lead.way),
  );
  const exit = beat.exits.at(index) ?? { id: board.newId() };
  beat.exits.splice(index, 1, ...(to === undefined ? [] : [{ ...exit, to }]));
  if (beat.exits.length === 0) delete beat.picks;
  confirmJoin(board, beat, to);
  simplify(arc, beat);
}

/** A beat that leads on already becomes a choice. Returns the way's id. */
function addTo(board: Board, beat: Beat, to: Id): Id {
  const { exits = [] } = beat;
  const id = board.newId();
  if (steeringOf(beat) === "jump") exits[0].choice = "Choice 1";
  addExit(
    exits,
    id,
    to,
    exits.some(({ choice }) => choice !== undefined),
  );
  return id;
}

/** Draws one more line from a beat. Returns it, unless the beat ends the story or returns. */
export function addWay(board: Board, from: Id, to: Id): Lead | undefined {
  const beat = steererOf(board, from);
  if (!beat?.exits) return undefined;
  const isKnown = steeringOf(beat) === "jump" && beat.exits[0].to === to;
  const way = isKnown ? beat.exits[0].id : addTo(board, beat, to);
  confirmJoin(board, beat, to);
  simplify(board.arc, beat);
  return { type: "after", beat: beat.id, ...(beat.exits && { way }) };
}

/** The row at which new beats are a new way on from a beat. As with `roomOn`, the arc has to be tidied afterwards. */
export function roomAfter(board: Board, from: Id): number {
  const { arc } = board;
  const own = arc.beats.at(rowOf(arc, from));
  const leadsOn = own && (runsOn(own) ? own !== arc.beats.at(-1) : Boolean(own.exits?.length));
  const beat = leadsOn ? steererOf(board, from) : undefined;
  if (!beat) return roomOn(board, { type: "after", beat: from });
  const row = rowForBranch(board, rowOf(arc, beat.id), targetsOf(beat));
  addTo(board, beat, addEmptyBranch(board, row));
  return row + 1;
}

/** Moves what happens in a beat onto a line. Its name, its act and its ways stay where they were. */
export function moveBeatOnto(board: Board, id: Id, lead: Lead): void {
  const { arc, newId } = board;
  const moved = arc.beats.find((beat) => beat.id === id);
  if (!moved) return;
  const place = addBeat(board, roomOn(board, lead), {});
  // Making room may have parted the beat from its ways, and given it another id.
  const row = arc.beats.findIndex(({ cards }) => cards === moved.cards);
  const { id: own, cards, until, when, note, ...steering } = arc.beats[row];
  const content = {
    cards,
    ...(until !== undefined && { until }),
    ...(when !== undefined && { when }),
    ...(note !== undefined && { note }),
  };
  // A beat that steers keeps its id, by which its choices are translated and its visits counted.
  const steers = (steering.exits ?? steering.label) !== undefined;
  const left = steers ? own : newId();
  arc.beats[row] = { id: left, cards: [], ...steering };
  arc.beats = arc.beats.map((beat) => redirected(beat, (to) => (to === own ? left : to)));
  const at = rowOf(arc, place);
  arc.beats.splice(at + 1, 0, { id: steers ? newId() : own, ...content });
  tidy(arc);
}
