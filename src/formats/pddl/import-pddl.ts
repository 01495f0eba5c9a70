import { compileWorld } from "../../engine/logic/compile";
import type { World } from "../../engine/logic/world";
import { InputError } from "../../engine/model/problem";
import { placeOf, type Source } from "./expressions";
import { layOut } from "./lay-out";
import { checkOverlap } from "./overlap";
import type { Imported } from "./read-pddl";
import { findDefinitions } from "./sections";
import { readStack } from "./stack";

/** Catches what only shows once the whole world is put together, such as an action that sets a derived predicate. */
export function worldOfImport({ project, origins }: Imported, [source]: Source[]): World {
  const world = compileWorld(project);
  const error = world.problems.find(({ severity }) => severity === "error");
  if (!error) return world;
  const origin = origins.get(error.place.split(".", 2).join("."));
  throw new InputError(error.message, origin ? placeOf(origin) : `${source.name}, ${error.place}`);
}

/** An ordinary project, with a scene to play it in. Several domains become levels of detail. */
export function importPddl(sources: Source[]): Imported {
  const { domains, problem } = findDefinitions(sources);
  const imported = readStack(domains, problem);
  layOut(imported.project);
  checkOverlap(imported, worldOfImport(imported, sources));
  return imported;
}
