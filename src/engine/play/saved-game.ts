/** The format of a saved game. Everything in it goes by id, so it opens in a story that has since been added to. */
import * as v from "valibot";
import { LIMITS } from "../model/limits";
import { type Format, isRecord, migrated } from "../model/migrate";
import { bodyOf, parseJson } from "../model/parse-json";
import { InputError } from "../model/problem";
import { between, flag, record, text, whole } from "../model/schema-parts";
import { checked } from "../model/shape";
import { number, point, savedFacts, span, timeOrNever } from "../world/save-reader";
import { gameFromFormat1 } from "./game-from-format-1";
import { ENTRY_TYPES } from "./journal";

export const SAVE_FORMAT = "beatwright-save";
export const SAVE_VERSION = 2;
export const GAME_FORMAT: Format = { noun: "game", version: SAVE_VERSION, steps: { 1: gameFromFormat1 } };

const texts = v.array(text);
const someText = v.optional(text);
const time = between(0, 1e13);
const cast = record(text, text);
/** What the executor has of an activity. It is checked as it is taken up. */
const progress = v.optional(v.unknown());
/** A question that the planner is in the middle of: how far it is, and what was otherwise when it was asked. */
const job = v.optional(v.object({ steps: whole(0), before: savedFacts }));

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
  card: someText,
  inserted: flag,
  folded: flag,
  /** It is an interaction or a walk, that a repair asks of the player. */
  isDeed: flag,
  endsWith: someText,
  isAwaited: flag,
  progress,
});

const thread = v.object({
  arc: text,
  /** The arc that it repairs. */
  parent: someText,
  queue: v.array(v.object({ id: someText, events: v.array(event), until: flag })),
  /** The beat by whose ways it goes on, and the beats and cards that were sure to come when it last took a way. */
  last: someText,
  stretch: v.optional(texts),
  /** Those whom it keeps between their events. */
  kept: v.optional(texts),
  /** The ways that the player is choosing among. */
  ways: v.optional(texts),
  deadline: v.optional(timeOrNever),
  repair: someText,
  isTold: v.boolean(),
  isAlone: v.boolean(),
  isSuspended: v.boolean(),
  fitted: v.optional(v.picklist(["shortened", "repaired"])),
  blocked: v.optional(v.object({ reason: text, awaitsLife: flag, mayRetry: flag })),
  conflict: v.optional(
    v.object({
      need: v.picklist(["repair", "shorten", "react"]),
      cause: text,
      response: v.optional(whole(0)),
      origin: v.optional(v.picklist(["telling", "waiting"])),
    }),
  ),
});

const harm = v.object({ arc: text, text, isNear: v.boolean(), response: v.optional(whole(0)), isTakenOver: flag });

const errand = v.object({
  order: errandOrder,
  doorways: whole(),
  leg: v.optional(v.object({ ...span, path: v.pipe(v.array(point), v.minLength(2)), enters: someText })),
  isJudged: flag,
  doing: v.optional(v.object({ harms: v.array(harm), holdsStory: v.boolean() })),
});

const entry = v.object({
  time,
  type: v.picklist(ENTRY_TYPES),
  text,
  ...v.partial(v.object({ steps: texts, line: text, speaker: text, reason: text, arc: text, beat: text, card: text }))
    .entries,
});

export const replaySchema = v.array(timedOrder);

const savedGame = v.object({
  format: v.literal(SAVE_FORMAT),
  version: v.literal(SAVE_VERSION),
  story: text,
  /** A digest of the project. With the same, the game goes on exactly as it would have. */
  revision: v.optional(whole()),
  /** The arc that it was started with, if it plays only one. */
  arc: someText,
  seed: whole(),
  /** In milliseconds. A host's clock may be part of the way through one. */
  time,
  /** The areas and objects, by the numbers that `world` gives them. */
  names: texts,
  world: v.unknown(),
  /** The facts that are the player's doing. */
  doings: savedFacts,
  /** The deeds that people remember. One that was no event has its `facts`, and may be `by` one of the `names`. */
  history: v.optional(
    v.pipe(
      v.array(v.partial(v.object({ facts: savedFacts, by: whole(-1), arc: text, deed: event }))),
      v.maxLength(LIMITS.memory * 2),
    ),
  ),
  threads: v.array(thread),
  spent: texts,
  seen: texts,
  broken: texts,
  repairCounts: record(text, whole()),
  ending: someText,
  player: v.optional(v.object({ position: point, errand: v.optional(errand), progress, job })),
  /** Where the story expects each of its cast who has a routine, and the walk that is taking them there. */
  marks: v.optional(v.unknown()),
  /** What repairs have brought into being at every level. */
  involved: v.optional(v.object({ cast: texts, facts: texts })),
  counts: v.optional(v.object({ told: whole(0), seen: whole(0) })),
  planning: v.optional(v.object({ end: time, spent: number, job })),
  journal: v.array(entry),
  /** Every order since the start, which only a game of format 1 has. */
  inputs: v.optional(replaySchema),
});

export type SavedGame = v.InferOutput<typeof savedGame>;
export type SavedThread = v.InferOutput<typeof thread>;

/** Throws an InputError that gives the place and the cause. */
function checkSavedGame(json: unknown): SavedGame {
  if (!isRecord(json) || json.format !== SAVE_FORMAT)
    throw new InputError(`This is not a saved game: it lacks "format": "${SAVE_FORMAT}".`);
  return checked(savedGame, migrated(json, GAME_FORMAT));
}

export const readSavedGame = (source: string): SavedGame => checkSavedGame(parseJson(bodyOf(source, "saved game")));
