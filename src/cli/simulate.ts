import { censusOf } from "../engine/controllers/routine/census";
import type { Population } from "../engine/controllers/routine/population";
import { viewingOf } from "../engine/detail/observability";
import { effectTexts } from "../engine/logic/changes";
import { capitalise, describeEvent } from "../engine/logic/describe";
import { oneByOne } from "../engine/logic/repetition";
import { DRAFT, eventsIn, type Script } from "../engine/logic/script";
import { State } from "../engine/logic/state";
import type { World } from "../engine/logic/world";
import { lifeOptionsOf } from "../engine/model/life-options";
import { InputError } from "../engine/model/problem";
import type { Point } from "../engine/model/project";
import { background } from "../engine/simulation/background";
import { ScriptSimulation } from "../engine/simulation/script-simulation";
import type { DetailMode } from "../engine/simulation/simulation";
import { canBePlayed } from "../engine/story/analysis";
import { completeArc } from "../engine/story/complete";
import { playedScript } from "../engine/story/routes";
import { eventJson } from "../formats/outline/write-outline";
import { EXIT, refuse } from "./exit";
import { concerning } from "./files";
import { limitsFrom, msSince, type SearchOptions } from "./limits";
import { printJson, printLine } from "./print";
import { chooseArc, failOn, loadWorld, routeAskedFor, type RouteOptions } from "./project";

interface Options extends SearchOptions, RouteOptions {
  seconds: number;
  arc?: string;
  detail: DetailMode;
  observer?: Point;
  seed?: number;
  population?: number;
  json?: boolean;
}

/** A value is listed as `coins(someone) = 5`, unless it is its initial one. */
function factsOf(world: World, state: State): string[] {
  return effectTexts(world, state.changesSince(new State(), world.predicates), state);
}

function lifeJson(life: Population): unknown {
  const { people, totals } = censusOf(life);
  const rounded = Object.entries(totals).map(([id, total]) => [id, Math.round(total * 100) / 100]);
  const peopleByLevel = people.slice(1, people.findLastIndex(Boolean) + 1);
  return { peopleByLevel, peopleLeftOut: people[0], totals: Object.fromEntries(rounded) };
}

export function simulate(name: string, options: Options): number {
  const { project, world } = loadWorld(name);
  const start = performance.now();
  let script: Script = { beats: [] };
  if (options.arc !== undefined || Object.keys(project.arcs).length > 0) {
    const [id, arc] = chooseArc(project, name, options.arc);
    const answer = canBePlayed(world, id, arc)
      ? ({ status: "complete", arc } as const)
      : completeArc(world, id, arc, limitsFrom(options));
    if (answer.status === "invalid") return failOn(answer.problems, name);
    if (answer.status !== "complete") return refuse(answer, options.json);
    script = concerning(name, () => playedScript(world, id, answer.arc, routeAskedFor(answer.arc, options)));
  }

  const viewing = viewingOf(project, world.space);
  if (options.observer) viewing.observers = [{ ...viewing.observers[0], position: options.observer }];
  const { detail, seed, population } = options;
  const simulation = new ScriptSimulation(world, script, {
    ...viewing,
    background,
    detail,
    seed,
    life: { ...lifeOptionsOf(project), ...(population && { population }) },
    isEndless: true,
  });
  const { life } = simulation;
  if (population && !life?.size)
    throw new InputError("Nobody in it has a daily life, so it cannot be given a population.", name);
  simulation.advanceTo(options.seconds * 1000);
  simulation.catchUp();
  if (simulation.trouble) console.error(`warning: The agents stand still. ${simulation.trouble}`);
  for (const trouble of life?.troubles ?? []) console.error(`warning: ${trouble}`);
  const ms = msSince(start);

  const events = eventsIn(script.beats).filter(({ operator }) => operator.id !== DRAFT);
  const story = events.filter((event) => simulation.finished.has(event));
  const lastEnd = story.reduce((latest, event) => Math.max(latest, simulation.finished.get(event)?.end ?? 0), 0);
  const seconds = (simulation.status === "running" ? simulation.time : lastEnd) / 1000;
  if (options.json) {
    const agents = world.entities.filter(({ character }) => character).length;
    const others = life ? life.size - life.town.people.length : 0;
    const stats = {
      ms,
      agents: agents + others,
      events: story.flatMap(oneByOne).length,
      performed: simulation.story.counts.seen,
      agentActions: simulation.agents?.counts.made ?? 0,
      calendarEntries: simulation.calendar.handled,
      ambientEvents: simulation.crowds?.begun ?? 0,
      seconds,
    };
    const facts = factsOf(world, simulation.state);
    printJson({
      story: story.flatMap(oneByOne).map((event) => eventJson(world, event)),
      facts,
      life: life && lifeJson(life),
      stats,
    });
  } else {
    for (const { operator, cast } of story) printLine(`${capitalise(describeEvent(world, operator, cast))}.`);
    console.error(`${story.length} of ${events.length} events finished in ${seconds} s of story time.`);
  }
  return EXIT.done;
}
