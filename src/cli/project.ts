/** What the commands that work on a project share. */
import { compileWorld } from "../engine/logic/compile";
import type { World } from "../engine/logic/world";
import { storiesOf } from "../engine/model/arcs";
import type { Id } from "../engine/model/ids";
import { InputError, type Problem } from "../engine/model/problem";
import type { Arc, Project } from "../engine/model/project";
import { readProject } from "../engine/model/read-project";
import { storyCalled } from "../engine/story/ready";
import type { RouteWish } from "../engine/story/routes";
import { concerning, readInput } from "./files";

export function failOn([first, ...others]: Problem[], name: string): never {
  const more = others.length > 0 ? ` "beatwright check" lists ${others.length} more.` : "";
  throw new InputError(first.message + more, `${name}, ${first.place}`);
}

/** A world with errors is refused: an answer that left out its broken parts could be wrong. */
export function loadWorld(name: string): { project: Project; world: World } {
  const project = readInput(name, readProject);
  const world = compileWorld(project);
  const errors = world.problems.filter(({ severity }) => severity === "error");
  if (errors.length > 0) failOn(errors, name);
  return { project, world };
}

/** The arc of that id, or the first. */
export function chooseArc(project: Project, name: string, id: Id | undefined): [Id, Arc] {
  const arcs = storiesOf(project);
  if (id !== undefined) return [id, concerning(name, () => storyCalled(project, id))];
  if (arcs.length > 0) return arcs[0];
  if (Object.keys(project.arcs).length === 0) throw new InputError("The project has no arcs.", name);
  throw new InputError('The project has only quest templates. "beatwright generate" makes quests of them.', name);
}

export interface RouteOptions {
  through?: string;
  choose?: string[];
}

/** A beat may be named by its id, its label or its ending. */
export function routeAskedFor(arc: Arc, { through: wanted, choose: choices }: RouteOptions): RouteWish {
  const beat =
    arc.beats.find(({ id }) => id === wanted) ??
    arc.beats.find(({ label, ending }) => wanted !== undefined && [label, ending].includes(wanted));
  if (wanted !== undefined && !beat) throw new InputError(`The arc has no beat, branch or ending called "${wanted}".`);
  if (!beat && !choices && arc.beats.some(({ exits }) => exits?.some(({ choice }) => choice !== undefined)))
    console.error("note: The arc branches, and this is its default route. --choose and --through give another.");
  return { through: beat?.id, choices };
}
