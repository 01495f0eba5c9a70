/** Moving things onto the board's lines, and drawing and leading the lines themselves. Each is one undo step. */
import { capitalise } from "../../engine/logic/describe";
import { beatInWords } from "../../engine/merging/words";
import * as edits from "../../engine/model/card-edits";
import { type Id, rows } from "../../engine/model/ids";
import { addWay, type Lead, leadTo, moveBeatOnto } from "../../engine/model/way-edits";
import { currentProject } from "../document/derived";
import { Gesture } from "../document/gesture";
import { currentStory } from "../jobs/story";
import { askForCaret } from "../view/caret";
import { select } from "../view/view";
import { addDraft, addPiece, spotOf, type Where } from "./adding";
import { leaveFrames } from "./arranging";
import { editBoard, explainClash } from "./board-edits";

export function moveCardsTo(ids: Id[], where: Where): void {
  explainClash(editBoard("Move", (board) => edits.moveCards(board, ids, spotOf(board, where))));
}

export function moveBeatTo(beat: Id, lead: Lead): void {
  new Gesture().run(() => [editBoard("Move beat", (board) => moveBeatOnto(board, beat, lead)), leaveFrames(beat)]);
}

export const branchOff = (beat: Id): void => addDraft({ type: "branch", beat });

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
