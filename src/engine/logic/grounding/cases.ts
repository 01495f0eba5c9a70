/**
 * Joins needs that are each a choice over the same single-valued fact.
 *
 * "By the door" and "somewhere unwatched" are both choices of where someone is. Kept apart, a relaxed plan meets each in
 * a different place and never sees the guard at the door. Joined, there is one choice, with both needs in each case.
 */
import { getOrAdd } from "../../structures/cached";
import { pairKey } from "../../structures/pair-key";
import { ALWAYS, type Circuit, NEVER } from "./circuit";
import { NONE } from "./task";

/** For one cell, the literal that must hold when each of its atoms does. */
type Cases = Map<number, number>;

interface Choice {
  cell: number[];
  cases: Cases;
}

/** Needs are compared pair by pair. */
const MOST_NEEDS = 200;

export class CaseJoiner {
  /** By literal. */
  private readonly choices: Choice[][] = [];
  private readonly joined = new Map<number, number>();

  /** `cells` gives each atom of a single-valued fact the list of all the atoms that it competes with. */
  constructor(
    private readonly circuit: Circuit,
    private readonly cells: Map<number, number[]>,
  ) {}

  /** The cells of which every way of making the literal true names a different atom. */
  private casesOf(literal: number): Choice[] {
    return (this.choices[literal] ??= this.findCases(literal));
  }

  private findCases(literal: number): Choice[] {
    const gate = this.circuit.gateOf(literal);
    const ways = gate && !gate.all && !gate.circular ? gate.parts : gate ? NONE : [literal];
    const found: Choice[] = [];
    for (const way of ways) {
      const inner = this.circuit.gateOf(way);
      for (const part of inner?.all ? inner.parts : [way]) {
        const cell = part & 1 ? undefined : this.cells.get(part >> 1);
        const known = found.find((choice) => choice.cell === cell);
        if (known) known.cases.set(part, way);
        else if (cell && way === ways[0]) found.push({ cell, cases: new Map([[part, way]]) });
      }
    }
    return found.filter(({ cases }) => cases.size >= ways.length);
  }

  private joinCases(a: number, b: number, ours: Cases, theirs: Cases): number {
    const { circuit } = this;
    const ways: number[] = [];
    for (const [atom, way] of ours) {
      const other = theirs.get(atom);
      if (other === undefined) continue;
      const parts = circuit.gateOf(way)?.parts.slice() ?? [way];
      for (const part of circuit.gateOf(other)?.parts ?? [other]) if (!parts.includes(part)) parts.push(part);
      ways.push(circuit.gate(true, parts));
    }
    const both = circuit.gate(false, ways);
    const gate = circuit.gateOf(both);
    const one = circuit.gateOf(a);
    const other = circuit.gateOf(b);
    if (gate && one?.meaning && other?.meaning) gate.meaning ??= [...one.meaning, ...other.meaning];
    return both;
  }

  /** Nothing, if they are not choices over the same cell. */
  private join(a: number, b: number): number | undefined {
    const theirs = this.casesOf(b);
    for (const { cell, cases } of this.casesOf(a)) {
      for (const other of theirs)
        if (other.cell === cell)
          return getOrAdd(this.joined, pairKey(a, b), () => this.joinCases(a, b, cases, other.cases));
    }
    return undefined;
  }

  /** Rewrites the needs in place. False if two of them exclude each other. */
  joinAll(needs: number[]): boolean {
    if (this.cells.size === 0 || needs.length > MOST_NEEDS) return true;
    for (let i = 0; i < needs.length; i++) {
      for (let j = i + 1; j < needs.length && this.casesOf(needs[i]).length > 0; j++) {
        const both = this.join(needs[i], needs[j]);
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
