/** Finds detailed moves that pass through the states which a series of abstract steps passed through. */
import type { Packed } from "../planner/stepper";
import { type Recorded, recorded, replayed, type Work } from "../structures/work";
import { type Bits, both, clash, either, flipped } from "./bits";
import type { Ladder, Move, Repertoire } from "./ladder";
import { type Effort, replay, type Search, searchSubgoals, type Subgoal } from "./subgoal-search";

export interface AbstractStep extends Pick<Subgoal, "exact" | "watched" | "given"> {
  /** The atoms that each subject turned over. */
  flips: Map<number, Bits>;
}

const MOST_CACHED = 512;
/** A subject's search alone is only a short cut, so it is given up early. */
const MOST_STATES_ALONE = 50_000;

/** The state after each step, had only `subject` acted, or without one, everyone. */
export function subgoalsOf(start: Packed, steps: AbstractStep[], subject?: number): Subgoal[] {
  let target = start;
  return steps.map(({ flips, exact, watched, given }) => {
    const own = [...flips].flatMap(([who, bits]) => ((subject ?? who) === who ? [bits] : []));
    target = [...own, ...(given ? [given] : [])].reduce(flipped, target);
    return { target, exact, watched, given };
  });
}

/**
 * Moves that can be made at the same time, tick by tick. Each is made as late as it can be, so that those with less to
 * do idle first, and all end the step together.
 */
export function ticksOf(ladder: Ladder, moves: Move[]): Move[][] {
  const backwards: Move[][] = [];
  for (const move of moves.toReversed()) {
    const waitsFor = (later: Move): boolean =>
      later.subject === move.subject || clash(ladder.footprintOf(later), ladder.footprintOf(move));
    (backwards[backwards.findLastIndex((tick) => tick.some(waitsFor)) + 1] ??= []).unshift(move);
  }
  return backwards.reverse();
}

export class Refiner {
  private readonly cache = new Map<string, Recorded<Search>>();
  private readonly touched = new Map<Repertoire, Bits>();

  constructor(readonly ladder: Ladder) {}

  /** What lies beyond the reach of a repertoire makes no difference to it, so that is left out of the key. */
  private keyOf(repertoire: Repertoire, start: Packed, goals: Subgoal[]): string {
    const { ladder, touched } = this;
    if (!touched.has(repertoire)) {
      const { reads, writes } = ladder.footprintOfAll(repertoire.moves);
      touched.set(repertoire, ladder.task.invariants.length > 0 ? ladder.maskAt(ladder.top) : either(reads, writes));
    }
    const reach = touched.get(repertoire) ?? start;
    const parts = goals.map(({ target, exact, watched, given, needs }) =>
      [both(flipped(start, target), exact), exact, watched, given, needs, needs && start].join(";"),
    );
    return [repertoire.name, both(start, reach), ...parts].join("|");
  }

  *search(repertoire: Repertoire, start: Packed, goals: Subgoal[], effort: Effort): Work<Search> {
    const { cache } = this;
    const key = this.keyOf(repertoire, start, goals);
    const known = cache.get(key);
    if (known) return yield* replayed(known, effort.budget);
    const search = yield* recorded(searchSubgoals(this.ladder, repertoire, start, goals, effort), effort.budget);
    if (search.value.status !== "undecided") cache.set(key, search);
    for (const oldest of cache.keys()) if (cache.size <= MOST_CACHED || !cache.delete(oldest)) break;
    return search.value;
  }

  /** Most subjects never get in one another's way, and the states of several multiply. So each is first tried alone. */
  private *apart(level: number, start: Packed, steps: AbstractStep[], effort: Effort): Work<Move[][] | undefined> {
    const { ladder } = this;
    const changers = new Map<number, number>();
    for (const [subject, bits] of steps.flatMap(({ flips }) => [...flips])) {
      // What one subject alone did to a value cannot be told apart from what another did to it.
      if (ladder.valuesIn(bits).some((value) => (changers.get(value) ?? subject) !== subject)) return undefined;
      for (const value of ladder.valuesIn(bits)) changers.set(value, subject);
    }
    const plans = steps.map((): Move[] => []);
    const alone = { ...effort, expanded: 0, mostStates: Math.min(effort.mostStates, MOST_STATES_ALONE) };
    for (const subject of new Set(steps.flatMap(({ flips }) => [...flips.keys()]))) {
      const goals = subgoalsOf(start, steps, subject);
      const search = yield* this.search(ladder.repertoireOf(level, [subject]), start, goals, alone);
      effort.expanded += alone.expanded;
      alone.expanded = 0;
      if (search.status !== "found") return undefined;
      search.plans.forEach((plan, step) => plans[step].push(...plan));
    }
    let state: Packed | undefined = start;
    for (const [step, goal] of subgoalsOf(start, steps).entries()) state &&= replay(ladder, plans[step], state, goal);
    return state && plans;
  }

  /** Without `subjects`, anyone may help. It is impossible only if no series of moves will do. */
  *refine(level: number, start: Packed, steps: AbstractStep[], effort: Effort, subjects?: number[]): Work<Search> {
    const plans = subjects?.length === 1 ? undefined : yield* this.apart(level, start, steps, effort);
    if (plans) return { status: "found", plans };
    return yield* this.search(this.ladder.repertoireOf(level, subjects), start, subgoalsOf(start, steps), effort);
  }
}
