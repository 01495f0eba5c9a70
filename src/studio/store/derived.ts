/** What follows from the document. Each is worked out once for each change, however many panels ask. */
import { compileWorld, sameWorld } from "../../engine/logic/compile";
import type { World } from "../../engine/logic/world";
import { arcsInOrder } from "../../engine/model/arcs";
import { type Id, lookup } from "../../engine/model/ids";
import type { Arc, Project } from "../../engine/model/project";
import { type ArcReview, reviewArc } from "../../engine/story/review";
import { useDocument } from "./document";
import { useView } from "./view";

export interface Story {
  world: World;
  /** Empty if the project has no arc. */
  id: Id;
  arc: Arc;
  review: ArcReview;
}

const NO_ARC: [Id, Arc] = ["", { label: "", order: 0, beats: [] }];

let lastWorld: World | undefined;
let lastStory: Story | undefined;

export function worldOf(project: Project): World {
  if (!lastWorld || !sameWorld(lastWorld.source, project)) lastWorld = compileWorld(project);
  return lastWorld;
}

function storyOf(project: Project, wanted: Id): Story {
  const world = worldOf(project);
  const shown = lookup(project.arcs, wanted);
  const [id, arc] = shown ? [wanted, shown] : (arcsInOrder(project).at(0) ?? NO_ARC);
  if (lastStory?.world !== world || lastStory.arc !== arc || lastStory.id !== id) {
    lastStory = { world, id, arc, review: reviewArc(world, id, arc) };
  }
  return lastStory;
}

/** The arc on the board. It is the same object for as long as the arc and the world stay the same. */
export const currentStory = (): Story => storyOf(useDocument.getState().project, useView.getState().arc);

export function useStory(): Story {
  const arc = useView((view) => view.arc);
  return useDocument(({ project }) => storyOf(project, arc));
}

export const useWorld = (): World => useDocument(({ project }) => worldOf(project));

/** Calls `listener` whenever the open project, or the arc on the board, may have changed. */
export function watchStory(listener: () => void): void {
  useDocument.subscribe(listener);
  useView.subscribe((view, before) => view.arc !== before.arc && listener());
}
