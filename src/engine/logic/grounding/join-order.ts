/** Plans the order in which an event's roles are filled from the facts that its needs name. */
import { type Formula, freeSlots, isFixed } from "../formula";

export type AtomNeed = Extract<Formula, { op: "atom" }>;

export interface JoinStep {
  /** Fills roles from the known atoms that match. Without it, the step tries everyone in `binds[0]`. */
  atom?: AtomNeed;
  /** The slots that this step fills. */
  binds: number[];
  /** It may not match the atom that set the join off, or the same cast would be found twice. */
  avoidsTrigger: boolean;
  /** Needs that never change and can be tested once this step is done. */
  filters: Formula[];
}

export const isStoredAtom = (need: Formula): need is AtomNeed =>
  need.op === "atom" && !need.predicate.definition && !need.predicate.believed;

/** The steps that fill all the roles, starting from `trigger` if there is one. `sizes` counts each role's candidates. */
export function planJoin(needs: Formula[], sizes: number[], trigger?: AtomNeed): JoinStep[] {
  const atoms = needs.filter(isStoredAtom);
  let filters = needs.filter((need) => !isStoredAtom(need) && isFixed(need));
  const bound = new Set<number>();
  const steps: JoinStep[] = [];
  const unbound = (formula: Formula): number[] => [...new Set(freeSlots(formula))].filter((slot) => !bound.has(slot));

  function add(binds: number[], atom?: AtomNeed): void {
    for (const slot of binds) bound.add(slot);
    const ready = filters.filter((filter) => unbound(filter).length === 0);
    filters = filters.filter((filter) => !ready.includes(filter));
    const avoidsTrigger = !!atom && !!trigger && atoms.indexOf(atom) < atoms.indexOf(trigger);
    steps.push({ atom, binds, avoidsTrigger, filters: ready });
  }

  if (trigger) add(unbound(trigger), trigger);
  else add([]);
  sizes.forEach((size, slot) => size <= 1 && !bound.has(slot) && add([slot]));
  const waiting = new Set(atoms.filter((atom) => atom !== trigger));
  // Mere tests come first, then atoms tied to what is already known, then those that add the fewest roles.
  const rank = (atom: AtomNeed): number => {
    const free = unbound(atom).length;
    return free === 0 ? 0 : (free < atom.args.length ? 100 : 200) + free * 2 + Number(!atom.predicate.changes);
  };
  while (waiting.size > 0) {
    const next = [...waiting].reduce((best, atom) => (rank(atom) < rank(best) ? atom : best));
    waiting.delete(next);
    add(unbound(next), next);
  }
  sizes.forEach((_, slot) => bound.has(slot) || add([slot]));
  return steps;
}
