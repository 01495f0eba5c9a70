/** The tree that is acted for a task: the event's own or a default, with the walks and the waiting that it leaves unsaid. */
import type { Tree } from "../behavior/tree";
import type { Formula, Term } from "../logic/formula";
import { STAGED_LEVEL } from "../logic/routine";
import type { Step, World } from "../logic/world";
import type { Gesture } from "../model/look";
import type { Point } from "../model/project";
import { appearancesIn } from "./appearances";
import type { Journey, Task } from "./task";

type Direction =
  | Step
  | { type: "travel"; journey: Journey }
  /** Walks to a place in a ring round the middle of all of them. */
  | { type: "meet"; all: number[] }
  /** Takes or keeps a place in the queue, for a moment. It fails when their turn has come. */
  | { type: "queue"; who: Term; to: Term; isSeat: boolean }
  /** Makes way, if they have been using something that others queue for. */
  | { type: "leave"; who: Term; towards: Point };

export type Leaf = Direction & { level: number };
export type Staging = Tree<Leaf, Formula>;

export const step = (direction: Direction): Staging => ({ type: "leaf", leaf: { ...direction, level: STAGED_LEVEL } });
export const inTurn = (children: Staging[]): Staging => ({ type: "sequence", children });
export const together = (children: Staging[]): Staging => ({ type: "parallel", until: "all", children });

/** With no tree, the characters meet, and act out whatever its effects suggest. One who fails tries, and then casts about. */
function defaultStaging(
  world: World,
  { event: { operator, cast }, before, outcome, journeys, transfers }: Task,
): Staging {
  const { entities } = world;
  const who = cast.find((_, role) => operator.roles[role].acts) ?? cast.find((entity) => entities[entity].character);
  if (who === undefined || journeys.some((journey) => journey.who === who)) return inTurn([]);
  const others = [...new Set(cast)].filter((entity) => entity !== who && entities[entity].object);
  const appearances = appearancesIn(world, before);
  const partners = others.filter((entity) => entities[entity].character);
  const upright = partners.filter((entity) => !appearances.get(entity)?.posture);
  const gesture = (by: number, name: Gesture): Staging =>
    step({ type: "gesture", who: by, gesture: name, ms: Math.min(operator.ms, 1300) });
  const goTo = (to: number): Staging => step({ type: "go-to", who, to });

  const felled = outcome.find(
    ({ predicate, args, value }) => value && predicate.fact.shows === "lie" && cast.includes(args[0]),
  );
  const [victim] = felled?.args ?? [];
  const meeting =
    upright.length > 0 ? [step({ type: "meet", all: [who, ...upright] })] : partners.slice(0, 1).map(goTo);
  const [{ item, from, to } = {}] = transfers;
  const thing = others.find((entity) => !partners.includes(entity));
  if (operator.fails) {
    const approach = meeting.length > 0 || thing === undefined ? meeting : [goTo(thing)];
    return inTurn([...approach, gesture(who, "reach"), gesture(who, "look-around")]);
  }
  if (victim !== undefined)
    return inTurn([...meeting, ...(victim === who ? [] : [gesture(who, "strike")]), gesture(victim, "fall")]);
  if (from !== undefined && to !== undefined) {
    const isHanded = from === who || upright.includes(from);
    return inTurn([
      ...meeting,
      isHanded ? together([gesture(from, "give"), gesture(to, "take")]) : gesture(to, "crouch"),
    ]);
  }
  if (item !== undefined)
    return inTurn([...(from === undefined ? [goTo(item)] : []), gesture(from ?? to ?? who, "crouch")]);
  const talk = [who, ...upright.slice(0, 1)].map((each) => gesture(each, "talk"));
  if (thing === undefined || upright.length > 0) return inTurn([...meeting, ...talk]);
  return inTurn([goTo(thing), gesture(who, "reach")]);
}

export function stagingOf(world: World, task: Task): Staging {
  const walks = task.journeys.map((journey) => step({ type: "travel", journey }));
  return inTurn([task.event.operator.routine ?? defaultStaging(world, task), together(walks)]);
}
