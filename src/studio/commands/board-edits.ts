/** The storyboard's gestures, each as one undo step on the arc that is showing. */
import { capitalise } from "../../engine/logic/describe";
import { changedArc } from "../../engine/model/arc-copy";
import { addArc, findCard, isJunction } from "../../engine/model/arcs";
import * as edits from "../../engine/model/card-edits";
import { type Id, lookup } from "../../engine/model/ids";
import type { Casting } from "../../engine/model/project";
import { addRow, withRow } from "../../engine/model/tables";
import { leadTo } from "../../engine/model/way-edits";
import { withOwnLineIds } from "../../engine/writing/line-ids";
import { currentProject } from "../document/derived";
import { revise, transact } from "../document/edits";
import { Gesture } from "../document/gesture";
import { randomId } from "../document/random-id";
import { currentStory, selectedRow } from "../jobs/story";
import { askForCaret } from "../view/caret";
import { toast } from "../view/notices";
import { select, selectedCards, useView } from "../view/view";
import { removeStuck } from "./arranging";

/** Makes an arc first if the project has none. */
export function editBoard<T>(label: string, edit: (board: edits.Board) => T, id = currentStory().id): T | undefined {
  const { events } = currentStory().source;
  const known = lookup(currentProject().arcs, id);
  if (!known)
    return transact(label, (project) =>
      edit({ arc: project.arcs[addArc(project, "My story")], events, newId: randomId }),
    );
  const [arc, result] = changedArc(known, (copy) => edit({ arc: copy, events, newId: randomId }));
  revise(label, (project) => withRow(project, "arcs", id, arc));
  return result;
}

/** The same for one card, at a cost that does not grow with the arc. */
export function setOnCard(label: string, card: Id, fields: Parameters<typeof edits.setOnCard>[2]): void {
  const { id, arc } = currentStory();
  const row = findCard(arc, card)?.row;
  if (row === undefined) return;
  const [
    {
      beats: [beat],
    },
  ] = changedArc({ ...arc, beats: [arc.beats[row]] }, (part) => edits.setOnCard({ arc: part }, card, fields));
  if (beat !== arc.beats[row])
    revise(label, (project) => withRow(project, "arcs", id, { ...arc, beats: arc.beats.with(row, beat) }));
}

export function explainClash(who: Id | undefined): void {
  const entity = who === undefined ? undefined : currentStory().world.entityById.get(who);
  if (entity) toast(`${capitalise(entity.label)} is busy in that beat, so the event moved to the next.`);
}

export function setEvent(card: Id, casting: Casting): void {
  explainClash(editBoard("Make it an event", (board) => edits.setEvent(board, card, casting)));
}

export function castRole(card: Id, role: Id, participant: Id | undefined): void {
  const label = participant === undefined ? "Open slot" : "Fill slot";
  explainClash(editBoard(label, (board) => edits.castRole(board, card, role, participant)));
}

function moveCards(ids: Id[], spot: edits.Spot): void {
  explainClash(editBoard("Move", (board) => edits.moveCards(board, ids, spot)));
}

/** Moves the selection by keyboard. Up and down go by half steps: out into a beat of its own, then into the next. */
export function nudgeSelection(direction: "up" | "down" | "left" | "right"): void {
  const { arc } = currentStory();
  const { selection } = useView.getState();
  const isBackwards = direction === "up" || direction === "left";
  if (selection.type === "beat") {
    const row = arc.beats.findIndex(({ id }) => id === selection.id) + (isBackwards ? -1 : 2);
    if (row >= 0 && row <= arc.beats.length)
      editBoard("Move beat", (board) => edits.moveBeat(board, selection.id, row));
    return;
  }
  const ids = selectedCards();
  const found = findCard(arc, ids[0]);
  if (!found) return;
  const { row, card } = found;
  const { cards } = arc.beats[row];
  if (direction === "left" || direction === "right") {
    moveCards(ids, { row, column: Math.max(0, cards.indexOf(card) + (isBackwards ? -1 : ids.length + 1)) });
  } else if (cards.some(({ id }) => !ids.includes(id))) moveCards(ids, { row: isBackwards ? row : row + 1 });
  else {
    const next = row + (isBackwards ? -1 : 1);
    const beat = next >= 0 ? arc.beats.at(next) : undefined;
    if (!beat) return;
    const isPassed = beat.cards.length === 0 && isJunction(beat);
    moveCards(ids, isPassed ? { row: isBackwards ? next : next + 1 } : { row: next, column: beat.cards.length });
    // A double booking sent it back down, so going up has to pass that beat altogether.
    const isStuck = isBackwards && findCard(currentStory().arc, card.id)?.row === row;
    if (isStuck) moveCards(ids, { row: next });
  }
  useView.setState({ reveal: { id: card.id } });
}

export function drawLine(from: Id, to: Id, sort: "after" | "ends"): void {
  if (sort === "ends") {
    if (!editBoard("End together", (board) => edits.endWith(board, from, to)))
      toast("An event can only end another in the same beat.");
  } else if (!editBoard("Put in order", (board) => edits.orderCards(board, from, to))) {
    toast("That would make a circle: other lines already put these in the opposite order.");
  }
}

export function deleteSelection(): void {
  const { selection } = useView.getState();
  if (selection.type === "cards") editBoard("Delete", (board) => edits.removeCards(board, selection.ids));
  if (selection.type === "beat") editBoard("Delete beat", (board) => edits.clearBeat(board, selection.id));
  if (selection.type === "way") editBoard("Cut the line", (board) => leadTo(board, selection.lead));
  if (selection.type === "note" || selection.type === "frame") removeStuck(`${selection.type}s`, selection.id);
  if (selection.type === "line") editBoard("Delete line", (board) => edits.unlink(board, selection.from, selection.to));
  select();
}

/** Runs edits that may copy lines, and gives the copies their own ids. */
export function copying<T>(edits: () => T): T | undefined {
  let result: T | undefined;
  const before = currentProject();
  new Gesture().run(() => {
    result = edits();
    if (currentProject() !== before) revise("Duplicate", (project) => withOwnLineIds(before, project, randomId));
  });
  return result;
}

export function duplicateSelection(): void {
  const ids = editBoard("Duplicate", (board) => edits.duplicateCards(board, selectedCards())) ?? [];
  select({ type: "cards", ids });
  useView.setState({ reveal: { id: ids[0] } });
}

export function keepSelection(): void {
  editBoard("Keep as my own", (board) => edits.keepCards(board, selectedCards()));
}

/** Where something new goes: after the selection, or else at the end. */
export const nextRow = (): number => (selectedRow() ?? currentStory().arc.beats.length - 1) + 1;

export function revealBeat(id: Id, toRead = false): void {
  useView.setState({ selection: { type: "beat", id }, reveal: { id, toRead } });
}

export function newEnding(): Id {
  const made = addRow(currentProject(), "endings", "ending", { label: "Unnamed" });
  revise("New ending", () => made.project);
  askForCaret(`ending ${made.id}`);
  return made.id;
}
