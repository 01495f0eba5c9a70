import { setStartingFacts } from "../editing/starting-facts";
import type { StartingFact } from "../logic/start";
import { withActsOf } from "../model/authored-work";
import { type Id, lookup } from "../model/ids";
import type { Arc, Project } from "../model/project";
import { type RowChange, withRow, withRows } from "../model/tables";

/** One change that makes an impossible story possible, or gives someone a reason. */
export type Fix = { label: string } & (
  | { type: "add" | "reorder" | "recast" | "remove" | "branch"; arc: Arc }
  | { type: "start"; facts: StartingFact[] }
  | { type: "rules"; rules: Id[] }
  | { type: "want" | "threat" | "bribe" | "lie"; arc?: Arc; rows: RowChange[] }
);

export function withFix(project: Project, arc: Id, fix: Fix): Project {
  if (fix.type === "start") return setStartingFacts(project, fix.facts);
  if (fix.type === "rules")
    return withRows(
      project,
      fix.rules.map((id) => ({ table: "rules", id })),
    );
  const changed = "rows" in fix ? withRows(project, fix.rows) : project;
  return fix.arc ? withRow(changed, "arcs", arc, withActsOf(lookup(project.arcs, arc) ?? fix.arc, fix.arc)) : changed;
}
