import { readProject } from "../engine/model/read-project";
import { writeProject } from "../engine/model/write-project";
import { importSheet } from "../formats/csv";
import { EXIT } from "./exit";
import { readInput, writeOutput } from "./files";

export function translate(name: string, sheet: string, options: { language?: string; output: string }): number {
  const project = readInput(name, readProject);
  const { language, translations, count, notes } = readInput(sheet, (text) =>
    importSheet(project, text, options.language),
  );
  writeOutput(
    options.output,
    writeProject({ ...project, languages: { ...project.languages, [language]: translations } }),
  );
  for (const note of notes) console.error(`note: ${note}`);
  console.error(`${count} texts are now in ${translations.label}.`);
  return EXIT.done;
}
