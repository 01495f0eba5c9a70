import { Generator } from "../engine/generation/generator";
import { withAuthorsEdits } from "../engine/generation/keep-edits";
import { cleared } from "../engine/generation/regenerate";
import { lookup } from "../engine/model/ids";
import { LIMITS } from "../engine/model/limits";
import { InputError } from "../engine/model/problem";
import { writeProject } from "../engine/model/write-project";
import { EXIT } from "./exit";
import { concerning } from "./files";
import { projectOutput } from "./output";
import { loadWorld } from "./project";

const REPORT_EVERY_MS = 2000;

export async function generate(
  name: string,
  options: { seed: number; areas: number; quest?: string; output: string },
): Promise<number> {
  const write = projectOutput(options.output, []);
  const { project } = loadWorld(name);
  const { seed, areas, quest = project.generation?.first } = options;
  if (quest !== undefined && !lookup(project.arcs, quest)?.template)
    throw new InputError(`There is no quest template called "${quest}".`, name);
  let nextReport = performance.now() + REPORT_EVERY_MS;
  const made = concerning(name, () => {
    const start = cleared({ ...project, generation: { ...project.generation, seed, first: quest } });
    const generator = new Generator(start);
    generator.explore(areas, (done): undefined => {
      if (performance.now() < nextReport) return;
      nextReport = performance.now() + REPORT_EVERY_MS;
      console.error(`${done} of ${areas} areas`);
    });
    return withAuthorsEdits(start, generator.finish());
  });
  const text = writeProject(made);
  if (text.length > LIMITS.fileBytes)
    throw new InputError(
      `That many areas come to more than the ${LIMITS.fileBytes / 1e6} MB that a project may be. Ask for fewer.`,
      name,
    );
  await write(text);
  const quests = Object.values(made.arcs).filter((arc) => arc.quest).length;
  console.error(
    `${Object.values(made.areas).filter(({ tile }) => tile?.entered).length} areas, with ${quests} quests.`,
  );
  return EXIT.done;
}
