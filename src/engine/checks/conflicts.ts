import { conflictInWords } from "../merging/words";
import { rows } from "../model/ids";
import type { Problem } from "../model/problem";
import type { Project } from "../model/project";
import { RecordStore } from "../model/records/store";

/** Until a merge's conflicts are settled, part of someone's work is not in the story. */
export function checkConflicts(project: Project): Problem[] {
  if (!project.conflicts) return [];
  const store = RecordStore.of(project);
  return rows(project.conflicts).map(([id, conflict]) => ({
    severity: "error",
    place: `conflicts.${id}`,
    message: `A merge is not settled. ${conflictInWords(store, conflict)}`,
  }));
}
