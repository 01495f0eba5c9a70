/** An explained story in Sabre's notation. */
import type { Occurrence } from "../../engine/logic/script";
import type { World } from "../../engine/logic/world";
import type { Imported } from "../pddl/read-pddl";

export function writeExplainedStory({ names, parameterCounts }: Imported, world: World, story: Occurrence[]): string {
  const nameOf = (entity: number): string | undefined => names.objects.get(world.entities[entity].id);
  function linesOf(events: Occurrence[], goal: string): string[] {
    const steps = events.flatMap(({ operator, cast, reasons = [] }) => [
      `${names.events.get(operator.id)}(${cast.slice(0, parameterCounts.get(operator.id)).map(nameOf).join(", ")})`,
      ...reasons.flatMap(({ who, plan }) => linesOf(plan, `${nameOf(who)}, True`)).map((line) => `| ${line}`),
    ]);
    return [...steps, `goal(${goal})`];
  }
  return `${linesOf(story, "True").join("\n")}\n`;
}
