/** "Estimate from full detail": lets one copy of the world live with every tree running, and notes what each does. */
import { type Estimate, Observations } from "../controllers/routine/observations";
import type { World } from "../logic/world";
import { HOUR_MS } from "../world/world-state";
import { background } from "./background";
import { ScriptSimulation } from "./script-simulation";
import type { SimulationOptions } from "./simulation";

/** What was under way at the start does not count, so it takes more than a day to see all of one. */
const ESTIMATE_HOURS = 36;
const REPORT_MS = HOUR_MS / 4;

/** By the affordance's id. One that nobody chose is left out. */
export function estimateAll(
  world: World,
  options: SimulationOptions,
  onProgress?: (share: number) => void,
): Record<string, Estimate> {
  const life = options.life && { ...options.life, population: undefined };
  const simulation = new ScriptSimulation(
    world,
    { beats: [] },
    { ...options, background, life, detail: "full", isEndless: true },
  );
  const observations = new Observations();
  if (!simulation.life) return {};
  simulation.running.pacing.accounts.probe = observations;
  for (let time = REPORT_MS; time <= ESTIMATE_HOURS * HOUR_MS; time += REPORT_MS) {
    simulation.advanceTo(time);
    onProgress?.(time / (ESTIMATE_HOURS * HOUR_MS));
  }
  return observations.estimates;
}
