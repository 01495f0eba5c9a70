import * as z from "zod";
import { ID_PATTERN, type Table } from "./ids";
import { LIMITS } from "./limits";

export const ID_RULE = "An id is lower-case letters, digits, - and _, and starts with a letter or a digit";

export const id = z.string().max(LIMITS.idLength).regex(ID_PATTERN, ID_RULE).meta({ id: "id" });
export const ids = z.array(id);
export const text = z.string();
export const texts = z.array(text).optional();
export const flag = z.boolean().optional();
export const metres = z.number().min(-LIMITS.distance).max(LIMITS.distance);
export const point = z.tuple([metres, metres]).meta({ id: "point" });
export const seconds = z.number().min(0).max(LIMITS.seconds);
export const cost = z.number().min(0).max(LIMITS.cost).optional();
export const level = z.int().min(1).max(LIMITS.levels);
export const share = z.number().min(0).max(1);
export const color = z
  .string()
  .regex(/^#[0-9a-fA-F]{6}$/, "A colour is written like #33aa77")
  .optional();
export const table = <T>(row: z.ZodType<T>): z.ZodType<Table<T>> => z.record(id, row);
