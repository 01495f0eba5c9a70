/** A worker's copy of the project, kept up to date by patches. */
import { type Patch, patched } from "../engine/model/patch";
import { emptyProject, type Project } from "../engine/model/project";

let copy = emptyProject("");

export const update = (patch: Patch): void => void (copy = patched(copy, patch));

export const project = (): Project => copy;
