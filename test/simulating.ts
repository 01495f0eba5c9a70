/** The rovers, running. */
import { viewingOf } from "../src/engine/detail/observability";
import { compileWorld } from "../src/engine/logic/compile";
import { atomKey } from "../src/engine/logic/formula";
import { background } from "../src/engine/simulation/background";
import { ScriptSimulation } from "../src/engine/simulation/script-simulation";
import { rovers } from "./worlds";

const NO_STORY = { beats: [] };
export const STEP = 3000;
export const NEAR = { position: [9, 13], heading: 180 };
export const FAR = { position: [-90, 0], heading: 0 };
export const WAYPOINTS = Array.from({ length: 9 }, (_, i) => `w${i + 1}`);

export function start(project, options = {}, script = () => NO_STORY) {
  const world = compileWorld(project);
  return new ScriptSimulation(world, script(world), {
    background,
    ...viewingOf(project, world.space),
    isEndless: true,
    ...options,
  });
}
export const pin = (simulation, pins) =>
  simulation.watch({ settings: { ...viewingOf(rovers, simulation.world.space).settings, pins } });
export const indexOf = (simulation, id) => simulation.world.entityById.get(id).index;
export const levelOf = (simulation, id) => simulation.levels[indexOf(simulation, id)];
const atomsOf = ({ world, state }) =>
  world.predicates.flatMap((predicate) => [...state.rows(predicate)].map((args) => ({ predicate, args })));
export const factsAt = (simulation, level) =>
  atomsOf(simulation)
    .filter((atom) => simulation.running.strata.ofAtom(atom) <= level)
    .map(atomKey)
    .sort();
export const failuresIn = ({ levelKeeper: { log } }) =>
  log.entries.flatMap(({ steps }) => steps.flatMap(({ failures }) => failures));
const without = (table, id) => Object.fromEntries(Object.entries(table).filter(([other]) => other !== id));

/** Each waypoint has a level of its own. */
export const patchwork = {
  ...rovers,
  areas: { ...rovers.areas, plateau: { ...rovers.areas.plateau, sharesLevel: false } },
};
export const stranding = { ...patchwork, events: without(rovers.events, "trickle") };
