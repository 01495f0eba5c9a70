/** The words of a story: lines of dialogue, what an author writes on a card, and translations. */
import * as v from "valibot";
import { STATUSES } from "../choices";
import { condition, conditions, flag, gender, id, record, seconds, text, texts } from "../schema-parts";

export const line = v.object({
  /** It is the line's own in the whole project, and outlasts any edit, since translations and recordings go by it. */
  id,
  /** A role of the event, or else a character. Without one, it is narration. */
  who: v.optional(id),
  /** With braces for names, values and what varies. An event's lines are also grammar, and a card's are not. */
  text,
  /** By default, the time that it takes to read. */
  seconds: v.optional(seconds),
  /** It is said only if this holds. */
  when: v.optional(condition),
  /** It is said only the first time that it could be. */
  once: flag,
  /** It is an alternative to the line before. Of such a run, the most specific and least recently heard is said. */
  or: flag,
  /** What saying it sets. Only a card's lines have any. */
  effects: conditions,
  /** Words for the game, which the player does not see. */
  tags: texts,
  /** For the authors alone. */
  note: v.optional(text),
});
export type Line = v.InferOutput<typeof line>;

export const writing = v.object({
  /** What happens, in the author's words. It is told in place of the event's sentence. */
  text: v.optional(text),
  /** In place of the event's. With an empty list, nothing is said. */
  lines: v.optional(v.array(line)),
  /** For the authors alone. */
  note: v.optional(text),
  status: v.optional(v.picklist(STATUSES)),
});
export type Writing = v.InferOutput<typeof writing>;

export const language = v.object({
  label: text,
  /** By the id of each text. Where `source` is no longer that text, the translation is stale. A name may have another gender. */
  texts: record(text, v.object({ source: text, text, gender })),
});
export type Language = v.InferOutput<typeof language>;
