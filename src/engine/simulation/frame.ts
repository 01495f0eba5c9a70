/** One moment of a simulation, in a form that can be handed to another thread and drawn. */
import type { Status } from "../behavior/tree";
import type { Observability } from "../lod/observability";
import { describeEvent } from "../logic/describe";
import { holds } from "../logic/evaluate";
import type { Id } from "../model/ids";
import { GESTURES } from "../model/project";
import { headingTo, turnBetween } from "../space/geometry";
import { placeAt } from "../space/space";
import { sidestep } from "./avoidance";
import { atRest, shareOf } from "./bodies";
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
  /** How far its head is turned, in radians, and the height of what it sits on. */
  gaze: 9,
  seat: 10,
  /** As 0xRRGGBB. */
  tint: 11,
} as const;
export const STRIDE = 12;
export const FLAG = { present: 1, walking: 2, lit: 4, masked: 8, active: 16 } as const;

export interface Frame {
  time: number;
  status: Status;
  poses: Float32Array;
  /** By area. */
  levels: number[];
  observability: Observability[];
  /** By doorway. */
  open: boolean[];
  speech: { entity: number; text: string }[];
  running: {
    card?: Id;
    caption: string;
    cast: number[];
    performers: number[];
    isMove: boolean;
    isPerformed: boolean;
  }[];
  /** How the named nodes of the tree that was last acted stand. */
  nodes: Record<string, Status>;
  /** The events finished, and how many of them ran as a single step. */
  finished: number;
  unperformed: number;
}

function showFacts({ world, state }: Simulation, poses: Float32Array): void {
  for (const predicate of world.predicates) {
    const { shows } = predicate.fact;
    if (!shows || predicate.domains.length === 0) continue;
    const { definition, domains } = predicate;
    const subjects = definition
      ? domains[0].members.filter((entity) => domains.length === 1 && holds(definition, [entity], state))
      : [...state.rows(predicate)].map(([subject]) => subject);
    for (const subject of subjects) {
      const at = subject * STRIDE;
      if (shows === "hidden") poses[at + POSE.flags] &= ~FLAG.present;
      else if (shows === "lit" || shows === "masked") poses[at + POSE.flags] |= FLAG[shows];
      // Later gestures in the list are the more helpless, and win.
      else poses[at + POSE.posture] = Math.max(poses[at + POSE.posture], GESTURES.indexOf(shows));
    }
  }
}

export function frameOf(simulation: Simulation): Frame {
  const { world, state, time, bodies, levels, finished, cost } = simulation;
  const { carrying } = world.builtIn;
  const poses = new Float32Array(bodies.length * STRIDE);
  const speech: Frame["speech"] = [];
  const stopped = bodies.map((body) => atRest(body, time));
  const walkers = stopped.flatMap(({ position, heading }, entity) =>
    position && time < (bodies[entity].walk?.end ?? 0) ? [{ position, heading }] : [],
  );
  for (const [entity, body] of bodies.entries()) {
    const { position: onPath, heading } = stopped[entity];
    const isWalking = body.walk && time < body.walk.end;
    const position = onPath && isWalking ? sidestep({ position: onPath, heading }, walkers) : onPath;
    const holder = (carrying && state.occupant(carrying, [0, entity])?.[0]) ?? -1;
    const area = position && placeAt(world.space, position);
    const gesture = body.gesture && time < body.gesture.end ? body.gesture : undefined;
    const { isHidden, tint } = simulation.stagedLooks.get(entity) ?? {};
    const flags = ((position || holder >= 0) && !isHidden ? FLAG.present : 0) | (isWalking ? FLAG.walking : 0);
    const gaze =
      position && body.gaze && time < body.gaze.end ? turnBetween(heading, headingTo(position, body.gaze.at)) : 0;
    const looks = [gaze, isWalking ? -1 : (body.seat ?? -1), tint === undefined ? -1 : parseInt(tint.slice(1), 16)];
    const acting = gesture ? [GESTURES.indexOf(gesture.name), shareOf(gesture, time)] : [-1, 0];
    poses.set(
      [
        ...(position ?? [0, 0]),
        heading,
        area === undefined ? -1 : levels[area],
        holder,
        ...acting,
        -1,
        flags,
        ...looks,
      ],
      entity * STRIDE,
    );
    if (body.speech && time < body.speech.end) speech.push({ entity, text: body.speech.text });
  }
  showFacts(simulation, poses);
  const running = [...simulation.running.values()].map(
    ({ event: { card, operator, cast, folded = false }, performance }) => {
      for (const entity of cast) poses[entity * STRIDE + POSE.flags] |= FLAG.active;
      return {
        card,
        cast,
        performers: simulation.performersOf(cast),
        isMove: folded,
        caption: describeEvent(world, operator, cast),
        isPerformed: performance !== undefined,
      };
    },
  );
  return {
    time,
    status: simulation.status,
    poses,
    levels: [...levels],
    observability: simulation.observability,
    open: simulation.openDoorways(),
    speech,
    running,
    nodes: Object.fromEntries(simulation.nodes),
    finished: finished.size,
    unperformed: [...finished.keys()].filter((event) => !cost.performed.has(event)).length,
  };
}
