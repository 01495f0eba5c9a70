/** A worker's copy of the project, kept up to date by patches. */
import { emptyProject, type Project } from "../engine/model/project";
import { type Patch, patched } from "../engine/model/tables";

let copy = emptyProject("");

export const update = (patch: Patch): void => void (copy = patched(copy, patch));

export const project = (): Project => copy;
