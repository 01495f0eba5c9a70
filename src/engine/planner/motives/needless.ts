/** Finds whether a plan works as well with some of its steps left out. */
import { mostLeftOut } from "../../model/limits";
import { getOrAdd } from "../../structures/cached";
import type { Work } from "../../structures/work";
import type { Minds } from "./minds";

export interface Trial {
  start: number;
  plan: number[];
  mayGo: (place: number) => boolean;
  mayStay?: (place: number) => boolean;
  isPossible: (op: number, mind: number) => boolean;
  /** Whether the step still makes sense there. This is dear, so it is asked only where the rest could work. */
  isAgreed: (place: number, mind: number) => Work<boolean>;
  isGood: (end: number) => boolean;
}

/** The places of the steps that are left, if any can be left out. */
export function* shorterPlan(minds: Minds, trial: Trial): Work<number[] | undefined> {
  const { plan, mayGo, mayStay, isPossible, isAgreed, isGood } = trial;
  const { ops } = minds.task;
  const hopeful = new Map<number, boolean>();
  const most = mostLeftOut(plan.filter((_, place) => mayGo(place)).length);
  const keyOf = (place: number, mind: number, gone: number): number =>
    (mind * (plan.length + 1) + place) * 3 + (most > 2 ? Math.sign(gone) : gone);
  const canStay = (place: number, mind: number): boolean => (mayStay?.(place) ?? true) && isPossible(plan[place], mind);
  /** A step that has become impossible goes with the one that it needed. */
  const goneWithout = (place: number, mind: number, gone: number): number =>
    gone > 0 && !canStay(place, mind) ? gone : gone + 1;
  function couldWork(place: number, mind: number, gone: number): boolean {
    if (gone > most) return false;
    if (place === plan.length) return gone > 0 && isGood(mind);
    return getOrAdd(
      hopeful,
      keyOf(place, mind, gone),
      () =>
        (mayGo(place) && couldWork(place + 1, mind, goneWithout(place, mind, gone))) ||
        (canStay(place, mind) && couldWork(place + 1, minds.after(mind, ops[plan[place]]), gone)),
    );
  }
  function* from(place: number, mind: number, gone: number): Work<number[] | undefined> {
    if (!couldWork(place, mind, gone)) return undefined;
    if (place === plan.length) return [];
    const without = mayGo(place) ? yield* from(place + 1, mind, goneWithout(place, mind, gone)) : undefined;
    if (without) return without;
    const next = canStay(place, mind) ? minds.after(mind, ops[plan[place]]) : -1;
    const works = next >= 0 && couldWork(place + 1, next, gone) && (yield* isAgreed(place, mind));
    const rest = works ? yield* from(place + 1, next, gone) : undefined;
    if (!rest) hopeful.set(keyOf(place, mind, gone), false);
    return rest && [place, ...rest];
  }
  return yield* from(0, trial.start, 0);
}
