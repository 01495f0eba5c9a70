/** Brings a party's history up to a level. Where it has no refinement, what can be kept is kept, and the rest is told. */
import { STAGED_LEVEL } from "../logic/routine";
import { isTally } from "../logic/tallies";
import type { Packed } from "../planner/stepper";
import type { Work } from "../structures/work";
import { type Bits, both, either, except, flipped, overlap } from "./bits";
import type { Ladder, Move } from "./ladder";
import { fold, type Step } from "./party";
import { type AbstractStep, type Refiner, subgoalsOf, ticksOf } from "./refiner";
import type { Effort } from "./subgoal-search";

/** A step with no refinement is dropped if nobody can have seen its outcome. Otherwise it is forced: it stands as it is. */
export type Fate = "refined" | "dropped" | "forced";

export interface Outcome {
  step: Step;
  fate: Fate;
  /** Its search reached the limit, so it may yet have had a refinement. */
  isUndecided?: boolean;
  ticks: Move[][];
}

export interface Raising {
  level: number;
  members: number[];
  /** Those below the level, and then those still under way, which are only looked ahead to. */
  steps: Step[];
  ahead: Step[];
  now: Packed;
  /** The highest level of each area since the first step. */
  seen: number[];
  /** The atoms that the story or another party has a claim on. */
  frozen: Bits;
  /** By entity: the area in which what is so of it can be seen, or -1. */
  places: number[];
}

export interface Raised {
  state: Packed;
  outcomes: Outcome[];
  /** The history at the new level. */
  steps: Step[];
}

const flipsIn = ({ flips, given }: Step): Bits[] => [...flips.values(), ...(given ? [given] : [])];

/** The atoms that showed while the areas were at these levels. Nothing counts as seen at the lowest. */
function showing(ladder: Ladder, { places }: Raising, seen: number[]): Bits {
  if (seen.every((level) => level < STAGED_LEVEL)) return ladder.stepper.blank();
  return ladder.where((atom) => {
    const least = Math.max(STAGED_LEVEL, ladder.strata.ofAtom(atom));
    return !isTally(atom.predicate) && atom.args.some((entity) => seen[places[entity]] >= least);
  });
}

function play(ladder: Ladder, moves: Move[], start: Packed): { state: Packed; flips: Map<number, Bits> } {
  const flips = new Map<number, Bits>();
  let state = start;
  for (const move of moves) {
    const own = ladder.flipsOf(move, state);
    flips.set(move.subject, flipped(flips.get(move.subject) ?? ladder.stepper.blank(), own));
    state = flipped(state, own);
  }
  return { state, flips };
}

export function* raise(refiner: Refiner, raising: Raising, effort: Effort): Work<Raised> {
  const { ladder } = refiner;
  const { level, members, steps, ahead, frozen } = raising;
  const everSeen = showing(ladder, raising, raising.seen);
  /** What a step's own level holds is put right by its end. A finer change would last, so later sightings forbid it too. */
  function abstractOf({ level: own, flips, given, seen, folded }: Step): AbstractStep {
    const exact = ladder.maskAt(own);
    // The way that a folded step took is forgotten, so only areas that were finer than it are kept clear.
    const shown = showing(ladder, raising, folded === undefined ? seen : seen.map((each) => (each > own ? each : 1)));
    const watched = either(frozen, either(shown, except(everSeen, exact)));
    return { flips, given, exact, watched: watched.some(Boolean) ? watched : undefined };
  }

  const raised: Raised = { state: steps.flatMap(flipsIn).reduce(flipped, raising.now), outcomes: [], steps: [] };
  /** The steps still to refine. One that follows a dropped step has that step's outcome to bring about as well. */
  const left = [...steps];
  function commit(step: Step, plan: Move[], fate: Fate, isUndecided?: boolean): void {
    const ticks = ticksOf(ladder, plan);
    raised.outcomes.push({ step: steps[raised.outcomes.length], fate, ticks, isUndecided });
    const { given } = step;
    if (given) raised.state = flipped(raised.state, given);
    if (given)
      raised.steps.push({
        ...step,
        level,
        rank: step.rank + ticks.length + 1,
        moves: [],
        folded: undefined,
        flips: new Map(),
      });
    const groups = step.folded === undefined ? ticks : [plan];
    for (const [i, moves] of groups.entries()) {
      const { state, flips } = play(ladder, moves, raised.state);
      const rank = step.rank + (groups.length - 1 - i) / groups.length;
      raised.state = state;
      raised.steps.push({
        ...step,
        level,
        rank,
        flips,
        given: undefined,
        moves: step.folded === undefined ? moves : [],
      });
    }
  }

  while (left.length > 0) {
    const { status, plans } = yield* refiner.refine(
      level,
      raised.state,
      [...left, ...ahead].map(abstractOf),
      effort,
      members,
    );
    for (const [i, step] of left.splice(0, plans.length).entries()) commit(step, plans[i], "refined");
    const stuck = left.shift();
    if (!stuck) break;
    const [{ target }] = subgoalsOf(raised.state, [abstractOf(stuck)]);
    const own = both(
      flipped(target, stuck.given ? flipped(raised.state, stuck.given) : raised.state),
      ladder.maskAt(stuck.level),
    );
    const mustStand = overlap(own, everSeen) || (left.length === 0 && ahead.length > 0);
    commit(stuck, [], mustStand ? "forced" : "dropped", status === "undecided");
    if (mustStand) {
      raised.state = flipped(raised.state, own);
      // What could not be refined to this level cannot be refined past it, so nothing before it is ever undone.
      raised.steps.length = 0;
    } else if (left.length > 0) {
      const { flips } = fold({ ...stuck, given: undefined }, left[0]);
      left[0] = {
        ...left[0],
        flips: new Map([...flips].map(([who, bits]) => [who, both(bits, ladder.maskAt(left[0].level))])),
      };
    }
  }
  return raised;
}
