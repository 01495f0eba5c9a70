import { refineHistory } from "../engine/detail/refine-history";
import { Budget, withinBudget } from "../engine/logic/grounding/budget";
import { scriptOf } from "../engine/story/arc-script";
import { readOutline } from "../formats/outline/read-outline";
import { eventJson, eventText } from "../formats/outline/write-outline";
import { readPair } from "../formats/pddl/pair";
import { EXIT, refuse } from "./exit";
import { concerning, readInput, readSources } from "./files";
import { limitsFrom, msSince, type SearchOptions } from "./limits";
import { printJson, printLine } from "./print";

export function refine(
  coarse: string,
  fine: string,
  problem: string,
  history: string,
  options: SearchOptions & { json?: boolean },
): number {
  const [[coarser], [finer], [problemSource]] = [coarse, fine, problem].map((name) => readSources([name]));
  const { abstract, detailed, notes, hasDuratives } = readPair(coarser, finer, problemSource);
  for (const note of notes) console.error(`warning: ${note}`);
  const script = scriptOf(
    abstract,
    "",
    readInput(history, (text) => readOutline(text, abstract)),
  );

  function answer(): number {
    const start = performance.now();
    const found = concerning(history, () => refineHistory(abstract, detailed, script, new Budget(limitsFrom(options))));
    const stats = { ms: msSince(start), expanded: found.expanded };
    if (found.status === "impossible" && hasDuratives) {
      const reason = `Durative actions that overlap are not supported, and were not tried. Without them: ${found.reason}`;
      return refuse({ status: "undecided", reason }, options.json);
    }
    if (found.status === "impossible") return refuse({ status: found.status, reason: found.reason }, options.json);
    const steps = found.steps.map((ticks) => ticks.map((tick) => tick.map((move) => eventJson(detailed, move))));
    if (options.json) printJson({ status: "refined", steps, stats });
    else {
      const lines = steps.flatMap((ticks, i) => [
        `# step ${i + 1}`,
        ...ticks.map((tick) => tick.map(eventText).join(" | ")),
      ]);
      printLine(lines.join("\n"));
    }
    return EXIT.done;
  }
  return withinBudget(answer, (reason) => refuse({ status: "undecided", reason }, options.json));
}
