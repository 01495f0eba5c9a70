/** Finds the others for an ambient event, among what is in the same area as the member who will do it. */
import { holds } from "../../logic/evaluate";
import { mustDiffer } from "../../logic/script";
import type { State } from "../../logic/state";
import type { Operator } from "../../logic/world";
import { OPEN } from "../../logic/formula";
import { doerIn } from "../../model/roles";

const MOST_CANDIDATES = 6;
const MOST_CASTS = 200;

export interface Candidate {
  entity: number;
  /** It will do, but not just now. */
  isBusy: boolean;
}

/** `candidatesFor` gives the likeliest first. "busy" means that a cast will come free, and undefined that none fits. */
export function castAmbient(
  operator: Operator,
  who: number,
  state: State,
  candidatesFor: (slot: number) => Candidate[],
): number[] | "busy" | undefined {
  const { roles, needs } = operator;
  const doer = doerIn(roles);
  if (!roles[doer].domain.has.has(who)) return undefined;
  const all = roles.map((_, slot) => (slot === doer ? [{ entity: who, isBusy: false }] : candidatesFor(slot)));

  function among(lists: Candidate[][]): number[] | undefined {
    const cast = roles.map(() => OPEN);
    let tries = 0;
    function fill(slot: number): boolean {
      if (slot === roles.length) return needs.every((need) => holds(need, [...cast], state));
      return lists[slot].slice(0, MOST_CANDIDATES).some(({ entity }) => {
        const isRepeated = cast.some((other, i) => i < slot && other === entity && mustDiffer(operator, slot, i));
        cast[slot] = entity;
        return tries++ < MOST_CASTS && !isRepeated && fill(slot + 1);
      });
    }
    return fill(0) ? cast : undefined;
  }
  return among(all.map((list) => list.filter(({ isBusy }) => !isBusy))) ?? (among(all) && "busy");
}
