import { hashOf, idFromBits } from "../model/new-ids";

/** Without case, accents or the word "language", so that "Francais" is "Français". */
export const folded = (name: string): string =>
  name
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\u0300-\u036f]|\blanguage\b/g, "")
    .replace(/\s+/g, " ")
    .trim();

/**
 * Five letters and digits that stand for a name, however it is written. A game looks languages up by these, and so
 * carries none of their names. One unknown name in about 170,000 has the key of a known one.
 */
export const keyOfName = (name: string): string => idFromBits([hashOf(folded(name))]);
