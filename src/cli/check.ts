import { checkProject } from "../engine/checks/check";
import { compileWorld } from "../engine/logic/compile";
import type { World } from "../engine/logic/world";
import { storiesOf } from "../engine/model/arcs";
import type { Id } from "../engine/model/ids";
import type { Problem } from "../engine/model/problem";
import type { Project } from "../engine/model/project";
import { readProject } from "../engine/model/read-project";
import { withGapsFilled } from "../engine/story/ready";
import { EXIT } from "./exit";
import { readInput } from "./files";
import { locator } from "./locator";
import { printJson, printLine } from "./print";

/** For each arc, in the planner's reports of progress. That is a few seconds, and the same on every machine. */
const PATIENCE = 1500;

/** The arcs that have such a problem in one of their fields. */
function arcsWith(problems: Problem[], severity: Problem["severity"]): Set<Id> {
  const places = problems.filter((problem) => problem.severity === severity).map(({ place }) => place);
  return new Set(places.flatMap((place) => /^arcs\.([^.]+)\./.exec(place)?.[1] ?? []));
}

/** A gap that no events can fill within the story's rules is an error. One that is not settled in time stays a warning. */
function impossibleArcs(project: Project, world: World, found: Problem[]): Problem[] {
  const warned = arcsWith(found, "warning");
  const faulty = arcsWith(found, "error");
  const gappy = storiesOf(project).filter(([id]) => warned.has(id) && !faulty.has(id));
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
