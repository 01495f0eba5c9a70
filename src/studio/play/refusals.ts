/** A refusal's line is what the player hears, and its explanation is for the author alone. */
import type { Entry } from "../../engine/play/journal";

export const headOf = ({ line, text }: Entry): string => (line === undefined ? text : `“${line}”`);

export function explanationOf(entry: Entry): string | undefined {
  const { line, text } = entry;
  const head = headOf(entry);
  if (line === undefined || text === line) return undefined;
  return text.startsWith(head) ? text.slice(head.length).trim() : text;
}
