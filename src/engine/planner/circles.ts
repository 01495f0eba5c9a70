import { IntList } from "../structures/int-list";

/**
 * Works out circular gates. Each counts as false until its parts make it true, and those that a question meets are
 * tried again for as long as any turns true. Nothing is kept from one question to the next.
 */
export class Circles {
  /** The last question that met each gate, and the last that found it true. */
  private readonly metBy: number[];
  private readonly foundBy: number[];
  private readonly met = new IntList();
  private questions = 0;
  /** 0 between questions. */
  private question = 0;

  /** `partsHold` comes back to `holds` for each circular gate that it meets. */
  constructor(
    gates: number,
    private readonly partsHold: (gate: number) => boolean,
  ) {
    this.metBy = Array<number>(gates).fill(0);
    this.foundBy = Array<number>(gates).fill(0);
  }

  /** While this is so, a false answer may yet turn true. */
  get isBusy(): boolean {
    return this.question !== 0;
  }

  holds(gate: number): boolean {
    if (this.question === 0) return this.settle(gate);
    if (this.metBy[gate] !== this.question) {
      this.metBy[gate] = this.question;
      this.met.push(gate);
    }
    return this.foundBy[gate] === this.question;
  }

  /** A final answer, even in the middle of a question. That is what a negation needs, and it is never of its own circle. */
  settle(gate: number): boolean {
    const { met, foundBy } = this;
    const outer = this.question;
    const question = (this.question = ++this.questions);
    const first = met.length;
    this.holds(gate);
    for (let isGrowing = true; isGrowing && foundBy[gate] !== question;) {
      isGrowing = false;
      for (let i = first; i < met.length; i++) isGrowing = this.turnsTrue(met.data[i]) || isGrowing;
      // What turned true was mostly met after what waits for it.
      for (let i = met.length - 1; isGrowing && i >= first; i--) this.turnsTrue(met.data[i]);
    }
    const answer = foundBy[gate] === question;
    // The outer question may have met some of the same gates, and they are known now.
    for (let i = first; i < met.length; i++) if (foundBy[met.data[i]] === question) foundBy[met.data[i]] = outer;
    met.length = first;
    this.question = outer;
    return answer;
  }

  private turnsTrue(gate: number): boolean {
    if (this.foundBy[gate] === this.question || !this.partsHold(gate)) return false;
    this.foundBy[gate] = this.question;
    return true;
  }
}
