/** Closes a sentence as its own script does. `language` is a project's `writtenIn`. */
import { capitalise } from "./letter-case";
import { ARABIC, HAN, LATIN, specialLanguage, URDU_LETTERS, writingSystemOf } from "./writing-systems";

/** Chinese and Japanese have no spaces, so their characters run up against any foreign name. */
const HAN_BESIDE_LATIN = new RegExp(`${HAN.letters.source}\\p{sc=Latin}|\\p{sc=Latin}${HAN.letters.source}`, "u");
const LATIN_WORD = /(^|\s)[a-z]+(\s|$)/;

function stopFor(text: string, language: string | undefined): string {
  const system = HAN_BESIDE_LATIN.test(text) ? HAN : (writingSystemOf(text) ?? LATIN);
  if (system === HAN) return LATIN_WORD.test(text) && !HAN_BESIDE_LATIN.test(text) ? LATIN.stop : HAN.stop;
  const base = specialLanguage(language);
  if (system === ARABIC && (base === "ur" || (!base && URDU_LETTERS.test(text)))) return "۔";
  // Marathi shares its script with Hindi, but not its stop.
  return base === "mr" ? LATIN.stop : system.stop;
}

/** With a full stop, unless it ends in a mark of its own or its script has none. */
export function withStop(text: string, language?: string): string {
  const bare = text.trimEnd();
  return /[\p{L}\p{N}\p{M}]$/u.test(bare) ? bare + stopFor(bare, language) : bare;
}

/** As a sentence by itself: with a capital and a stop, where its script has them. */
export const asSentence = (text: string, language?: string): string => capitalise(withStop(text, language), language);
