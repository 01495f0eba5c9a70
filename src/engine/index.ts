/** The public API. Everything else under `engine/` may change between releases. */
export { compileWorld } from "./logic/compile";
export type { World } from "./logic/world";
export { InputError, type Problem } from "./model/problem";
export type { Arc, Beat, Card, Project } from "./model/project";
export { readProject } from "./model/read-project";
export { writeProject } from "./model/write-project";
export { checkProject } from "./checks/check";
export { completeArc, type Completion } from "./story/complete";
