/** Reactions, for PDDL: each is an action that must be taken, in its turn, before anything else may be. */
import { constant } from "../../engine/logic/arithmetic";
import { type Effect, type Formula, TRUE } from "../../engine/logic/formula";
import { mustDiffer } from "../../engine/logic/script";
import { reactionsIn } from "../../engine/logic/reactions";
import type { Operator, World } from "../../engine/logic/world";

export interface WrittenReaction {
  /** It also needs that it would change something, as it does not happen otherwise. */
  operator: Operator;
  /** It could happen, in some cast. */
  isDue: Formula;
}

function changesSomething({ predicate, args, value, each, when = TRUE, change }: Effect): Formula {
  const atom: Formula = { op: "atom", predicate, args };
  let isNews: Formula = value ? { op: "not", of: atom } : atom;
  if (change) {
    const right = change.sign === "=" ? ({ op: "value", predicate, args } as const) : constant(0);
    isNews = { op: "compare", sign: "!=", left: change.amount, right };
  }
  const body: Formula = when === TRUE ? isNews : { op: "and", parts: [when, isNews] };
  return each.reduceRight((of, variable): Formula => ({ op: "some", ...variable, of }), body);
}

/** Those that change a fact, in the order in which they happen. */
export function reactionsToWrite(world: World): WrittenReaction[] {
  return reactionsIn(world).general.flatMap((reaction) => {
    const { roles } = reaction;
    const effects = reaction.effects.filter(({ predicate }) => !predicate.believed);
    if (effects.length === 0) return [];
    const needs: Formula[] = [...reaction.needs, { op: "or", parts: effects.map(changesSomething) }];
    const apart = roles.flatMap((_, a) =>
      roles.flatMap((_other, b): Formula[] =>
        b < a && mustDiffer(reaction, a, b) ? [{ op: "not", of: { op: "equal", left: ~a, right: ~b } }] : [],
      ),
    );
    const body: Formula = { op: "and", parts: [...apart, ...needs] };
    const isDue = roles.reduceRight((of, { domain }, slot): Formula => ({ op: "some", slot, domain, of }), body);
    return { operator: { ...reaction, needs, effects, restraints: [] }, isDue };
  });
}
