/** The parts of a project from which worlds and quests are generated, and the record of what has been. */
import * as v from "valibot";
import { STAGES } from "../choices";
import { LIMITS } from "../limits";
import { between, conditions, flag, id, ids, record, share, table, text, texts, whole } from "../schema-parts";

const reach = v.optional(whole(0, LIMITS.reach));
const coordinate = whole(-LIMITS.generatedAreas, LIMITS.generatedAreas);

/** Tracery's symbols, each with its rules. A symbol's name is any text, and not an id. */
export const grammar = record(text, v.array(text));
export type Grammar = v.InferOutput<typeof grammar>;

/** Columns east and rows south. */
const cell = v.strictTuple([coordinate, coordinate]);
export type Cell = v.InferOutput<typeof cell>;

export const generationSettings = v.object({
  seed: whole(0, 2 ** 32 - 1),
  /** The side of a generated area, in metres. */
  size: between(12, 400),
  /** Pairs of kinds that are never neighbours. */
  apart: v.array(v.strictTuple([id, id])),
  /** How likely an area is to begin a quest, where one fits. */
  questChance: share,
  /** How many times rules may fire in one area before they count as runaway. */
  firings: whole(1, 10_000),
  /** Story first: the template that the first area has to fit. */
  first: v.optional(id),
});
export type GenerationSettings = v.InferOutput<typeof generationSettings>;

/** A role that is filled from what is in the area, or with `within`, up to that many areas away. */
const sought = v.object({ id, kind: v.optional(id), within: reach });
export type Sought = v.InferOutput<typeof sought>;

/** A role that is filled by something new. It is an area if its kind has a plot. */
const making = v.object({
  id,
  kind: id,
  /** Text for the grammar, with `{role}` for a name. */
  label: v.optional(text),
  /** The role of the area that it is put in, if not the whole area. */
  in: v.optional(id),
  /** How many are made. The role is the first. */
  count: v.optional(whole(1, LIMITS.madeAtOnce)),
  /** They stand round the outside of that area. */
  around: flag,
});
export type Making = v.InferOutput<typeof making>;

/** What history rules and the sites of quests share. Effects only ever add facts. */
const pattern = v.object({
  roles: v.optional(v.array(sought)),
  needs: conditions,
  makes: v.optional(v.array(making)),
  effects: conditions,
  /** The answer to "why?", as text for the grammar with `{role}` for a name. */
  reason: v.optional(text),
});
export type Pattern = v.InferOutput<typeof pattern>;

const hint = v.object({ who: id, text });
export type Hint = v.InferOutput<typeof hint>;

export const historyRule = v.object({
  ...pattern.entries,
  label: text,
  stage: v.picklist(STAGES),
  /** For each cast that fits. 1 by default. */
  chance: v.optional(share),
  /** What one of its roles then has to say. */
  hint: v.optional(hint),
  /** For a backstory: the fact that it accounts for. Its effects are in the past, and no part of the world. */
  explains: v.optional(text),
});
export type HistoryRule = v.InferOutput<typeof historyRule>;

/**
 * An area in which part of a quest happens. Its id is the role of that area. The first is where the quest begins. A later
 * one is taken up by the first area entered in which its needs hold, or else is `promised`: set aside under the fog.
 */
const site = v.object({
  ...pattern.entries,
  id,
  kind: v.optional(id),
  /** Areas from the first site. 3 by default. */
  within: reach,
  promised: flag,
});
export type Site = v.InferOutput<typeof site>;

/** Makes an arc a quest template, whose cards are cast with the roles of its sites. */
export const template = v.object({
  sites: v.array(site),
  /** Of each quest, as text for the grammar with `{role}` for a name. */
  title: v.optional(text),
  /** Only the lines between cards order them. Otherwise those at nearer sites come first. */
  partial: flag,
});
export type Template = v.InferOutput<typeof template>;

const named = v.optional(v.array(v.object({ id })));

/** A game plays only the quests made from a template. Of the template itself it reads just the names of the roles. */
export const playedTemplate = v.object({ sites: v.array(v.object({ id, roles: named, makes: named })) });

/** Makes an arc a plot thread. A role of a site that has not been found yet is missing from the cast. */
export const quest = v.object({ template: id, cast: table(id) });
export type Quest = v.InferOutput<typeof quest>;

/** Makes an area one of the generated map's. */
export const tile = v.object({
  at: cell,
  /** Its place on the route, from 1. Without one it is undefined, and has only a biome and what was promised. */
  entered: v.optional(whole(1)),
  /** How often it has been rerolled. */
  roll: v.optional(whole(0)),
  locked: flag,
});
export type Tile = v.InferOutput<typeof tile>;

/** Why some things exist and some facts hold. A statement is a starting fact with its subject, or `thing is kind`. */
export const cause = v.object({
  /** The reason, in words. */
  label: text,
  area: id,
  gives: v.array(text),
  because: texts,
  /** The rule that fired and with whom, or the quest that called for it. With neither, it is the terrain. */
  rule: v.optional(id),
  cast: v.optional(ids),
  quest: v.optional(id),
  hint: v.optional(hint),
  /** For a backstory: the statement that it accounts for. What it gives is in the past. */
  explains: v.optional(text),
});
export type Cause = v.InferOutput<typeof cause>;

/** What was generated and the author has taken out. It stays out when the map is generated again. */
export const removed = v.object({
  /** Such as `objects.well-0-1`. */
  rows: texts,
  /** Starting facts with their subjects, as a cause gives them. */
  facts: texts,
});
