/** What each step of a staging does with a body. Each answers with the milliseconds that it takes on the performance's clock. */
import { render } from "../dialogue/render";
import { leavesOf } from "../logic/derive";
import { audienceOf } from "../logic/describe";
import { type Term, valueOf } from "../logic/formula";
import type { State } from "../logic/state";
import type { World } from "../logic/world";
import type { Gait, Gesture } from "../model/look";
import type { Point } from "../model/project";
import { between, distance, headingTo, pathLength, stepFrom } from "../space/geometry";
import { placeAt } from "../space/space";
import { yielding } from "./avoidance";
import type { Blocking } from "./blocking";
import { type Body, ELBOW_ROOM, type Span } from "./bodies";
import type { Queues } from "./queues";
import type { Leaf } from "./staging";
import { type Task, WALKING_SPEED } from "./task";

/** Metres a second. */
const SPEEDS: Record<Gait, number> = { walk: WALKING_SPEED, run: 4.6, sneak: 1.7 };
const STROLLING_SPEED = 1.4;
const QUEUE_GLANCE_MS = 600;
const RING_RADIUS = 0.6;

/** The gestures with which the receiver, the giver, or someone who puts a thing down, makes it change hands. */
const TAKING: Gesture[] = ["take", "catch", "crouch"];
const GIVING: Gesture[] = ["give", "throw"];

export interface Cue {
  world: World;
  task: Task;
  blocking: Blocking;
  env: number[];
  /** What the tree has set so far. The world's own state changes only when the event ends. */
  state: State;
  /** The world's time, and how many of its milliseconds pass in one of the performance's. */
  time: number;
  tempo: number;
  /** In ambient life. */
  queues?: Queues;
}

const spanOf = ({ time, tempo }: Cue, ms: number): Span => ({ start: time, end: time + ms * tempo });

function become({ blocking: { bodies } }: Cue, who: number, changes: Partial<Body>, ms = 0): number {
  bodies[who] = { ...bodies[who], ...changes };
  return ms;
}

