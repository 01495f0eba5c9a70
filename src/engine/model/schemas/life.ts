/** The parts of a project that give its people a daily life. docs/town.md describes them for users. */
import * as v from "valibot";
import { LIMITS } from "../limits";
import {
  between,
  color,
  condition,
  conditions,
  flag,
  hour,
  id,
  length,
  level,
  real,
  text,
  whole,
} from "../schema-parts";

/** Something that a person can mean to do. Affordances say which they serve, so nobody has to know them beforehand. */
export const intention = v.object({ label: text, color });
export type Intention = v.InferOutput<typeof intention>;

/** When an intention is taken up: whenever all that it gives is so. */
export const desire = v.object({
  intention: id,
  /** Hours of the day, from and to. They may run past midnight, and the intention is given up at their end. */
  hours: v.optional(v.strictTuple([hour, hour])),
  /** A number of the person's, which must have reached `above`. */
  drive: v.optional(id),
  above: v.optional(real),
  /** A condition on `who`, and for a place's genius also on `place`. */
  when: v.optional(condition),
  /** For a place's genius: the kind of visitor that it directs. */
  who: v.optional(id),
  /** The highest is taken first. 0 by default. */
  priority: v.optional(real),
  /** It interrupts an intention of a lower priority, which is taken up again afterwards. */
  urgent: flag,
  /** Once done, it waits for the next day. */
  once: flag,
});
export type Desire = v.InferOutput<typeof desire>;

/** Where things of a kind are put when an area opens, if nobody remembers where they were. */
export const placing = v.object({
  kind: id,
  /** A kind of object to put them on, or of area to put them in. Without one, anywhere will do. */
  at: v.optional(id),
  /** While they do not exist, the area keeps only their number. */
  native: flag,
});
export type Placing = v.InferOutput<typeof placing>;

/** What an affordance is where nobody looks closely: one step, which lasts for its duration. */
export const atomic = v.object({
  /** The first level of detail at which its tree runs. */
  below: level,
  /** These stand in for whatever its tree would have done. */
  effects: conditions,
});
export type Atomic = v.InferOutput<typeof atomic>;

export const lifeSettings = v.object({
  /** The world is repeated until it has this many people. Without it, there is one of it. */
  population: v.optional(
    v.pipe(whole(1), v.maxValue(LIMITS.population, `A world may have at most ${LIMITS.population} people`)),
  ),
  /** Metres within which people notice what is on offer. */
  reach: length,
  /** Each person's hours are moved by up to this many minutes either way. */
  spread: between(0, 720),
});
export type LifeSettings = v.InferOutput<typeof lifeSettings>;
