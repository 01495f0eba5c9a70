/** What a person is in the middle of. It is all plain data, which names things by their numbers. */
import type { Outcome, Run } from "../behavior/tree";
import type { Point } from "../model/project";
import { Figure, type Pose } from "./figure";
import type { Offer } from "./offer";
import type { Region } from "./region";
import type { Urge } from "./town";

export interface Option {
  readonly offer: Offer;
  readonly score: number;
  readonly cast: number[];
}

/** The ways of achieving one intention that a person saw, best first. Their doubles in other copies may share them. */
export type Options = readonly Option[];

/** What an intention is to be achieved with, and within. */
export interface Errand {
  /** The area to look in, or -1 for anywhere within reach. */
  scope: number;
  /** Things that the task above hands on. It keeps its hold on them. */
  given: readonly number[];
  options: Options;
}

/** One affordance in use. It is walked to, and then runs as one step or as its tree. */
export interface Task extends Errand {
  offer: Offer;
  cast: number[];
  /** Which of the options it is. */
  choice: number;
  /** Each is an entity, and then which of its spots. */
  claims: readonly number[];
  phase: "approach" | "atomic" | "open";
  /** The milliseconds of it that were done by `since`. That is Infinity while it is not going on. */
  done: number;
  since: number;
  wake: number;
  run: Run | undefined;
  /** By how much the first step of its tree is already under way. */
  lead: number;
  /** How much of each of the offer's sums has been committed, by any means. */
  paid: number[];
  /** Some of it was run at another level, so its tree may only make up what is left of the sums. */
  isMixed: boolean;
  /** How many of the offer's placings have been made at once. */
  placed: number;
  /** How its last subtask ended. */
  answer: Outcome | undefined;
}

/** Where someone was called away from, and when. */
export interface Absence {
  area: number;
  position: Point | undefined;
  pose: Pose | undefined;
  since: number;
  /** Once they are on their way back. */
  backAt: number;
}

/** An intention that has been taken up, with its tasks from the outermost in. */
export interface Aim {
  urge: Urge;
  /** The area whose genius gave it, or -1. */
  genius: number;
  until: number;
  readonly tasks: Task[];
  absence: Absence | undefined;
  /** Its line in the diary. */
  line: number;
}

/** An empty list with room for two. A plain one makes room for 17 at its first push. */
export function smallList<T>(): T[] {
  const list = Array<T>(2);
  list.pop();
  list.pop();
  return list;
}

export class Person extends Figure {
  /** The last is the one that they act on. The others have been interrupted. */
  readonly aims = smallList<Aim>();
  /** Why they do not act for themselves: another's task or the story has them, or they do not exist at this level. */
  keeper: Person | "story" | "nobody" | undefined = undefined;
  /** Of their entry on the calendar, or 0. */
  ticket = 0;
  /** The area that the levels last knew them to be in. */
  lastSeen = -1;
  /** How many lines their diary has had. */
  lines = 0;
  readonly wake: () => void;

  /** `shift` is how many milliseconds later than written their hours are. */
  constructor(
    readonly home: Home,
    readonly rank: number,
    entity: number,
    luck: number,
    readonly shift: number,
    attend: (person: Person) => void,
  ) {
    super(entity, luck);
    this.wake = attend.bind(undefined, this);
  }
}

/** A copy of the world, with what its people remember. */
export interface Home extends Region<Person> {
  /** By rank and urge: the second before which it is not taken up again. */
  readonly rests: Int32Array;
  readonly diaries: Int32Array;
  /** How many of each sort of native thing each area has, while they do not exist. */
  readonly stock: Map<number, number>;
}

export const NOTHING: readonly number[] = [];

export const elapsedIn = ({ done, since }: Task, now: number): number => done + Math.max(0, now - since);
