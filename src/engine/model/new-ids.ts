/**
 * Ids for beats, cards, ways, lines and the like. Each has ten letters and digits, so that two are all but never made
 * alike. A person's edit draws its ids by chance, and the machine's work has ids that follow from its inputs.
 */
import type { Id } from "./ids";

/** Each call gives an id that has never been used. */
export type IdSource = () => Id;

const HALF_LENGTH = 5;

/** From two whole numbers of 32 bits. */
export const idFromBits = (bits: Iterable<number>): Id =>
  [...bits].map((half) => (half % 36 ** HALF_LENGTH).toString(36).padStart(HALF_LENGTH, "0")).join("");

/** 32 well-mixed bits. */
export function hashOf(text: string, salt = 0): number {
  let hash = 0x811c9dc5 ^ salt;
  for (let i = 0; i < text.length; i++) {
    hash = Math.imul(hash ^ text.charCodeAt(i), 0x5bd1e995);
    hash ^= hash >>> 15;
  }
  return Math.imul(hash, 0x2c1b3c6d) >>> 0;
}

/** The same inputs give the same id. */
export const derivedId = (inputs: string): Id => idFromBits([hashOf(inputs), hashOf(inputs, 0x9e3779b9)]);

/** An id that follows from `inputs` and is not among `taken`, to which it is added. */
export function claimId(inputs: string, taken: Set<Id>): Id {
  let id = derivedId(inputs);
  while (taken.has(id)) id = derivedId(id);
  taken.add(id);
  return id;
}
