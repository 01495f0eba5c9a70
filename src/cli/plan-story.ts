import { Budget, withinBudget } from "../engine/logic/grounding/budget";
import { solve } from "../engine/planner/solve";
import { eventsOf } from "../engine/planner/solve-task";
import { goalOf, worldOfImport } from "../formats/pddl/compile-import";
import type { Source } from "../formats/pddl/expressions";
import { readSabre } from "../formats/sabre/read-sabre";
import { writeExplainedStory } from "../formats/sabre/write-story";
import { EXIT, refuse } from "./exit";
import { limitsFrom, msSince, type SearchOptions } from "./limits";

/** For a problem in Sabre's language. */
export function planStory(source: Source, options: SearchOptions & { stats?: boolean; utility?: number }): number {
  const imported = readSabre(source, options.utility);
  const world = worldOfImport(imported, [source]);
  const phaseMs: Record<string, number> = {};
  let last = { phase: "Listing what can be believed", began: performance.now() };
  function onPhase(phase: string): void {
    phaseMs[last.phase] = (phaseMs[last.phase] ?? 0) + msSince(last.began);
    last = { phase, began: performance.now() };
  }
  const budget = new Budget({ ...limitsFrom(options), onPhase });
  function answer(): number {
    const story = solve(world, goalOf(world, imported.project), budget, { isProbe: true });
    onPhase("Done");
    if (options.stats) console.error(JSON.stringify({ nodes: budget.nodes, phaseMs }));
    if (story.status === "exhausted")
      return refuse(
        { status: "impossible", reason: "No story in which everyone has a reason reaches that utility." },
        false,
      );
    if (story.status !== "found")
      return refuse({ status: "undecided", reason: "No story was found, as far as reasons are followed." }, false);
    process.stdout.write(writeExplainedStory(imported, world, eventsOf(story)));
    return EXIT.done;
  }
  return withinBudget(answer, (reason) => refuse({ status: "undecided", reason }, false));
}
