import type { World } from "../logic/world";
import { biomesOf } from "../model/generation";
import type { Problem } from "../model/problem";
import type { Project } from "../model/project";
import { checkArcs } from "./arcs";
import { checkConflicts } from "./conflicts";
import { checkDetail } from "./detail";
import { checkEvents } from "./events";
import { checkGeneration } from "./generation";
import { checkLife } from "./life";
import { checkPlay } from "./play";
import { checkScene } from "./scene";
import { checkTimedFacts } from "./timed-facts";
import { checkWriting } from "./writing";

const isGenerated = (project: Project): boolean =>
  Object.keys(project.history).length + biomesOf(project).length > 0 ||
  Object.values(project.arcs).some(({ template }) => template);

/** Everything wrong with a project that shows quickly. `checkDeadEnds` and `checkReach` have the rest. */
export function checkProject(project: Project, world: World): Problem[] {
  return [
    ...checkConflicts(project),
    ...world.problems,
    ...checkScene(project, world),
    ...checkEvents(project, world, isGenerated(project)),
    ...checkTimedFacts(world),
    ...checkDetail(project, world),
    ...checkLife(project, world),
    ...checkPlay(project, world),
    ...checkGeneration(project, world),
    ...checkWriting(project, world),
    ...checkArcs(project, world),
  ];
}
