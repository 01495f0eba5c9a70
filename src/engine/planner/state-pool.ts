import { IntList } from "../structures/int-list";
import type { Packed } from "./stepper";

/** Every state of a search, end to end in one array, with an open-addressed hash table to find repeats. */
export class StatePool {
  count = 0;
  private readonly words = new IntList();
  /** Pairs of a state's number plus one, and its hash. */
  private slots = new Int32Array(2048);

  constructor(private readonly width: number) {}

  get bytes(): number {
    return this.words.data.byteLength + this.slots.byteLength;
  }

  read(id: number, into: Packed): void {
    const { data } = this.words;
    for (let i = 0, at = id * this.width; i < this.width; i++) into[i] = data[at + i];
  }

  /** Stores a state without looking for it, and so that it will not be found. */
  append(state: Packed): number {
    const { words } = this;
    words.reserve(this.width);
    words.data.set(state, words.length);
    words.length += this.width;
    return this.count++;
  }

  /** The state's number. It is new if that is the `count` from before the call. */
  intern(state: Packed): number {
    const { width } = this;
    let hash = 0;
    for (let i = 0; i < width; i++) {
      hash = Math.imul(hash ^ state[i], 0x9e3779b1);
      hash ^= hash >>> 15;
    }
    if (this.count * 4 >= this.slots.length) this.grow();
    const { slots } = this;
    const { data } = this.words;
    let slot = (hash << 1) & (slots.length - 1);
    for (; slots[slot] !== 0; slot = (slot + 2) & (slots.length - 1)) {
      if (slots[slot + 1] !== hash) continue;
      const at = (slots[slot] - 1) * width;
      let i = 0;
      while (i < width && data[at + i] === state[i]) i++;
      if (i === width) return slots[slot] - 1;
    }
    slots[slot] = this.count + 1;
    slots[slot + 1] = hash;
    return this.append(state);
  }

  private grow(): void {
    const old = this.slots;
    const slots = (this.slots = new Int32Array(old.length * 2));
    for (let from = 0; from < old.length; from += 2) {
      if (old[from] === 0) continue;
      let slot = (old[from + 1] << 1) & (slots.length - 1);
      while (slots[slot] !== 0) slot = (slot + 2) & (slots.length - 1);
      slots[slot] = old[from];
      slots[slot + 1] = old[from + 1];
    }
  }
}
