import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { authoredPart, cardsOf } from "../engine/model/arcs";
import { InputError } from "../engine/model/problem";
import { readProject } from "../engine/model/read-project";
import { flowOf, worldFor } from "../engine/story/flow";
import { lineScript } from "../engine/story/routes";
import type { ExportFormat } from "../exports/formats";
import { writeOutline } from "../formats/outline/write-outline";
import { writePddl } from "../formats/pddl/write-pddl";
import { EXIT } from "./exit";
import { concerning, readInput, STUDIO_FOLDER, writeOutput } from "./files";
import { limitsFrom, type SearchOptions } from "./limits";
import { chooseArc, failOn, loadWorld, noteBranches } from "./project";

interface Options extends SearchOptions {
  to: ExportFormat | "pddl" | "outline";
  output: string;
  arc?: string;
  language?: string;
}

function exportPlan(name: string, options: Options): string[] {
  const { project, world } = loadWorld(name);
  const [id, whole] = chooseArc(project, name, options.arc);
  const arc = options.to === "pddl" ? authoredPart(whole) : whole;
  const { problems } = flowOf(world, id, arc);
  if (problems.length > 0) failOn(problems, name);
  const script = lineScript(world, id, arc);
  const words = cardsOf(arc).some(({ event, text, lines }) => event === undefined || (text ?? lines))
    ? ["Drafts, and what is written on cards, are left out."]
    : [];
  noteBranches(arc);
  if (options.to === "outline") {
    writeOutput(options.output, writeOutline(world, arc, script));
    return words;
  }
  const { domain, problem, notes } = writePddl(worldFor(world, id, arc), script, project.name);
  concerning(options.output, () => mkdirSync(options.output, { recursive: true }));
  writeOutput(join(options.output, "domain.pddl"), domain);
  writeOutput(join(options.output, "problem.pddl"), problem);
  return [...words, ...notes];
}

async function exportStory(name: string, format: ExportFormat, options: Options): Promise<string[]> {
  if (format === "gltf" && /\.gltf$/i.test(options.output))
    throw new InputError("The scene is written as binary glTF, so give it a name that ends in .glb.", options.output);
  const project = readInput(name, readProject);
  const { exportProject } = await import("../exports/export");
  const means = {
    limits: limitsFrom(options),
    player: async () => readFileSync(join(STUDIO_FOLDER, "player.js"), "utf8"),
  };
  const { contents, notes } = await exportProject(
    project,
    { format, arc: options.arc, language: options.language },
    means,
  ).catch((error: unknown) =>
    concerning(name, () => {
      throw error;
    }),
  );
  writeOutput(options.output, contents);
  return notes;
}

export async function exportCommand(name: string, options: Options): Promise<number> {
  const { to } = options;
  const notes = to === "pddl" || to === "outline" ? exportPlan(name, options) : await exportStory(name, to, options);
  for (const note of notes) console.error(`note: ${note}`);
  return EXIT.done;
}
