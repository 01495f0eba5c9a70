import type { StagedLook } from "../logic/world";
import type { Appearance } from "./appearances";
import type { Body } from "./bodies";
import type { Simulation } from "./simulation";

export interface Picture {
  bodies: Body[];
  appearances: Map<number, Appearance>;
  looks: Map<number, StagedLook>;
  exists(entity: number, level: number): boolean;
  /** The level below which something is drawn as a plain stand-in. */
  shapedFrom(entity: number): number;
}

/** The world as the story has it, without daily life. */
export const storyPicture = (simulation: Simulation): Picture => ({
  bodies: simulation.bodies,
  appearances: simulation.shown().appearances,
  looks: simulation.stagedLooks,
  exists: (entity, level) => simulation.existence.has(entity, level),
  shapedFrom: () => 2,
});
