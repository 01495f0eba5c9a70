/** A game's facts, in words. */
import { strataOf } from "../../engine/detail/strata";
import { capitalise, describeState } from "../../engine/logic/describe";
import { atomKey, type Literal } from "../../engine/logic/formula";
import { State } from "../../engine/logic/state";
import type { Playthrough } from "../../engine/play/playthrough";
import type { RunningWorld } from "../../engine/world/running-world";
import { rateOf } from "../../engine/world/world-state";

export interface ShownFact {
  text: string;
  isChanged: boolean;
  isPlayers: boolean;
  /** It may be out of date, as what it is about is simulated coarsely. */
  isBehind: boolean;
}

const MOST_FACTS = 600;

/** A finer fact keeps its last value until it is refined, and a coarse task adds to a number only as it ends. A drive is never behind. */
function isBehind(running: RunningWorld, { predicate, args }: Literal): boolean {
  const { world, commons } = running;
  const isSummed = predicate.isApproximate && predicate.range?.type === "number" && rateOf(predicate) === 0;
  const exactFrom = isSummed ? commons.topLevel : (strataOf(world).factLevels.at(predicate.index) ?? 1);
  if (!isSummed && running.existence.facts.has(predicate)) return false;
  return args.length > 0
    ? args.some((entity) => running.levelAt(entity) < exactFrom)
    : running.levels.some((level) => level < exactFrom);
}

export function blackboardOf({ simulation, board }: Playthrough): ShownFact[] {
  const { world, state, running } = simulation;
  const changing = world.predicates.filter(({ changes }) => changes);
  const changed = state
    .changesSince(world.start, changing)
    .filter(({ predicate, args, value }) => value || !state.occupant(predicate, args));
  const told = new Map<string, ShownFact>();
  for (const literal of [...changed, ...state.changesSince(new State(), changing)].slice(0, MOST_FACTS))
    for (const text of describeState(world, [literal]).filter((each) => !told.has(each)))
      told.set(text, {
        text: capitalise(text),
        isChanged: changed.includes(literal),
        isPlayers: board.doings.has(atomKey(literal)),
        isBehind: isBehind(running, literal),
      });
  return [...told.values()];
}
