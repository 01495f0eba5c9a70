import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { authoredPart } from "../engine/model/arcs";
import { flowOf, worldFor } from "../engine/story/flow";
import { lineScript } from "../engine/story/routes";
import { writeOutline } from "../formats/outline/write-outline";
import { writePddl } from "../formats/pddl/write-pddl";
import { EXIT } from "./exit";
import { concerning, writeOutput } from "./files";
import { chooseArc, failOn, loadWorld, noteBranches } from "./project";

export function exportCommand(name: string, options: { to: "pddl" | "outline"; output: string; arc?: string }): number {
  const { project, world } = loadWorld(name);
  const [id, whole] = chooseArc(project, name, options.arc);
  const arc = options.to === "pddl" ? authoredPart(whole) : whole;
  const { problems } = flowOf(world, id, arc);
  if (problems.length > 0) failOn(problems, name);
  const script = lineScript(world, id, arc);
  noteBranches(arc);
  if (options.to === "outline") writeOutput(options.output, writeOutline(world, arc, script));
  else {
    const { domain, problem, notes } = writePddl(worldFor(world, id, arc), script, project.name);
    concerning(options.output, () => mkdirSync(options.output, { recursive: true }));
    writeOutput(join(options.output, "domain.pddl"), domain);
    writeOutput(join(options.output, "problem.pddl"), problem);
    for (const note of notes) console.error(`note: ${note}`);
  }
  return EXIT.done;
}
