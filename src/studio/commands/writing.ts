/** Writing on cards: drafts, their words, and acts. */
import {
  Box,
  FileOutput,
  Languages,
  ListTree,
  MessageSquareText,
  PencilLine,
  Replace,
  SquareSplitVertical,
  TextCursorInput,
  WholeWord,
} from "lucide-react";
import { actsOf, findCard } from "../../engine/model/arcs";
import type { Id } from "../../engine/model/ids";
import { addRow } from "../../engine/model/tables";
import type { Writing } from "../../engine/model/writing";
import { eventFrom } from "../../engine/writing/drafts";
import { currentProject } from "../document/derived";
import { revise } from "../document/edits";
import { Gesture } from "../document/gesture";
import { currentStory, selectedBeat, selectedRow } from "../jobs/story";
import { askForCaret, beginTyping } from "../view/caret";
import { toast } from "../view/notices";
import { finishTyping } from "../view/typing";
import { openDialog, selectedCards, type StoryView, useView } from "../view/view";
import { addDraft } from "./adding";
import { editBoard, setEvent, setOnCard } from "./board-edits";
import { onlyIn } from "./command";

export const write = (card: Id, fields: Partial<Writing>): void => setOnCard("Write", card, fields);

export function makeEventOf(id: Id): void {
  const { world, arc } = currentStory();
  const draft = findCard(arc, id)?.card;
  if (!draft) return;
  const { event, cast } = eventFrom(world, draft);
  const made = addRow(currentProject(), "events", event.label, event);
  new Gesture().run(() => [revise("Make it an event", () => made.project), setEvent(id, { event: made.id, cast })]);
  toast(`“${event.label}” is now an event. Press E on its card to give it needs and effects.`);
}

export function setAct(beat: Id, act: string | undefined): void {
  editBoard(act === undefined ? "Remove act" : "Name act", ({ arc }) => {
    const own = arc.beats.find(({ id }) => id === beat);
    if (own && act !== undefined) own.act = act;
    else delete own?.act;
  });
}

const actBeat = (): Id | undefined => {
  const beat = currentStory().arc.beats.at(selectedRow() ?? 0);
  return beat?.act === undefined ? beat?.id : undefined;
};

function beginAct(): void {
  const { arc } = currentStory();
  const row = selectedRow() ?? 0;
  const earlier = actsOf(arc).filter(({ from }) => from < row).length;
  new Gesture().run(() => {
    if (earlier === 0 && row > 0) setAct(arc.beats[0].id, "Act 1");
    setAct(arc.beats[row].id, `Act ${Math.max(earlier, Math.sign(row)) + 1}`);
  });
  askForCaret(`act ${arc.beats[row].id}`);
}

/** The selection stays in sight. */
function toggleView(view: StoryView): void {
  finishTyping();
  const id = selectedCards().at(0) ?? selectedBeat()?.id ?? "";
  useView.setState(({ storyView }) => ({ storyView: storyView === view ? "board" : view, reveal: { id } }));
  if (useView.getState().storyView === "text") askForCaret("text");
}

export const writingCommands = {
  ...onlyIn(["story"], {
    addDraft: { label: "Add a draft, in plain words", icon: PencilLine, keys: ["n"], run: () => addDraft() },
    write: {
      label: "Write on this card",
      icon: MessageSquareText,
      keys: ["w"],
      isAvailable: () => selectedCards().length === 1,
      run: () => beginTyping(selectedCards()[0]),
    },
    beginAct: {
      label: "Begin an act here",
      icon: SquareSplitVertical,
      keys: ["a"],
      isAvailable: () => actBeat() !== undefined,
      run: beginAct,
    },
    outline: { label: "Outline", icon: ListTree, keys: ["o"], run: () => toggleView("outline") },
    text: { label: "Write as text", icon: TextCursorInput, keys: ["t"], run: () => toggleView("text") },
    stage: {
      label: "3D preview beside the text",
      icon: Box,
      isAvailable: () => useView.getState().storyView === "text",
      run: () => useView.setState(({ showsStage }) => ({ showsStage: !showsStage })),
    },
  }),
  search: {
    label: "Search and replace…",
    icon: Replace,
    keys: ["mod+f", "mod+h"],
    run: (): void => openDialog("search"),
  },
  words: { label: "Word counts…", icon: WholeWord, run: (): void => openDialog("words") },
  languages: { label: "Translations…", icon: Languages, run: (): void => openDialog("languages") },
  export: { label: "Export…", icon: FileOutput, keys: ["mod+e"], run: (): void => openDialog("export") },
};
