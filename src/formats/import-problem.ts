import type { Source } from "./pddl/expressions";
import { importPddl } from "./pddl/import-pddl";
import type { Imported } from "./pddl/read-pddl";
import { importSabre, isSabre } from "./sabre/read-sabre";

/** A project from a planning problem, in whichever language its files are. */
export const importProblem = (sources: Source[]): Imported =>
  sources.length === 1 && isSabre(sources[0]) ? importSabre(sources[0]) : importPddl(sources);
