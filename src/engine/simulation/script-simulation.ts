import { ScriptTeller } from "../controllers/story/script-teller";
import type { Finished } from "../controllers/story/telling";
import type { Occurrence, Script } from "../logic/script";
import type { World } from "../logic/world";
import { type Origin, Simulation, type SimulationOptions } from "./simulation";

/** A simulation that tells one line of beats, with no player. */
export class ScriptSimulation extends Simulation {
  constructor(world: World, script: Script, options: SimulationOptions, past?: Origin["past"]) {
    super(world, script, options, {
      storyteller: (running, sharing) => new ScriptTeller(running, script, sharing),
      past,
    });
  }

  /** Of the events that have been told, with when each began and ended. */
  get finished(): ReadonlyMap<Occurrence, Finished> {
    return this.story.tellings[0].finished;
  }
}
