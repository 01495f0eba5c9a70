import { UNSURE } from "./arithmetic";
import { truthOf } from "./beliefs";
import { could, holds } from "./evaluate";
import { casesOf, type Env, type Formula, isCompound, type Literal, needsAll, valuesOf } from "./formula";
import type { Facts } from "./state";

/**
 * What a witness learns from seeing an event that they thought impossible: the facts that its needs name, as far as those
 * made it possible. A shorthand gives nothing away. A number that is only known to be large or small enough becomes unsure.
 */
export function revealedBy(needs: Formula[], cast: Env, truth: Facts, mind: Facts): Literal[] {
  function walk(formula: Formula, wanted: boolean, env: Env): Literal[] {
    if (formula.op === "not") return walk(formula.of, !wanted, env);
    if (isCompound(formula))
      return casesOf(formula, env)
        .filter(([part, own]) => needsAll(formula, wanted) || could(part, wanted, own, truth))
        .flatMap(([part, own]) => walk(part, wanted, own));
    if (formula.op === "atom" && !truthOf(formula.predicate).definition)
      return [{ predicate: formula.predicate, args: valuesOf(formula.args, env), value: wanted }];
    if (formula.op !== "compare" || could(formula, wanted, env, mind)) return [];
    const read = [formula.left, formula.right].find((side) => side.op === "value");
    if (!read?.predicate.changes) return [];
    const args = valuesOf(read.args, env);
    const value = truth.read(read.predicate, args) ?? UNSURE;
    const isExact = typeof value === "string" || formula.sign === (wanted ? "=" : "!=");
    return [{ predicate: read.predicate, args, value: isExact ? value : UNSURE }];
  }
  const isPossibleIn = (facts: Facts): boolean => needs.every((need) => holds(need, [...cast], facts));
  return isPossibleIn(mind) || !isPossibleIn(truth) ? [] : needs.flatMap((need) => walk(need, true, [...cast]));
}
