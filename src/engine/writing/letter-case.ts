/**
 * Capitals and small letters in any script, without the machine's locale. `language` is a project's `writtenIn`. Without
 * it, the letters of the text are all that there is to go by.
 */
import { specialLanguage } from "./writing-systems";

/** Georgian has no capitals in running text, though Unicode maps its letters to a set for headlines. */
const NOT_GEORGIAN = /\P{sc=Georgian}+/gu;
const TURKIC_LETTERS = /[ğıİşəĞŞƏ]/;
/** Romanian is often typed with the Turkish ş. It has these, and words that begin with i and a vowel. */
const ROMANIAN = /[ăţțșĂŢȚȘ]|(?<!\p{L})(î|i[aeou])/u;
const ENGLISH_WORDS = /(?<![\p{L}'’])(i|if|is|it|its|in|into|the|an|and|of|to|with)(?!\p{L})/iu;

/** Turkish and Azerbaijani pair i with İ, and ı with I. */
function keepsDots(text: string, language: string | undefined): boolean {
  const base = specialLanguage(language);
  if (base === "tr" || base === "az") return true;
  if (!TURKIC_LETTERS.test(text) || ROMANIAN.test(text)) return false;
  const [first, ...others] = text.match(/[\p{L}\p{M}]+/gu) ?? [""];
  if (TURKIC_LETTERS.test(first)) return true;
  // A name such as Ayşe may stand in a sentence of any language.
  return (
    !base && !ENGLISH_WORDS.test(text) && others.some((word) => /^\p{Ll}/u.test(word) && TURKIC_LETTERS.test(word))
  );
}

export function upperCase(text: string, language?: string): string {
  const dotted = keepsDots(text, language) ? text.replaceAll("i", "İ") : text;
  // Greek in capitals has no stress marks.
  return dotted
    .replace(NOT_GEORGIAN, (part) => part.toUpperCase())
    .replace(/\p{sc=Greek}\p{M}*/gu, (letter) => letter.normalize("NFD").replace("\u0301", "").normalize());
}

export function lowerCase(text: string, language?: string): string {
  return (keepsDots(text, language) ? text.replaceAll("I", "ı") : text).replaceAll("İ", "i").toLowerCase();
}

/** A word such as "iPhone" stays as it is. */
export function capitalise(text: string, language?: string): string {
  return text.replace(/^([¿¡]*)(ij|\p{Ll})(?!\p{Lu})/u, (_, marks: string, first: string) => {
    if (first === "ij" && specialLanguage(language) === "nl") return `${marks}IJ`;
    if (first[0] === "i" && keepsDots(text, language)) return `${marks}İ${first.slice(1)}`;
    // One letter may stand for two, such as the ligature ﬁ, of which only the first is a capital.
    const [capital, ...rest] = first.replace(NOT_GEORGIAN, (part) => part.toUpperCase());
    return marks + capital + rest.join("").toLowerCase();
  });
}
