/** What an author should know of a project, though nothing is wrong with it. */
import { agentsIn } from "../detail/company";
import { listOf } from "../logic/describe";
import { factsIn, type Predicate } from "../logic/formula";
import { isWhereabouts, someMake } from "../logic/passing-time";
import type { World } from "../logic/world";
import { storiesOf } from "../model/arcs";
import { plainSentence } from "../model/facts";
import type { Problem } from "../model/problem";
import type { Project } from "../model/project";
import { doerIn } from "../model/roles";
import { type Flow, flowOf } from "../story/flow";
import { conditionsIn, stepsAt, turnsAt } from "../story/reads";

export type Note = Pick<Problem, "place" | "message">;

/** What the events that an agent can do by themselves change. */
function changedByAgents(world: World): Set<Predicate> {
  const agents = agentsIn(world);
  const theirs = [...world.operators.values()].filter(({ roles }) =>
    agents.some(({ index }) => roles.at(doerIn(roles))?.domain.has.has(index)),
  );
  return new Set(theirs.flatMap(({ effects }) => effects.map(({ predicate }) => predicate)));
}

/** Where its cards' cast is counts as exact, since the story fetches them. */
function factsRead(flow: Flow): Set<Predicate> {
  const byCards = factsIn(conditionsIn(stepsAt(flow, [...flow.stops.keys()])));
  const others = [...byCards].filter((predicate) => !isWhereabouts(flow.world, predicate));
  return new Set([...factsIn([flow.trigger, ...turnsAt(flow)]), ...others]);
}

/** Undefined for an exact fact. */
function whyApproximate({ timedFacts }: World, predicate: Predicate, byAgents: Set<Predicate>): string | undefined {
  const afterwards = [...timedFacts.values()].flat();
  if (timedFacts.has(predicate)) return "runs out";
  if (predicate.fact.counter?.perHour) return "changes by the hour";
  if (predicate.drifts) return "routines change";
  if ([true, false].some((value) => someMake(afterwards, predicate, value))) return "changes when a fact runs out";
  return byAgents.has(predicate) ? "agents change" : undefined;
}

const MOST_NAMED = 6;

/** One for each arc that reads approximate facts. */
export function notesOn(project: Project, world: World): Note[] {
  const byAgents = changedByAgents(world);
  if (byAgents.size === 0 && !world.predicates.some(({ isApproximate }) => isApproximate)) return [];
  return storiesOf(project).flatMap(([id, arc]) => {
    const flow = flowOf(world, id, arc);
    // Agents leave alone what a running arc's cards rely on, so they bear only on whether it begins and which way it goes.
    const turning = factsIn([flow.trigger, ...turnsAt(flow)]);
    const open = new Set([...byAgents].filter((predicate) => turning.has(predicate)));
    const facts = [...factsRead(flow)].flatMap((predicate) => {
      const why = whyApproximate(world, predicate, open);
      return why === undefined ? [] : `“${plainSentence(predicate.fact)}” (which ${why})`;
    });
    const named =
      facts.length > MOST_NAMED ? [...facts.slice(0, MOST_NAMED), `${facts.length - MOST_NAMED} more`] : facts;
    const message = `It reads ${listOf(named)}. So how it plays may differ with timing and with the level of detail.`;
    return facts.length > 0 ? [{ place: `arcs.${id}`, message }] : [];
  });
}
