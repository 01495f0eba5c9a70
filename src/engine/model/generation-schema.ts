import * as v from "valibot";
import { STAGES } from "./generation";
import { LIMITS } from "./limits";
import { between, record, whole, flag, id, ids, share, table, text, texts } from "./schema-parts";

const reach = v.optional(whole(0, LIMITS.reach));
const hint = v.optional(v.object({ who: id, text }));
const coordinate = whole(-LIMITS.generatedAreas, LIMITS.generatedAreas);

const pattern = v.object({
  roles: v.optional(v.array(v.object({ id, kind: v.optional(id), within: reach }))),
  needs: texts,
  makes: v.optional(
    v.array(
      v.object({
        id,
        kind: id,
        label: v.optional(text),
        in: v.optional(id),
        count: v.optional(whole(1, LIMITS.madeAtOnce)),
        around: flag,
      }),
    ),
  ),
  effects: texts,
  reason: v.optional(text),
});

export const grammar = record(text, v.array(text));

export const historyRule = v.object({
  ...pattern.entries,
  label: text,
  stage: v.picklist(STAGES),
  chance: v.optional(share),
  hint,
  explains: v.optional(text),
});

export const template = v.object({
  sites: v.array(v.object({ ...pattern.entries, id, kind: v.optional(id), within: reach, promised: flag })),
  title: v.optional(text),
  partial: flag,
});

export const quest = v.object({ template: id, cast: table(id) });

export const tile = v.object({
  at: v.strictTuple([coordinate, coordinate]),
  entered: v.optional(whole(1)),
  roll: v.optional(whole(0)),
  locked: flag,
});

export const generation = v.object({
  seed: whole(0, 2 ** 32 - 1),
  size: between(12, 400),
  apart: v.array(v.strictTuple([id, id])),
  questChance: share,
  firings: whole(1, 10_000),
  first: id,
});

export const cause = v.object({
  label: text,
  area: id,
  gives: v.array(text),
  because: texts,
  rule: v.optional(id),
  cast: v.optional(ids),
  quest: v.optional(id),
  hint,
  explains: v.optional(text),
});
