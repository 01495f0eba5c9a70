/**
 * What a game comes to once its player has stopped being unruly. The story is first left to itself. Where it would then
 * wait or go round for ever, the player does what it asks, since a story that waits for a move that can be made is not stuck.
 */
import type { Playbook } from "../interaction/playbook";
import { holds } from "../logic/evaluate";
import { changesByWaiting } from "../logic/passing-time";
import type { Id } from "../model/ids";
import { unplayedArcs, wayOutOfLull } from "./bots";
import type { Order } from "./inputs";
import { promptsOf } from "./offers";
import type { RecordedGame } from "./replay";

export interface Result {
  type: "endings" | "brokenRules" | "stuckRuns" | "finished";
  id: string;
  text: string;
  arc?: Id;
  beat?: Id;
}

/** How long the story is left to itself, and how long it may go on after each move that it asked for. */
const LONGEST_MS = 30 * 60_000;
const STRIDE_MS = 5000;
/** How long it may wait for time or a routine. What a routine does at all, it does within a day or two. */
const LONGEST_WAIT_MS = 48 * 3_600_000;
const WAITING_STRIDE_MS = 60_000;
/** Moves in a row after which no card is played for the first time. */
const MOST_IDLE_MOVES = 50;
/** A higher arc may interrupt while the player is on their way to a deed. */
const MOST_TRIES = 3;

/** The endings that the story's arcs and responses name. */
function endingsIn({ flows }: Playbook): Id[] {
  const named = [...flows.values()].flatMap(({ arc }) => [...arc.beats, ...(arc.responses ?? [])]);
  return [...new Set(named.flatMap(({ ending }) => ending ?? []))];
}

const isQuiet = ({ upcoming, player, director }: RecordedGame): boolean =>
  upcoming.length === 0 && !director.hasConflicts && !player?.errand && !player?.isBusy;

/** Whether an arc waits for what time or a routine can bring about, or in a lull, one that has yet to be played does. */
function isWaitingForLife(game: RecordedGame): boolean {
  const { world } = game.playbook;
  const { state, threads } = game.board;
  if (threads.length > 0) return threads.some(({ blocked, isSuspended }) => blocked?.awaitsLife && !isSuspended);
  return unplayedArcs(game).some(({ trigger }) =>
    holds(trigger, [], state.copy().apply(changesByWaiting(world, trigger, state))),
  );
}

/** Plays on until only the player can move the story on, or until it asks them anything after `patientUntil`. */
function playOn(game: RecordedGame, patientUntil: number): void {
  const lastWait = patientUntil + LONGEST_WAIT_MS;
  let end = patientUntil + LONGEST_MS;
  const wantsPlayer = (): boolean =>
    game.standing.type !== "playing" || promptsOf(game).some(({ deadline = Infinity }) => deadline > patientUntil);
  while (game.time < end && game.standing.type !== "ended") {
    const isWaiting = game.time < lastWait && isWaitingForLife(game) && promptsOf(game).length === 0;
    if (!isWaiting && isQuiet(game) && wantsPlayer()) return;
    if (isWaiting) end = Math.max(end, game.time + LONGEST_MS);
    game.advanceTo(game.time + (isWaiting ? WAITING_STRIDE_MS : STRIDE_MS));
  }
}

/** Whether the player could do what was asked. A choice always can be made, and a deed may be out of reach. */
function oblige(game: RecordedGame, order: Order): boolean {
  const awaited = order.type === "act" ? game.player?.deedOf(order) : undefined;
  const end = game.time + LONGEST_MS;
  game.send(order);
  do game.advanceTo(game.time + STRIDE_MS);
  while (!isQuiet(game) && game.time < end && game.standing.type !== "ended");
  return order.type !== "act" || game.player?.deedOf(order) !== awaited;
}

interface Move {
  key: string;
  /** False if it could not be made. */
  make: () => boolean;
}

