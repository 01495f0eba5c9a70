/** The parts of an arc that are called, and return. A part is the rows that follow its first, without the parts that it calls. */
import type { Beat } from "../model/project";

/** The row that calls, and the first row of the part that it calls. */
export interface CallSite {
  row: number;
  entry: number;
}

export class CalledParts {
  private readonly parts = new Map<number, number[]>();
  /** By a part's first row: the calls that it makes, and those that they make in turn. */
  private readonly nested = new Map<number, Set<CallSite>>();

  /** `next` has the rows that each row leads to within its own part: a call comes back to the next beat, and a return leaves. */
  constructor(
    private readonly beats: Beat[],
    readonly next: number[][],
    readonly sites: CallSite[],
  ) {
    for (const { entry } of sites) if (!this.nested.has(entry)) this.nested.set(entry, this.sitesWithin(entry));
  }

  rowsFrom(first: number): number[] {
    const known = this.parts.get(first);
    if (known) return known;
    const reached = new Set([first]);
    for (const row of reached) for (const to of this.next[row] ?? []) reached.add(to);
    const rows = [...reached].filter((row) => row < this.beats.length);
    this.parts.set(first, rows);
    return rows;
  }

  returnsIn(first: number): number[] {
    return this.rowsFrom(first).filter((row) => this.beats[row].returns);
  }

  private sitesWithin(entry: number): Set<CallSite> {
    const within = new Set<CallSite>();
    const entries = new Set([entry]);
    for (const each of entries) {
      const rows = new Set(this.rowsFrom(each));
      for (const site of this.sites.filter(({ row }) => rows.has(row))) {
        within.add(site);
        entries.add(site.entry);
      }
    }
    return within;
  }

  /** It is within the part that it calls, and goes on to a return, so each call would have to be remembered. */
  isRecursive(site: CallSite): boolean {
    return this.nested.get(site.entry)?.has(site) === true && this.returnsIn(site.row + 1).length > 0;
  }

  /** Where several calls are under way, the first of these is the one to return to. */
  innermostFirst(): CallSite[] {
    const sizeOf = ({ entry }: CallSite): number => this.nested.get(entry)?.size ?? 0;
    return this.sites.toSorted((a, b) => sizeOf(a) - sizeOf(b));
  }
}
