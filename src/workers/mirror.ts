/** A worker's copy of the project, kept up to date by patches, and compiled when it is next needed. */
import { compileWorld, sameWorld } from "../engine/logic/compile";
import type { World } from "../engine/logic/world";
import { emptyProject, type Project } from "../engine/model/project";
import { type Patch, patched } from "../engine/model/tables";

let copy = emptyProject("");
let compiled: World | undefined;

export const update = (patch: Patch): void => void (copy = patched(copy, patch));

export const project = (): Project => copy;

export function world(): World {
  if (!compiled || !sameWorld(compiled.source, copy)) compiled = compileWorld(copy);
  return compiled;
}
