/** The arc on the board, with its world and its review. */
import { useSyncExternalStore } from "react";
import { sameWorld } from "../../engine/logic/compile";
import type { World } from "../../engine/logic/world";
import { findCard } from "../../engine/model/arcs";
import type { Id } from "../../engine/model/ids";
import type { Arc, Beat, Project } from "../../engine/model/project";
import { arcOf, currentProject, stagedProject, worldOf } from "../document/derived";
import { useDocument } from "../document/document";
import { selectedCards, useView } from "../view/view";
import { type Review, reviewOf, useReviews } from "./reviews";

export interface Story {
  world: World;
  /** Empty if the project has no arc. */
  id: Id;
  arc: Arc;
  review: Review;
}

let lastStory: Story | undefined;

/** Whether it is still the story on the board. This compiles nothing. */
export function isCurrent({ world, id, arc }: Story): boolean {
  const [shownId, shown] = arcOf(currentProject());
  return id === shownId && arc === shown && sameWorld(world.source, stagedProject());
}

function storyOf(project: Project): Story {
  const world = worldOf(project);
  const [id, arc] = arcOf(project);
  const review = reviewOf({ project, world, id, arc }, useView.getState().workspace === "story");
  if (lastStory?.review !== review) lastStory = { world, id, arc, review };
  return lastStory;
}

/** The arc on the board. It is the same object for as long as the arc, the world and its review stay the same. */
export const currentStory = (): Story => storyOf(stagedProject());
/** For a part that should not be drawn again after every edit. */
export function useOfStory<T>(select: (story: Story) => T): T {
  return useSyncExternalStore(watchBoard, () => select(currentStory()));
}
export const useStory = (): Story => useOfStory((story) => story);

export function selectedBeat(): Beat | undefined {
  const { selection } = useView.getState();
  return currentStory().arc.beats.find(({ id }) => selection.type === "beat" && id === selection.id);
}

/** The row of the selected beat, or of the first selected card. */
export function selectedRow(): number | undefined {
  const { arc } = currentStory();
  const beat = selectedBeat();
  return beat ? arc.beats.indexOf(beat) : findCard(arc, selectedCards()[0])?.row;
}

/** Calls `listener` whenever the open project, or the arc on the board, may have changed. */
export function watchStory(listener: () => void): () => void {
  const stops = [
    useDocument.subscribe(listener),
    useReviews.subscribe(listener),
    useView.subscribe(({ arc }, before) => arc !== before.arc && listener()),
  ];
  return () => stops.forEach((stop) => stop());
}

function watchBoard(listener: () => void): () => void {
  const stops = [
    watchStory(listener),
    useView.subscribe(({ workspace }, before) => workspace !== before.workspace && listener()),
  ];
  return () => stops.forEach((stop) => stop());
}
