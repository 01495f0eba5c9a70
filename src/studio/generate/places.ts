import type { Project } from "../../engine/model/project";
import { labelOf, refAt } from "../../engine/model/tables";

/** What to call the place of a fault. */
export function placeName(project: Project, place: string): string {
  const ref = refAt(place);
  const symbol = /^grammar\.([^[,]*)/.exec(place)?.[1];
  if (symbol !== undefined) return `The symbol “${symbol}”`;
  if (ref) return labelOf(project, ref);
  return place.startsWith("generation") ? "The adjacency rules" : "The grammar";
}
