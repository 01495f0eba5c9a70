/** Divides text where a reader would, in any script. */
const WORDS = new Intl.Segmenter(undefined, { granularity: "word" });
const LETTERS = new Intl.Segmenter(undefined, { granularity: "grapheme" });
const OPENS = /[\p{Ps}\p{Pi}¿¡]$/u;

export const lettersOf = (text: string): string[] => Array.from(LETTERS.segment(text), ({ segment }) => segment);

/** Each has its own punctuation, and the space that follows it. */
export function wordsOf(text: string): string[] {
  const words: string[] = [];
  for (const { segment, isWordLike } of WORDS.segment(text)) {
    const last = words.at(-1);
    const isNew = last === undefined || ((isWordLike || OPENS.test(segment)) && !OPENS.test(last));
    if (isNew) words.push(segment);
    else words[words.length - 1] += segment;
  }
  return words;
}

export function shortened(text: string, most: number): string {
  const letters = text.length > most ? lettersOf(text) : [];
  return letters.length > most ? `${letters.slice(0, most - 1).join("")}…` : text;
}

/** At most `count` parts of about the same length. Only a word that is longer than a part is cut. */
function evenly(words: string[], length: number, count: number): string[] {
  const share = length / count;
  const parts = new Array<string>(count).fill("");
  let at = 0;
  for (const piece of words.flatMap((word) => (word.length > share ? lettersOf(word) : word))) {
    parts[Math.floor((at + piece.length / 2) / share)] += piece;
    at += piece.length;
  }
  const filled = parts.map((part) => part.trim()).filter(Boolean);
  return filled.map((part, i) => (i < filled.length - 1 ? `${part}…` : part));
}

/** Few parts that each fit, and that take about as long as each other to read. All but the last end in an ellipsis. */
export function partsOf(text: string, fits: (part: string) => boolean): string[] {
  if (fits(text)) return [text];
  const words = wordsOf(text);
  for (let count = 2; ; count = Math.ceil(count * 1.2)) {
    const parts = evenly(words, text.length, count);
    if (count >= text.length || parts.every(fits)) return parts.length > 0 ? parts : [""];
  }
}

/** The part that is due when a share of the whole text's time has gone. */
export const partAt = (parts: string[], share: number): string =>
  parts[Math.min(parts.length - 1, Math.floor(share * parts.length))];

/** Breaks at the text's own line ends, then between words, and inside a word only if it is longer than a line. */
export function linesOf(text: string, fits: (line: string) => boolean): string[] {
  return (text === "" ? [] : text.split(/\r\n|[\n\r\u2028\u2029]/)).flatMap((paragraph) => {
    const lines = [""];
    for (const piece of wordsOf(paragraph).flatMap((word) => (fits(word.trim()) ? word : lettersOf(word)))) {
      const line = lines[lines.length - 1];
      if (line.trim() === "" || fits((line + piece).trim())) lines[lines.length - 1] += piece;
      else lines.push(piece);
    }
    return lines.map((line) => line.trim());
  });
}
