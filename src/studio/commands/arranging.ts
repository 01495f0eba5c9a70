/** How the board is arranged, folded and marked. None of it changes what the story means. */
import {
  Bot,
  ChevronsDownUp,
  ChevronsUpDown,
  Frame as FrameIcon,
  LayoutGrid,
  StickyNote as NoteIcon,
  Route,
  RouteOff,
} from "lucide-react";
import { actsOf, findCard } from "../../engine/model/arcs";
import { withArrangement, withStuck } from "../../engine/model/arrangements";
import { type Id, lookup, rows, type Table } from "../../engine/model/ids";
import type { Arrangement, Point, StickyNote } from "../../engine/model/project";
import { currentProject } from "../document/derived";
import { revise } from "../document/edits";
import { type Fold, foldAround, foldKey } from "../document/folds";
import { randomId } from "../document/random-id";
import { runPlaytests, usePlaytests } from "../jobs/analyst";
import { currentStory, selectedBeat, selectedRow } from "../jobs/story";
import { chooseRoute, wishFor } from "../run/preview";
import { askForCaret } from "../view/caret";
import { toast } from "../view/notices";
import { select, selectedCards, toggleFold, useView } from "../view/view";
import { type Command, onlyIn } from "./command";

const arrangement = (): Arrangement => lookup(currentProject().boards, currentStory().id) ?? {};

const arrange = (label: string, changes: Arrangement): void =>
  revise(label, (project) => withArrangement(project, currentStory().id, changes));

export const place = (places: Table<Point>, columns: number): void =>
  arrange("Place by hand", { places: { ...arrangement().places, ...places }, columns });

function setNote(label: string, id: Id, changes: Partial<StickyNote>): void {
  const { beside, ...note } = { text: "", ...lookup(arrangement().notes, id), ...changes };
  revise(label, (project) =>
    withStuck(project, currentStory().id, "notes", id, beside === undefined ? note : { ...note, beside }),
  );
}

export const writeNote = (id: Id, text: string): void => setNote("Write a sticky note", id, { text });

export const moveNote = (id: Id, beside: Id | undefined, offset: Point): void =>
  setNote("Move a sticky note", id, { beside, offset });

export function nameFrame(id: Id, label: string): void {
  const frame = lookup(arrangement().frames, id);
  if (frame)
    revise("Name a frame", (project) => withStuck(project, currentStory().id, "frames", id, { ...frame, label }));
}

export function removeStuck(sort: "notes" | "frames", id: Id): void {
  revise(sort === "notes" ? "Delete a sticky note" : "Remove a frame", (project) =>
    withStuck(project, currentStory().id, sort, id),
  );
}

/** A beat that has been moved elsewhere takes neither its frame nor its place with it. */
export function leaveFrames(beat: Id): void {
  const { frames = {}, places = {} } = arrangement();
  const kept = rows(frames).map(([id, frame]) => [
    id,
    frame.beats.length > 1 ? { ...frame, beats: frame.beats.filter((each) => each !== beat) } : frame,
  ]);
  arrange("Move beat", {
    frames: Object.fromEntries(kept),
    places: Object.fromEntries(rows(places).filter(([id]) => id !== beat)),
  });
}

function addNote(): void {
  const id = randomId();
  setNote("Add a sticky note", id, { beside: currentStory().arc.beats.at(selectedRow() ?? Infinity)?.id });
  useView.setState({ selection: { type: "note", id }, reveal: { id, toRead: true } });
  askForCaret(`note ${id}`);
}

function selectedBeats(): Id[] {
  const { arc } = currentStory();
  const own = selectedCards().flatMap((card) => arc.beats.at(findCard(arc, card)?.row ?? Infinity)?.id ?? []);
  return [...new Set([...own, ...[selectedBeat()?.id ?? []].flat()])];
}

function addFrame(): void {
  const id = randomId();
  const frame = { label: "A frame", beats: selectedBeats() };
  revise("Add a frame", (project) => withStuck(project, currentStory().id, "frames", id, frame));
  askForCaret(`frame ${id}`);
}

function tidy(): void {
  const hadPlaces = arrangement().places !== undefined;
  arrange("Tidy up", { places: undefined });
  useView.setState(({ tidyings }) => ({ tidyings: tidyings + 1 }));
  if (hadPlaces) toast("Every beat is back in its automatic place. Undo takes that back.");
}

