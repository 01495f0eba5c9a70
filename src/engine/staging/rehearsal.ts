/**
 * An event's length is fixed by logic, so its tree fits itself to that: a rehearsal finds how long the tree would take,
 * and it is then acted on a clock of its own that is as much faster as it has to be.
 */
import { leavesOf } from "../logic/derive";
import { valueOf } from "../logic/formula";
import type { Acting } from "../world/acting";
import { Activity, type Planned } from "../world/activity";
import type { ActivityTree } from "../world/breakdown";
import { membersOf } from "../world/floor";
import type { RunningWorld } from "../world/running-world";
import { showUpTo } from "../world/tree-runner";

/** A tree that needs longer than this many times its event's length is taken to be endless, and is cut off instead. */
const GREATEST_HASTE = 6;
const MOST_REHEARSED_STEPS = 10_000;

export function setTree(activity: Planned, tree: ActivityTree, tempo: number): void {
  activity.tree = tree;
  activity.run = {};
  activity.showing = { tempo, changes: [], state: activity.plan.before.copy(), nodes: new Map() };
}

/** Acts a tree out of sight, and answers with the tempo at which it would fit its event. */
export function rehearse(
  running: RunningWorld,
  { controller, operator, cast, plan }: Pick<Planned, "controller" | "operator" | "cast" | "plan">,
  tree: ActivityTree,
  understudies: Pick<Acting, "act" | "halt">,
): number {
  const length = plan.end - plan.start;
  const rehearsal = Object.assign(new Activity(controller, operator, cast, -1), { plan: { ...plan, end: Infinity } });
  setTree(rehearsal, tree, 1);
  showUpTo(
    running,
    rehearsal,
    plan.start + Math.max(length, 1000) * GREATEST_HASTE,
    understudies,
    MOST_REHEARSED_STEPS,
  );
  return rehearsal.run || rehearsal.done <= length ? 1 : length / rehearsal.done;
}

/** The characters who take part, with each group's members in its place. */
export function peopleIn({ world, state }: RunningWorld, { cast, plan }: Activity): number[] {
  return cast
    .flatMap((entity) => membersOf(world, entity, plan?.before ?? state))
    .filter((entity) => world.entities[entity].character);
}

/** Until a step turns them to something else, each attends to the first of the others, unless being crept up on. */
export function attend(running: RunningWorld, activity: Activity): void {
  const { world, bodies } = running;
  const { cast, operator } = activity;
  const objects = cast.filter((entity) => world.entities[entity].object);
  const unaware = (operator.routine ? leavesOf(operator.routine) : []).flatMap((leaf) =>
    leaf.type === "go-to" && leaf.gait === "sneak" ? valueOf(leaf.to, cast) : [],
  );
  for (const who of peopleIn(running, activity).filter((each) => !unaware.includes(each)))
    bodies.change(who, { focus: objects.find((other) => other !== who && bodies.all[other].holder !== who) });
}
