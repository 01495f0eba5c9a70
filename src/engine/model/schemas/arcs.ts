/** The story: arcs, their beats, and the cards in those. */
import * as v from "valibot";
import { SHOTS } from "../choices";
import { LIMITS } from "../limits";
import { between, condition, conditions, flag, generated, id, ids, real, table, text, whole } from "../schema-parts";
import { playedTemplate, quest, template } from "./generation";
import { exit, response } from "./play";
import { writing } from "./writing";

const casting = v.object({
  event: id,
  /** Participants by role. A missing role is an open slot. */
  cast: table(id),
});
export type Casting = v.InferOutput<typeof casting>;

const card = v.object({
  /** Without one it is a draft, which needs nothing and is told in its own words. */
  event: v.optional(id),
  /** Participants by role. A missing role is an open slot. */
  cast: table(id),
  id,
  ...writing.entries,
  /** In place of its event's usual amounts, by their ids. */
  amounts: v.optional(table(between())),
  /** Its event happens this many times in a row. */
  times: v.optional(whole(1, LIMITS.times)),
  /** What it sets, besides what its event does. */
  effects: conditions,
  /** It is an attempt that fails: its event needs only that its cast can meet, and has none of its effects. */
  fails: flag,
  /** It is played even where the player has already brought about what it only led up to. */
  needed: flag,
  /** Present on a card that the planner inserted. */
  origin: v.optional(v.literal("planner")),
  /** The open slots that the planner filled. */
  chosen: v.optional(table(id)),
  /** The planner's moves, made just before this card's beat. */
  moves: v.optional(v.array(casting)),
  /** Cards that must be in earlier beats. */
  after: v.optional(ids),
  /** A card in the same beat whose end also ends this one. */
  endsWith: v.optional(id),
  /** How the director frames it. Medium by default. */
  shot: v.optional(v.picklist(SHOTS)),
});
export type Card = v.InferOutput<typeof card>;

const beat = v.object({
  id,
  cards: v.array(card),
  /** The name of the act that it begins. */
  act: v.optional(text),
  /** A condition that must hold when the beat is over. With no cards, the beat is just that condition. */
  until: v.optional(condition),
  /** Its cards are played only if this holds. */
  when: v.optional(condition),
  /** The name of the branch that it begins. */
  label: v.optional(text),
  /** The ways on, in place of the next beat. The first that is open is taken. With none, the arc is over. */
  exits: v.optional(v.array(exit)),
  /** Of its open ways it takes the most specific, and of those the least recently taken. */
  picks: flag,
  /** After its cards, the arc is played from that beat until one returns, and then goes on with the next. */
  calls: v.optional(id),
  /** The arc goes back to where this part of it was called. */
  returns: flag,
  /** The whole story ends here. */
  ending: v.optional(id),
  /** For the authors alone. */
  note: v.optional(text),
  /** How many options it stands under in the arc's text. It settles the layout only where the ways leave that open. */
  indent: v.optional(whole(0, LIMITS.indent)),
});
export type Beat = v.InferOutput<typeof beat>;

export const playedArc = v.object({
  label: text,
  /** Its place among the arcs, lowest first. */
  order: between(),
  /** The folder that it is listed in. */
  folder: v.optional(text),
  /** In play, it begins when this holds, or if it is empty, at once. Where no arc has one, the first is played. */
  trigger: v.optional(condition),
  /** It interrupts a lower arc with which it shares a participant. 0 by default. */
  priority: v.optional(real),
  /** It begins again whenever its trigger comes to hold again. */
  repeats: flag,
  /** Effects that turn the world's start into the state in which the arc is taken to begin. */
  assumes: conditions,
  beats: v.array(beat),
  responses: v.optional(v.array(response)),
  template: v.optional(playedTemplate),
  quest: v.optional(quest),
  ...generated.entries,
});
export const arc = v.object({ ...playedArc.entries, template: v.optional(template) });
export type Arc = v.InferOutput<typeof arc>;
