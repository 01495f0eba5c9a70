import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Script } from "../engine/logic/script";
import type { World } from "../engine/logic/world";
import { cardsOf } from "../engine/model/arcs";
import type { Id } from "../engine/model/ids";
import { InputError } from "../engine/model/problem";
import type { Arc, Project } from "../engine/model/project";
import { readProject } from "../engine/model/read-project";
import { flowOf, worldFor } from "../engine/story/flow";
import { lineScript, ownScript } from "../engine/story/routes";
import { type ExportFormat, Unfinished } from "../exports/formats";
import { writeOutline } from "../formats/outline/write-outline";
import { writePddl } from "../formats/pddl/write-pddl";
import { EXIT, refuse } from "./exit";
import { complaintAbout, concerning, readInput, STUDIO_FOLDER } from "./files";
import { limitsFrom, type SearchOptions } from "./limits";
import { fileOutput, folderOutput } from "./output";
import { chooseArc, failOn, loadWorld, routeAskedFor, type RouteOptions } from "./project";

interface Options extends SearchOptions, RouteOptions {
  to: ExportFormat | "pddl" | "outline";
  output: string;
  arc?: string;
  language?: string;
  unfinished?: boolean;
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
  const [id, arc] = chooseArc(project, name, options.arc);
  const { problems } = flowOf(world, id, arc);
  if (problems.length > 0) failOn(problems, name);
  const script = concerning(name, () => lineScript(world, id, arc, routeAskedFor(arc, options), options.to === "pddl"));
  const notes = cardsOf(arc).some(({ event, text, lines }) => event === undefined || (text ?? lines))
    ? ["Drafts, and what is written on cards, are left out."]
    : [];
  return { project, world, id, arc, script, notes };
}

async function exportOutline(name: string, options: Options): Promise<string[]> {
  const write = fileOutput(options.output, [name]);
  const { world, arc, script, notes } = routeOf(name, options);
  await write(writeOutline(world, arc, script));
  const setters = [...cardsOf(arc), ...arc.beats.flatMap(({ exits = [] }) => exits)];
  const setsMore = setters.some(({ effects = [] }) => effects.length > 0);
  return [
    ...notes,
    ...(setsMore ? ["The effects of ways, and those that a card adds to its event, are left out."] : []),
  ];
}

async function exportPddl(name: string, options: Options): Promise<string[]> {
  const write = folderOutput(options.output, ["domain.pddl", "problem.pddl"], [name]);
  const { project, world, id, arc, script, notes } = routeOf(name, options);
  const pddl = concerning(name, () => writePddl(worldFor(world, id, arc), ownScript(script), project.name));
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
    { format, arc: options.arc, language: options.language, takesUnfinished: options.unfinished },
    means,
  ).catch((error: unknown) => {
    throw error instanceof Unfinished ? error : complaintAbout(name, error);
  });
  await write(contents);
  return notes;
}

export async function exportCommand(name: string, options: Options): Promise<number> {
  const { to } = options;
  if ((options.choose ?? options.through) && to !== "pddl" && to !== "outline")
    throw new InputError(`--choose and --through are for an outline or PDDL. The format ${to} has every route.`);
  const exporting =
    to === "pddl"
      ? exportPddl(name, options)
      : to === "outline"
        ? exportOutline(name, options)
        : exportStory(name, to, options);
  const notes = await exporting.catch((error: unknown) =>
    error instanceof Unfinished ? error : Promise.reject(error),
  );
  if (notes instanceof Unfinished)
    return refuse(
      { status: notes.status, reason: `${notes.message} Nothing was written: --unfinished exports it with its gaps.` },
      false,
    );
  for (const note of notes) console.error(`note: ${note}`);
  return EXIT.done;
}
