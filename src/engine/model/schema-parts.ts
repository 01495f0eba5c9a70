import * as v from "valibot";
import { GENDERS } from "./choices";
import { ID_PATTERN, type Table } from "./ids";
import { LIMITS } from "./limits";

type Schema<T> = v.GenericSchema<unknown, T>;

const ID_RULE = "An id is lower-case letters, digits, - and _, and starts with a letter or a digit";
const MOST = Number.MAX_SAFE_INTEGER;

// The marks let the bundler leave out of the runtime any schema that only the studio checks.
/* @__NO_SIDE_EFFECTS__ */
export const between = (least = -MOST, most = MOST): Schema<number> =>
  v.pipe(v.number(), v.minValue(least), v.maxValue(most));
/* @__NO_SIDE_EFFECTS__ */
export const whole = (least = -MOST, most = MOST): Schema<number> =>
  v.pipe(v.number(), v.integer(), v.minValue(least), v.maxValue(most));
export const positive = (most: number): Schema<number> => v.pipe(v.number(), v.gtValue(0), v.maxValue(most));

/** Valibot's own record takes a list for one, and passes over the keys "constructor" and "prototype" unchecked. */
export function record<T>(key: v.GenericSchema<string>, row: Schema<T>): Schema<Table<T>> {
  const usual = v.record(key, row);
  return v.lazy((input): Schema<Table<T>> => {
    if (Array.isArray(input)) return v.never("Expected rows by name in { }, but found a list");
    if (!["constructor", "prototype"].some((name) => Object.hasOwn(input ?? {}, name))) return usual;
    const names = Object.keys(input ?? {});
    return v.object(Object.fromEntries(names.map((name) => [name, v.is(key, name) ? row : v.never(ID_RULE)])));
  });
}

export const id = v.pipe(v.string(), v.maxLength(LIMITS.idLength), v.regex(ID_PATTERN, ID_RULE));
/** A file may leave it out, and then `withAllIds` gives it one. The default only makes the type say so. */
export const givenId = v.optional(v.pipe(v.string(), v.minLength(1), v.maxLength(LIMITS.idLength + 10)), "-");
export const ids = v.array(id);
export const text = v.string();
export const texts = v.optional(v.array(text));
/** Text in the condition language. */
export const condition = text;
export type ConditionText = v.InferOutput<typeof condition>;
export const conditions = texts;
export const flag = v.optional(v.boolean());
/** Of a name, for the words that agree with it. */
export const gender = v.optional(v.picklist(GENDERS));
export const metres = between(-LIMITS.distance, LIMITS.distance);
export const length = positive(LIMITS.distance);
/** Metres east and south. */
export const point = v.strictTuple([metres, metres]);
export type Point = v.InferOutput<typeof point>;
export const hour = between(0, 24);
export const real = between(-LIMITS.amount, LIMITS.amount);
export const seconds = between(0, LIMITS.seconds);
export const cost = v.optional(between(0, LIMITS.cost));
export const level = whole(1, LIMITS.levels);
export const share = between(0, 1);
export const color = v.optional(v.pipe(text, v.regex(/^#[0-9a-fA-F]{6}$/, "A colour is written like #33aa77")));
/* @__NO_SIDE_EFFECTS__ */
export const table = <T>(row: Schema<T>): Schema<Table<T>> => record(id, row);

export const levelled = v.object({
  /** The level of detail from which it exists. It is never lower than that of anything that it mentions. */
  level: v.optional(level),
});

export const generated = v.object({
  /** A digest of the row as it was generated. Where it no longer matches, the row has been edited by hand. */
  generated: v.optional(text),
});
