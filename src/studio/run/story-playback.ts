/** Playing the arc on the board, and keeping it in step with the edits. */
import { create } from "zustand";
import { oneTown } from "../../engine/controllers/routine/options";
import type { World } from "../../engine/logic/world";
import { branches } from "../../engine/model/arcs";
import type { Id } from "../../engine/model/ids";
import { stagedProject } from "../document/derived";
import { playedEdition } from "../document/editions";
import { PacedJob } from "../jobs/paced-job";
import { completeStory } from "../jobs/planning";
import { reviewed, useReview } from "../jobs/reviews";
import { currentStory, selectedRow, watchStory } from "../jobs/story";
import { useView } from "../view/view";
import {
  fail,
  followViewing,
  goTo,
  live,
  type Playback,
  prepare,
  refresh,
  resume,
  simulator,
  stopPlayback,
  timeNow,
  usePlayback,
} from "./playback";

let loading = Promise.resolve();
let isFollowing = false;

/** What the worker was last given. Empty while the preview is not on screen. */
const useLoaded = create<{ id?: Id; edition?: string; world?: World }>(() => ({}));

/** The world of the frames, which is behind the document's from an edit until the story is loaded again. */
export const usePlayedWorld = (): World => useLoaded(({ world }) => world) ?? currentStory().world;

function isStale(): boolean {
  const { edition } = useLoaded.getState();
  return edition !== undefined && edition !== playedEdition(currentStory().id);
}

/** Goes back to the start of the arc on the board. */
export function rewind(): void {
  const story = currentStory();
  const { world, id, arc } = story;
  const played = arc.beats.length > 0 ? { id, through: useView.getState().through, isUnchecked: true } : undefined;
  if (isFollowing) useLoaded.setState({ id, edition: playedEdition(id), world });
  const isLatest = prepare(world, story);
  // The director goes where the story does, and must not find pawns there.
  const detail = usePlayback.getState().camera === "director" ? "full" : "auto";
  const options = { ...live.viewing, detail, life: oneTown(stagedProject()) } as const;
  loading = simulator
    .call((remote) => remote.load(played, options))
    .then((schedule) => void (isLatest() && usePlayback.setState({ schedule })), fail);
  void refresh();
}

/** Loads the story again if what is played has changed, which whatever asks for a frame of it must do first. */
function catchUp(): Promise<void> | undefined {
  if (!isStale()) return undefined;
  rewind();
  return loading;
}

const reloading = new PacedJob(catchUp);

export function seek(time: number): void {
  void catchUp();
  const { phase, schedule } = usePlayback.getState();
  const clock = Math.round(Math.max(0, Math.min(time, schedule?.length ?? 0)));
  if (phase !== "playing") usePlayback.setState({ phase: clock === schedule?.length ? "ended" : "paused" });
  goTo(clock);
}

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
  const { phase, camera: before } = usePlayback.getState();
  const time = timeNow();
  usePlayback.setState({ camera });
  if (before !== "director" && camera !== "director") return;
  rewind();
  usePlayback.setState({ phase });
  goTo(time);
}

/** Completes the story first, if it has gaps. With a card, it begins at that card. */
export async function play(from?: Id): Promise<void> {
  if (!(await reviewed()).isPlayable && !(await completeStory())) return;
  if (useView.getState().workspace !== "story") return;
  if (usePlayback.getState().phase !== "paused") rewind();
  if (from !== undefined) {
    await loading;
    seek(usePlayback.getState().schedule?.spans.find(({ card, isMove }) => card === from && !isMove)?.start ?? 0);
  }
  resume();
}

/** Choosing something on a branch that the preview does not play makes it play that branch. */
function followSelection(): void {
  const { arc } = currentStory();
  const beat = arc.beats.at(selectedRow() ?? Infinity);
  const { schedule } = usePlayback.getState();
  if (!beat || !branches(arc) || !useReview.getState().isPlayable) return;
  const isShown =
    beat.cards.length > 0
      ? schedule?.spans.some((span) => span.beat === beat.id)
      : beat.ending === undefined || beat.ending === schedule?.ending;
  if (isShown) return;
  if (useView.getState().through === beat.id) return;
  useView.setState({ through: beat.id });
  rewind();
}

function followStory(): void {
  if (useView.getState().workspace !== "story" || !isStale()) return;
  if (useLoaded.getState().id !== currentStory().id) return rewind();
  if (usePlayback.getState().phase !== "stopped") usePlayback.setState({ phase: "stopped", running: [], speech: [] });
  reloading.soon();
}

/** Keeps the simulation in step with the document, until the returned function is called. */
export function followDocument(): () => void {
  const stops = [
    watchStory(followStory),
    useView.subscribe(({ selection }, before) => selection !== before.selection && followSelection()),
    useView.subscribe(({ language }, before) => language !== before.language && rewind()),
    followViewing(),
    stopPlayback,
    () => (isFollowing = false),
    () => useLoaded.setState({}, true),
  ];
  isFollowing = true;
  rewind();
  return () => stops.forEach((stop) => stop());
}
