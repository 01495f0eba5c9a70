/** The one rule at a range's end: a change that would take a value out of its range cannot happen. */
import { constant } from "./arithmetic";
import { type Effect, type Expression, type Formula, possibleResults, type Predicate, TRUE } from "./formula";
import { afterSteps, Regression } from "./regress";
import { allOf, anyOf, comparison, not } from "./simplify";

/** Beyond the roles and variables of any event. */
const SPARE_SLOTS = 10_000;

/** Leaves out an end that the value cannot pass. */
function inRange(value: Expression, { range }: Predicate): Formula {
  const { least = -Infinity, most = Infinity } = range ?? {};
  const [lowest, highest] = possibleResults(value);
  return allOf([
    lowest < least ? comparison(value, ">=", constant(least)) : TRUE,
    highest > most ? comparison(value, "<=", constant(most)) : TRUE,
  ]);
}

const isBounded = ({ change, predicate: { range } }: Effect): boolean =>
  change !== undefined && (range?.least ?? range?.most) !== undefined;

/** One gives and another takes. If each keeps within the range, so do both, even where they are the same participant. */
function isTransfer(effects: Effect[]): boolean {
  if (effects.length !== 2 || effects[0].args.join() === effects[1].args.join()) return false;
  const isPlain = ({ change, each }: Effect): boolean =>
    change !== undefined && each.length === 0 && possibleResults(change.amount)[0] >= 0;
  const signs = effects.map(({ change }) => change?.sign);
  return effects.every(isPlain) && signs.includes("+=") && signs.includes("-=");
}

/** That no value would end up out of its range. Given an event's regression, it knows which roles are different people. */
export function withinBounds(effects: Effect[], known?: Regression): Formula {
  const bounded = effects.filter(isBounded);
  if (bounded.length === 0) return TRUE;
  const regression = known ?? new Regression({ event: { label: "", roles: [] }, roles: [] }, { next: SPARE_SLOTS });
  const targets = new Map(bounded.map((effect) => [`${effect.predicate.index}:${effect.args.join()}`, effect]));
  return allOf(
    [...targets.values()].map((effect) => {
      const { predicate, args, each } = effect;
      const alike = bounded.filter((other) => other.predicate === predicate);
      const value = { op: "value", predicate, args } as const;
      const steps = regression.stepsOn(value, isTransfer(alike) ? [effect] : alike);
      const fits =
        steps.length === 1
          ? anyOf([not(steps[0].when), inRange(afterSteps(value, [{ ...steps[0], when: TRUE }]), predicate)])
          : inRange(afterSteps(value, steps), predicate);
      return each
        .filter(({ slot }) => args.includes(~slot))
        .reduceRight<Formula>((of, variable) => (of === TRUE ? of : { op: "every", ...variable, of }), fits);
    }),
  );
}
