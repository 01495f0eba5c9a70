import { Budget, withinBudget } from "../engine/logic/grounding/budget";
import { InputError } from "../engine/model/problem";
import { solveDirectly } from "../engine/planner/solve-directly";
import { goalOf, worldOfImport } from "../formats/pddl/compile-import";
import { readPddl } from "../formats/pddl/read-pddl";
import { EXIT, refuse } from "./exit";
import { readSources } from "./files";
import { limitsFrom, type SearchOptions } from "./limits";

export async function plan(
  first: string,
  second: string | undefined,
  options: SearchOptions & { stats?: boolean; utility?: number },
): Promise<number> {
  const sources = readSources(second === undefined ? [first] : [first, second]);
  if (second === undefined && !/\(\s*define\b/i.test(sources[0].text))
    return (await import("./plan-story")).planStory(sources[0], options);
  if (options.utility !== undefined) throw new InputError("--utility goes with one file, in Sabre's language.");
  const imported = readPddl(sources, true);
  const { project, notes, names, parameterCounts } = imported;
  for (const note of notes) console.error(`warning: ${note}`);
  const world = worldOfImport(imported, sources);
  // It brings the whole story planner, which takes longer to load than a small problem does to solve.
  const overlap = imported.duratives.length > 0 ? await import("../formats/pddl/overlap") : undefined;
  const phases: Record<string, number> = {};
  const budget = new Budget({ ...limitsFrom(options), onPhase: (phase) => (phases[phase] = performance.now()) });
  function answer(): number {
    const events = solveDirectly(world, goalOf(world, project), budget);
    if (options.stats) console.error(JSON.stringify({ nodes: budget.nodes, phasesBeganAtMs: phases }));
    if (!events) overlap?.refuseIfOverlapCouldHelp(imported, budget);
    if (!events) return refuse({ status: "impossible", reason: "No series of actions reaches the goal." }, false);
    const lines = events.map(({ operator, cast }) => [
      names.events.get(operator.id),
      ...cast.slice(0, parameterCounts.get(operator.id)).map((entity) => names.objects.get(world.entities[entity].id)),
    ]);
    process.stdout.write(lines.map((words) => `(${words.join(" ")})\n`).join(""));
    return EXIT.done;
  }
  return withinBudget(answer, (reason) => refuse({ status: "undecided", reason }, false));
}
