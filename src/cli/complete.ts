import { writtenOut } from "../engine/logic/repetition";
import { completeArc } from "../engine/story/complete";
import { lineScript } from "../engine/story/routes";
import { readOutline } from "../formats/outline/read-outline";
import { eventJson, writeOutline } from "../formats/outline/write-outline";
import { EXIT, refuse } from "./exit";
import { concerning, readInput } from "./files";
import { limitsFrom, msSince, type SearchOptions } from "./limits";
import { fileOutput } from "./output";
import { print } from "./print";
import { chooseArc, failOn, loadWorld, routeAskedFor, type RouteOptions } from "./project";

interface Options extends SearchOptions, RouteOptions {
  arc?: string;
  outline?: string;
  output?: string;
  json?: boolean;
}

export async function complete(name: string, options: Options): Promise<number> {
  const inputs = options.outline === undefined ? [name] : [name, options.outline];
  const write = options.output === undefined ? print : fileOutput(options.output, inputs);
  const { project, world } = loadWorld(name);
  // An outline is none of the project's arcs, and the empty id keeps their own rules from applying to it.
  const [id, arc] =
    options.outline === undefined
      ? chooseArc(project, name, options.arc)
      : ["", readInput(options.outline, (text) => readOutline(text, world))];
  const start = performance.now();
  const answer = completeArc(world, id, arc, limitsFrom(options));
  const ms = msSince(start);
  if (answer.status === "invalid") return failOn(answer.problems, name);
  if (answer.status !== "complete") return refuse({ status: answer.status, reason: answer.reason }, options.json);

  const script = concerning(name, () => lineScript(world, id, answer.arc, routeAskedFor(answer.arc, options)));
  const beats = writtenOut(script.beats)
    .filter(({ events }) => events.length > 0)
    .map(({ events }) =>
      events.map((event) => ({ ...eventJson(world, event), origin: event.inserted ? "planner" : "author" })),
    );
  const text = options.json
    ? `${JSON.stringify({ status: "complete", beats, stats: { ms, nodes: answer.nodes, method: answer.method } })}\n`
    : writeOutline(world, answer.arc, script);
  await write(text);
  return EXIT.done;
}