/** Each answer to a prompt, and at a choice, giving none until its time runs out. */
function movesIn(game: RecordedGame): Move[] {
  const answers = promptsOf(game)
    .flatMap(({ offers }) => offers)
    .map(({ order }) => ({
      key: JSON.stringify(order),
      make: () => Array.from({ length: MOST_TRIES }).some(() => oblige(game, order)),
    }));
  const silences = game.board.threads.flatMap(({ id, last, ways, deadline }) => {
    if (deadline === undefined || deadline === Infinity || ways.every(({ choice }) => choice !== undefined)) return [];
    const make = (): boolean => {
      game.advanceTo(deadline);
      return true;
    };
    return { key: `${id} ${last}`, make };
  });
  return [...answers, ...silences];
}

/** Makes the moves that the story asks for, each as seldom as it can, so that a loop is left if there is a way out. */
class ObligingPlayer {
  private readonly tries = new Map<string, number>();

  /** Players with another `preference` take another of several choices first. */
  constructor(private readonly preference: number) {}

  private triesOf({ key }: Move): number {
    return this.tries.get(key) ?? 0;
  }

  /** False if there is no move that it can make. */
  move(game: RecordedGame): boolean {
    const way = game.standing.type === "lull" ? wayOutOfLull(game) : undefined;
    if (way) return oblige(game, way);
    const moves = movesIn(game);
    const first = this.preference % moves.length;
    const inTurn = [...moves.slice(first), ...moves.slice(0, first)].sort((a, b) => this.triesOf(a) - this.triesOf(b));
    return inTurn.some((move) => {
      this.tries.set(move.key, this.triesOf(move) + 1);
      return move.make();
    });
  }
}

function brokenRules({ playbook, board }: RecordedGame): Result[] {
  return playbook.world.invariants
    .filter(({ rule }) => board.broken.has(rule))
    .map(({ rule, label }) => ({ type: "brokenRules", id: rule, text: label }));
}

/** What a game has come to in which nothing more will happen. */
function outcomeOf(game: RecordedGame, hasMoves: boolean): Result {
  const { playbook, board, standing } = game;
  const stuck = (text: string, arc?: Id, beat?: Id): Result => ({
    type: "stuckRuns",
    id: `${arc} ${text}`,
    text,
    arc,
    beat,
  });
  if (standing.type === "ended")
    return { type: "endings", id: standing.ending, text: playbook.endings[standing.ending]?.label ?? standing.ending };
  if (standing.type === "stuck") return stuck(standing.reason, standing.arc, standing.beat);
  const thread = board.threads.at(0);
  if (!thread) {
    if (endingsIn(playbook).length === 0) return { type: "finished", id: "", text: "" };
    return stuck("No arc is left to play, and no ending was reached.");
  }
  const asked = promptsOf(game).find(({ arc }) => arc === thread.id)?.offers[0];
  if (thread.blocked?.awaitsLife)
    return stuck(`${thread.blocked.reason} Two days later, it still does.`, thread.id, thread.beat);
  const trouble = hasMoves
    ? "goes round and round, whatever the player does"
    : asked
      ? `waits for “${asked.label}”, which the player cannot do`
      : "is still going on half an hour after the player's last move";
  return stuck(`“${thread.flow.arc.label}” ${trouble}.`, thread.id, thread.beat);
}

const leaveAlone = (game: RecordedGame): void => playOn(game, (game.upcoming.at(-1)?.time ?? game.time) + LONGEST_MS);

/** Plays a game out. */
export function settle(game: RecordedGame, preference: number): Result[] {
  const { seen } = game.board;
  const player = new ObligingPlayer(preference);
  leaveAlone(game);
  let idleMoves = 0;
  while (game.standing.type !== "ended" && idleMoves < MOST_IDLE_MOVES) {
    const known = seen.size;
    if (!player.move(game)) break;
    playOn(game, game.time);
    idleMoves = seen.size > known ? 0 : idleMoves + 1;
  }
  return [...brokenRules(game), outcomeOf(game, idleMoves === MOST_IDLE_MOVES)];
}

/** What a replay comes to with no further move. One that waits for a move that can be made has no outcome yet. */
export function resultsOfReplay(game: RecordedGame): Result[] {
  leaveAlone(game);
  const rules = brokenRules(game);
  const outcome = outcomeOf(game, false);
  return game.standing.type !== "ended" && new ObligingPlayer(0).move(game) ? rules : [...rules, outcome];
}