/** A selected way stands for the branch that it leads to. */
function rowToFold(): number | undefined {
  const { arc } = currentStory();
  const { selection } = useView.getState();
  if (selection.type !== "way" || selection.lead.type === "start") return selectedRow();
  const { lead } = selection;
  const from = arc.beats.find(({ id }) => id === lead.beat);
  const to =
    lead.type === "call" ? from?.calls : from?.exits?.find(({ id }) => lead.type === "after" && id === lead.way)?.to;
  return to === undefined ? selectedRow() : arc.beats.findIndex(({ id }) => id === to);
}

/** The smallest of those that hold the selection. */
function foldSelection(...sorts: ("act" | "branch" | "conversation")[]): void {
  const { id, arc } = currentStory();
  const row = rowToFold() ?? -1;
  const folds = row < 0 ? [] : sorts.flatMap((sort) => foldAround(arc, sort, row) ?? []);
  const size = ({ rows: own }: Fold): number => (own.length > 1 ? own.length : Infinity);
  const [smallest] = folds.sort((a, b) => size(a) - size(b) || 0);
  if (!smallest) return toast(`This is in no ${sorts.join(" or ")} that can be folded.`);
  useView.setState({ reveal: undefined });
  select();
  toggleFold(foldKey(id, smallest), true);
}

function foldActs(): void {
  const { id, arc } = currentStory();
  useView.setState({ reveal: undefined });
  for (const act of actsOf(arc)) toggleFold(foldKey(id, { sort: "act", id: act.id }), true);
}

async function playtest(): Promise<void> {
  const { id, arc } = currentStory();
  await runPlaytests();
  const { found } = usePlaytests.getState();
  if (found && !lookup(found.passed, id))
    toast(`“${arc.label}” is not in the game, so no playtest came to it. Give it a trigger.`);
}

const isOwnFold = (key: string): boolean => key.startsWith(`${currentStory().id} `);
const hasRow = (): boolean => selectedRow() !== undefined;
const hasBeats = (): boolean => currentStory().arc.beats.length > 0;
const onBoard = (): boolean => useView.getState().storyView === "board";
const isListed = (): boolean => useView.getState().storyView !== "text";

const folding = (label: string, ...sorts: Parameters<typeof foldSelection>): Command => ({
  label,
  icon: ChevronsDownUp,
  isAvailable: () => isListed() && hasRow(),
  run: () => foldSelection(...sorts),
});

export const arrangingCommands = onlyIn(["story"], {
  addNote: {
    label: "Add a sticky note",
    icon: NoteIcon,
    keys: ["s"],
    isAvailable: () => isListed() && currentStory().id !== "",
    run: addNote,
  },
  addFrame: {
    label: "Frame the selection",
    icon: FrameIcon,
    keys: ["g"],
    isAvailable: () => onBoard() && (selectedCards().length > 0 || selectedBeat() !== undefined),
    run: addFrame,
  },
  tidy: { label: "Tidy up", icon: LayoutGrid, isAvailable: () => onBoard() && hasBeats(), run: tidy },
  fold: { ...folding("Fold", "branch", "conversation", "act"), keys: ["f"] },
  foldBranch: folding("Fold this branch", "branch"),
  foldConversation: folding("Fold this conversation", "conversation"),
  foldAct: folding("Fold this act", "act"),
  foldActs: {
    label: "Fold every act",
    icon: ChevronsDownUp,
    isAvailable: () => isListed() && currentStory().arc.beats.some(({ act }) => act !== undefined),
    run: foldActs,
  },
  unfoldAll: {
    label: "Unfold everything",
    icon: ChevronsUpDown,
    keys: ["shift+f"],
    isAvailable: () => useView.getState().folded.some(isOwnFold),
    run: () => useView.setState(({ folded }) => ({ folded: folded.filter((key) => !isOwnFold(key)) })),
  },
  takeRoute: {
    label: "Take the route through here",
    icon: Route,
    keys: ["r"],
    isAvailable: hasRow,
    run: async () => chooseRoute(await wishFor(useView.getState().selection)),
  },
  forgetRoute: {
    label: "The default route",
    icon: RouteOff,
    isAvailable: () => useView.getState().route !== undefined,
    run: () => chooseRoute(undefined),
  },
  playtest: {
    label: "Playtest, and show how often each beat is passed",
    icon: Bot,
    isAvailable: () => hasBeats() && usePlaytests.getState().done === undefined,
    run: playtest,
  },
});
