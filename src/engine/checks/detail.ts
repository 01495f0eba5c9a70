import { Levels } from "../detail/levels";
import { detailOf, topLevel } from "../detail/observability";
import { reporting } from "../logic/resolve";
import { readWant, writtenFor } from "../logic/wants";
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
  for (const entity of world.entities) {
    const { id, object: { autonomy } = {} } = entity;
    const goals = writtenFor(world, entity, "goals");
    if (!autonomy || autonomy === "free") continue;
    if (autonomy === "goals" && goals.length === 0)
      warn(`objects.${id}.autonomy`, "It pursues its goals, but has none.");
    // Those that bind the story have been read with the world.
    for (const { place, text } of world.wants.has(entity.index) ? [] : goals)
      reporting(problems, place, () => readWant(text, world));
  }
  return problems;
}
