import { checkProject } from "../engine/checks/check";
import { compileWorld } from "../engine/logic/compile";
import { mergeProjects } from "../engine/merging/merge";
import { conflictInWords } from "../engine/merging/words";
import type { Problem } from "../engine/model/problem";
import { emptyProject, type Project } from "../engine/model/project";
import { readProject } from "../engine/model/read-project";
import { RecordStore } from "../engine/model/records/store";
import { writeProject } from "../engine/model/write-project";
import { EXIT } from "./exit";
import { concerning, readInput } from "./files";
import { projectOutput } from "./output";
import { printJson, printLine } from "./print";

const errorsIn = (project: Project): Problem[] =>
  checkProject({ ...project, conflicts: undefined }, compileWorld(project)).filter(
    ({ severity }) => severity === "error",
  );

/** Two edits can each be sound, and be wrong together, as when one takes a role out and the other casts it. */
function newErrors(merged: Project, sides: Project[]): string[] {
  const errors = errorsIn(merged);
  const known = new Set(errors.length > 0 ? sides.flatMap(errorsIn).map(({ message }) => message) : []);
  return errors.flatMap(({ place, message }) =>
    known.has(message) ? [] : `Neither side had this error, at ${place}: ${message}`,
  );
}

export async function merge(
  basePath: string,
  oursPath: string,
  theirsPath: string,
  options: { output?: string; json?: boolean },
): Promise<number> {
  const write = projectOutput(options.output ?? oursPath, [basePath, theirsPath]);
  // Git gives an empty base where both sides added the file.
  const base = readInput(basePath, (text) => (text.trim() === "" ? emptyProject("") : readProject(text)));
  const ours = readInput(oursPath, readProject);
  const theirs = readInput(theirsPath, readProject);
  const { project, notes } = mergeProjects(base, ours, theirs);
  const text = writeProject(project);
  // Each side may be within a limit that the two are beyond.
  concerning("the merged project", () => readProject(text));
  await write(text);

  notes.push(...newErrors(project, [ours, theirs]));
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
