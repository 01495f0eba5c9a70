/** How ambient life changes the tree that is acted for a task. */
import type { World } from "../logic/world";
import type { Point } from "../model/project";
import { inTurn, type Staging, stagingOf, step, together } from "./staging";
import type { Task } from "./task";

function withQueues(tree: Staging): Staging {
  if ("children" in tree) return { ...tree, children: tree.children.map(withQueues) };
  if ("child" in tree) return { ...tree, child: withQueues(tree.child) };
  if (tree.type !== "leaf" || (tree.leaf.type !== "go-to" && tree.leaf.type !== "sit")) return tree;
  const { who, to, type } = tree.leaf;
  return inTurn([
    { type: "loop", until: "failure", child: step({ type: "queue", who, to, isSeat: type === "sit" }) },
    tree,
  ]);
}

/** An open-ended loop lasts for the event's duration. */
function withEnds(tree: Staging, ms: number): Staging {
  if ("children" in tree) return { ...tree, children: tree.children.map((child) => withEnds(child, ms)) };
  if (tree.type !== "loop") return tree;
  const loop = { ...tree, child: withEnds(tree.child, ms) };
  return typeof tree.until === "number"
    ? loop
    : { type: "parallel", until: "any", children: [loop, { type: "wait", ms }] };
}

/** In ambient life people wait their turn, take as long as they need, and then make way towards some point. */
export function ambientStagingOf(world: World, task: Task, anywhere: () => Point): Staging {
  const { operator, cast } = task.event;
  const people = cast.filter((entity) => world.entities[entity].character);
  return inTurn([
    withQueues(withEnds(stagingOf(world, task), operator.ms)),
    together(people.map((who) => step({ type: "leave", who, towards: anywhere() }))),
  ]);
}
