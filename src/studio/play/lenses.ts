/** Which lenses a project has a use for. */
import { storiesOf } from "../../engine/model/arcs";
import type { Project } from "../../engine/model/project";
import { following, groupsOf } from "../document/derived";
import { useDocument } from "../document/document";
import { hasPlayer, hasRoutines, usualTold } from "../run/subject";
import { type Lens, useView } from "../view/view";

const hasAgents = following(["objects"], ({ objects }) => Object.values(objects).some(({ autonomy }) => autonomy));
const hasStory = (project: Project): boolean =>
  hasPlayer(project) || storiesOf(project).some(([, { beats }]) => beats.length > 0);
const hasGroups = (project: Project): boolean => groupsOf(project).size > 0;

export const LENSES: [lens: Lens, label: string, isOfUse: (project: Project) => boolean][] = [
  ["game", "Game", hasStory],
  ["levels", "Levels", (): boolean => true],
  ["people", "People", hasRoutines],
  ["crowds", "Crowds", hasGroups],
  ["map", "Map", hasStory],
  ["tree", "Tree", hasStory],
  ["analysis", "Analysis", hasStory],
  ["playtests", "Playtests", hasStory],
];

function usualLens(project: Project): Lens {
  if (usualTold(project).type === "game") return "game";
  if (hasRoutines(project)) return "people";
  return hasGroups(project) && !hasAgents(project) ? "crowds" : "levels";
}

export function useLens(): Lens {
  const chosen = useView((view) => view.lens);
  return useDocument(({ project }) => chosen ?? usualLens(project));
}
