import * as z from "zod";
import { STAGES } from "./generation";
import { LIMITS } from "./limits";
import { flag, id, ids, share, table, text, texts } from "./schema-parts";

const reach = z.int().min(0).max(LIMITS.reach).optional();
const hint = z.object({ who: id, text }).optional();
const coordinate = z.int().min(-LIMITS.generatedAreas).max(LIMITS.generatedAreas);

const pattern = z.object({
  roles: z.array(z.object({ id, kind: id.optional(), within: reach })).optional(),
  needs: texts,
  makes: z
    .array(
      z.object({
        id,
        kind: id,
        label: text.optional(),
        in: id.optional(),
        count: z.int().min(1).max(LIMITS.madeAtOnce).optional(),
        around: flag,
      }),
    )
    .optional(),
  effects: texts,
  reason: text.optional(),
});

export const grammar = z.record(text, z.array(text));

export const historyRule = pattern.extend({
  label: text,
  stage: z.enum(STAGES),
  chance: share.optional(),
  hint,
  explains: text.optional(),
});

export const template = z.object({
  sites: z.array(pattern.extend({ id, kind: id.optional(), within: reach, promised: flag })),
  title: text.optional(),
  partial: flag,
});

export const quest = z.object({ template: id, cast: table(id) });

export const tile = z.object({
  at: z.tuple([coordinate, coordinate]),
  entered: z.int().min(1).optional(),
  roll: z.int().min(0).optional(),
  locked: flag,
});

export const generation = z.object({
  seed: z
    .int()
    .min(0)
    .max(2 ** 32 - 1),
  size: z.number().min(12).max(400),
  apart: z.array(z.tuple([id, id])),
  questChance: share,
  firings: z.int().min(1).max(10_000),
  first: id,
});

export const cause = z.object({
  label: text,
  area: id,
  gives: z.array(text),
  because: texts,
  rule: id.optional(),
  cast: ids.optional(),
  quest: id.optional(),
  hint,
  explains: text.optional(),
});
