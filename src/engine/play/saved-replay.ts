/** The format of a replay, which is kept apart from a saved game because it grows with the time played. */
import * as v from "valibot";
import { LIMITS } from "../model/limits";
import { isRecord } from "../model/migrate";
import { bodyOf, parseJson } from "../model/parse-json";
import { InputError } from "../model/problem";
import { whole } from "../model/schema-parts";
import { checked } from "../model/shape";
import type { Input } from "./inputs";
import { readSavedGame, replaySchema, SAVE_FORMAT, type SavedGame } from "./saved-game";

export interface Replay {
  seed: number;
  /** Where it begins, if not at the start. */
  from?: SavedGame;
  inputs: Input[];
}

const REPLAY_FORMAT = "beatwright-replay";

const replayFile = v.object({
  version: v.literal(1),
  seed: whole(),
  from: v.optional(v.unknown()),
  inputs: v.pipe(replaySchema, v.maxLength(LIMITS.replayOrders)),
});

export const writeReplay = (replay: Replay): string =>
  `${JSON.stringify({ format: REPLAY_FORMAT, version: 1, ...replay })}\n`;

/** A saved game of format 1 is a replay too. Throws an InputError that gives the place and the cause. */
export function readReplay(source: string): Replay {
  const json = parseJson(bodyOf(source, "replay"));
  const format = isRecord(json) ? json.format : undefined;
  if (format === SAVE_FORMAT) {
    const { seed, inputs } = readSavedGame(source);
    if (!inputs)
      throw new InputError("This is a saved game, which does not hold the moves that led to it. Load it instead.");
    return { seed, inputs };
  }
  if (format !== REPLAY_FORMAT) throw new InputError(`This is not a replay: it lacks "format": "${REPLAY_FORMAT}".`);
  const { seed, from, inputs } = checked(replayFile, json);
  return { seed, inputs, from: from === undefined ? undefined : readSavedGame(JSON.stringify(from)) };
}
