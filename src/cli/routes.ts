import { capitalise, listOf } from "../engine/logic/describe";
import { analysisOf } from "../engine/story/analysis";
import { flowOf } from "../engine/story/flow";
import { type Reached, reachOfBeat } from "../engine/story/reach-report";
import { EXIT } from "./exit";
import { printJson, printLine } from "./print";
import { chooseArc, failOn, loadWorld } from "./project";

function inWords({ reach, turns }: Reached): string {
  if (reach === "unreached" || reach === "undecided") return reach;
  const by = turns.length > 0 ? ` by way of ${listOf(turns)}` : "";
  return reach === "reached" ? `reached${by}` : `reached only if the player or another arc does something,${by}`;
}

export function routes(name: string, options: { arc?: string; json?: boolean }): number {
  const { project, world } = loadWorld(name);
  const [id, arc] = chooseArc(project, name, options.arc);
  const flow = flowOf(world, id, arc);
  if (flow.problems.length > 0) failOn(flow.problems, name);
  const analysis = analysisOf(world, flow);
  const beats = arc.beats.map((_, row) => reachOfBeat(analysis, row));
  if (options.json) printJson({ beats });
  else
    for (const [row, { ending, ways, ...own }] of beats.entries()) {
      const title =
        ending === undefined ? arc.beats[row].label : `ending “${project.endings[ending]?.label ?? ending}”`;
      printLine(`Beat ${row + 1}${title === undefined ? "" : `, ${title}`}: ${inWords(own)}`);
      for (const way of ways.length > 1 ? ways : []) printLine(`  ${capitalise(way.name)}: ${inWords(way)}`);
    }
  return beats.some(({ reach }) => reach === "undecided") ? EXIT.undecided : EXIT.done;
}
