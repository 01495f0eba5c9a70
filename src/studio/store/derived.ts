/** What follows from the document. Each is worked out once for each change, however many panels ask. */
import { useSyncExternalStore } from "react";
import { rehearsalOf } from "../../engine/generation/rehearsal";
import { compileSetting, compileWorld, sameWorld } from "../../engine/logic/compile";
import { type Setting, SETTING_PARTS, type World } from "../../engine/logic/world";
import { arcsInOrder, storiesOf } from "../../engine/model/arcs";
import { type Id, lookup } from "../../engine/model/ids";
import type { Arc, Project } from "../../engine/model/project";
import { buildSpace, type Space } from "../../engine/space/space";
import { translated } from "../../engine/writing/translation";
import { useDocument } from "./document";
import { type Review, reviewOf, useReviews } from "./reviews";
import { useView } from "./view";

export interface Story {
  world: World;
  /** Empty if the project has no arc. */
  id: Id;
  arc: Arc;
  review: Review;
}

const NO_ARC: [Id, Arc] = ["", { label: "", order: 0, beats: [] }];

let lastWorld: World | undefined;
let lastStory: Story | undefined;

export function worldOf(project: Project): World {
  if (!lastWorld || !sameWorld(lastWorld.source, project)) lastWorld = compileWorld(project);
  return lastWorld;
}

/** Remembers its last answer for as long as some parts of the project stay the same. */
export function following<T>(
  parts: readonly (keyof Project)[],
  work: (project: Project, earlier?: T) => T,
): (project: Project) => T {
  let last: { project: Project; answer: T } | undefined;
  return (project) => {
    const known = last;
    if (known && parts.every((part) => known.project[part] === project[part])) return known.answer;
    last = { project, answer: work(project, known?.answer) };
    return last.answer;
  };
}

// The builder reads only these two, so that no edit in it waits for the events to compile.
export const spaceOf: (project: Project) => Space = following(["areas", "passages"], (project) => buildSpace(project));
export const settingOf: (project: Project) => Setting = following(SETTING_PARTS, (project, earlier) =>
  compileSetting(project, spaceOf(project), earlier),
);

export const currentProject = (): Project => useDocument.getState().project;
export const useProject = (): Project => useDocument(({ project }) => project);

const firstsOf = following(["arcs"], (project) => ({
  story: storiesOf(project).at(0),
  arc: arcsInOrder(project).at(0),
}));

/** Only the board shows quest templates. Every card asks this after every edit. */
function arcOf(project: Project): [Id, Arc] {
  const { arc: id, workspace } = useView.getState();
  const arc = lookup(project.arcs, id);
  const isOnBoard = workspace === "story";
  if (arc && (isOnBoard || !arc.template)) return [id, arc];
  const firsts = firstsOf(project);
  return firsts.story ?? (isOnBoard ? firsts.arc : undefined) ?? NO_ARC;
}

/** The project, but with a template's stand-ins for its world while the board shows one. It is never to be saved. */
export const stagedProject = (project = currentProject()): Project => rehearsalOf(project, arcOf(project)[0]);

let spoken: { source: Project; language: Id; project: Project } | undefined;

/** The same, in the language that is being played. */
export function performedProject(source = stagedProject()): Project {
  const { language } = useView.getState();
  if (language === undefined || !lookup(source.languages, language)) return source;
  if (spoken?.source !== source || spoken.language !== language)
    spoken = { source, language, project: translated(source, language) };
  return spoken.project;
}

export function useStaged<T>(select: (staged: Project) => T): T {
  useView(({ arc, workspace }) => `${workspace} ${arc}`);
  return useDocument(({ project }) => select(stagedProject(project)));
}

export const useSetting = (): Setting => useStaged(settingOf);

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
export const useWorld = (): World => useStaged(worldOf);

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
