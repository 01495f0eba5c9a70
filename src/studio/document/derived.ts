/** What follows from the document. Each is worked out once for each change, however many panels ask. */
import { groupsIn } from "../../engine/editing/groups";
import { rehearsalOf } from "../../engine/generation/rehearsal";
import { compileSetting, compileWorld, sameWorld } from "../../engine/logic/compile";
import { revisedVocabulary } from "../../engine/logic/vocabulary";
import { type Setting, SETTING_PARTS, type World, WORLD_PARTS, type WorldSource } from "../../engine/logic/world";
import { arcsInOrder, storiesOf } from "../../engine/model/arcs";
import { type Id, lookup } from "../../engine/model/ids";
import type { Arc, Project } from "../../engine/model/project";
import { buildSpace, type Space } from "../../engine/space/space";
import { translated } from "../../engine/writing/translation";
import type { Showing } from "../../workers/mirrored-world";
import { useView } from "../view/view";
import { useDocument } from "./document";

const NO_ARC: [Id, Arc] = ["", { label: "", order: 0, beats: [] }];

let lastWorld: World | undefined;

export function worldOf(project: WorldSource): World {
  if (!lastWorld || !sameWorld(lastWorld.source, project)) lastWorld = compileWorld(project, spaceOf(project));
  return lastWorld;
}

/** Compiles nothing. */
export const lastCompiledWorld = (): World | undefined => lastWorld;

/** Remembers its last answer for as long as some parts of the project stay the same. */
export function following<T, Source extends Partial<Project> = Project>(
  parts: readonly (keyof NoInfer<Source>)[],
  work: (project: Source, earlier?: T) => T,
): (project: Source) => T {
  let last: { project: Source; answer: T } | undefined;
  return (project) => {
    const known = last;
    if (known && parts.every((part) => known.project[part] === project[part])) return known.answer;
    last = { project, answer: work(project, known?.answer) };
    return last.answer;
  };
}

/** The same object for as long as the world stays the same. This compiles nothing. */
export const worldSourceOf: (project: Project) => WorldSource = following(WORLD_PARTS, (project) => project);

// The builder reads only these two, so that no edit in it waits for the events to compile.
export const spaceOf = following<Space, WorldSource>(["areas", "passages"], (project) => buildSpace(project));
export const settingOf: (project: Project) => Setting = following(SETTING_PARTS, (project, earlier) =>
  compileSetting(project, spaceOf(project), earlier && revisedVocabulary(earlier, project)),
);

/** Each group's members at the start. */
export const groupsOf: (project: Project) => Map<Id, Id[]> = following(SETTING_PARTS, (project) =>
  groupsIn(settingOf(project)),
);

export const currentProject = (): Project => useDocument.getState().project;
export const useProject = (): Project => useDocument(({ project }) => project);

const firstsOf = following(["arcs"], (project) => ({
  story: storiesOf(project).at(0),
  arc: arcsInOrder(project).at(0),
}));

/** Only the board shows quest templates. */
export function arcOf(project: Project): [Id, Arc] {
  const { arc: id, workspace } = useView.getState();
  const arc = lookup(project.arcs, id);
  const isOnBoard = workspace === "story";
  if (arc && (isOnBoard || !arc.template)) return [id, arc];
  const firsts = firstsOf(project);
  return firsts.story ?? (isOnBoard ? firsts.arc : undefined) ?? NO_ARC;
}

/** The project, but with a template's stand-ins for its world while the board shows one. It is never to be saved. */
export const stagedProject = (project = currentProject()): Project => rehearsalOf(project, arcOf(project)[0]);

/** For a worker, so that it stages the project in the same way. */
export const staging = (): Showing => ({ arc: arcOf(currentProject())[0] });

/** And plays it in the same language. */
export const performing = (): Showing => ({ ...staging(), language: useView.getState().language });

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

/** It compiles while drawing, and not on hearing of an edit, which may be an undo that takes the author elsewhere. */
export const useWorld = (): World => worldOf(useStaged(worldSourceOf));
