import { expose, transfer } from "comlink";
import type { Id, Table } from "../engine/model/ids";
import type { Arc, Observer } from "../engine/model/project";
import type { Ref } from "../engine/model/tables";
import { type Frame, frameOf } from "../engine/simulation/frame";
import { Simulation, type SimulationOptions } from "../engine/simulation/simulation";
import { trialOf } from "../engine/simulation/trial";
import { scriptOf } from "../engine/story/arc-script";
import { update } from "./mirror";
import { world } from "./mirrored-world";

export type TrialReport = { cast: Table<Id>; arranged: string[] } | { refusal: string };

let simulation: Simulation | undefined;

const simulator = {
  update,
  /** Without a story, the world just stands as it starts. */
  load(story: { id: Id; arc: Arc } | undefined, options: SimulationOptions): void {
    simulation = new Simulation(world(), story ? scriptOf(world(), story.id, story.arc) : { beats: [] }, options);
  },
  loadTrial(ref: Ref<"events" | "affordances">, cast: Table<Id>, options: SimulationOptions): TrialReport {
    const trial = trialOf(world(), ref, cast);
    simulation =
      "refusal" in trial
        ? undefined
        : new Simulation(world(), trial.script, { ...options, detail: "full", start: trial.start });
    return "refusal" in trial ? trial : { cast: trial.cast, arranged: trial.arranged };
  },
  step(ms: number, observer: Observer | undefined): Frame | undefined {
    if (!simulation) return undefined;
    if (observer) simulation.moveObserver(observer);
    simulation.advanceTo(simulation.time + ms);
    const frame = frameOf(simulation);
    return transfer(frame, [frame.poses.buffer]);
  },
};

export type SimulatorApi = typeof simulator;
expose(simulator);
