/** Tells which statement of an edited text is which of the text before, so that each keeps its ids and what is not shown. */
import { beginsWay, type Part, type Statement } from "./statement";

/** How alike the words of two statements must be for one to be the other, moved and reworded. */
const LEAST_LIKENESS = 0.5;
/** The pairs whose likeness is worked out. Beyond that, rewording is found only in place. */
const MOST_PAIRS = 40_000;

/** An option may become a storylet or a block's heading, and a draft an event, and still be the same. */
function familyOf(statement: Statement): string {
  if (beginsWay(statement)) return "way";
  return statement.sort === "event" ? "draft" : statement.sort;
}

function wordsOf({ sort, speaker, event, participants, text, anchor, when, effects }: Statement): string {
  const words = [speaker, event, participants, text, anchor].filter(Boolean).join(" ");
  return words || `${when ?? ""} ${effects ?? ""} ${sort}`;
}

const keys = new WeakMap<Statement, string>();

function keyOf({ statement }: Part): string {
  const key = keys.get(statement) ?? `${familyOf(statement)} ${wordsOf(statement)}`;
  keys.set(statement, key);
  return key;
}

const pairsIn = (text: string): Set<string> =>
  new Set(Array.from({ length: text.length - 1 }, (_, i) => text.slice(i, i + 2)));

/** From 0 to 1, by the pairs of letters that both have, which needs no spaces between words. */
function likeness(a: Set<string>, b: Set<string>): number {
  let shared = 0;
  for (const pair of a) if (b.has(pair)) shared++;
  return (2 * shared) / (a.size + b.size || 1);
}

function grouped(parts: Part[], keyFor: (part: Part) => string): Map<string, Part[]> {
  const groups = new Map<string, Part[]>();
  for (const part of parts) {
    const group = groups.get(keyFor(part));
    if (group) group.push(part);
    else groups.set(keyFor(part), [part]);
  }
  return groups;
}

class Matching {
  /** The earlier part for each new one. */
  readonly pairs = new Map<Part, Part>();
  readonly taken = new Set<Part>();

  pair(part: Part, earlier: Part | undefined): boolean {
    if (!earlier || this.pairs.has(part) || this.taken.has(earlier)) return false;
    this.pairs.set(part, earlier);
    this.taken.add(earlier);
    return true;
  }

  left = (parts: Part[]): Part[] => parts.filter((part) => !this.pairs.has(part) && !this.taken.has(part));

  /** Those that have the same key, in their order. */
  byKey(before: Part[], after: Part[], keyFor: (part: Part) => string, onlyUnique = false): void {
    const earlier = grouped(this.left(before), keyFor);
    for (const [key, parts] of grouped(this.left(after), keyFor)) {
      const others = earlier.get(key) ?? [];
      if (!onlyUnique || parts.length + others.length === 2) parts.forEach((part, i) => this.pair(part, others[i]));
    }
  }

  /** Of several rows that say the same, each goes with the neighbour that it had. */
  byNeighbours(before: Part[], after: Part[]): void {
    const following = new Map(before.map((part, i) => [part, before.at(i + 1)]));
    for (let i = 1; i < after.length; i++) {
      const neighbour = this.pairs.get(after[i - 1]);
      const next = neighbour && following.get(neighbour);
      if (next && keyOf(next) === keyOf(after[i])) this.pair(after[i], next);
    }
  }

  byLikeness(before: Part[], after: Part[]): void {
    const candidates = this.left(before);
    const wanting = this.left(after);
    if (candidates.length * wanting.length > MOST_PAIRS) return;
    const letters = new Map([...candidates, ...wanting].map((part) => [part, pairsIn(wordsOf(part.statement))]));
    const scored = wanting.flatMap((part) =>
      candidates
        .filter((earlier) => familyOf(earlier.statement) === familyOf(part.statement))
        .map((earlier) => ({
          part,
          earlier,
          score: likeness(letters.get(part) ?? new Set(), letters.get(earlier) ?? new Set()),
        })),
    );
    for (const { part, earlier } of scored
      .filter(({ score }) => score >= LEAST_LIKENESS)
      .sort((a, b) => b.score - a.score))
      this.pair(part, earlier);
  }

  /** What stands where something of its sort stood is that, in other words. */
  byPlace(before: Part[], after: Part[]): void {
    const places = new Map<Part, string>();
    const numbers = new Map(before.map((part, i) => [part, i]));
    for (const parts of [before, after]) {
      let above = -1;
      for (const part of parts) {
        const kept = this.taken.has(part) ? part : this.pairs.get(part);
        if (kept) above = numbers.get(kept) ?? above;
        else places.set(part, `${above} ${familyOf(part.statement)}`);
      }
    }
    this.byKey(before, after, (part) => places.get(part) ?? "");
  }
}

/** `removed` are parts that earlier edits took out, the latest first. One that comes back, as by pasting, is itself again. */
export function matched(before: Part[], after: Part[], removed: Part[]): Map<Part, Part> {
  const matching = new Matching();
  const shorter = Math.min(before.length, after.length);
  const isSame = (a: Part, b: Part): boolean => a.statement === b.statement || keyOf(a) === keyOf(b);
  let start = 0;
  let end = 0;
  while (start < shorter && isSame(before[start], after[start])) start++;
  while (start + end < shorter && isSame(before[before.length - 1 - end], after[after.length - 1 - end])) end++;
  for (let i = 0; i < start; i++) matching.pair(after[i], before[i]);
  for (let i = 1; i <= end; i++) matching.pair(after[after.length - i], before[before.length - i]);
  const old = before.slice(start, before.length - end);
  const fresh = after.slice(start, after.length - end);
  matching.byKey(old, fresh, keyOf, true);
  matching.byNeighbours(old, fresh);
  matching.byNeighbours(old.toReversed(), fresh.toReversed());
  matching.byKey(old, fresh, keyOf);
  matching.byKey(removed, fresh, keyOf);
  matching.byLikeness(old, fresh);
  matching.byPlace(old, fresh);
  return matching.pairs;
}
