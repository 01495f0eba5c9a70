const LEAST_MS = 1200;
const MS_A_LETTER = 60;
/** A character of Chinese, Japanese or Korean takes about as long as three letters. */
const DENSE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/gu;

export const readingMs = (text: string): number =>
  Math.max(LEAST_MS, 500 + text.trim().replace(DENSE, "...").length * MS_A_LETTER);
