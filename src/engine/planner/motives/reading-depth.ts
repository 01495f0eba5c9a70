import { beliefsIn, depthOf } from "../../logic/beliefs";
import { dependingOn, type Formula } from "../../logic/formula";
import { decidersOf, reactionsIn } from "../../logic/reactions";
import { eventsIn, type Script } from "../../logic/script";
import { readWitnessing } from "../../logic/witnesses";
import type { World } from "../../logic/world";

export interface ReadingDepth {
  /** How many minds deep the conditions of events, wants, rules and the story look. */
  depth: number;
  /** What is so can turn on what is believed, or a belief on a deeper one. So a mind that is cut short may drift from the truth. */
  drifts: boolean;
}

const deepestIn = (formulas: Formula[]): number =>
  beliefsIn(formulas).reduce((most, { predicate }) => Math.max(most, depthOf(predicate)), 0);

export function readingDepthOf(world: World, script: Script): ReadingDepth {
  const { general, noticing, areTangled } = reactionsIn(world);
  const operators = [
    ...world.operators.values(),
    ...general,
    ...eventsIn(script.beats).map(({ operator }) => operator),
  ];
  const effects = operators.flatMap((operator) => operator.effects);
  const witnessing = operators.flatMap(({ event }) => readWitnessing(event, world) ?? []);
  const depth = deepestIn([
    ...operators.flatMap(({ needs, restraints }) => [...needs, ...restraints.map(({ when }) => when)]),
    ...[...new Set([...world.wants.values()].flat())].map(({ amount }) => dependingOn(amount)),
    ...world.invariants.map(({ formula }) => formula),
    ...script.beats.flatMap(({ until }) => until ?? []),
  ]);
  const drifts =
    areTangled ||
    deepestIn(witnessing) > 1 ||
    effects.some((effect) => deepestIn(decidersOf(effect)) > depthOf(effect.predicate)) ||
    noticing.some(({ reaction }) => deepestIn(reaction.needs) > depthOf(reaction.effects[0].predicate));
  return {
    depth: drifts ? Math.max(depth, deepestIn([...witnessing, ...effects.flatMap(decidersOf)])) : depth,
    drifts,
  };
}

/** Whether a story in this world turns on what anyone wants or believes, or on what happens by itself. */
export const hasMotives = (world: World, script: Script): boolean =>
  world.wants.size + world.reactions.length > 0 || (world.beliefs.size > 0 && readingDepthOf(world, script).depth > 0);
