import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Script } from "../engine/logic/script";
import type { World } from "../engine/logic/world";
import { authoredPart, cardsOf } from "../engine/model/arcs";
import type { Id } from "../engine/model/ids";
import { InputError } from "../engine/model/problem";
import type { Arc, Project } from "../engine/model/project";
import { readProject } from "../engine/model/read-project";
import { flowOf, worldFor } from "../engine/story/flow";
import { lineScript } from "../engine/story/routes";
import type { ExportFormat } from "../exports/formats";
import { writeOutline } from "../formats/outline/write-outline";
import { writePddl } from "../formats/pddl/write-pddl";
import { EXIT } from "./exit";
import { complaintAbout, readInput, STUDIO_FOLDER } from "./files";
import { limitsFrom, type SearchOptions } from "./limits";
import { fileOutput, folderOutput } from "./output";
import { chooseArc, failOn, loadWorld, noteBranches } from "./project";

interface Options extends SearchOptions {
  to: ExportFormat | "pddl" | "outline";
  output: string;
  arc?: string;
  language?: string;
}

interface Route {
  project: Project;
  world: World;
  id: Id;
  arc: Arc;
  script: Script;
  notes: string[];
}

/** One route of one arc, which is what an outline and PDDL can hold. */
function routeOf(name: string, options: Options): Route {
  const { project, world } = loadWorld(name);
  const [id, whole] = chooseArc(project, name, options.arc);
  const arc = options.to === "pddl" ? authoredPart(whole) : whole;
  const { problems } = flowOf(world, id, arc);
  if (problems.length > 0) failOn(problems, name);
  const script = lineScript(world, id, arc);
  const notes = cardsOf(arc).some(({ event, text, lines }) => event === undefined || (text ?? lines))
    ? ["Drafts, and what is written on cards, are left out."]
    : [];
  noteBranches(arc);
  return { project, world, id, arc, script, notes };
}

async function exportOutline(name: string, options: Options): Promise<string[]> {
  const write = fileOutput(options.output, [name]);
  const { world, arc, script, notes } = routeOf(name, options);
  await write(writeOutline(world, arc, script));
  return notes;
}

async function exportPddl(name: string, options: Options): Promise<string[]> {
  const write = folderOutput(options.output, ["domain.pddl", "problem.pddl"], [name]);
  const { project, world, id, arc, script, notes } = routeOf(name, options);
  const pddl = writePddl(worldFor(world, id, arc), script, project.name);
  await write([pddl.domain, pddl.problem]);
  return [...notes, ...pddl.notes];
}

async function exportStory(name: string, format: ExportFormat, options: Options): Promise<string[]> {
  if (format === "gltf" && /\.gltf$/i.test(options.output))
    throw new InputError("The scene is written as binary glTF, so give it a name that ends in .glb.", options.output);
  const write = fileOutput(options.output, [name]);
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
  ).catch((error: unknown) => {
    throw complaintAbout(name, error);
  });
  await write(contents);
  return notes;
}

export async function exportCommand(name: string, options: Options): Promise<number> {
  const { to } = options;
  const notes = await (to === "pddl"
    ? exportPddl(name, options)
    : to === "outline"
      ? exportOutline(name, options)
      : exportStory(name, to, options));
  for (const note of notes) console.error(`note: ${note}`);
  return EXIT.done;
}
