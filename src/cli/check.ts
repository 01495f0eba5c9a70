import { checkDeadEnds, checkReach, type SlowProblem } from "../engine/checks/arcs";
import { checkProject } from "../engine/checks/check";
import { notesOn } from "../engine/checks/notes";
import { compileWorld } from "../engine/logic/compile";
import type { Problem } from "../engine/model/problem";
import { readProject } from "../engine/model/read-project";
import { EXIT } from "./exit";
import { readInput } from "./files";
import { locator } from "./locator";
import { printJson, printLine } from "./print";

export function check(name: string, options: { json?: boolean; strict?: boolean }): number {
  const [text, project] = readInput(name, (source) => [source, readProject(source)] as const);
  const world = compileWorld(project);
  const found = checkProject(project, world);
  const plain = ({ about, ...problem }: SlowProblem): Problem => problem;
  // It comes first, since the search for dead ends can use its analysis.
  const unreached = checkReach(project, world).map(plain);
  const all = [...checkDeadEnds(project, world).map(plain), ...found, ...unreached];
  const remarks = notesOn(project, world);
  const locate = locator(all.length + remarks.length > 0 ? text : "");
  const notes = remarks.map((note) => ({ ...note, ...locate(note.place) }));
  const problems = all.map((problem) => ({ ...problem, ...locate(problem.place) }));
  const errors = problems.filter(({ severity }) => severity === "error").length;
  const warnings = problems.length - errors;
  const undecided = problems.filter(({ sort }) => sort === "undecided").length;
  if (options.json) printJson({ errors, warnings, undecided, problems, notes });
  else {
    for (const { severity, place, message, line, column } of problems)
      printLine(`${name}:${line}:${column}: ${severity}: ${place}: ${message}`);
    for (const { place, message, line, column } of notes)
      printLine(`${name}:${line}:${column}: note: ${place}: ${message}`);
    const doubts = undecided > 0 ? `, of which ${undecided} undecided` : "";
    printLine(`${errors} error${errors === 1 ? "" : "s"}, ${warnings} warning${warnings === 1 ? "" : "s"}${doubts}`);
  }
  if ((options.strict ? problems.length - undecided : errors) > 0) return EXIT.impossible;
  return undecided > 0 ? EXIT.undecided : EXIT.done;
}
