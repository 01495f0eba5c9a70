/** The parts of a project that give its people a daily life. docs/town.md describes them for users. */
import type { Id } from "./ids";

/** Something that a person can mean to do. Affordances say which they serve, so nobody has to know them beforehand. */
export interface Intention {
  label: string;
  color?: string;
}

/** When an intention is taken up: whenever all that it gives is so. */
export interface Desire {
  intention: Id;
  /** Hours of the day. They may run past midnight, and the intention is given up at their end. */
  hours?: [from: number, to: number];
  /** A counter of the person's, which must have reached `above`. */
  drive?: Id;
  above?: number;
  /** A condition on `who`, and for a place's genius also on `place`. */
  when?: string;
  /** For a place's genius: the kind of visitor that it directs. */
  who?: Id;
  /** The highest is taken first. 0 by default. */
  priority?: number;
  /** It interrupts an intention of a lower priority, which is taken up again afterwards. */
  urgent?: boolean;
  /** Once done, it waits for the next day. */
  once?: boolean;
}

/** Where things of a kind are put when an area opens, if nobody remembers where they were. */
export interface Placing {
  kind: Id;
  /** A kind of object to put them on, or of area to put them in. Without one, anywhere will do. */
  at?: Id;
  /** While they do not exist, the area keeps only their number. */
  native?: boolean;
}

/** What an affordance is where nobody looks closely: one step, which lasts for its duration. */
export interface Atomic {
  /** The first level of detail at which its tree runs. */
  below: number;
  /** These stand in for whatever its tree would have done. */
  effects?: string[];
}

export interface LifeSettings {
  /** The world is repeated until it has this many people. Without it, there is one of it. */
  population?: number;
  /** Metres within which people notice what is on offer. */
  reach: number;
  /** Each person's hours are moved by up to this many minutes either way. */
  spread: number;
}

export const lifeOf = ({ life }: { life?: Partial<LifeSettings> }): LifeSettings => ({
  reach: 150,
  spread: 20,
  ...life,
});
