import { compileWorld, sameWorld } from "../engine/logic/compile";
import type { World } from "../engine/logic/world";
import { project } from "./mirror";

let compiled: World | undefined;

/** The worker's copy of the project, compiled when it is next needed. */
export function world(): World {
  if (!compiled || !sameWorld(compiled.source, project())) compiled = compileWorld(project());
  return compiled;
}
