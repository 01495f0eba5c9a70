/** Where something stands, and what it is doing with itself. Nothing is moved step by step: a walker's place follows from the time. */
import type { StagedLook } from "../logic/world";
import type { Gait, Gesture } from "../model/look";
import type { Point } from "../model/project";
import { alongPath, distance } from "../space/geometry";

/** In place of an area. */
export const OUTSIDE = -1;

export interface Span {
  start: number;
  end: number;
}

/** It may start in the future, for a walker who lets others go first. */
export interface Walk extends Span {
  path: Point[];
  gait: Gait;
  /** The area that each stretch of the path is in, where the facts go with the walker. Without it, the walk is only seen. */
  areas?: number[];
}

/** Bodies are replaced and never changed, so keeping one keeps the moment. */
export interface Body {
  /** The finest area that it is known to be in, or will be in when its walk is over. */
  readonly area: number;
  /** Likewise. Absent for what is carried, rests on something, or is only known to be somewhere in its area. */
  readonly position?: Point;
  readonly heading: number;
  readonly walk?: Walk;
  readonly gesture?: Span & { name: Gesture };
  /** What it last went to or faced, which is what it looks at and gestures towards. */
  readonly focus?: number;
  /** What its head is turned to for a while, whatever its focus. */
  readonly gaze?: Span & { at: number };
  /** The height of what it sits on, until it next walks. */
  readonly seat?: number;
  readonly speech?: Span & { text: string; isChatter?: boolean };
  /** The shape in its hand, which is no object of the world's. */
  readonly prop?: string;
  /** Who is seen to have it. That can be ahead of the facts, which wait for an event's end. */
  readonly holder?: number;
  /** What it rests on, and how far from the middle of that. */
  readonly support?: { on: number; offset: Point };
  /** Its way there, from someone's hand or from the ground. */
  readonly pass?: Span & { from: number | Point };
  readonly look?: StagedLook;
  /** It is a native thing of an area that is too coarse for it, and is only counted. */
  readonly isStocked?: boolean;
}

/** Every body has all its fields, in one order, which keeps reading and copying them quick. */
export const changed = (body: Body, changes: Partial<Body>): Body =>
  Object.assign(
    {
      area: body.area,
      position: body.position,
      heading: body.heading,
      walk: body.walk,
      gesture: body.gesture,
      focus: body.focus,
      gaze: body.gaze,
      seat: body.seat,
      speech: body.speech,
      prop: body.prop,
      holder: body.holder,
      support: body.support,
      pass: body.pass,
      look: body.look,
      isStocked: body.isStocked,
    },
    changes,
  );

export const shareOf = ({ start, end }: Span, now: number): number =>
  now >= end ? 1 : Math.max(0, (now - start) / (end - start));

/** The stretch of a walk that a walker is on, and when that ends. */
export function legAt({ path, start, end }: Walk, time: number): { leg: number; until: number } {
  let metres = 0;
  for (let i = 1; i < path.length; i++) metres += distance(path[i - 1], path[i]);
  for (let leg = 0, walked = 0; leg < path.length - 2; leg++) {
    walked += distance(path[leg], path[leg + 1]);
    const until = start + Math.ceil((walked / metres) * (end - start));
    if (time < until) return { leg, until };
  }
  return { leg: Math.max(0, path.length - 2), until: end };
}

/** The body stopped wherever it has got to. */
export function atRest(body: Body, now: number): Body {
  const { walk } = body;
  const reached = walk && now < walk.end ? alongPath(walk.path, shareOf(walk, now)) : undefined;
  return changed(body, { ...reached, walk: undefined, gesture: undefined, gaze: undefined, speech: undefined });
}
