/** What an event needs in order not to fail, and what is sure to be so when it is over. */
import { withinBounds } from "./bounds";
import { Derivation, rewritten, unlessTrue } from "./derive";
import { conjuncts, type Effect, FALSE, type Formula, TRUE } from "./formula";
import { type Casting, Regression, type Write } from "./regress";
import type { Scope } from "./resolve";
import { allOf, anyOf, not } from "./simplify";
import type { Operator, Routine } from "./world";

type Contract = Pick<Operator, "needs" | "effects" | "doubtful">;

/** Turns writes that happen in turn into effects that happen at once, where each gives way to any later one. */
function atOnce(
  writes: Write[],
  regression: Regression,
  simplify: (formula: Formula) => Formula,
  scope: Scope,
): Effect[] {
  return writes.flatMap((write, i): Effect[] => {
    const { batch, isDoubtful, ...effect } = write;
    const { predicate, args, value, each, when = TRUE } = effect;
    const later = writes.filter((other, j) => j > i && other.predicate === predicate && other.batch !== batch);
    // Changes to one value are made in order anyway.
    if (isDoubtful || effect.change || later.length === 0) return isDoubtful ? [] : [effect];
    const undoes = (other: Write): Formula => regression.makes(other, write, !value);
    const stands = simplify(allOf([when, not(anyOf(later.map(undoes)))]));
    const kept = stands === FALSE ? [] : [{ ...effect, when: unlessTrue(stands) }];
    const isTakenBack = simplify(
      allOf([when, anyOf(later.filter((other) => !other.value && !other.isDoubtful).map(undoes))]),
    );
    if (!value || predicate.single < 0 || isTakenBack === FALSE) return kept;
    // A value that is set and then taken back has still displaced the one before it.
    const old = { slot: scope.slots.next++, domain: predicate.domains[predicate.single] };
    return [
      ...kept,
      {
        predicate,
        args: args.with(predicate.single, ~old.slot),
        value: false,
        each: [...each, old],
        when: unlessTrue(isTakenBack),
      },
    ];
  });
}

const keyOf = ({ predicate, args, value }: Effect): string => `${predicate.index} ${args.join()} ${value}`;

/** Joins effects that differ only in their conditions, as when each branch of a choice has the same one. */
function joinAlike(effects: Effect[], simplify: (formula: Formula) => Formula): Effect[] {
  const joined = new Map<string | Effect, Effect>();
  for (const effect of effects) {
    const key = effect.change || effect.each.length > 0 ? effect : keyOf(effect);
    const known = joined.get(key);
    joined.set(
      key,
      known ? { ...effect, when: unlessTrue(simplify(anyOf([known.when ?? TRUE, effect.when ?? TRUE]))) } : effect,
    );
  }
  return [...joined.values()];
}

/** The contract of a tree, if there is one, followed by the event's own effects. */
export function contractOf(tree: Routine | undefined, own: Effect[], casting: Casting, scope: Scope): Contract {
  const regression = new Regression(casting, scope.slots);
  const fits = withinBounds(own, regression);
  if (!tree) return { needs: conjuncts(fits), effects: own, doubtful: [] };
  const derivation = new Derivation(regression);
  const { simplifier } = derivation;
  const { succeeds, lasts } = derivation.run(tree, TRUE);
  const passes = anyOf([succeeds, lasts]);
  const need = simplifier.assuming(TRUE)(allOf([passes, derivation.condition(fits, passes).succeeds]));
  derivation.set(own, TRUE);

  const simplify = simplifier.assuming(need);
  const writes = rewritten(derivation.writes, simplify);
  const effects = joinAlike(atOnce(writes, regression, simplify, scope), simplify);
  const promised = new Set(effects.map(keyOf));
  const doubtful = writes.filter((write) => write.isDoubtful && !promised.has(keyOf(write)));
  return {
    needs: conjuncts(need),
    effects,
    doubtful: joinAlike(
      rewritten(doubtful, () => TRUE),
      simplify,
    ),
  };
}
