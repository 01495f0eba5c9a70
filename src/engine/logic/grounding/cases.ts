/**
 * Joins needs that are each a choice over the same single-valued fact.
 *
 * "By the door" and "somewhere unwatched" are both choices of where someone is. Kept apart, a relaxed plan meets each in
 * a different place and never sees the guard at the door. Joined, there is one choice, with both needs in each case.
 */
import { pairKey } from "../../structures/pair-key";
import { ALWAYS, type Circuit, NEVER } from "./circuit";

/** For one cell, the literal that must hold when each of its atoms does. */
type Cases = Map<number, number>;

/** Needs are compared pair by pair. */
const MOST_NEEDS = 200;

export class CaseJoiner {
  private readonly casesByLiteral = new Map<number, Map<number[], Cases> | undefined>();
  private readonly joined = new Map<number, number | undefined>();

  /** `cells` gives each atom of a single-valued fact the list of all the atoms that it competes with. */
  constructor(
    private readonly circuit: Circuit,
    private readonly cells: Map<number, number[]>,
  ) {}

  /** The cells of which every way of making the literal true names a different atom. */
  private casesOf(literal: number): Map<number[], Cases> | undefined {
    if (this.casesByLiteral.has(literal)) return this.casesByLiteral.get(literal);
    const gate = this.circuit.gateOf(literal);
    const ways = gate && !gate.all && !gate.circular ? gate.parts : gate ? [] : [literal];
    const found = new Map<number[], Cases>();
    for (const way of ways) {
      const inner = this.circuit.gateOf(way);
      for (const part of inner?.all ? inner.parts : [way]) {
        const cell = part & 1 ? undefined : this.cells.get(part >> 1);
        if (cell) found.set(cell, (found.get(cell) ?? new Map<number, number>()).set(part, way));
      }
    }
    for (const [cell, cases] of found) if (cases.size < ways.length) found.delete(cell);
    this.casesByLiteral.set(literal, found.size > 0 ? found : undefined);
    return found.size > 0 ? found : undefined;
  }

  private join(a: number, b: number): number | undefined {
    const key = pairKey(a, b);
    if (this.joined.has(key)) return this.joined.get(key);
    let result: number | undefined;
    for (const [cell, ours] of this.casesOf(a) ?? []) {
      const theirs = this.casesOf(b)?.get(cell);
      if (!theirs) continue;
      const partsOf = (way: number): number[] => this.circuit.gateOf(way)?.parts ?? [way];
      const ways = [...ours].flatMap(([atom, way]) => {
        const other = theirs.get(atom);
        return other === undefined ? [] : [this.circuit.gate(true, [...new Set([...partsOf(way), ...partsOf(other)])])];
      });
      result = this.circuit.gate(false, ways);
      const [gate, one, other] = [result, a, b].map((literal) => this.circuit.gateOf(literal));
      if (gate && one?.meaning && other?.meaning) gate.meaning ??= [...one.meaning, ...other.meaning];
      break;
    }
    this.joined.set(key, result);
    return result;
  }

  /** Rewrites the needs in place. False if two of them exclude each other. */
  joinAll(needs: number[]): boolean {
    if (this.cells.size === 0 || needs.length > MOST_NEEDS) return true;
    for (let i = 0; i < needs.length; i++) {
      for (let j = i + 1; j < needs.length && this.casesOf(needs[i]); j++) {
        const both = this.casesOf(needs[j]) && this.join(needs[i], needs[j]);
        if (both === NEVER) return false;
        if (both === undefined || both === ALWAYS) continue;
        needs[i] = both;
        needs.splice(j, 1);
        j = i;
      }
    }
    return true;
  }
}
