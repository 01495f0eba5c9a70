/** How a crowd changes the tree that is acted for an event. */
import type { Operator, World } from "../logic/world";
import type { ActivityTree } from "../world/breakdown";
import { inTurn, step, together, treeOfEvent } from "./event-trees";

function withQueues(tree: ActivityTree): ActivityTree {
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
function withEnds(tree: ActivityTree, ms: number): ActivityTree {
  if ("children" in tree) return { ...tree, children: tree.children.map((child) => withEnds(child, ms)) };
  if (tree.type !== "loop") return tree;
  const loop = { ...tree, child: withEnds(tree.child, ms) };
  return typeof tree.until === "number"
    ? loop
    : { type: "parallel", until: "any", children: [loop, { type: "wait", ms }] };
}

/** In a crowd people wait their turn, take as long as they need, and then make way. */
export function treeInCrowd(world: World, operator: Operator, cast: number[]): ActivityTree {
  const people = cast.filter((entity) => world.entities[entity].character);
  return inTurn([
    withQueues(withEnds(treeOfEvent(world, { event: { operator, cast } }), operator.ms)),
    together(people.map((who) => step({ type: "leave", who }))),
  ]);
}
