import { Levels } from "../detail/levels";
import { detailOf, topLevel } from "../detail/observability";
import { readCondition, reporting, scopeOf } from "../logic/resolve";
import type { World } from "../logic/world";
import { lookup, rows } from "../model/ids";
import type { Problem } from "../model/problem";
import type { Project } from "../model/project";

export function checkDetail(project: Project, world: World): Problem[] {
  const problems: Problem[] = [];
  const warn = (place: string, message: string): unknown => problems.push({ severity: "warning", place, message });
  const settings = detailOf(project);
  const { deepest } = new Levels(project);
  const top = topLevel(settings);
  if (deepest > top)
    warn(
      "detail.thresholds",
      `Some things exist only from level ${deepest}, but observers raise no area above level ${top}.`,
    );
  for (const [id] of rows(settings.pins))
    if (!lookup(project.areas, id)) warn(`detail.pins.${id}`, `There is no area called "${id}".`);
  for (const [id, { autonomy, goals = [] }] of rows(project.objects)) {
    if (!autonomy || autonomy === "free") continue;
    if (autonomy === "goals" && goals.length === 0)
      warn(`objects.${id}.autonomy`, "It pursues its goals, but has none.");
    for (const [i, goal] of goals.entries())
      reporting(problems, `objects.${id}.goals[${i}]`, () => readCondition(goal, scopeOf(world, [])));
  }
  return problems;
}
