export const oneLine = (text: string): string => text.replace(/\s+/g, " ").trim();

/** By any sort of line break, each trimmed. Blank ones in the middle stay. */
export const linesOf = (text: string): string[] =>
  text
    .trim()
    .split(/\r\n|[\r\n\u0085\u2028\u2029]/)
    .map((line) => line.trim());
