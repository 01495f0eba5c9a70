import { writeProject } from "../engine/model/write-project";
import { importPddl } from "../formats/pddl/import-pddl";
import { EXIT } from "./exit";
import { readSources, writeOutput } from "./files";

export function importCommand(domain: string, others: string[], options: { output: string }): number {
  const { project, notes } = importPddl(readSources([domain, ...others]));
  for (const note of notes) console.error(`warning: ${note}`);
  writeOutput(options.output, writeProject(project));
  return EXIT.done;
}
