/** The format of a saved game. Everything in it goes by id, so it opens in a story that has since been added to. */
import * as v from "valibot";
import { LIMITS } from "../model/limits";
import { type Format, isRecord, migrated } from "../model/migrate";
import { parseJson } from "../model/parse-json";
import { InputError } from "../model/problem";
import { between, record, text, whole } from "../model/schema-parts";
import { checked } from "../model/shape";
import { ENTRY_TYPES } from "./journal";

export const SAVE_FORMAT = "beatwright-save";
export const SAVE_VERSION = 1;
export const GAME_FORMAT: Format = { noun: "game", version: SAVE_VERSION, steps: {} };

const texts = v.array(text);
const time = between(0, 1e13);
const metres = between(-LIMITS.distance * 2, LIMITS.distance * 2);
const point = v.strictTuple([metres, metres]);
const cast = record(text, text);
const tallies = v.optional(record(text, between(-LIMITS.amount, LIMITS.amount)));
const span = v.object({ start: time, end: time });

const walk = v.object({ type: v.literal("walk"), to: point });
const interact = v.object({ type: v.literal("interact"), interaction: text, cast, at: v.optional(point) });
const act = v.object({ type: v.literal("act"), arc: text, at: v.optional(point) });
const choose = v.object({
  type: v.literal("choose"),
  arc: text,
  to: text,
  choice: v.optional(text),
  way: v.optional(text),
});

const errandOrder = v.variant("type", [walk, interact, act]);
export const orderSchema = v.variant("type", [walk, interact, act, choose]);

/** Written out, since nothing else would bring valibot's `intersect` into the runtime. */
const timedOrder = v.variant("type", [
  v.object({ ...walk.entries, time }),
  v.object({ ...interact.entries, time }),
  v.object({ ...act.entries, time }),
  v.object({ ...choose.entries, time }),
]);

const event = v.object({
  event: text,
  cast,
  amounts: v.optional(record(text, between(-LIMITS.amount, LIMITS.amount))),
  times: v.optional(whole(1, LIMITS.times)),
  /** The roles that the planner filled. */
  chosen: v.optional(texts),
  card: v.optional(text),
  inserted: v.optional(v.boolean()),
  folded: v.optional(v.boolean()),
  endsWith: v.optional(text),
  /** `facts` and `tallies` are those that were otherwise when it began, which settled what is said in it. */
  underWay: v.optional(v.object({ ...span.entries, facts: v.optional(v.array(text)), tallies })),
});

const thread = v.object({
  arc: text,
  /** The arc that it repairs. */
  parent: v.optional(text),
  queue: v.array(v.object({ id: v.optional(text), events: v.array(event), until: v.optional(v.boolean()) })),
  /** The beat by whose ways it goes on. */
  last: v.optional(text),
  deadline: v.optional(time),
  repair: v.optional(text),
  isTold: v.boolean(),
  isAlone: v.boolean(),
  isSuspended: v.boolean(),
});

const savedGame = v.object({
  format: v.literal(SAVE_FORMAT),
  version: v.literal(SAVE_VERSION),
  story: text,
  seed: whole(),
  time,
  /** Effects that turn the world's start into the present, and those of the facts that are the player's doing. */
  facts: texts,
  doings: texts,
  /** The story's own counts, by their keys. */
  tallies,
  threads: v.array(thread),
  spent: texts,
  seen: texts,
  broken: texts,
  mischief: record(text, whole()),
  ending: v.optional(text),
  player: v.optional(
    v.object({
      position: point,
      errand: v.optional(
        v.object({
          order: errandOrder,
          doorways: whole(),
          leg: v.optional(
            v.object({ ...span.entries, path: v.pipe(v.array(point), v.minLength(2)), enters: v.optional(text) }),
          ),
          doing: v.optional(span),
        }),
      ),
    }),
  ),
  /** Where each character stands, and faces. This is only for the picture. */
  bodies: record(text, v.strictTuple([metres, metres, between()])),
  journal: v.array(
    v.object({
      time,
      type: v.picklist(ENTRY_TYPES),
      text,
      steps: v.optional(texts),
      arc: v.optional(text),
      beat: v.optional(text),
      card: v.optional(text),
    }),
  ),
  /** Every order since the start, for a replay. */
  inputs: v.array(timedOrder),
});

export type SavedGame = v.InferOutput<typeof savedGame>;
export type SavedThread = v.InferOutput<typeof thread>;

/** Throws an InputError that gives the place and the cause. */
function checkSavedGame(json: unknown): SavedGame {
  if (!isRecord(json) || json.format !== SAVE_FORMAT)
    throw new InputError(`This is not a saved game: it lacks "format": "${SAVE_FORMAT}".`);
  return checked(savedGame, migrated(json, GAME_FORMAT));
}

export function readSavedGame(source: string): SavedGame {
  if (source.length > LIMITS.fileBytes)
    throw new InputError(`A saved game may be at most ${LIMITS.fileBytes / 1e6} MB.`);
  const body = source.replace(/^\uFEFF/, "");
  if (body.trim() === "") throw new InputError("The file is empty.");
  return checkSavedGame(parseJson(body));
}
