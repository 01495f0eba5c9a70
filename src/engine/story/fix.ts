import { setStartingFacts } from "../editing/starting-facts";
import type { StartingFact } from "../logic/start";
import { withActsOf } from "../model/authored-work";
import { type Id, lookup } from "../model/ids";
import type { Arc, Project } from "../model/project";
import { withRow, withRows } from "../model/tables";

/** One change that makes an impossible story possible. */
export type Fix = { label: string } & (
  | { type: "add" | "reorder" | "recast" | "remove" | "branch"; arc: Arc }
  | { type: "start"; facts: StartingFact[] }
  | { type: "rules"; rules: Id[] }
);

export function withFix(project: Project, arc: Id, fix: Fix): Project {
  if (fix.type === "start") return setStartingFacts(project, fix.facts);
  if (fix.type === "rules")
    return withRows(
      project,
      fix.rules.map((id) => ({ table: "rules", id })),
    );
  return withRow(project, "arcs", arc, withActsOf(lookup(project.arcs, arc) ?? fix.arc, fix.arc));
}
