import { expose, transfer } from "comlink";
import { compileWorld } from "../engine/logic/compile";
import type { World, WorldSource } from "../engine/logic/world";
import type { Id } from "../engine/model/ids";
import { type Arc, emptyProject, type Observer } from "../engine/model/project";
import { type Frame, frameOf } from "../engine/simulation/frame";
import { Simulation, type SimulationOptions } from "../engine/simulation/simulation";
import { scriptOf } from "../engine/story/arc-script";

let world: World = compileWorld(emptyProject(""));
let simulation: Simulation | undefined;

const simulator = {
  setWorld(source: WorldSource): void {
    world = compileWorld(source);
    simulation = undefined;
  },
  /** Without a story, the world just stands as it starts. */
  load(story: { id: Id; arc: Arc } | undefined, options: SimulationOptions): void {
    simulation = new Simulation(world, story ? scriptOf(world, story.id, story.arc) : { beats: [] }, options);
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
