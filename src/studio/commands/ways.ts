/** Putting things on the board's lines, and drawing and leading the lines themselves. Each is one undo step. */
import { capitalise } from "../../engine/logic/describe";
import { DRAFT } from "../../engine/logic/script";
import { beatInWords } from "../../engine/merging/words";
import { addBeat, addEndingAt, addFork, addLoop } from "../../engine/model/branch-edits";
import * as edits from "../../engine/model/card-edits";
import { type Id, isBlank, rows } from "../../engine/model/ids";
import { addWay, type Lead, leadTo, moveBeatOnto, roomAfter, roomOn } from "../../engine/model/way-edits";
import { currentProject } from "../document/derived";
import { Gesture } from "../document/gesture";
import { currentStory } from "../jobs/story";
import { askForCaret } from "../view/caret";
import { revealCard, select } from "../view/view";
import { leaveFrames } from "./arranging";
import {
  editBoard,
  explainClash,
  makeRoomAfterSelection,
  newEnding,
  nextRow,
  revealBeat,
  selectedLead,
  setEvent,
} from "./board-edits";
import { beginTyping } from "./writing";

/** On a line, on a new way out of a beat, or among a beat's cards. */
export type Where = Lead | { type: "branch"; beat: Id } | { type: "beat"; beat: Id; column: number };

function spotOf(board: edits.Board, where: Where): edits.Spot {
  if (where.type === "branch") return { row: roomAfter(board, where.beat) };
  if (where.type !== "beat") return { row: roomOn(board, where) };
  const row = board.arc.beats.findIndex(({ id }) => id === where.beat);
  return row < 0 ? { row: board.arc.beats.length } : { row, column: where.column };
}

/** A draft that has nothing on it yet is only a place for an event, which takes it. */
function blankDraftIn(where: Where): Id | undefined {
  const { cards = [] } = (where.type === "beat" && currentStory().arc.beats.find(({ id }) => id === where.beat)) || {};
  return cards.find(
    ({ event, text = "", lines, effects }) => (event ?? lines ?? effects) === undefined && isBlank(text),
  )?.id;
}

export function putEvent(event: Id, where: Where): void {
  const blank = event === DRAFT ? undefined : blankDraftIn(where);
  if (blank !== undefined) return void [setEvent(blank, { event, cast: {} }), revealCard(blank)];
  const card = event === DRAFT ? { text: "", cast: {} } : { event, cast: {} };
  const id = editBoard(event === DRAFT ? "Add draft" : "Add event", (board) =>
    edits.addCard(board, card, spotOf(board, where)),
  );
  if (id !== undefined) revealCard(id);
  if (id !== undefined && event === DRAFT) beginTyping(id);
}

export function moveCardsTo(ids: Id[], where: Where): void {
  explainClash(editBoard("Move", (board) => edits.moveCards(board, ids, spotOf(board, where))));
}

export function moveBeatTo(beat: Id, lead: Lead): void {
  new Gesture().run(() => [editBoard("Move beat", (board) => moveBeatOnto(board, beat, lead)), leaveFrames(beat)]);
}

export const branchOff = (beat: Id): void => putEvent(DRAFT, { type: "branch", beat });

/** Where that makes a choice, its words can be typed at once. */
export function join(from: Id, to: Id): void {
  const lead = editBoard("Join", (board) => addWay(board, from, to));
  if (lead?.type !== "after") return;
  const exits = currentStory().arc.beats.find(({ id }) => id === lead.beat)?.exits ?? [];
  const index = exits.findIndex(({ id, choice }) => id === lead.way && choice !== undefined);
  select({ type: "way", lead });
  if (index >= 0) askForCaret(`way ${lead.beat} ${index}`);
}

export function leadElsewhere(lead: Lead, to: Id): void {
  editBoard("Lead elsewhere", (board) => leadTo(board, lead, to));
  select();
}

export const PIECES = { choice: "A choice", fork: "A fork", loop: "A loop", jump: "A jump", ending: "An ending" };
export type Piece = keyof typeof PIECES;

/** Without a place, it goes on the selected line, after the selected beat, or else at the end. */
export function addPiece(piece: Piece, where: Where | undefined = selectedLead(), known?: Id): void {
  const next = nextRow();
  new Gesture().run(() => {
    const ending = piece === "ending" ? (known ?? newEnding()) : "";
    const id = editBoard(`Add ${PIECES[piece].toLowerCase()}`, (board) => {
      if (!where) makeRoomAfterSelection(board, next);
      const row = where ? spotOf(board, where).row : next;
      const added = {
        choice: () => addFork(board, row, true),
        fork: () => addFork(board, row, false),
        loop: () => addLoop(board, row),
        jump: () => addBeat(board, row, { exits: [] }),
        ending: () => addEndingAt(board, row, ending),
      }[piece]();
      edits.tidy(board.arc);
      return added;
    });
    if (id !== undefined) revealBeat(id);
    if (piece === "choice") askForCaret(`way ${id} 0`);
  });
}

/** The places that a line can be drawn to from a beat, for the keyboard. */
export function waysOnFrom(beat: Id): { label: string; group: string; choose: () => void }[] {
  const project = currentProject();
  const { arc } = currentStory();
  const where = { type: "branch", beat } as const;
  return [
    { label: "A new beat", group: "New", choose: () => branchOff(beat) },
    { label: "A new ending", group: "New", choose: () => addPiece("ending", where) },
    ...rows(project.endings).map(([id, { label }]) => ({
      label,
      group: "An ending",
      choose: () => addPiece("ending", where, id),
    })),
    ...arc.beats
      .filter(
        ({ cards, label, until, exits = [] }) => cards.length > 0 || (label ?? until) !== undefined || exits.length > 1,
      )
      .map(({ id }) => ({
        label: capitalise(beatInWords(project, arc, id)),
        group: "A beat",
        choose: () => join(beat, id),
      })),
  ];
}
