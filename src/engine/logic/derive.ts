/**
 * What a tree needs in order to succeed, and what is sure to be so when it has.
 * Where branches differ, only the effects that all of them share count: the planner is never promised a maybe.
 */
import { conjuncts, type Effect, FALSE, type Formula } from "./formula";
import type { Routine } from "./world";

export interface Contract {
  needs: Formula[];
  effects: Effect[];
}

const NOTHING: Contract = { needs: [], effects: [] };

const isPlain = (effect: Effect): boolean => !effect.when && effect.each.length === 0;

const sameAtom = (a: Pick<Effect, "predicate" | "args">, b: Effect): boolean =>
  a.predicate === b.predicate && a.args.every((term, i) => term === b.args[i]);

/** What is left of a need once `effects` have happened before it. */
function remainingAfter(effects: Effect[], need: Formula): Formula[] {
  const atom = need.op === "not" ? need.of : need;
  if (atom.op !== "atom") return [need];
  const settling = effects.filter((effect) => isPlain(effect) && sameAtom(atom, effect));
  if (settling.length === 0) return [need];
  return settling.some((effect) => effect.value) === (need.op !== "not") ? [] : [FALSE];
}

export function oneAfterAnother(first: Contract, second: Contract): Contract {
  const isOverruled = (effect: Effect): boolean =>
    second.effects.some((later) => isPlain(later) && sameAtom(effect, later));
  return {
    needs: [...first.needs, ...second.needs.flatMap((need) => remainingAfter(first.effects, need))],
    effects: [...first.effects.filter((effect) => !isOverruled(effect)), ...second.effects],
  };
}

function anyOneOf(options: Contract[]): Contract {
  const isShared = (effect: Effect): boolean =>
    options.every(({ effects }) =>
      effects.some((other) => isPlain(other) && sameAtom(effect, other) && other.value === effect.value),
    );
  const either: Formula = { op: "or", parts: options.map(({ needs }) => ({ op: "and", parts: needs })) };
  return {
    needs: options.some(({ needs }) => needs.length === 0) ? [] : [either],
    effects: options.at(0)?.effects.filter(isShared) ?? [],
  };
}

export function contractOf(tree: Routine): Contract {
  switch (tree.type) {
    case "sequence":
      return tree.children.map(contractOf).reduce(oneAfterAnother, NOTHING);
    case "selector":
      return anyOneOf(tree.children.map(contractOf));
    case "parallel": {
      const parts = tree.children.map(contractOf);
      if (tree.until === "any") return anyOneOf(parts);
      return { needs: parts.flatMap((part) => part.needs), effects: parts.flatMap((part) => part.effects) };
    }
    case "loop":
      return tree.until === "forever" || tree.until === "failure" ? NOTHING : contractOf(tree.child);
    case "condition":
      return { needs: conjuncts(tree.test), effects: [] };
    case "wait":
      return NOTHING;
    case "leaf":
      return tree.leaf.type === "set" ? { needs: [], effects: tree.leaf.effects } : NOTHING;
  }
}
