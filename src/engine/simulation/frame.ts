/** One moment of a simulation, in a form that can be handed to another thread and drawn. */
import type { Status } from "../behavior/tree";
import { type Observability, topLevel } from "../detail/observability";
import { captionOf } from "../dialogue/said";
import { capitalise } from "../logic/describe";
import type { Id, Table } from "../model/ids";
import { GAITS, GESTURES } from "../model/look";
import type { Marking, Point } from "../model/project";
import { alongPath, distance, pathLength, type Segment } from "../space/geometry";
import { placeAt } from "../space/space";
import { neighboursAmong, sidestep } from "../staging/avoidance";
import { shownIn } from "../world/appearances";
import { shareOf, type Span } from "../world/body";
import { lineAt } from "../world/event-plan";
import { actorsIn } from "../world/floor";
import type { RunningWorld } from "../world/running-world";
import { HOUR_MS } from "../world/world-state";
import type { Simulation } from "./simulation";

/** Each entity has `STRIDE` numbers in `poses`, at these offsets. Indexes are -1 for none. */
export const POSE = {
  x: 0,
  z: 1,
  heading: 2,
  level: 3,
  holder: 4,
  gesture: 5,
  progress: 6,
  posture: 7,
  flags: 8,
  /** The height of what it sits on. */
  seat: 9,
  /** As 0xRRGGBB. */
  tint: 10,
  /** The entities that it gestures towards, and that it looks at. */
  focus: 11,
  gaze: 12,
  gait: 13,
  /** Metres a second, and the metres walked since it set out. */
  speed: 14,
  travelled: 15,
  gauge: 16,
  /** What it rests on, and the area that it is in. */
  support: 17,
  area: 18,
} as const;
export const STRIDE = 19;
export const FLAG = { present: 1, speaking: 2, lit: 4, masked: 8, standIn: 16 } as const;

/** Something that is being said, whether or not its speaker can be seen. */
export interface Speech extends Span {
  /** Narration has neither. */
  entity?: number;
  name?: string;
  text: string;
  /** It belongs to a crowd or a routine, and not to the story. */
  isChatter?: boolean;
}

export interface Frame {
  time: number;
  status: Status;
  /** The time of day, where people have a daily life. */
  hour?: number;
  /** Which copy of the world it shows, and where that lies. All its points are in the copy's own coordinates. */
  copy: number;
  offset: Point;
  poses: Float32Array;
  /** By area. Each one's point is itself, or for one that is below the membrane, the area that stands for it. */
  levels: number[];
  points: number[];
  observability: Observability[];
  /** A refinement is under way. It goes on as time passes, and whenever the viewing is given. */
  isRefining: boolean;
  markings: { marking: Marking; from: number; to: number }[];
  /** The outlines of the objects that block the view. */
  blocks: Segment[];
  /** By doorway. */
  open: boolean[];
  speech: Speech[];
  props: { entity: number; shape: string }[];
  /** Things on their way from a hand or from the ground, with the share of the way that they have gone. */
  passes: { entity: number; from: number | Point; share: number }[];
  running: {
    start: number;
    end: number;
    card?: Id;
    caption: string;
    cast: number[];
    performers: number[];
    isMove: boolean;
    isPerformed: boolean;
  }[];
  /** How many times each group has begun each of its ambient events. */
  ambient: Table<Table<number>>;
  /** How the named nodes of the tree that was last acted stand. */
  nodes: Record<string, Status>;
  /** The events finished, and how many of them ran as a single step. */
  finished: number;
  unperformed: number;
}

export const read = ({ poses }: Frame, entity: number, field: keyof typeof POSE): number =>
  poses[entity * STRIDE + POSE[field]];

/** Where an entity is, or whoever holds it. Undefined if it is not to be seen. */
export function pointOf(frame: Frame, entity: number): Point | undefined {
  const shown = read(frame, entity, "holder") >= 0 ? read(frame, entity, "holder") : entity;
  return read(frame, shown, "flags") & FLAG.present ? [read(frame, shown, "x"), read(frame, shown, "z")] : undefined;
}

/** Walkers edge aside for others only this far from either end of their walk. */
const SETTLING_METRES = 0.8;

/** What has changed hands stays in sight for this long, before it is put away. */
const LINGER_MS = 600;

