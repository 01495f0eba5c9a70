/** Sets of atoms and values, laid out as packed states are. A whole value is all the bits of its two words. None of these changes what it is given. */
import type { Packed } from "../planner/stepper";

export type Bits = Packed;

export const either = (a: Bits, b: Bits): Bits => a.map((word, i) => word | b[i]);
export const both = (a: Bits, b: Bits): Bits => a.map((word, i) => word & b[i]);
export const except = (a: Bits, b: Bits): Bits => a.map((word, i) => word & ~b[i]);
/** Where two states differ, and so also a state with some atoms turned over. */
export const flipped = (a: Bits, b: Bits): Bits => a.map((word, i) => word ^ b[i]);
export const overlap = (a: Bits, b: Bits): boolean => a.some((word, i) => (word & b[i]) !== 0);

export function bitsOf(width: number, atoms: Iterable<number>): Bits {
  const bits = new Int32Array(width);
  for (const atom of atoms) bits[(atom >> 5) + 1] |= 1 << (atom & 31);
  return bits;
}

/** `end` is the word at which the values begin. */
export function atomsIn(bits: Bits, end: number): number[] {
  const atoms: number[] = [];
  for (let i = 1; i < end; i++) {
    for (let word = bits[i]; word !== 0; word &= word - 1) atoms.push(i * 32 - 1 - Math.clz32(word & -word));
  }
  return atoms;
}

/** The atoms that something depends on, and those that it may change. */
export interface Footprint {
  reads: Bits;
  writes: Bits;
}

export const joined = (a: Footprint, b: Footprint): Footprint => ({
  reads: either(a.reads, b.reads),
  writes: either(a.writes, b.writes),
});

/** Things that do not clash can happen in any order, to the same end. So they need only be tested pair by pair. */
export const clash = (a: Footprint, b: Footprint): boolean =>
  a.writes.some((word, i) => ((word & (b.reads[i] | b.writes[i])) | (b.writes[i] & a.reads[i])) !== 0);
