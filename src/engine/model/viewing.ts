/** Who looks at the world, what is in their way, and how that decides its levels of detail. */
import type { Table } from "./ids";

type Point = [x: number, z: number];

export interface DetailSettings {
  /** The observability from which each level above the first applies, ascending. */
  thresholds: number[];
  /** The share of observability that comes from proximity. The rest is visibility. */
  proximityWeight: number;
  /** How far past a threshold observability must fall before the level drops. */
  hysteresis: number;
  /** Metres at which proximity and visibility reach zero. */
  range: number;
  /** Degrees. */
  fieldOfView: number;
  /** The least seconds for which an area keeps a level before losing it. */
  dwell: number;
  /** How far short of a threshold agents are already refined for the level above. */
  foresight: number;
  /** Levels that hold whatever the observers do, by area. */
  pins: Table<number>;
  /** Areas with a passage between them are at most one level apart. */
  graded: boolean;
  /** The level to which an event of the story raises the areas that it touches. */
  storyLevel: number;
  /** How many people and areas may be kept in more detail than is called for, before any is lowered. */
  spare: number;
}

/** A flag that holds the area around it at a level, or above. */
export interface Marker {
  position: Point;
  level: number;
}

export interface Observer {
  position: Point;
  heading: number;
}

/** A rock that only blocks the view. It is no object of the world's, so it can be moved while the world runs. */
export interface Occluder {
  position: Point;
  /** Metres across. */
  size: number;
}
