/** The run as the Story workspace shows it: by the beats of the arc on the board. */
import type { Setting } from "../../engine/logic/world";
import { branches } from "../../engine/model/arcs";
import type { Id } from "../../engine/model/ids";
import type { ChoiceMade } from "../../engine/story/route-report";
import type { RouteWish } from "../../engine/story/routes";
import { completeStory } from "../jobs/planning";
import { askRoute, reviewed, useReview } from "../jobs/reviews";
import { currentStory, selectedRow, useOfStory } from "../jobs/story";
import { type Selection, useView } from "../view/view";
import { type Playback, timeNow, usePlayback } from "./playback";
import { catchUp, goOn, seek, showRun, startRun, useRun, whenLoaded } from "./run";
import type { Subject } from "./subject";

export const usePlayedWorld = (): Setting => useRun(({ setting }) => setting) ?? currentStory().world;

/** An arc is no longer told once an edit has left it behind, and one with gaps never was. */
const hasArc = ({ earliest, schedule }: Playback): boolean => earliest === 0 && schedule?.length !== 0;

function isOfBoard(subject: Subject | undefined, isTold: boolean, id: Id): boolean {
  return !subject || subject.isPreview || (subject.told.type === "arc" && subject.told.id === id && isTold);
}

/** Whether the run is of the arc on the board, and not something else that is under way. */
export const tellsBoard = (): boolean =>
  isOfBoard(useRun.getState().subject, hasArc(usePlayback.getState()), currentStory().id);

export const useTellsBoard = (): boolean =>
  isOfBoard(
    useRun(({ subject }) => subject),
    usePlayback(hasArc),
    useOfStory(({ id }) => id),
  );

/** Goes back to the start of the arc on the board. */
export const rewind = (): void => void startRun();

/** When each beat begins, with the moves that lead up to it. */
export function beatStarts(): Map<Id | undefined, number> {
  const starts = new Map<Id | undefined, number>();
  for (const { beat, start } of usePlayback.getState().schedule?.spans ?? [])
    if (!starts.has(beat)) starts.set(beat, start);
  return starts;
}

/** Going back from just inside a beat passes over its start, so that it works while the story plays. */
export function stepBeat(by: -1 | 1): void {
  const starts = [...beatStarts().values()];
  const slack = usePlayback.getState().phase === "playing" ? 700 : 0;
  seek(
    by > 0
      ? (starts.find((start) => start > timeNow()) ?? Infinity)
      : (starts.findLast((start) => start < timeNow() - slack) ?? 0),
  );
}

export function setCamera(camera: Playback["camera"]): void {
  usePlayback.setState({ camera });
  void catchUp();
}

/** Goes on with a run that is paused. Otherwise it completes the story first, if that has gaps. With a card, it begins at that card. */
export async function play(from?: Id): Promise<void> {
  if (from === undefined && !tellsBoard() && usePlayback.getState().phase === "paused") return goOn();
  if (!(await reviewed()).isPlayable && !(await completeStory())) return;
  if (useView.getState().workspace !== "story") return;
  if (from !== undefined) followSelection();
  await catchUp();
  if (usePlayback.getState().phase !== "paused" || !tellsBoard()) rewind();
  if (from !== undefined) {
    await whenLoaded();
    seek(usePlayback.getState().schedule?.spans.find(({ card, isMove }) => card === from && !isMove)?.start ?? 0);
  }
  goOn();
}

/** Makes the same choices, and then takes that way. */
export const wishWith = (made: ChoiceMade[], way: Id): RouteWish => ({
  choices: [...made.map(({ taken }) => taken), way],
});

/** For a route through what is selected. A choice that the present route meets is made with the earlier ones kept. */
export async function wishFor(selection: Selection): Promise<RouteWish> {
  const { id, arc } = currentStory();
  const beat = arc.beats.at(selectedRow() ?? Infinity);
  const way = selection.type === "way" && selection.lead.type === "after" ? selection.lead.way : undefined;
  const exit = beat?.exits?.find((each) => each.id === way);
  if (exit?.choice === undefined) return { through: exit?.to ?? beat?.id };
  const { choices } = await askRoute(id, useView.getState().route ?? {});
  const at = choices.findIndex((made) => made.beat === beat?.id && made.options.some(([each]) => each === exit.id));
  return at < 0 ? { through: beat?.id, choices: [exit.id] } : wishWith(choices.slice(0, at), exit.id);
}

/** Without one, it is the default route, and follows the selection again. */
export function chooseRoute(route: RouteWish | undefined): void {
  useView.setState({ route, keepsRoute: route !== undefined });
  if (useRun.getState().subject?.isPreview) rewind();
}

/** Choosing something on a branch that the preview does not play makes it play that branch. */
function followSelection(): void {
  const { arc } = currentStory();
  const beat = arc.beats.at(selectedRow() ?? Infinity);
  const { schedule } = usePlayback.getState();
  if (!beat || !useRun.getState().subject?.isPreview || !branches(arc) || !useReview.getState().isPlayable) return;
  const isShown =
    beat.cards.length > 0
      ? schedule?.spans.some((span) => span.beat === beat.id)
      : beat.ending === undefined || beat.ending === schedule?.ending;
  if (isShown || useView.getState().route?.through === beat.id) return;
  useView.setState({ route: { through: beat.id }, keepsRoute: false });
  rewind();
}

/** Until the returned function is called. */
export function showPreview(): () => void {
  const stops = [
    showRun("story"),
    useView.subscribe(
      ({ selection, keepsRoute }, before) => selection !== before.selection && !keepsRoute && followSelection(),
    ),
  ];
  return () => stops.forEach((stop) => stop());
}
