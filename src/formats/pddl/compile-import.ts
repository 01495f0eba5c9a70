import { compileWorld } from "../../engine/logic/compile";
import { readCondition, reporting, scopeOf } from "../../engine/logic/resolve";
import type { Script } from "../../engine/logic/script";
import type { World } from "../../engine/logic/world";
import { InputError } from "../../engine/model/problem";
import type { Project } from "../../engine/model/project";
import { placeOf, type Source } from "./expressions";
import type { Imported } from "./read-pddl";

/** The problem's goal, as a script of one condition. */
export function goalOf(world: World, { arcs }: Project): Script {
  const until = readCondition(arcs.goal.beats[0].until ?? "true", scopeOf(world, []));
  return { arc: "goal", beats: [{ events: [], until }] };
}

/** Catches what only shows once the whole world is put together, such as an action that sets a derived predicate. */
export function worldOfImport({ project, origins }: Imported, [source]: Source[]): World {
  const world = compileWorld(project);
  const problems = [...world.problems];
  reporting(problems, "arcs.goal", () => goalOf(world, project));
  const error = problems.find(({ severity }) => severity === "error");
  if (!error) return world;
  const origin = origins.get(error.place.split(".", 2).join("."));
  throw new InputError(error.message, origin ? placeOf(origin) : `${source.name}, ${error.place}`);
}
