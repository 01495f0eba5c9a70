/** How a beat is reached, and how it leaves the world on the shortest route to it. */
import { capitalise, describeState } from "../logic/describe";
import { type Literal, OPEN } from "../logic/formula";
import { eventsIn } from "../logic/script";
import type { State } from "../logic/state";
import type { World } from "../logic/world";
import type { Id } from "../model/ids";
import { analysisAt, stateAtBeat } from "./analysis";
import type { Flow } from "./flow";
import { applySteps } from "./play-through";
import { type BeatReach, reachOfBeat } from "./reach-report";

export function factsIn({ predicates }: World, state: State): Literal[] {
  return predicates.flatMap((predicate) =>
    [...state.rows(predicate)].map((args) => ({ predicate, args, value: state.valueAt(predicate, args) })),
  );
}

export interface Aftermath {
  reach: BeatReach;
  /** The arc is too intricate to be sure that those routes are the shortest. */
  mayBeLonger: boolean;
  /** An open slot on the way leaves some of it unknown. */
  isUncertain: boolean;
  changes: string[];
  /** Those about characters first. */
  facts: string[];
}

/** That someone has left a place goes without saying where they have arrived in another. */
export function aftermathOf(flow: Flow, beat: Id, withFixed: boolean): Aftermath | undefined {
  const { world, stops } = flow;
  const row = stops.findIndex((stop) => stop.beat.id === beat);
  if (row < 0) return undefined;
  const analysis = analysisAt(world, flow, row);
  const reach = reachOfBeat(analysis, row);
  const passed = new Set(reach.route);
  const isUncertain = stops.some(
    (stop) => passed.has(stop.beat.id) && eventsIn(stop.steps).some(({ cast }) => cast.includes(OPEN)),
  );
  const before = stateAtBeat(analysis, row);
  const after = applySteps(before.copy(), stops[row].steps);
  const changes = after
    .changesSince(before, world.predicates)
    .filter(({ predicate, args, value }) => value !== false || !after.occupant(predicate, args));
  const isCharacter = (entity: number | undefined): number =>
    Number(entity === undefined || world.entities[entity].character);
  const facts = factsIn(world, after)
    .filter(({ predicate }) => predicate.changes || withFixed)
    .sort(
      (a, b) => isCharacter(b.args.at(0)) - isCharacter(a.args.at(0)) || (a.args.at(0) ?? -1) - (b.args.at(0) ?? -1),
    );
  const told = (literals: Literal[]): string[] => describeState(world, literals).map((text) => capitalise(text));
  const mayBeLonger = analysis.space.cells.uses.concern === "faults";
  return { reach, mayBeLonger, isUncertain, changes: told(changes), facts: told(facts) };
}
