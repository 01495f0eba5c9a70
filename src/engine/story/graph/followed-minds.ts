/** Whose beliefs the analysis of an arc has to follow. */
import { beliefsIn, depthOf } from "../../logic/beliefs";
import { type Env, type Formula, OPEN } from "../../logic/formula";
import { conditionsOf, reactionsIn } from "../../logic/reactions";
import { eventsIn, invariantsOf } from "../../logic/script";
import { readWitnessing } from "../../logic/witnesses";
import type { World } from "../../logic/world";
import type { Flow } from "../flow";

export interface FollowedMinds {
  world: World;
  believers: number[];
  /** 0 where there are only reactions. */
  depth: number;
}

/** Nothing, where neither beliefs nor reactions bear on the arc. */
export function mindsFollowedIn({ world, id, stops, opening }: Flow): FollowedMinds | undefined {
  if (world.beliefs.size + world.reactions.length === 0) return undefined;
  const { general } = reactionsIn(world);
  const steps = [opening, ...stops.flatMap((stop) => [stop, ...stop.ways])].flatMap((each) => each.steps);
  const operators = [...general, ...Array.from(world.interactions.values(), ({ operator }) => operator)];
  const asked = (formulas: (Formula | undefined)[], cast: Env = []): { who: number; depth: number }[] =>
    beliefsIn(formulas.filter((formula) => formula !== undefined)).map(({ predicate, believer }) => ({
      who: believer === undefined ? OPEN : believer >= 0 ? believer : (cast[~believer] ?? OPEN),
      depth: depthOf(predicate),
    }));
  const reads = [
    ...asked(stops.flatMap(({ when, ways }) => [when, ...ways.map((way) => way.when)])),
    ...asked([...steps.map(({ until }) => until), ...invariantsOf(world, { arc: id }).map(({ formula }) => formula)]),
    ...[...eventsIn(steps), ...operators.map((operator) => ({ operator, cast: [] }))].flatMap(({ operator, cast }) =>
      asked(
        [
          ...conditionsOf(operator),
          ...operator.restraints.map(({ when }) => when),
          readWitnessing(operator.event, world),
        ],
        cast,
      ),
    ),
  ];
  if (reads.length + general.length === 0) return undefined;
  const isAnyone = reads.some(({ who, depth }) => who === OPEN || depth > 1);
  const believers = world.entities.flatMap(({ index, character }) =>
    character && (isAnyone || reads.some(({ who }) => who === index)) ? index : [],
  );
  return { world, believers, depth: Math.max(0, ...reads.map(({ depth }) => depth)) };
}
