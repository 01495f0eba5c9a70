// A quick estimate of how well gzip will do. It counts the runs of 4, 6 and 8 characters in a window that slides along
// the text. A run is worth nothing the first time, and then more with each repeat, since its last copy is likely to be nearer.

const BEHIND = 32_000;
const AHEAD = 28_000;
const LONGEST_RUN = 8;
/** Runs are counted by their hashes, of this many bits. */
const BITS = 22;
/** A trial takes away and adds three runs from each place in the window, at most. */
const MOST_CHANGES = 6 * (BEHIND + AHEAD);
const WORTH_OF_REPEAT = Float32Array.from({ length: 2 ** 16 }, (_, copies) => copies && 1 + 0.35 * Math.log(copies));

export class Repeats {
  #counts = new Uint16Array(2 ** BITS);
  /** The runs that are counted begin from `#start` up to `#end`. */
  #start = 0;
  #end = 0;
  /** The slots whose counts a trial has changed, by which it is undone. */
  #changed = new Int32Array(MOST_CHANGES);
  #changes = 0;
  #bytes;
  #view;
  /** A common letter has a shorter code, wherever it stands. */
  #worthOfLetter;

  constructor(text) {
    this.#bytes = Uint8Array.from({ length: text.length + LONGEST_RUN }, (_, i) => text.charCodeAt(i));
    this.#view = new DataView(this.#bytes.buffer);
    const uses = new Float64Array(256).fill(1);
    for (const byte of this.#bytes) uses[byte]++;
    this.#worthOfLetter = uses.map((count) => Math.log2(count) * 0.8);
  }

  rewind() {
    this.#counts.fill(0);
    this.#start = this.#end = 0;
  }

  advanceTo(place) {
    const end = Math.min(place + AHEAD, this.#bytes.length - LONGEST_RUN);
    while (this.#end < end) this.#countRuns(this.#end++, 1, 0);
    while (this.#start < place - BEHIND) this.#countRuns(this.#start++, -1, 0);
  }

  /** Turns each of two letters into the other, at some places in rising order, if that gains more than `least`. */
  trySwap(places, first, second, least) {
    const bytes = this.#bytes;
    const both = first.charCodeAt(0) ^ second.charCodeAt(0);
    this.#changes = 0;
    let gain = -this.#countRunsOver(places, -1);
    const removals = this.#changes;
    for (const place of places) {
      gain -= this.#worthOfLetter[bytes[place]];
      bytes[place] ^= both;
      gain += this.#worthOfLetter[bytes[place]];
    }
    if (gain + this.#countRunsOver(places, 1) > least) return true;
    for (const place of places) bytes[place] ^= both;
    for (let i = 0; i < this.#changes; i++) this.#counts[this.#changed[i]] += i < removals ? 1 : -1;
    return false;
  }

  /** Adds or takes away each run that covers any of the places, and answers with their worth. */
  #countRunsOver(places, change) {
    let worth = 0;
    let from = this.#start;
    for (const place of places)
      for (from = Math.max(from, place + 1 - LONGEST_RUN); from <= place && from < this.#end; from++)
        worth += this.#countRuns(from, change, place - from);
    return worth;
  }

  /** Likewise, the runs that begin at `from` and are longer than `length`. */
  #countRuns(from, change, length) {
    const head = Math.imul(this.#view.getInt32(from, true), 0x9e3779b1);
    const tail = this.#view.getInt32(from + 4, true);
    const mixed = head ^ (head >>> 15);
    let worth = this.#count(Math.imul(mixed ^ tail, 0x85ebca6b), change);
    if (length < 6) worth += this.#count(Math.imul(mixed ^ (tail << 16), 0xc2b2ae35), change);
    if (length < 4) worth += this.#count(head, change);
    return worth;
  }

  #count(hash, change) {
    const slot = hash >>> (32 - BITS);
    this.#changed[this.#changes++] = slot;
    return WORTH_OF_REPEAT[change > 0 ? this.#counts[slot]++ : --this.#counts[slot]];
  }
}
