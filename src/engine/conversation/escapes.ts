/**
 * Backslashes, by which any text can stand in a row. One before a sign makes it an ordinary character, `\n` breaks the
 * line, and one at the end is nothing, so it keeps a last space. Those that belong to a line's braces are passed on.
 */

const BREAKS: Record<string, string> = { n: "\n", r: "\r" };

export const unescaped = (source: string): string =>
  source.includes("\\")
    ? source.trim().replace(/\\([nr]|[^\p{L}{|}]|$)/gu, (_, sign: string) => BREAKS[sign] ?? sign)
    : source.trim();

/** For a note, an act's name or a label, in which no sign means anything. */
export function escapedPlainly(text: string): string {
  const inner = text.replace(/\\(?![{|}])/g, "\\\\").replace(/[\n\r]/g, (end) => (end === "\n" ? "\\n" : "\\r"));
  return `${/^\s/.test(inner) ? "\\" : ""}${inner}${/(^|\s)$/.test(inner) ? "\\" : ""}`;
}

/** What begins an effect, a tag, a note or a jump, after a row's words. The `#` of a plural begins no tag. */
export const SUFFIX = /(?<=^|\s)(?:~(?=\s+\S|\p{L})|#(?=[^\s\d#}.,!?])|\/\/)|(?<!\\)->(?=\s*\S)/gu;

/** For whatever such a suffix may follow. */
export const escaped = (text: string): string =>
  escapedPlainly(text).replace(/(?<=^|\s)(?:~(?=\s|$|\p{L})|#(?=[^\s\d#}.,!?])|\/\/)|->/gu, "\\$&");

/** `unescaped` passes on a backslash before a brace, so that one is added and taken off apart. */
export const escapedTag = (tag: string): string => escaped(tag.replace(/^\\*\}/, "\\$&")).replace(/^[\d#.,!?]/, "\\$&");
export const tagFrom = (words: string): string => words.replace(/^\\(?=\\*\})/, "");

export const escapedInBrackets = (text: string): string =>
  escapedPlainly(text).replaceAll("]", "\\]") + (/\s$/.test(text) ? " " : "");

/** So that no part of it is taken for an anchor, or for the closing signs of a label. */
export const escapedName = (source: string): string => source.replace(/(?<=^|\s)\^|=$/g, "\\$&");
