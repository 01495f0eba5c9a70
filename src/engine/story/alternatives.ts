/** Completions that tell really different stories: none has the same inserted events as another, whoever does them. */
import { Budget, type Limits, withinBudget } from "../logic/grounding/budget";
import type { World } from "../logic/world";
import { authoredPart, cardsOf } from "../model/arcs";
import { withActsOf, withWrittenCardsAdopted } from "../model/authored-work";
import type { Id } from "../model/ids";
import type { Arc } from "../model/project";
import { Completer } from "./completion/completer";
import { flowOf } from "./flow";

const MOST_STORIES = 5;
const MOST_ATTEMPTS = 24;

/** The sorts of event that the planner inserted. */
export const insertedEvents = (arc: Arc): Id[] => [
  ...new Set(cardsOf(arc).flatMap(({ origin, event }) => (origin && event) || [])),
];

const difference = (a: Id[], b: Id[]): number =>
  a.filter((id) => !b.includes(id)).length + b.filter((id) => !a.includes(id)).length;

/** The first, and then each time the one that differs most from those already taken. */
function mostDifferent(stories: Arc[]): Arc[] {
  const taken = stories.slice(0, 1);
  const distance = (story: Arc): number =>
    Math.min(...taken.map((other) => difference(insertedEvents(story), insertedEvents(other))));
  while (taken.length < MOST_STORIES && stories.length > 0) {
    const next = stories.reduce((best, story) => (distance(story) > distance(best) ? story : best));
    if (distance(next) === 0) break;
    taken.push(next);
  }
  return taken;
}

/** Plans again without one, and then two, of the events that earlier answers relied on. Shortest first. */
export function alternativesFor(world: World, id: Id, given: Arc, limits: Limits = {}): Arc[] {
  const arc = withWrittenCardsAdopted(given);
  const authored = authoredPart(arc);
  const budget = new Budget(limits);
  const stories: Arc[] = [];
  const bans = new Map<string, Id[]>(flowOf(world, id, authored).problems.length > 0 ? [] : [["", []]]);
  function attemptAll(): void {
    let attempts = 0;
    for (const banned of bans.values()) {
      if (attempts++ === MOST_ATTEMPTS) return;
      const outcome = new Completer(world, id, budget, {
        without: new Set(banned),
        isQuick: banned.length > 0,
        ...(banned.length > 0 && { work: 5e6 }),
      }).run(authored);
      if (outcome.type !== "complete") continue;
      const story = withActsOf(arc, outcome.arc);
      stories.push(story);
      for (const next of insertedEvents(story).map((event) => [...banned, event].sort())) bans.set(next.join(), next);
    }
  }
  withinBudget(attemptAll, () => undefined);
  return mostDifferent(stories).sort((a, b) => cardsOf(a).length - cardsOf(b).length);
}
