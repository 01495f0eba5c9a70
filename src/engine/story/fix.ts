import type { Id } from "../model/ids";
import type { Arc, Project } from "../model/project";
import { editStartingFacts, type StartingFactEdit } from "../model/starting-facts";

/** One change that makes an impossible story possible. */
export type Fix = { label: string } & (
  | { type: "reorder" | "recast" | "remove"; arc: Arc }
  | { type: "start"; edits: StartingFactEdit[] }
  | { type: "rules"; rules: Id[] }
);

export function applyFix(project: Project, arc: Id, fix: Fix): void {
  if (fix.type === "start") for (const edit of fix.edits) editStartingFacts(project, edit);
  else if (fix.type === "rules") for (const rule of fix.rules) delete project.rules[rule];
  else project.arcs[arc] = fix.arc;
}
