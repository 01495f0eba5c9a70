/** The format of a saved game. Everything in it goes by id, so it opens in a story that has since been added to. */
import * as z from "zod";
import { LIMITS } from "../model/limits";
import { parseJson } from "../model/parse-json";
import { InputError } from "../model/problem";
import { failOnIssues } from "../model/read-project";
import { ENTRY_TYPES } from "./journal";

export const SAVE_FORMAT = "beatwright-save";
export const SAVE_VERSION = 1;

const text = z.string();
const texts = z.array(text);
const time = z.number().min(0).max(1e13);
const metres = z
  .number()
  .min(-LIMITS.distance * 2)
  .max(LIMITS.distance * 2);
const point = z.tuple([metres, metres]);
const cast = z.record(text, text);
const span = z.object({ start: time, end: time });

const errandOrder = z.discriminatedUnion("type", [
  z.object({ type: z.literal("walk"), to: point }),
  z.object({ type: z.literal("interact"), interaction: text, cast, at: point.optional() }),
  z.object({ type: z.literal("act"), arc: text, at: point.optional() }),
]);

export const orderSchema = z.discriminatedUnion("type", [
  ...errandOrder.options,
  z.object({ type: z.literal("choose"), arc: text, to: text, choice: text.optional() }),
]);

const event = z.object({
  event: text,
  cast,
  /** The roles that the planner filled. */
  chosen: texts.optional(),
  card: text.optional(),
  inserted: z.boolean().optional(),
  folded: z.boolean().optional(),
  endsWith: text.optional(),
  underWay: span.optional(),
});

const thread = z.object({
  arc: text,
  /** The arc that it repairs. */
  parent: text.optional(),
  queue: z.array(z.object({ id: text.optional(), events: z.array(event), until: z.boolean().optional() })),
  /** The beat by whose ways it goes on. */
  last: text.optional(),
  deadline: time.optional(),
  repair: text.optional(),
  isTold: z.boolean(),
  isAlone: z.boolean(),
  isSuspended: z.boolean(),
});

const savedGame = z.object({
  format: z.literal(SAVE_FORMAT),
  version: z.literal(SAVE_VERSION),
  story: text,
  seed: z.int(),
  time,
  /** Effects that turn the world's start into the present, and those of the facts that are the player's doing. */
  facts: texts,
  doings: texts,
  threads: z.array(thread),
  spent: texts,
  seen: texts,
  broken: texts,
  mischief: z.record(text, z.int()),
  ending: text.optional(),
  player: z
    .object({
      position: point,
      errand: z
        .object({
          order: errandOrder,
          doorways: z.int(),
          leg: span.extend({ path: z.array(point).min(2), enters: text.optional() }).optional(),
          doing: span.optional(),
        })
        .optional(),
    })
    .optional(),
  /** Where each character stands, and faces. This is only for the picture. */
  bodies: z.record(text, z.tuple([metres, metres, z.number()])),
  journal: z.array(
    z.object({
      time,
      type: z.enum(ENTRY_TYPES),
      text,
      steps: texts.optional(),
      arc: text.optional(),
      beat: text.optional(),
      card: text.optional(),
    }),
  ),
  /** Every order since the start, for a replay. */
  inputs: z.array(z.intersection(orderSchema, z.object({ time }))),
});

export type SavedGame = z.infer<typeof savedGame>;
export type SavedThread = z.infer<typeof thread>;

/** Throws an InputError that gives the place and the cause. */
export function checkSavedGame(json: unknown): SavedGame {
  const field = (name: string): unknown =>
    typeof json === "object" && json !== null ? Reflect.get(json, name) : undefined;
  if (field("format") !== SAVE_FORMAT)
    throw new InputError(`This is not a saved game: it lacks "format": "${SAVE_FORMAT}".`);
  const version = field("version");
  if (typeof version === "number" && version > SAVE_VERSION)
    throw new InputError(
      `This game was saved by a newer Beatwright, in format ${version}. Update Beatwright to open it.`,
    );
  const parsed = savedGame.safeParse(json, { reportInput: true });
  return parsed.success ? parsed.data : failOnIssues(parsed.error.issues);
}

export function readSavedGame(source: string): SavedGame {
  if (source.length > LIMITS.fileBytes)
    throw new InputError(`A saved game may be at most ${LIMITS.fileBytes / 1e6} MB.`);
  const body = source.replace(/^\uFEFF/, "");
  if (body.trim() === "") throw new InputError("The file is empty.");
  return checkSavedGame(parseJson(body));
}
