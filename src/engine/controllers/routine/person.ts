/** Someone who has a routine, and what they mean to do. */
import type { Activity, ControllerName } from "../../world/activity";
import type { RunningWorld } from "../../world/running-world";
import type { Urge } from "./town";

/** An intention that has been taken up, with the activity that serves it. */
export interface Aim {
  urge: Urge;
  /** The area whose genius gave it, or -1. */
  genius: number;
  until: number;
  activity: Activity;
  /** Its line in the diary. */
  line: number;
}

/** What the people of one copy of the world remember, in tables by their ranks. */
export interface Memory {
  /** By rank and urge: the second before which it is not taken up again. */
  readonly rests: Int32Array;
  readonly diaries: Int32Array;
}

export interface Home extends Memory {
  readonly running: RunningWorld;
  personOf(entity: number): Person | undefined;
}

export interface Person {
  readonly home: Home;
  readonly entity: number;
  readonly rank: number;
  /** How many milliseconds later than written their hours are. */
  readonly shift: number;
  /** The last is the one that they act on. The others have been put aside. */
  aims: Aim[];
  /** Why they do not choose for themselves: another person or controller has them, or they do not exist at this level. */
  keeper: Person | ControllerName | "nobody" | undefined;
  /** The area that the levels last knew them to be in. */
  lastSeen: number;
  /** How many lines their diary has had. */
  lines: number;
}

/** The people whom an activity has borrowed. */
export function borrowedBy({ claims }: Activity, home: Home): Person[] {
  return claims.flatMap((entity, i) => (i % 2 === 0 && home.personOf(entity)) || []);
}
