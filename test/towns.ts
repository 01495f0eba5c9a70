/** The villages, running, and a hamlet small enough to reason about. */
import { readFileSync } from "node:fs";
import { lifeOptionsOf } from "../src/engine/model/life-options";
import { portraitOf } from "../src/engine/controllers/routine/portrait";
import { viewingOf } from "../src/engine/detail/observability";
import { compileWorld } from "../src/engine/logic/compile";
import { readProject } from "../src/engine/model/read-project";
import { background } from "../src/engine/simulation/background";
import { ScriptSimulation } from "../src/engine/simulation/script-simulation";
import { pastOf } from "../src/engine/simulation/snapshot";
import { scriptOf } from "../src/engine/story/arc-script";
import { fact, projectOf, roles } from "./worlds";

export const MINUTE = 60_000;
export const HOUR = 3_600_000;
export const villages = readProject(
  readFileSync(new URL("../public/examples/villages.story.json", import.meta.url), "utf8"),
);
export const NOWHERE = [-500, -500];

const worlds = new WeakMap();
export const worldOf = (project) => worlds.get(project) ?? worlds.set(project, compileWorld(project)).get(project);

export function live(project, { arc, population, earlier, ...options } = {}) {
  const world = worldOf(project);
  const script = arc ? scriptOf(world, arc, project.arcs[arc]) : { beats: [] };
  const life = { ...lifeOptionsOf(project), population };
  return new ScriptSimulation(
    world,
    script,
    { background, ...viewingOf(project, world.space), life, isEndless: true, ...options },
    earlier && pastOf(earlier, world),
  );
}

export const observerAt = (position) => ({ observers: [{ position, heading: 0 }] });
export const pinAll = (simulation, pins) => simulation.watch({ settings: { ...simulation.focus.settings, pins } });
export const at = (simulation, id) => simulation.world.entityById.get(id).index;
export const homeOf = (simulation) => simulation.life.homes[0];
export const personOf = (simulation, id) => homeOf(simulation).personOf(at(simulation, id));
export const whereIs = (simulation, id) =>
  simulation.world.entities[simulation.running.bodies.areaOf(at(simulation, id))]?.id;
export const mindOf = (simulation, id) => portraitOf(simulation.life, personOf(simulation, id));
/** The affordances that someone is in the middle of, from the outermost in. */
export const doing = (simulation, id) =>
  personOf(simulation, id)
    .aims.at(-1)
    ?.activity.chain.map(({ operator }) => operator.id) ?? [];

export function amountOf(simulation, counter, id) {
  return simulation.state.read(simulation.world.predicateById.get(counter), [at(simulation, id)]);
}

export const box = (x, z, width, depth) => [
  [x, z],
  [x + width, z],
  [x + width, z + depth],
  [x, z + depth],
];
export const sequence = (...children) => ({ type: "sequence", children });
export const loop = (until, ...children) => ({ type: "loop", until, child: sequence(...children) });
export const wait = (seconds) => ({ type: "wait", seconds });
export const set = (effect) => ({ type: "set", effect });
export const offer = (serves, roleText, duration, more = {}) => ({
  label: serves,
  serves,
  roles: roles(roleText),
  duration,
  ...more,
});
export const counter = (roleText, most, more) =>
  fact("{amount}", roleText, { counter: { least: 0, most, step: most / 10, ...more } });

/** Ann chops from 8 to 12. An hour of it is ten logs, which at level 3 come one by one. */
export function hamlet({ kinds, facts, areas, objects, intentions = [], affordances, desires = [], ...rest } = {}) {
  return projectOf({
    kinds: {
      person: { label: "Person", character: true, desires: [{ intention: "work", hours: [8, 12] }, ...desires] },
      block: { label: "Block" },
      ...kinds,
    },
    facts: { logs: counter("who:person", 1000), ...facts },
    areas: { yard: { label: "the yard", outline: box(0, 0, 20, 20) }, ...areas },
    objects: {
      ann: { label: "Ann", kind: "person", position: [2, 2] },
      block: { label: "the block", kind: "block", position: [3, 2] },
      ...objects,
    },
    intentions: Object.fromEntries(["work", ...intentions].map((id) => [id, { label: id }])),
    affordances: {
      chop: offer("work", "block:block who:person", 3600, {
        atomic: { below: 3, effects: ["logs(who) += 10"] },
        tree: loop(10, wait(360), set("logs(who) += 1")),
      }),
      ...affordances,
    },
    observers: [{ position: NOWHERE, heading: 0 }],
    lighting: { hour: 8 },
    life: { spread: 0 },
    ...rest,
  });
}
