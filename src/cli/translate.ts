import { readProject } from "../engine/model/read-project";
import { writeProject } from "../engine/model/write-project";
import { importSheet } from "../formats/csv";
import { EXIT } from "./exit";
import { readInput } from "./files";
import { projectOutput } from "./output";

export async function translate(
  name: string,
  sheet: string,
  options: { language?: string; output: string },
): Promise<number> {
  const write = projectOutput(options.output, [sheet]);
  const project = readInput(name, readProject);
  const { language, translations, count, notes } = readInput(sheet, (text) =>
    importSheet(project, text, options.language),
  );
  await write(writeProject({ ...project, languages: { ...project.languages, [language]: translations } }));
  for (const note of notes) console.error(`note: ${note}`);
  console.error(`${count} texts are now in ${translations.label}.`);
  return EXIT.done;
}