function walk(cue: Cue, who: number, path: Point[], ending?: Partial<Body>, gait: Gait = "walk"): number {
  const { blocking, tempo, task, queues } = cue;
  const ms = Math.ceil((pathLength(path) / (queues && gait === "walk" ? STROLLING_SPEED : SPEEDS[gait])) * 1000);
  const { start, end } = spanOf(cue, ms);
  // Nobody is so polite as to miss the end of their event.
  const delay = blocking.navigator
    ? Math.max(0, Math.min(task.end - end, yielding({ path, gait, start, end }, who, blocking.bodies)))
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

function goTo(cue: Cue, who: number, to: number, isSeat: boolean, gait?: Gait): number {
  const { blocking, world, task, time, tempo } = cue;
  const from = blocking.bodies[who].position;
  const target = blocking.positionOf(to, task.before);
  if (!from || !target) return 0;
  const spot = blocking.spotAt(who, to, isSeat);
  if (spot)
    return walk(cue, who, blocking.walk(who, from, spot.position), { ...spot, focus: isSeat ? undefined : to }, gait);
  const other = blocking.bodies[to];
  const behind = gait === "sneak" && world.entities[to].character ? other.heading + Math.PI : undefined;
  const { routine } = task.event.operator;
  const willAim = (routine ? leavesOf(routine) : []).some(
    (leaf) => leaf.type === "gesture" && leaf.gesture === "aim" && valueOf(leaf.who, cue.env) === who,
  );
  const path = blocking.approach(who, to, target, { side: behind, isWary: willAim });
  // Without a seat to take, they sit on the floor beside it.
  const ending = { heading: headingTo(path?.at(-1) ?? from, target), focus: to, ...(isSeat && { seat: 0 }) };
  const ms = path ? walk(cue, who, path, ending, gait) : become(cue, who, ending);
  // The first to arrive waits.
  return other.walk && tempo > 0 ? Math.max(ms, Math.ceil((other.walk.end - time) / tempo)) : ms;
}

/** Those who are in another area than the first stay there, and only turn. */
function meet(cue: Cue, all: number[]): number {
  const {
    blocking,
    world: { space },
  } = cue;
  const placed = all.flatMap((who) => [blocking.bodies[who].position].flatMap((from) => (from ? [{ who, from }] : [])));
  if (placed.length < 2) return 0;
  const area = placeAt(space, placed[0].from);
  const near = placed.filter(({ from }) => placeAt(space, from) === area);
  const middle = near.map(({ from }) => from).reduce((mean, point, i) => between(mean, point, 1 / (i + 1)));
  const centre = blocking.freeSpot(all, area, middle, 0.01, 0);
  const lengths = (near.length > 1 ? near : []).map(({ who, from }, i) => {
    const ignored = [who, ...near.slice(i).map((later) => later.who)];
    const spot = blocking.freeSpot(
      ignored,
      area,
      centre,
      RING_RADIUS * Math.sqrt(near.length / 2),
      headingTo(centre, from),
    );
    return walk(cue, who, blocking.walk(who, from, spot));
  });
  for (const [i, { who }] of placed.entries()) face(cue, who, placed[i === 0 ? 1 : 0].who);
  return Math.max(0, ...lengths);
}

function face(cue: Cue, who: number, to: number): number {
  const from = cue.blocking.bodies[who].position;
  const target = cue.blocking.positionOf(to, cue.task.before);
  return from && target ? become(cue, who, { heading: headingTo(from, target), focus: to }) : 0;
}

function queue(cue: Cue, who: number, to: number, isSeat: boolean): number | "failure" {
  const { blocking, queues, world } = cue;
  const spots = blocking.spotsAt(who, to, isSeat);
  const from = blocking.bodies[who].position;
  if (!queues || !from || spots.length === 0) {
    queues?.leave(who);
    return "failure";
  }
  const ahead = queues.join(who, to) - spots.length;
  if (ahead < 0) return "failure";
  const [{ position, heading }] = spots;
  const back = isSeat ? heading : heading + Math.PI;
  const area = placeAt(world.space, from);
  const proper = stepFrom(position, back, (ahead + 1) * ELBOW_ROOM * 1.1);
  const place = distance(from, proper) < ELBOW_ROOM / 2 ? from : blocking.freeSpot([who], area, proper, 0.01, back);
  if (distance(from, place) < ELBOW_ROOM / 2) return QUEUE_GLANCE_MS;
  return walk(cue, who, blocking.walk(who, from, place), { heading: back + Math.PI, focus: to });
}

function leave(cue: Cue, who: number, towards: Point): number {
  const { blocking, queues, world } = cue;
  const from = blocking.bodies[who].position;
  if (!from || !queues?.has(who)) return 0;
  queues.leave(who);
  const spot = blocking.freeSpot([who], placeAt(world.space, from), towards, 0.01, 0);
  return walk(cue, who, blocking.walk(who, from, spot), { focus: undefined });
}

/** A thing that the event gives away changes hands in the middle of the first gesture that could do it. */
function gesture(cue: Cue, who: number, name: Gesture, ms: number): number {
  const { task, blocking, time, tempo } = cue;
  const passed = task.transfers.filter(
    ({ from, to }) =>
      (to === who && TAKING.includes(name)) ||
      (from === who && (GIVING.includes(name) || (to === undefined && name === "crouch"))),
  );
  if (passed.length > 0)
    blocking.settle(
      passed.map(({ item }) => item),
      task.before.copy().apply(task.outcome),
      time + (ms * tempo) / 2,
    );
  return become(cue, who, { gesture: { name, ...spanOf(cue, ms) } }, ms);
}

/** Of a group, only the first speaks, and leads a meeting. */
export function act(cue: Cue, leaf: Leaf, who: number, isFirst: boolean): number | "failure" {
  const entity = (term: Term): number => valueOf(term, cue.env);
  switch (leaf.type) {
    case "set":
    case "appear":
      return 0;
    case "travel":
      return walk(cue, who, cue.blocking.travel(leaf.journey), { focus: undefined });
    case "meet":
      return isFirst ? meet(cue, leaf.all) : 0;
    case "queue":
      return queue(cue, who, entity(leaf.to), leaf.isSeat);
    case "leave":
      return leave(cue, who, leaf.towards);
    case "gesture":
      return gesture(cue, who, leaf.gesture, leaf.ms);
    case "say": {
      const { world, task, state, queues } = cue;
      if (!isFirst || task.lines) return leaf.ms;
      const text = render(leaf, audienceOf(world, task.event, state));
      return become(cue, who, { speech: { text, isChatter: queues !== undefined, ...spanOf(cue, leaf.ms) } }, leaf.ms);
    }
    case "hold":
      return become(cue, who, { prop: leaf.shape });
    case "look-at":
      return become(cue, who, { gaze: { at: entity(leaf.to), ...spanOf(cue, leaf.ms) } }, leaf.ms);
    case "face":
      return face(cue, who, entity(leaf.to));
    case "go-to":
    case "sit":
      return goTo(cue, who, entity(leaf.to), leaf.type === "sit", leaf.gait);
  }
}
