/** The steps that take a body somewhere. Each answers with the milliseconds that it takes on its tree's clock. */
import { leavesOf } from "../logic/derive";
import { valueOf } from "../logic/formula";
import type { State } from "../logic/state";
import type { Gait } from "../model/look";
import type { Point } from "../model/project";
import { ELBOW_ROOM } from "../space/free-spot";
import { alongPath, between, distance, headingTo, pathLength, stepFrom } from "../space/geometry";
import { isInside, placeAt } from "../space/space";
import type { Activity } from "../world/activity";
import { type Body, legAt, shareOf, type Span } from "../world/body";
import { WALKING_SPEED } from "../world/event-plan";
import type { Queues } from "../world/queues";
import type { RunningWorld } from "../world/running-world";
import { spotClaimed } from "../world/spots";
import { yielding } from "./avoidance";
import type { Blocking } from "./blocking";
import { LEISURELY, type Walking } from "./walking";

/** Metres a second, in an event whose length is fixed. */
const BRISK: Record<Gait, number> = { walk: WALKING_SPEED, run: 4.6, sneak: 1.7 };
const QUEUE_GLANCE_MS = 600;
const RING_RADIUS = 0.6;
const CLEAR_OF_DOORWAYS = 1.8;
const LONGEST_STROLL = 6;

export interface Cue {
  running: RunningWorld;
  activity: Activity;
  blocking: Blocking;
  queues: Queues;
  /** The facts as its tree has them. */
  state: State;
  /** The world's time, and how many of its milliseconds pass in one of the tree's. */
  time: number;
  tempo: number;
  /** In a routine, whose steps may go to any area, and take the facts with them. */
  walking?: Walking;
  isGiant: boolean;
}

export const spanOf = ({ time, tempo }: Cue, ms: number): Span => ({ start: time, end: time + ms * tempo });

export function become({ blocking }: Cue, who: number, changes: Partial<Body>, ms = 0): number {
  blocking.bodies.change(who, changes);
  return ms;
}

/** What is left of a walk that someone is still on, without its end. */
function wayLeft({ walk }: Body, time: number): Point[] {
  if (!walk || time >= walk.end - 1) return [];
  return [alongPath(walk.path, shareOf(walk, time)).position, ...walk.path.slice(legAt(walk, time).leg + 1, -1)];
}

/** A walk that is only seen. It begins where the body is going, so whoever is still on the way there finishes that first. */
export function walk(cue: Cue, who: number, onward: Point[], ending?: Partial<Body>, gait: Gait = "walk"): number {
  const { blocking, tempo, activity, time } = cue;
  const path = [...wayLeft(blocking.bodies.all[who], time), ...onward];
  const ms = Math.ceil((pathLength(path) / (activity.plan ? BRISK : LEISURELY)[gait]) * 1000);
  const { start, end } = spanOf(cue, ms);
  // Nobody is so polite as to miss the end of their event.
  const spare = (activity.plan?.end ?? Infinity) - end;
  const delay = blocking.navigator
    ? Math.max(0, Math.min(spare, yielding({ path, gait, start, end }, who, blocking.bodies.all)))
    : 0;
  const position = path[path.length - 1];
  const heading = headingTo(path.at(-2) ?? position, position);
  const stride = { path, gait, start: start + delay, end: end + delay };
  return become(
    cue,
    who,
    { position, heading, seat: undefined, ...ending, walk: stride },
    ms + (delay && Math.ceil(delay / tempo)),
  );
}

/** The spot of a thing that an activity has, or one around it does, or -1. */
export function claimOn(activity: Activity | undefined, entity: number): number {
  const spot = activity ? spotClaimed(activity.claims, entity) : -1;
  return spot < 0 && activity ? claimOn(activity.outer, entity) : spot;
}

function willAim({ operator: { routine }, cast }: Activity, who: number): boolean {
  return (routine ? leavesOf(routine) : []).some(
    (leaf) => leaf.type === "gesture" && leaf.gesture === "aim" && valueOf(leaf.who, cast) === who,
  );
}

