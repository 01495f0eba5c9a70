/** Adding cards and pieces to the arc, where they are dropped or else by what is selected. Each is one undo step. */
import { branches, endRow } from "../../engine/model/arcs";
import { addBeat, addEndingAt, addFork, addLoop } from "../../engine/model/branch-edits";
import * as edits from "../../engine/model/card-edits";
import { type Id, isBlank, rows, type Table } from "../../engine/model/ids";
import { makeRoomAfterCards } from "../../engine/model/part-beat";
import type { Card } from "../../engine/model/project";
import { type Lead, roomAfter, roomOn } from "../../engine/model/way-edits";
import { Gesture } from "../document/gesture";
import { currentStory, selectedRow } from "../jobs/story";
import { askForCaret, beginTyping } from "../view/caret";
import { revealCard, selectedCards, useView } from "../view/view";
import { castRole, editBoard, newEnding, nextRow, revealBeat, setEvent } from "./board-edits";

/** On a line, on a new way out of a beat, among a beat's cards, or at a row of the arc's list. */
export type Where =
  Lead | { type: "branch"; beat: Id } | { type: "beat"; beat: Id; column: number } | { type: "row"; row: number };

function selectedLead(): Lead | undefined {
  const { selection } = useView.getState();
  return selection.type === "way" ? selection.lead : undefined;
}

/** On the selected line, after the selected beat, or else at the end. */
export const afterSelection = (): Where => selectedLead() ?? { type: "row", row: nextRow() };

/** The same, but a straight story grows at its end on the board, and never past its ending. */
export function usualPlace(): Where {
  const { arc } = currentStory();
  if (selectedLead() ?? branches(arc)) return afterSelection();
  const isOnBoard = useView.getState().storyView === "board";
  return { type: "row", row: isOnBoard ? endRow(arc) : Math.min(endRow(arc), nextRow()) };
}

export function spotOf(board: edits.Board, where: Where): edits.Spot {
  switch (where.type) {
    case "row":
      // What goes after a selected card comes before its beat leads away.
      if (selectedCards().length > 0 && where.row === nextRow()) makeRoomAfterCards(board, where.row - 1);
      return { row: where.row };
    case "branch":
      return { row: roomAfter(board, where.beat) };
    case "beat": {
      const row = board.arc.beats.findIndex(({ id }) => id === where.beat);
      return row < 0 ? { row: board.arc.beats.length } : { row, column: where.column };
    }
    default:
      return { row: roomOn(board, where) };
  }
}

export function addCard(card: Omit<Card, "id" | "cast">, where: Where): Id | undefined {
  const id = editBoard(card.event ? "Add event" : "Add draft", (board) =>
    edits.addCard(board, { ...card, cast: {} }, spotOf(board, where)),
  );
  if (id !== undefined) revealCard(id);
  return id;
}

export function addDraft(where = selectedRow() === undefined ? usualPlace() : afterSelection()): void {
  const id = addCard({ text: "" }, where);
  if (id !== undefined) beginTyping(id);
}

/** A draft that has nothing on it yet is only a place for an event, which takes it. */
function fillBlankDraft(event: Id, where: Where): Id | undefined {
  const beat = where.type === "beat" ? currentStory().arc.beats.find(({ id }) => id === where.beat) : undefined;
  const blank = beat?.cards.find(
    (card) => (card.event ?? card.lines ?? card.effects) === undefined && isBlank(card.text ?? ""),
  );
  if (!blank) return undefined;
  setEvent(blank.id, { event, cast: {} });
  revealCard(blank.id);
  return blank.id;
}

export function addEvent(event: Id, where = usualPlace(), cast: Table<Id> = {}): void {
  new Gesture().run(() => {
    const card = fillBlankDraft(event, where) ?? addCard({ event }, where);
    if (card !== undefined) for (const [role, participant] of rows(cast)) castRole(card, role, participant);
  });
}

export const PIECES = { choice: "A choice", fork: "A fork", loop: "A loop", jump: "A jump", ending: "An ending" };
export type Piece = keyof typeof PIECES;

export function addPiece(piece: Piece, where = afterSelection(), knownEnding?: Id): void {
  new Gesture().run(() => {
    const ending = piece === "ending" ? (knownEnding ?? newEnding()) : "";
    const id = editBoard(`Add ${PIECES[piece].toLowerCase()}`, (board) => {
      const { row } = spotOf(board, where);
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
