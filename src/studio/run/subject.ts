/** What the run tells, and what it is made from. */
import { hasLife } from "../../engine/controllers/routine/town";
import { PLAY_PARTS, WORLD_PARTS } from "../../engine/logic/world";
import { branches, storiesOf } from "../../engine/model/arcs";
import { lookup } from "../../engine/model/ids";
import { lifeOptionsOf } from "../../engine/model/life-options";
import type { Project } from "../../engine/model/project";
import type { Told } from "../../workers/simulation.worker";
import { arcOf, currentProject, following } from "../document/derived";
import { playedEdition } from "../document/editions";
import { useView } from "../view/view";

export interface Subject {
  told: Told;
  /** It follows the board, has the world as it was built, and stops at its arc's end. Otherwise the world lives on. */
  isPreview: boolean;
}

export const hasPlayer: (project: Project) => boolean = following(["objects"], ({ objects }) =>
  Object.values(objects).some(({ player }) => player),
);

export const hasRoutines: (project: Project) => boolean = following(["kinds", "objects"], (project) =>
  hasLife(project),
);

export const isSameTold = (a: Told, b: Told | undefined): boolean => JSON.stringify(a) === JSON.stringify(b);

export function previewOfBoard(): Subject {
  const [id] = arcOf(currentProject());
  return { told: { type: "arc", id, route: useView.getState().route }, isPreview: true };
}

/** The game, if anything in it is up to a player or a trigger. */
export function usualTold(project: Project): Told {
  const stories = storiesOf(project).filter(([, { beats }]) => beats.length > 0);
  if (hasPlayer(project) || stories.some(([, arc]) => arc.trigger !== undefined || branches(arc)))
    return { type: "game" };
  const [id] = stories.find(([each]) => each === useView.getState().arc) ?? stories.at(0) ?? [];
  return id === undefined ? { type: "none" } : { type: "arc", id };
}

/** A quest template has a world of its own, which only the board shows. */
export function canBeTold(told: Told): boolean {
  const arc = told.type === "arc" ? lookup(currentProject().arcs, told.id) : undefined;
  return told.type !== "arc" || (arc !== undefined && !arc.template);
}

/** The time of day at which it began, where that matters. The run cannot go on from another. */
export const firstHour = (project: Project): number | undefined =>
  hasRoutines(project) ? lifeOptionsOf(project).hour : undefined;

/** For as long as these stay the same, so does what the worker needs to have. */
export function sourcesOf({ told, isPreview }: Subject): unknown[] {
  const project = currentProject();
  const { language } = useView.getState();
  const common = [isPreview, language, lookup(project.languages, language ?? "")];
  if (told.type === "arc") return [...common, playedEdition(told.id)];
  const parts = told.type === "game" ? PLAY_PARTS : WORLD_PARTS;
  return [...common, project.life, ...parts.map((part) => project[part])];
}
