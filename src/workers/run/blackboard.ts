/** A game's facts, in words. */
import { strataOf } from "../../engine/detail/strata";
import { capitalise, describeState } from "../../engine/logic/describe";
import { atomKey, type Literal } from "../../engine/logic/formula";
import { State } from "../../engine/logic/state";
import type { World } from "../../engine/logic/world";
import type { Playthrough } from "../../engine/play/playthrough";
import type { RunningWorld } from "../../engine/world/running-world";
import { rateOf } from "../../engine/world/world-state";

export interface ShownFact {
  text: string;
  isChanged: boolean;
  isPlayers: boolean;
  /** It may be out of date, as what it is about is simulated coarsely. */
  isBehind: boolean;
  /** For a fact that lasts for a while. */
  secondsLeft?: number;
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

/** A drive moves all the time, and its last decimals would only flicker. Any other number is shown as it is. */
function rounded(literal: Literal): Literal {
  const { predicate, value } = literal;
  return typeof value === "number" && rateOf(predicate) !== 0
    ? { ...literal, value: Number(value.toFixed(1)) }
    : literal;
}

/** Those whom a fact is about, and whom its sentence does not name. */
function leftOutOf({ entities }: World, { predicate, args }: Literal): string {
  const { sentence, roles = [] } = predicate.fact;
  const names = roles.flatMap(({ id }, i) => (sentence.includes(`{${id}}`) ? [] : entities[args[i]].label));
  return names.length > 0 ? ` (${names.join(", ")})` : "";
}

export function blackboardOf({ simulation, board }: Playthrough): ShownFact[] {
  const { world, state, running } = simulation;
  const changing = world.predicates.filter(({ changes }) => changes);
  const changed = state
    .changesSince(world.start, changing)
    .filter(({ predicate, args, value }) => value || !state.occupant(predicate, args));
  const { timers, time } = running;
  const secondsLeft = new Map(
    Array.from(timers.running, ([subject, fact]) => [
      atomKey(fact),
      Math.ceil((timers.agenda.timeOf(subject) - time) / 1000),
    ]),
  );
  const told = new Map<string, ShownFact>();
  for (const literal of [...changed, ...state.changesSince(new State(), changing)].slice(0, MOST_FACTS)) {
    const [sentence] = describeState(world, [rounded(literal)]);
    const text = sentence && capitalise(sentence) + leftOutOf(world, literal);
    if (text && !told.has(text))
      told.set(text, {
        text,
        isChanged: changed.includes(literal),
        isPlayers: board.doings.has(atomKey(literal)),
        isBehind: isBehind(running, literal),
        secondsLeft: secondsLeft.get(atomKey(literal)),
      });
  }
  return [...told.values()];
}