function posesOf({ life, focus }: Simulation, running: RunningWorld): Float32Array {
  const { world, time, state, levels, existence } = running;
  const { appearances } = shownIn(running);
  const bodies = running.bodies.all;
  const poses = new Float32Array(bodies.length * STRIDE).fill(-1);
  const during = <T extends Span>(span: T | undefined): T | undefined => (span && time < span.end ? span : undefined);
  const points = bodies.map(({ holder, isStocked }, entity) =>
    holder !== undefined || isStocked ? undefined : running.shownAt(entity),
  );
  const near = neighboursAmong(
    points.flatMap((point, entity) => (point && world.entities[entity].character ? [point] : [])),
  );
  const routines = life?.homes[running.copy];
  const fine = Math.max(2, topLevel(focus.settings) - 1);
  for (let entity = 0; entity < bodies.length; entity++) {
    const body = bodies[entity];
    const at = entity * STRIDE;
    const walk = during(body.walk);
    const gesture = during(body.gesture);
    const { isHidden, tint } = body.look ?? {};
    const { posture, hidden, lit, masked, gauge = -1 } = appearances.get(entity) ?? {};
    const { heading } = walk ? alongPath(walk.path, shareOf(walk, time)) : body;
    let position = points[entity];
    if (position && walk && time >= walk.start) {
      const length = pathLength(walk.path);
      const travelled = length * shareOf(walk, time);
      const readiness = Math.min(
        1,
        travelled / SETTLING_METRES,
        distance(position, walk.path[walk.path.length - 1]) / SETTLING_METRES,
      );
      position = sidestep(position, heading, near(position), readiness);
      poses[at + POSE.gait] = GAITS.indexOf(walk.gait);
      poses[at + POSE.speed] = (length / (walk.end - walk.start)) * 1000;
      poses[at + POSE.travelled] = travelled;
    } else poses[at + POSE.seat] = walk ? -1 : (body.seat ?? -1);
    // A group has no body, but can be looked at.
    const [x, z] = position ?? running.floor.pointOf(entity, state) ?? [0, 0];
    const area = position && placeAt(world.space, position);
    const exists =
      area !== undefined && walk && !walk.areas ? levels[area] >= existence.levelOf(entity) : running.exists(entity);
    const isPresent = (position !== undefined || body.holder !== undefined) && !isHidden && !hidden && exists;
    // Below this level it is drawn as a plain stand-in.
    const person = routines?.personOf(entity);
    const shapedFrom = person && typeof person.keeper !== "string" ? fine : 2;
    poses[at + POSE.gauge] = gauge;
    poses[at + POSE.support] = body.support?.on ?? -1;
    poses[at + POSE.area] = area ?? -1;
    poses[at + POSE.x] = x;
    poses[at + POSE.z] = z;
    poses[at + POSE.heading] = heading;
    poses[at + POSE.level] = area === undefined ? -1 : levels[area];
    poses[at + POSE.holder] = body.holder ?? -1;
    poses[at + POSE.gesture] = gesture ? GESTURES.indexOf(gesture.name) : -1;
    poses[at + POSE.progress] = gesture ? shareOf(gesture, time) : 0;
    poses[at + POSE.posture] = posture ? GESTURES.indexOf(posture) : -1;
    poses[at + POSE.flags] =
      (isPresent ? FLAG.present : 0) |
      (during(body.speech) ? FLAG.speaking : 0) |
      (lit ? FLAG.lit : 0) |
      (masked ? FLAG.masked : 0) |
      (area !== undefined && levels[area] < shapedFrom ? FLAG.standIn : 0);
    poses[at + POSE.tint] = tint === undefined ? -1 : parseInt(tint.slice(1), 16);
    poses[at + POSE.focus] = body.focus ?? -1;
    poses[at + POSE.gaze] = during(body.gaze)?.at ?? body.focus ?? -1;
  }
  return poses;
}

/** A copy that there is not stands for the first. */
export function frameOf(simulation: Simulation, wanted = 0): Frame {
  const { world, time, focus, life, story, levelKeeper } = simulation;
  const copy = wanted < focus.switchers.length ? wanted : 0;
  const shown = levelKeeper.copies[copy];
  const { appearances, open } = shownIn(shown);
  const { levels, observability } = focus.switchers[copy];
  const poses = posesOf(simulation, shown);
  const extras: Pick<Frame, "speech" | "props" | "passes"> = { speech: [], props: [], passes: [] };
  for (const [entity, { speech, prop, pass }] of shown.bodies.all.entries()) {
    if (speech && time < speech.end && speech.text.trim() !== "")
      extras.speech.push({ ...speech, entity, name: capitalise(world.entities[entity].label, world.source.writtenIn) });
    if (prop !== undefined) extras.props.push({ entity, shape: prop });
    if (pass && time < pass.end + LINGER_MS)
      extras.passes.push({ entity, from: pass.from, share: shareOf(pass, time) });
  }
  const running = [...shown.executor.planned.values()].map(({ plan, announcement }) => {
    const { event, start, end } = plan;
    const isStaged = announcement > 0;
    const line = lineAt(plan, time);
    if (line) {
      const { speaker = -1, name, text, at, ms } = line;
      const entity = speaker < 0 ? undefined : speaker;
      extras.speech = [
        ...extras.speech.filter((other) => !other.isChatter || other.entity !== entity),
        { entity, name, text, start: start + at, end: start + at + ms },
      ];
      if (isStaged && entity !== undefined) poses[entity * STRIDE + POSE.flags] |= FLAG.speaking;
    }
    return {
      start,
      end,
      card: event.card,
      cast: event.cast,
      performers: actorsIn(world, event.cast, shown.state),
      isMove: event.folded ?? false,
      caption: captionOf(world, event, plan.before),
      isPerformed: isStaged,
    };
  });
  const tallies = (simulation.crowds?.groups ?? []).map(({ group, events, counts }) => [
    world.entities[group].id,
    Object.fromEntries(events.map(({ operator }, i) => [operator.id, counts[i]])),
  ]);
  return {
    ...extras,
    time,
    status: simulation.isOver ? simulation.status : "running",
    hour: life && (life.options.hour + time / HOUR_MS) % 24,
    copy,
    offset: focus.tiling?.offsetOf(copy) ?? [0, 0],
    poses,
    levels: [...levels],
    points: levels.map((_, area) => focus.membrane.pointOf(levels, area)),
    observability,
    isRefining: simulation.agents?.histories.isBusy ?? false,
    markings: levels.flatMap((_, from) =>
      (appearances.get(from)?.markings ?? []).map((marking) => ({ ...marking, from })),
    ),
    blocks: levelKeeper.blocks(),
    open,
    running,
    ambient: Object.fromEntries(tallies),
    nodes: Object.fromEntries(shown.acting?.nodes ?? []),
    finished: story.counts.told,
    unperformed: story.counts.told - story.counts.seen,
  };
}
