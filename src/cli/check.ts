import { compileWorld } from "../engine/logic/compile";
import { readProject } from "../engine/model/read-project";
import { checkProject } from "../engine/checks/check";
import { EXIT, printJson } from "./exit";
import { readInput } from "./files";

export function check(name: string, options: { json?: boolean }): number {
  const project = readInput(name, readProject);
  const problems = checkProject(project, compileWorld(project));
  const errors = problems.filter(({ severity }) => severity === "error").length;
  const warnings = problems.length - errors;
  if (options.json) printJson({ errors, warnings, problems });
  else {
    for (const { severity, place, message } of problems) console.log(`${severity}: ${place}: ${message}`);
    console.log(`${errors} error${errors === 1 ? "" : "s"}, ${warnings} warning${warnings === 1 ? "" : "s"}`);
  }
  return errors > 0 ? EXIT.impossible : EXIT.done;
}
