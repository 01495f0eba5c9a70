import type { Part, StoryNode } from "../../engine/interaction/story-tree";
import type { GameReport } from "../../workers/game-run";

export const childrenOf = (node: StoryNode): StoryNode[] =>
  "children" in node ? node.children : "child" in node ? [node.child] : [];

function isRunning({ sort, arc, beat, card, interaction }: Part, report: GameReport): boolean {
  const thread = report.arcs.find((each) => each.arc === arc && each.state !== "suspended");
  if (sort === "event") return thread?.steps.some((step) => step.card === card && step.isRunning) ?? false;
  if (sort === "choice") return thread?.state === "waiting" && thread.beat === beat;
  if (sort === "replan") return report.arcs.some(({ repair }) => repair !== undefined);
  if (sort === "input") return interaction === report.interaction;
  return false;
}

/** The names of the nodes that are running: what is under way, every active arc, and all that is above those. */
export function runningIn(tree: StoryNode, report: GameReport | undefined): Set<string> {
  const running = new Set<string>();
  function visit(node: StoryNode): boolean {
    const below = childrenOf(node).map(visit);
    const isActive = node.part.sort === "active" && report?.arcs.some(({ arc }) => arc === node.part.arc);
    const runs = below.includes(true) || (report !== undefined && isRunning(node.part, report));
    if (runs) running.add(node.name);
    return runs || isActive === true;
  }
  visit(tree);
  // The four parts loop for as long as the story lasts.
  if (report && report.standing.type !== "ended") for (const { name } of [tree, ...childrenOf(tree)]) running.add(name);
  return running;
}
