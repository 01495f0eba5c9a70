/** The parts of a project that make its story interactive. */
import * as v from "valibot";
import { LIMITS } from "../limits";
import { between, condition, conditions, flag, givenId, id, ids, table, text, texts, whole } from "../schema-parts";

/** A way on from a beat. */
export const exit = v.object({
  id: givenId,
  to: id,
  /** What the player is offered. Without it, the way is taken by itself. */
  choice: v.optional(text),
  /** It is open only while this condition holds. */
  when: v.optional(condition),
  /** It is closed once it has been taken. */
  once: flag,
  /** What taking it sets. */
  effects: conditions,
  /** It is the one that is taken where there is no player, as in the preview. */
  default: flag,
  /** It is the default, and the story takes it when the player has not chosen in this many seconds. */
  after: v.optional(between(0, LIMITS.seconds)),
  /** Words for the game, which the player does not see. */
  tags: texts,
  /** For the authors alone. */
  note: v.optional(text),
});
export type Exit = v.InferOutput<typeof exit>;

export const ending = v.object({
  label: text,
  /** The player has lost. */
  failure: flag,
  /** What the player is told. */
  text: v.optional(text),
});
export type Ending = v.InferOutput<typeof ending>;

/**
 * The author's answer to a player who breaks an arc. With neither `repair`, `line` nor `ending`, the planner repairs it,
 * as it does where there is no response.
 */
export const response = v.object({
  id: givenId,
  /** The event or the affordance that the player uses. Without one, it answers a player who does nothing. */
  interaction: v.optional(id),
  /** Only with these participants, and only just before or during these beats. */
  cast: v.optional(table(id)),
  at: v.optional(ids),
  /** An arc that is played before this one goes on. */
  repair: v.optional(id),
  /** The interaction fails, and this is said. */
  line: v.optional(text),
  ending: v.optional(id),
});
export type Response = v.InferOutput<typeof response>;

export const playSettings = v.object({
  /** The seconds for which the story waits for a deed of the player's. */
  patience: between(1, LIMITS.seconds),
  /** How many times the story repairs itself after one interaction, before that fails instead. */
  repeats: whole(0, 1000),
  /** What is said when an interaction fails for want of a repair, or past that limit. */
  refusal: text,
  /** In place of the stock words, such as those of the web page's buttons, by their keys. */
  words: v.optional(table(text)),
});
export type PlaySettings = v.InferOutput<typeof playSettings>;
