import type { Packed } from "./stepper";

/**
 * A state is novel if it has an atom that no state as promising has had. Trying those first gets the search out of
 * plateaus, where thousands of states are the same few facts in different combinations.
 */
export class Novelty {
  /** For each atom, the best estimate of a state that had it. */
  private readonly best: Float64Array;

  constructor(atoms: number) {
    this.best = new Float64Array(atoms).fill(Infinity);
  }

  isNovel(state: Packed, estimate: number): boolean {
    const { best } = this;
    let isNovel = false;
    for (let word = 1; word * 32 - 32 < best.length; word++) {
      for (let bits = state[word]; bits !== 0; bits &= bits - 1) {
        const atom = word * 32 - 1 - Math.clz32(bits & -bits);
        if (estimate >= best[atom]) continue;
        best[atom] = estimate;
        isNovel = true;
      }
    }
    return isNovel;
  }
}