/** Up to something, or onto its seat. Only a routine leaves the area for it. */
export function goTo(cue: Cue, who: number, to: number, isSeat: boolean, gait: Gait = "walk"): number | "failure" {
  const { blocking, activity, walking, time, tempo } = cue;
  const { bodies, world } = blocking;
  const pace = cue.isGiant ? "giant step" : gait;
  const base = bodies.baseOf(to);
  const other = bodies.all[to];
  if (walking && world.entities[to].area) return walking.into(who, to, pace) ?? "failure";
  if (walking && base === who) return 0;
  if (walking && !bodies.all[base].position) return walking.to(who, bodies.areaOf(base), undefined, pace) ?? "failure";
  const here = walking ? bodies.positionOf(who) : bodies.all[who].position;
  const target = walking ? bodies.positionOf(to) : blocking.pointOf(to, activity.plan?.before ?? cue.state);
  if (!here || !target) return 0;
  const area = walking ? bodies.areaOf(base) : placeAt(world.space, here);
  function move(end: Point, ending: Partial<Body>): number | "failure" {
    if (!walking) return walk(cue, who, blocking.walk(who, here ?? end, end), ending, gait);
    const ms = walking.to(who, area ?? -1, end, pace);
    return ms === undefined ? "failure" : become(cue, who, ending, ms);
  }
  const spot = blocking.spotAt(who, base, isSeat, area, claimOn(activity, base));
  if (spot) return move(spot.position, { heading: spot.heading, seat: spot.seat, focus: isSeat ? undefined : to });
  const isAway = walking && area !== undefined && area >= 0 && !isInside(world.space, bodies.areaOf(who), area);
  const end = blocking.beside(who, to, target, {
    from: isAway ? bodies.positionOf(area) : here,
    area: area === -1 ? undefined : area,
    side: gait === "sneak" && world.entities[to].character ? other.heading + Math.PI : undefined,
    isWary: willAim(activity, who),
    slack: isAway ? -Infinity : walking ? 0.5 : 0.1,
  });
  // Without a seat to take, they sit on the floor beside it. Whoever has one, and can reach from there, stays as they are.
  const isSeated = walking && !end && bodies.all[who].seat !== undefined;
  const ending = isSeated
    ? { focus: to }
    : { heading: headingTo(end ?? here, target), focus: to, ...(isSeat && { seat: 0 }) };
  const ms = end ? move(end, ending) : become(cue, who, ending);
  // The first to arrive waits.
  const waits = !walking && ms !== "failure" && other.walk && tempo > 0;
  return waits ? Math.max(ms, Math.ceil(((other.walk?.end ?? 0) - time) / tempo)) : ms;
}

export function face(cue: Cue, who: number, to: number): number {
  const { blocking, activity, walking, state } = cue;
  const { position, seat } = blocking.bodies.all[who];
  const target = blocking.pointOf(to, activity.plan?.before ?? state);
  if (!position || !target) return 0;
  return become(
    cue,
    who,
    walking && seat !== undefined ? { focus: to } : { heading: headingTo(position, target), focus: to },
  );
}

/** Those who are in another area than the first stay there, and only turn. */
export function meet(cue: Cue, all: number[]): number {
  const { blocking } = cue;
  const { space } = blocking.world;
  const placed = all.flatMap((who) =>
    [blocking.bodies.all[who].position].flatMap((from) => (from ? [{ who, from }] : [])),
  );
  if (placed.length < 2) return 0;
  const area = placeAt(space, placed[0].from);
  const near = placed.filter(({ from }) => placeAt(space, from) === area);
  const middle = near.map(({ from }) => from).reduce((mean, point, i) => between(mean, point, 1 / (i + 1)));
  const centre = blocking.freeSpot(all, area, middle, 0.01, 0);
  const radius = RING_RADIUS * Math.sqrt(near.length / 2);
  const lengths = (near.length > 1 ? near : []).map(({ who, from }, i) => {
    const ignored = [who, ...near.slice(i).map((later) => later.who)];
    const spot = blocking.freeSpot(ignored, area, centre, radius, headingTo(centre, from));
    return walk(cue, who, blocking.walk(who, from, spot));
  });
  for (const [i, { who }] of placed.entries()) face(cue, who, placed[i === 0 ? 1 : 0].who);
  return Math.max(0, ...lengths);
}

export function queue(cue: Cue, who: number, to: number, isSeat: boolean): number | "failure" {
  const { blocking, queues } = cue;
  const from = blocking.bodies.all[who].position;
  const area = from && placeAt(blocking.world.space, from);
  const spots = blocking.spotsAt(to, isSeat, area);
  if (!from || spots.length === 0) {
    queues.leave(who);
    return "failure";
  }
  const ahead = queues.join(who, to) - spots.length;
  if (ahead < 0) return "failure";
  const [{ position, heading }] = spots;
  const back = isSeat ? heading : heading + Math.PI;
  const proper = stepFrom(position, back, (ahead + 1) * ELBOW_ROOM * 1.1);
  const place = distance(from, proper) < ELBOW_ROOM / 2 ? from : blocking.freeSpot([who], area, proper, 0.01, back);
  if (distance(from, place) < ELBOW_ROOM / 2) return QUEUE_GLANCE_MS;
  return walk(cue, who, blocking.walk(who, from, place), { heading: back + Math.PI, focus: to });
}

/** To somewhere in the area, not far off, and out of the way of its doors if it can be. */
export function leave(cue: Cue, who: number): number {
  const { blocking, queues, running } = cue;
  const { space } = blocking.world;
  const from = blocking.bodies.all[who].position;
  const area = from && placeAt(space, from);
  if (!from || area === undefined || !queues.has(who)) return 0;
  queues.leave(who);
  const { samples, centre } = space.places[area];
  const open = samples.filter((point) =>
    space.doorways.every(({ position }) => distance(position, point) > CLEAR_OF_DOORWAYS),
  );
  const point = between(open[Math.floor(running.draw(who) * open.length)] ?? centre, centre, running.draw(who) * 0.6);
  const towards = between(from, point, Math.min(1, LONGEST_STROLL / Math.max(0.1, distance(from, point))));
  return walk(cue, who, blocking.walk(who, from, blocking.freeSpot([who], area, towards, 0.01, 0)), {
    focus: undefined,
  });
}
