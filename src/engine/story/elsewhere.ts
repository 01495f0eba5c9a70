import { eventsIn, type Occurrence } from "../logic/script";
import type { World } from "../logic/world";
import { storiesOf } from "../model/arcs";
import type { Id } from "../model/ids";
import type { Project } from "../model/project";
import { type Flow, flowOf } from "./flow";

const known = new WeakMap<Flow, Set<Id>>();

/** Those of its cards, and the silent ones of its ways. */
export const eventsOf = ({ stops }: Flow): Occurrence[] =>
  eventsIn(stops.flatMap(({ steps, ways }) => [...steps, ...ways.flatMap((way) => way.steps)]));

function factsChangedIn(flow: Flow): Set<Id> {
  const facts =
    known.get(flow) ??
    new Set(eventsOf(flow).flatMap(({ operator }) => operator.effects.map(({ predicate }) => predicate.id)));
  known.set(flow, facts);
  return facts;
}

/** Whether a fact is changed by one of the project's other arcs, or may be by characters who act for themselves. */
export function factsChangedBeside(project: Pick<Project, "arcs">, world: World, id: Id): (fact: Id) => boolean {
  const isAlive = (): boolean => world.entities.some(({ object }) => object?.goals ?? object?.autonomy);
  return (fact) =>
    storiesOf(project).some(([other, arc]) => other !== id && factsChangedIn(flowOf(world, other, arc)).has(fact)) ||
    (isAlive() &&
      [...world.operators.values()].some(({ effects }) => effects.some(({ predicate }) => predicate.id === fact)));
}
