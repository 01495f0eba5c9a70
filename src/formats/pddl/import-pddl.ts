import { compileWorld } from "../../engine/logic/compile";
import type { World } from "../../engine/logic/world";
import { InputError } from "../../engine/model/problem";
import type { Project } from "../../engine/model/project";
import type { Source } from "./expressions";
import { layOut } from "./lay-out";
import type { Imported } from "./read-pddl";
import { findDefinitions } from "./sections";
import { readStack } from "./stack";

/** Catches what only shows once the whole world is put together, such as an action that sets a derived predicate. */
export function worldOfImport(project: Project, [source]: Source[]): World {
  const world = compileWorld(project);
  const error = world.problems.find(({ severity }) => severity === "error");
  if (error) throw new InputError(error.message, `${source.name}, ${error.place}`);
  return world;
}

/** An ordinary project, with a scene to play it in. Several domains become levels of detail. */
export function importPddl(sources: Source[]): Imported {
  const { domains, problem } = findDefinitions(sources);
  const imported = readStack(domains, problem);
  layOut(imported.project);
  worldOfImport(imported.project, sources);
  return imported;
}
