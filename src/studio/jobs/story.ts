/** The arc on the board, with its world. */
import { useSyncExternalStore } from "react";
import type { World, WorldSource } from "../../engine/logic/world";
import { findCard } from "../../engine/model/arcs";
import type { Id } from "../../engine/model/ids";
import type { Arc, Beat } from "../../engine/model/project";
import { canBePlayed as isWhole } from "../../engine/story/analysis";
import { arcOf, stagedProject, worldOf, worldSourceOf } from "../document/derived";
import { useDocument } from "../document/document";
import { shapeEdition } from "../document/editions";
import { selectedCards, useView } from "../view/view";

export interface Story {
  /** Empty if the project has no arc. */
  id: Id;
  arc: Arc;
  source: WorldSource;
  /** It is compiled when it is first read. */
  readonly world: World;
}

let lastStory: Story | undefined;

/** It is the same object for as long as the arc and the world stay the same. */
export function currentStory(): Story {
  const project = stagedProject();
  const source = worldSourceOf(project);
  const [id, arc] = arcOf(project);
  if (lastStory?.id !== id || lastStory.arc !== arc || lastStory.source !== source)
    lastStory = {
      id,
      arc,
      source,
      get world() {
        return worldOf(source);
      },
    };
  return lastStory;
}

/** Calls `listener` whenever the open project, or the arc on the board, may have changed. */
export function watchStory(listener: () => void): () => void {
  const stops = [
    useDocument.subscribe(listener),
    useView.subscribe(
      ({ arc, workspace }, before) => (arc !== before.arc || workspace !== before.workspace) && listener(),
    ),
  ];
  return () => stops.forEach((stop) => stop());
}

/** For a part that should not be drawn again after every edit. */
export function useOfStory<T>(select: (story: Story) => T): T {
  return useSyncExternalStore(watchStory, () => select(currentStory()));
}

export const useStory = (): Story => useOfStory((story) => story);

/** The arc as it was when its shape last changed. Of its cards, only their ids and the lines between them are up to date. */
export type Shape = Pick<Story, "id" | "arc">;

let lastShape: (Shape & { edition: string }) | undefined;

function shapeOf({ id, arc }: Story): Shape {
  const edition = shapeEdition(id);
  if (lastShape?.edition !== edition) lastShape = { id, arc, edition };
  return lastShape;
}

export const useShape = (): Shape => useOfStory(shapeOf);
export const useOfShape = <T>(select: (shape: Shape) => T): T => useOfStory((story) => select(shapeOf(story)));

/** For the workspaces that have no board, and so no review. */
export const canBePlayed = ({ world, id, arc }: Story): boolean => isWhole(world, id, arc);

export function selectedBeat(): Beat | undefined {
  const { selection } = useView.getState();
  return selection.type === "beat" ? currentStory().arc.beats.find(({ id }) => id === selection.id) : undefined;
}

/** The row of the selected beat, of the first selected card, or of the beat that the selected way leaves. */
export function selectedRow(): number | undefined {
  const { arc } = currentStory();
  const beat = selectedBeat();
  if (beat) return arc.beats.indexOf(beat);
  const { selection } = useView.getState();
  const from = selection.type === "way" && selection.lead.type !== "start" ? selection.lead.beat : undefined;
  const row = from === undefined ? -1 : arc.beats.findIndex(({ id }) => id === from);
  if (row >= 0) return row;
  const card = selectedCards().at(0);
  return card === undefined ? undefined : findCard(arc, card)?.row;
}
