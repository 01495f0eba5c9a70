/**
 * Most states of a story are a few facts in yet another combination, and reasons are dear. A quick search therefore takes a
 * step only if it brings together two things that no state at that stage has had: facts, values, or someone's mistakes.
 */
import { getOrAdd } from "../../structures/cached";
import { pairKey } from "../../structures/pair-key";
import type { Packed } from "../stepper";
import type { Minds } from "./minds";

export class NewPairs {
  private readonly pairs = new Map<number, Set<number>>();
  private readonly numbers = new Map<string, number>();

  constructor(
    private readonly minds: Minds,
    private readonly thinkers: number[],
    private readonly start: Packed,
  ) {}

  /** How a mind differs from the start, and how each thinker's differs from it. */
  private featuresOf(mind: number): number[] {
    const { minds, numbers, start } = this;
    const { values, task, states } = minds;
    const features: number[] = [];
    const add = (key: string): number => features.push(getOrAdd(numbers, key, () => numbers.size));
    function compare(state: Packed, other: Packed, who: number): void {
      for (let word = 1; word < values.first; word++)
        for (let bits = state[word] ^ other[word]; bits !== 0; bits &= bits - 1)
          add(`${who} ${word} ${bits & -bits} ${state[word] & bits & -bits}`);
      for (const index of task.values.keys()) {
        const value = values.read(index, state);
        if (!Object.is(value, values.read(index, other))) add(`${who} ${index}=${value}`);
      }
    }
    compare(states[mind], start, -1);
    for (const who of this.thinkers) compare(states[minds.of(mind, who)], states[mind], who);
    return features;
  }

  /** Those that no noted mind has had. */
  in(mind: number, stage: number): number[] {
    const known = getOrAdd(this.pairs, stage, () => new Set());
    const features = this.featuresOf(mind);
    const fresh: number[] = [];
    for (const a of features)
      for (const b of features) if (a <= b && !known.has(pairKey(a, b))) fresh.push(pairKey(a, b));
    return fresh;
  }

  note(pairs: number[], stage: number): void {
    for (const pair of pairs) this.pairs.get(stage)?.add(pair);
  }
}
