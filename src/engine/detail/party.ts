/**
 * Agents whose unrefined pasts are tangled together, and that past.
 *
 * A party has the atoms in its footprint to itself until its history is refined to the top level. Whoever would clash
 * with them must join it. So undoing its steps always gives the state that they began from, whatever others have done.
 */
import { type Bits, type Footprint, flipped, joined } from "./bits";
import type { Move } from "./ladder";

export interface Step {
  /** When it ended. The ticks of a refined step share its time, and `rank` counts them back from the last. */
  time: number;
  rank: number;
  level: number;
  /** None, once it is folded. */
  moves: Move[];
  /** How many moves it stands for, if it is several steps folded into one. */
  folded?: number;
  /** The atoms that each subject turned over, and those that the story did. */
  flips: Map<number, Bits>;
  given?: Bits;
  /** The highest level of each area while it went on. */
  seen: number[];
}

/** How many steps of each level are kept one by one. Older ones are folded, so that no absence is ever long. */
export const KEPT_STEPS = 12;

export const highestOf = (a: number[], b: number[]): number[] => a.map((level, area) => Math.max(level, b[area]));

/** Folded ones do not count. */
export const movesIn = (steps: Step[]): number => steps.reduce((sum, { moves }) => sum + moves.length, 0);

function flipsOfBoth(a: Step, b: Step): Pick<Step, "flips" | "given"> {
  const flips = new Map(a.flips);
  for (const [subject, bits] of b.flips) {
    const earlier = flips.get(subject);
    flips.set(subject, earlier ? flipped(earlier, bits) : bits);
  }
  return { flips, given: a.given && b.given ? flipped(a.given, b.given) : (a.given ?? b.given) };
}

/** One step with the outcome of both. It could have passed wherever either could, unseen. */
export function fold(a: Step, b: Step): Step {
  const folded = (a.folded ?? a.moves.length) + (b.folded ?? b.moves.length);
  const seen = a.seen.map((level, area) => Math.min(level, b.seen[area]));
  return { ...b, ...flipsOfBoth(a, b), moves: [], folded, seen };
}

export class Party {
  /** Oldest first, which is also finest first, since a party is refined before it acts at a higher level. */
  steps: Step[] = [];
  footprint?: Footprint;
  /** The highest level of each area since its first step. */
  seen: number[] = [];
  /** Counts the changes to its history. */
  version = 0;

  constructor(readonly members: number[]) {}

  /** The level at which all that it has done is known. */
  get level(): number {
    return this.steps.at(-1)?.level ?? Infinity;
  }

  hold(footprint: Footprint): void {
    this.footprint = this.footprint ? joined(this.footprint, footprint) : footprint;
  }

  /** Steps that end together become one. Returns how many moves have been folded away to make room. */
  record(steps: Step[]): number {
    const before = movesIn(this.steps);
    for (const step of steps) {
      this.seen = this.steps.length > 0 ? highestOf(this.seen, step.seen) : step.seen;
      this.insert(step);
    }
    for (const level of new Set(steps.map((step) => step.level))) {
      const first = this.steps.findIndex((step) => step.level === level);
      while (this.steps.at(first + KEPT_STEPS + 1)?.level === level)
        this.steps.splice(first, 2, fold(this.steps[first], this.steps[first + 1]));
    }
    this.version++;
    return before + movesIn(steps) - movesIn(this.steps);
  }

  private insert(step: Step): void {
    const order = (other: Step): number => other.level - step.level || step.time - other.time || other.rank - step.rank;
    const at = this.steps.findLastIndex((other) => order(other) >= 0);
    const other = this.steps[at];
    const isPlain = ({ folded, given }: Step): boolean => folded === undefined && !given;
    if (at >= 0 && order(other) === 0 && isPlain(other) && isPlain(step)) {
      const moves = [...other.moves, ...step.moves];
      const seen = highestOf(other.seen, step.seen);
      this.steps[at] = { ...step, ...flipsOfBoth(other, step), moves, seen };
    } else this.steps.splice(at + 1, 0, step);
  }

  /** Their histories never clashed, so they can be shuffled together. */
  absorb(other: Party): number {
    this.members.push(...other.members);
    this.members.sort((a, b) => a - b);
    if (other.footprint) this.hold(other.footprint);
    const folded = this.record(other.steps);
    if (other.steps.length > 0) this.seen = highestOf(this.seen, other.seen);
    return folded;
  }
}
