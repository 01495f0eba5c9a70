/** Who looks at the world, what is in their way, and how that decides its levels of detail. */
import * as v from "valibot";
import { LIMITS } from "../limits";
import { between, length, level, point, positive, seconds, share, table, whole } from "../schema-parts";

export const detailSettings = v.object({
  /** The observability from which each level above the first applies, ascending. */
  thresholds: v.pipe(v.array(share), v.maxLength(LIMITS.levels - 1)),
  /** The share of observability that comes from proximity. The rest is visibility. */
  proximityWeight: share,
  /** How far past a threshold observability must fall before the level drops. */
  hysteresis: share,
  /** Metres at which proximity and visibility reach zero. */
  range: length,
  /** Degrees. */
  fieldOfView: positive(360),
  /** The least seconds for which an area keeps a level before losing it. */
  dwell: seconds,
  /** How far short of a threshold agents are already refined for the level above. */
  foresight: share,
  /** Levels that hold whatever the observers do, by area. */
  pins: table(level),
  /** Areas with a passage between them are at most one level apart. */
  graded: v.boolean(),
  /** The level to which an event of the story raises the areas that it touches. */
  storyLevel: level,
  /** How many people and areas may be kept in more detail than is called for, before any is lowered. */
  spare: whole(0, LIMITS.population),
});
export type DetailSettings = v.InferOutput<typeof detailSettings>;

/** A flag that holds the area around it at a level, or above. */
export const marker = v.object({ position: point, level });
export type Marker = v.InferOutput<typeof marker>;

export const observer = v.object({ position: point, heading: between() });
export type Observer = v.InferOutput<typeof observer>;

/** A rock that only blocks the view. It is no object of the world's, so it can be moved while the world runs. */
export const occluder = v.object({
  position: point,
  /** Metres across. */
  size: length,
});
export type Occluder = v.InferOutput<typeof occluder>;
