import { writeProject } from "../engine/model/write-project";
import { importProblem } from "../formats/import-problem";
import { EXIT } from "./exit";
import { readSources } from "./files";
import { projectOutput } from "./output";

export async function importCommand(first: string, others: string[], options: { output: string }): Promise<number> {
  const write = projectOutput(options.output, [first, ...others]);
  const { project, notes } = importProblem(readSources([first, ...others]));
  for (const note of notes) console.error(`warning: ${note}`);
  await write(writeProject(project));
  return EXIT.done;
}
