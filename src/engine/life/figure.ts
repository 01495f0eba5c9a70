/** A person's body in daily life. Nothing is moved step by step: where a walker is follows from the time. */
import type { Gait, Gesture } from "../model/look";
import type { Point } from "../model/project";
import { between, distance } from "../space/geometry";
import type { Path } from "../space/routes";
import { advanced, drawnFrom } from "../structures/random";

export interface Trip extends Path {
  start: number;
  end: number;
  metres: number;
  gait: Gait;
  /** The area that it set out from. */
  from: number;
}

/** The stretch of a trip that a walker is on, when that stretch ends, and how far along it they are. */
export function legAt({ points, start, end, metres }: Trip, time: number): { leg: number; until: number; at: Point } {
  const walked = (metres * (time - start)) / (end - start);
  for (let leg = 0, before = 0; ; leg++) {
    const length = distance(points[leg], points[leg + 1]);
    const until = leg === points.length - 2 ? end : start + Math.ceil(((before + length) / metres) * (end - start));
    if (time < until || leg === points.length - 2) {
      const share = length > 0 ? Math.max(0, Math.min(1, (walked - before) / length)) : 1;
      return { leg, until, at: between(points[leg], points[leg + 1], share) };
    }
    before += length;
  }
}

/** What staging has done with a body. Those whom nobody has been near have none. */
export class Pose {
  heading = 0;
  /** The height of what they sit on, or -1. */
  seat = -1;
  /** What they last went to or faced, or -1. */
  focus = -1;
  prop: string | undefined = undefined;
  gesture: Gesture | undefined = undefined;
  speech: string | undefined = undefined;
  /** Of the gesture, and then when the speech ends. */
  start = 0;
  end = 0;
  spokeAt = 0;
  silentAt = 0;
}

export class Figure {
  trip: Trip | undefined = undefined;
  pose: Pose | undefined = undefined;

  /** `luck` is the state of their own stream of random numbers. */
  constructor(
    readonly entity: number,
    public luck: number,
  ) {}

  draw(): number {
    return drawnFrom((this.luck = advanced(this.luck)));
  }

  tripAt(time: number): Trip | undefined {
    return this.trip && time < this.trip.end ? this.trip : undefined;
  }
}
