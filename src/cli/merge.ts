import { mergeProjects } from "../engine/merging/merge";
import { conflictInWords } from "../engine/merging/words";
import { emptyProject } from "../engine/model/project";
import { readProject } from "../engine/model/read-project";
import { RecordStore } from "../engine/model/records/store";
import { writeProject } from "../engine/model/write-project";
import { EXIT } from "./exit";
import { concerning, readInput } from "./files";
import { projectOutput } from "./output";
import { printJson, printLine } from "./print";

export async function merge(
  basePath: string,
  oursPath: string,
  theirsPath: string,
  options: { output?: string; json?: boolean },
): Promise<number> {
  const write = projectOutput(options.output ?? oursPath, [basePath, theirsPath]);
  // Git gives an empty base where both sides added the file.
  const base = readInput(basePath, (text) => (text.trim() === "" ? emptyProject("") : readProject(text)));
  const { project, notes } = mergeProjects(base, readInput(oursPath, readProject), readInput(theirsPath, readProject));
  const text = writeProject(project);
  // Each side may be within a limit that the two are beyond.
  concerning("the merged project", () => readProject(text));
  await write(text);

  const store = RecordStore.of(project);
  const conflicts = Object.values(project.conflicts ?? {}).map((conflict) => ({
    ...conflict,
    message: conflictInWords(store, conflict),
  }));
  if (options.json) printJson({ status: conflicts.length > 0 ? "conflicts" : "merged", conflicts, notes });
  else for (const { message } of conflicts) printLine(`conflict: ${message}`);
  for (const note of notes) console.error(`note: ${note}`);
  if (conflicts.length === 0) return EXIT.done;
  console.error("Everything else is merged. Open the project in the studio to settle the conflicts side by side.");
  return EXIT.impossible;
}
