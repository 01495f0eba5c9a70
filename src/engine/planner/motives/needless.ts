/** Finds whether a plan works as well with some of its steps left out. */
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

/** The places of the steps that are left, if any can be left out. Every choice of steps is tried. */
export function* shorterPlan(minds: Minds, trial: Trial): Work<number[] | undefined> {
  const { plan, mayGo, mayStay, isPossible, isAgreed, isGood } = trial;
  const { ops } = minds.task;
  const hopeful = new Map<number, boolean>();
  const keyOf = (place: number, mind: number, isShorter: boolean): number =>
    (mind * (plan.length + 1) + place) * 2 + Number(isShorter);
  const canStay = (place: number, mind: number): boolean => (mayStay?.(place) ?? true) && isPossible(plan[place], mind);
  function couldWork(place: number, mind: number, isShorter: boolean): boolean {
    if (place === plan.length) return isShorter && isGood(mind);
    return getOrAdd(
      hopeful,
      keyOf(place, mind, isShorter),
      () =>
        (mayGo(place) && couldWork(place + 1, mind, true)) ||
        (canStay(place, mind) && couldWork(place + 1, minds.after(mind, ops[plan[place]]), isShorter)),
    );
  }
  function* from(place: number, mind: number, isShorter: boolean): Work<number[] | undefined> {
    if (!couldWork(place, mind, isShorter)) return undefined;
    if (place === plan.length) return [];
    const without = mayGo(place) ? yield* from(place + 1, mind, true) : undefined;
    if (without) return without;
    const next = canStay(place, mind) ? minds.after(mind, ops[plan[place]]) : -1;
    const works = next >= 0 && couldWork(place + 1, next, isShorter) && (yield* isAgreed(place, mind));
    const rest = works ? yield* from(place + 1, next, isShorter) : undefined;
    if (!rest) hopeful.set(keyOf(place, mind, isShorter), false);
    return rest && [place, ...rest];
  }
  return yield* from(0, trial.start, false);
}
