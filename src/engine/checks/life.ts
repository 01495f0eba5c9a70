import { copiesFor } from "../controllers/routine/population";
import { partsOf } from "../controllers/routine/portrait";
import { hasLife, townOf } from "../controllers/routine/town";
import { reporting } from "../logic/resolve";
import type { World } from "../logic/world";
import type { Problem } from "../model/problem";
import type { Project } from "../model/project";

export function checkLife(project: Project, world: World): Problem[] {
  if (!hasLife(project) && Object.values(project.affordances).every(({ serves }) => serves === undefined)) return [];
  const town = townOf(world);
  const problems = [...town.problems];
  const warn = (place: string, message: string): unknown => problems.push({ severity: "warning", place, message });
  reporting(problems, "life.population", () => copiesFor(town, project.life?.population));
  for (const { kind, rank, intent } of town.urges)
    if (intent.offers.length === 0) warn(`kinds.${kind}.desires[${rank}]`, `Nothing serves “${intent.label}”.`);
  for (const offer of town.offers.all) {
    const place = `affordances.${offer.id}`;
    const from = Math.max(offer.level, offer.opensAt);
    if (offer.ms === 0 && offer.intent && offer.opensAt > offer.level && offer.level < Infinity)
      warn(`${place}.duration`, "It can run as one step, but takes no time, so someone could choose it for ever.");
    for (const part of partsOf(offer)) {
      if (!("offers" in part)) continue;
      const first = Math.min(...part.offers.map(({ level }) => level));
      if (first === Infinity) warn(`${place}.tree`, `Nothing serves “${part.label}”.`);
      else if (first > from)
        warn(
          `${place}.tree`,
          `Its tree runs from level ${from}, but nothing serves “${part.label}” below level ${first}.`,
        );
    }
  }
  return problems;
}
