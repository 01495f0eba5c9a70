/** What can go wrong in an interactive story, found before anyone plays it. It is plain data, to cross from a worker. */
import { capitalise, describeEvent, describeState } from "../logic/describe";
import { holds } from "../logic/evaluate";
import { changeKey } from "../logic/changes";
import { type Literal } from "../logic/formula";
import { Budget, type Limits } from "../logic/grounding/budget";
import type { World } from "../logic/world";
import type { Id } from "../model/ids";
import { type Belief, explore } from "../story/beliefs";
import type { Flow } from "../story/flow";
import { interactionsFor } from "../story/interactions";
import { routeTo, turnsOf } from "../story/routes";
import { breachesOf, type Conflict, conflictsOf } from "./conflicts";
import type { Playbook } from "./playbook";
import { describeStumble } from "./troubles";

/** A beat is safe only if every state in which it can be reached has been tried, and so has every deed in each. */
export type Verdict = "safe" | "broken" | "undecided" | "unreached";

export interface BeatAnalysis {
  beat: Id;
  verdict: Verdict;
  states: number;
  /** What has changed since the world's start: in all of those states, and in only some. */
  certain: string[];
  possible: string[];
}

export interface Inconsistency {
  beat: Id;
  card?: Id;
  text: string;
  /** The beats of the shortest route to it, and the turns that that takes. */
  route: Id[];
  turns: string[];
}

export interface ArcAnalysis {
  id: Id;
  beats: BeatAnalysis[];
  inconsistencies: Inconsistency[];
  conflicts: Conflict[];
  /** The deeds that begin it, if the player can at the start, and the other arcs that it can begin. */
  begunBy: string[];
  begins: Id[];
}

const MOST_FACTS = 40;

function factsOf(world: World, beliefs: Belief[]): Pick<BeatAnalysis, "certain" | "possible"> {
  const counts = new Map<string, number>();
  for (const { state } of beliefs) {
    const changes = state.changesSince(world.start, world.predicates);
    // Where something has gone says enough, without where it has left.
    const isTold = ({ predicate, args, value }: Literal): boolean =>
      value !== false || !state.occupant(predicate, args);
    for (const text of describeState(world, changes.filter(isTold))) counts.set(text, (counts.get(text) ?? 0) + 1);
  }
  const where = (isCertain: boolean): string[] =>
    [...counts].flatMap(([text, count]) => ((count === beliefs.length) === isCertain ? text : [])).slice(0, MOST_FACTS);
  return { certain: where(true), possible: where(false) };
}

function inconsistencyAt(world: World, flow: Flow, belief: Belief): Inconsistency {
  const { beat, steps } = flow.stops[belief.row];
  const { fault = { type: "closed" as const } } = belief;
  const route = routeTo(belief);
  return {
    beat: beat.id,
    card: "event" in fault ? fault.event?.card : undefined,
    text: capitalise(describeStumble(world, fault, steps.at(-1)?.until)),
    route: route.map(({ row }) => flow.stops[row].beat.id),
    turns: turnsOf(world, flow, route),
  };
}

export function analyseArc(playbook: Playbook, flow: Flow, budget: Budget, limit?: number): ArcAnalysis {
  const { world, triggered } = playbook;
  const beliefs = explore(world, flow, { limit });
  const { breaches, undecided } = breachesOf(world, flow, beliefs, budget, limit);
  const beats = flow.stops.map(({ beat }, row): BeatAnalysis => {
    const reached = beliefs.at[row];
    const sound = beliefs.at[row].filter(({ isMoot }) => !isMoot);
    // After a fault, nothing is known until it has been mended.
    const isUnsure = beliefs.undecided.has(row) || undecided.has(row) || sound.length < reached.length;
    const verdict = sound.some(({ fault }) => fault)
      ? "broken"
      : isUnsure
        ? "undecided"
        : reached.length > 0
          ? "safe"
          : "unreached";
    return { beat: beat.id, verdict, states: sound.length, ...factsOf(world, sound) };
  });
  const found = beliefs.faults.map((belief) => inconsistencyAt(world, flow, belief));
  const distinct = new Map(found.toReversed().map((each) => [`${each.beat} ${each.text} ${each.turns}`, each]));
  const turning = new Map(
    beliefs.all.map((belief) => [
      belief.end.changesSince(belief.state, world.predicates).map(changeKey).join(),
      belief,
    ]),
  );
  const begins = triggered.filter(
    (other) =>
      other !== flow &&
      other.arc.trigger &&
      [...turning.values()].some(({ state, end }) => holds(other.trigger, [], end) && !holds(other.trigger, [], state)),
  );
  return {
    id: flow.id,
    beats,
    inconsistencies: [...distinct.values()].reverse(),
    conflicts: conflictsOf(playbook, flow, breaches, budget),
    begunBy: (interactionsFor(world, flow.trigger, world.start) ?? []).map(({ operator, cast }) =>
      capitalise(describeEvent(world, operator, cast)),
    ),
    begins: begins.map(({ id }) => id),
  };
}

export function analyse(playbook: Playbook, limits: Limits = {}): ArcAnalysis[] {
  const budget = new Budget(limits);
  return [...playbook.flows.values()].map((flow) => {
    budget.begin(`Analysing “${flow.arc.label}”`);
    return analyseArc(playbook, flow, budget);
  });
}
