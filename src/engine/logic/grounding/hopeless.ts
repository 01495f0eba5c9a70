/**
 * Shows that a script has no story before its ops are built, which is most of the cost of a large task. It follows which
 * facts could hold, and reads an instance's needs only while that instance would bring something new.
 */
import type { Work } from "../../structures/work";
import { could } from "../evaluate";
import type { Env, Formula } from "../formula";
import type { Script } from "../script";
import type { Facts, State } from "../state";
import type { Budget } from "./budget";
import type { Instance, Met, Pattern } from "./explore";
import { isStoredAtom } from "./join-order";
import type { Patterns } from "./patterns";
import { NONE } from "./task";

/** A longer chain of events is left to the search. */
const MOST_SWEEPS = 30;

interface Explored extends Patterns {
  met: Met;
  start: State;
  /** Whether some needs do not exclude one another. */
  canAllHold: (needs: Formula[], cast: Env) => boolean;
}

/** What could be so at the first beat that cannot be reached. Nothing, if none is found. It errs only towards "may". */
export function* factsWhenHopeless(
  script: Script,
  { insertable, authored, met: { atoms }, start, canAllHold }: Explored,
  budget: Budget,
): Work<Facts | undefined> {
  /** By literal. */
  const may = atoms.list.flatMap(({ predicate, args }) =>
    [true, false].map((value) => start.may(predicate, args, value)),
  );
  let facts: Facts = {
    may(predicate, args, value) {
      if (predicate.believed || (predicate.single >= 0 && predicate.changes && !value)) return true;
      return may[atoms.find(predicate, args, NONE) * 2 + Number(!value)] ?? start.may(predicate, args, value);
    },
    read: (predicate, args) => (predicate.changes ? undefined : start.read(predicate, args)),
  };
  function couldAll(needs: Formula[], cast: Env): boolean {
    budget.spend(20);
    return needs.every((need) => could(need, true, [...cast], facts));
  }
  const newsIn = ({ effects, conditional }: Instance): number[] => [
    ...effects.filter((effect) => !may[effect]),
    ...(conditional ?? NONE).flatMap(({ effect, when, env }) => (!may[effect] && couldAll([when], env) ? effect : [])),
  ];
  const isOld = ({ effects, conditional }: Instance): boolean =>
    effects.every((effect) => may[effect]) && (conditional ?? NONE).every(({ effect }) => may[effect]);
  /** Its effects and its plain needs, unless it may undo them. */
  function sureAfter({ needs }: Pattern, { cast, effects, conditional = [] }: Instance): number[] {
    const all = [...effects, ...conditional.map(({ effect }) => effect)];
    const plain = needs.filter(isStoredAtom).map(({ predicate, args }) => atoms.find(predicate, args, cast) * 2);
    return [...effects, ...plain].filter((literal) => literal >= 0 && !all.includes(literal ^ 1));
  }

  /** Whether all that inserted events can bring has been found. */
  function* settle(): Work<boolean> {
    for (let sweeps = 0, isGrowing = true; isGrowing; sweeps++) {
      if (sweeps === MOST_SWEEPS) return false;
      isGrowing = false;
      // Answers about recursive facts are kept for as long as this object is.
      facts = { ...facts };
      for (const { needs, instances } of insertable) {
        for (const instance of instances)
          for (const effect of isOld(instance) || !couldAll(needs, instance.cast) ? NONE : newsIn(instance))
            may[effect] = isGrowing = true;
        budget.spend(instances.length);
        if (budget.isTimeToPause()) yield;
      }
    }
    return true;
  }

  for (const [beat, { until }] of script.beats.entries()) {
    for (const pattern of authored[beat]) {
      if (!(yield* settle())) return undefined;
      const { needs, instances } = pattern;
      const possible = instances.filter(({ cast }) => couldAll(needs, cast));
      if (!possible.some(({ cast }) => canAllHold(needs, cast))) return facts;
      const sure = possible
        .map((instance) => sureAfter(pattern, instance))
        .reduce((all, own) => all.filter((literal) => own.includes(literal)));
      for (const effect of possible.flatMap(newsIn)) may[effect] = true;
      for (const literal of sure) may[literal ^ 1] = false;
    }
    if (until && (yield* settle()) && !couldAll([until], [])) return facts;
  }
  return undefined;
}
