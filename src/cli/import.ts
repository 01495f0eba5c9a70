import { writeProject } from "../engine/model/write-project";
import { importPddl } from "../formats/pddl/import-pddl";
import { EXIT } from "./exit";
import { readSources } from "./files";
import { projectOutput } from "./output";

export async function importCommand(domain: string, others: string[], options: { output: string }): Promise<number> {
  const write = projectOutput(options.output, [domain, ...others]);
  const { project, notes } = importPddl(readSources([domain, ...others]));
  for (const note of notes) console.error(`warning: ${note}`);
  await write(writeProject(project));
  return EXIT.done;
}
