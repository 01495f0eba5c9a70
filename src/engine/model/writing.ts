/** The words of a story: lines of dialogue, what an author writes on a card, and translations. */
import type { Id } from "./ids";

export interface Line {
  /** It is the line's own in the whole project, and outlasts any edit, since translations and recordings go by it. */
  id: Id;
  /** A role of the event, or else a character. Without one, it is narration. */
  who?: Id;
  /** With `{role}` for a name. An event's lines are also grammar, and a card's are not. */
  text: string;
  /** By default, the time that it takes to read. */
  seconds?: number;
}

export const STATUSES = ["to-do", "in-review", "final"] as const;
export type Status = (typeof STATUSES)[number];

export interface Writing {
  /** What happens, in the author's words. It is told in place of the event's sentence. */
  text?: string;
  /** In place of the event's. With an empty list, nothing is said. */
  lines?: Line[];
  /** For the authors alone. */
  note?: string;
  status?: Status;
}

export interface Language {
  label: string;
  /** By the id of each text. Where `source` is no longer that text, the translation is stale. */
  texts: Record<string, { source: string; text: string }>;
}
