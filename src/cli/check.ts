import { findNodeAtLocation, type Node, parseTree } from "jsonc-parser";
import { checkProject } from "../engine/checks/check";
import { compileWorld } from "../engine/logic/compile";
import type { World } from "../engine/logic/world";
import { storiesOf } from "../engine/model/arcs";
import type { Problem } from "../engine/model/problem";
import type { Project } from "../engine/model/project";
import { readProject } from "../engine/model/read-project";
import { withGapsFilled } from "../engine/story/ready";
import { EXIT } from "./exit";
import { readInput } from "./files";
import { printJson, printLine } from "./print";

/** For each arc, in the planner's reports of progress. That is a few seconds, and the same on every machine. */
const PATIENCE = 1500;

/** A gap that no events can fill within the story's rules is an error. One that is not settled in time stays a warning. */
function impossibleArcs(project: Project, world: World, found: Problem[]): Problem[] {
  const own = (id: string): Problem[] => found.filter(({ place }) => place.startsWith(`arcs.${id}.`));
  const gappy = storiesOf(project).filter(
    ([id]) => own(id).length > 0 && own(id).every(({ severity }) => severity === "warning"),
  );
  const { unfinished } = withGapsFilled(project, world, gappy, () => {
    let reports = 0;
    return { onProgress: () => ++reports > PATIENCE };
  });
  return unfinished.flatMap((answer): Problem[] => {
    const row =
      answer.status === "impossible" ? project.arcs[answer.id].beats.findIndex(({ id }) => id === answer.beat) : -1;
    const place = `arcs.${answer.id}${row < 0 ? "" : `.beats[${row}]`}`;
    return answer.status === "impossible"
      ? [{ severity: "error", place, message: `It cannot be completed. ${answer.reason}` }]
      : [];
  });
}

/** Gives the line and column of as much of a place as the file has. */
function locator(text: string): (place: string) => { line: number; column: number } {
  const starts = [0, ...[...text.matchAll(/\n/g)].map(({ index }) => index + 1)];
  const root = parseTree(text);
  return (place) => {
    let node: Node | undefined = root;
    for (const [step, index] of place.split(/[, ]/)[0].matchAll(/\[(\d+)\]|[^.[]+/g)) {
      const next = node && findNodeAtLocation(node, [index === undefined ? step : Number(index)]);
      if (!next) break;
      node = next;
    }
    const offset = node?.offset ?? 0;
    const row = starts.findLastIndex((start) => start <= offset);
    return { line: row + 1, column: offset - starts[row] + 1 };
  };
}

export function check(name: string, options: { json?: boolean; strict?: boolean }): number {
  const [text, project] = readInput(name, (source) => [source, readProject(source)] as const);
  const world = compileWorld(project);
  const found = checkProject(project, world);
  const isSound = world.problems.every(({ severity }) => severity === "warning");
  const all = [...(isSound ? impossibleArcs(project, world, found) : []), ...found];
  const locate = locator(all.length > 0 ? text : "");
  const problems = all.map((problem) => ({ ...problem, ...locate(problem.place) }));
  const errors = problems.filter(({ severity }) => severity === "error").length;
  const warnings = problems.length - errors;
  if (options.json) printJson({ errors, warnings, problems });
  else {
    for (const { severity, place, message, line, column } of problems)
      printLine(`${name}:${line}:${column}: ${severity}: ${place}: ${message}`);
    printLine(`${errors} error${errors === 1 ? "" : "s"}, ${warnings} warning${warnings === 1 ? "" : "s"}`);
  }
  return (options.strict ? problems.length : errors) > 0 ? EXIT.impossible : EXIT.done;
}
