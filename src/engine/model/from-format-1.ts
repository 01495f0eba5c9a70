/** The step from format 1 of a project or a pack. It meets files of any shape, and leaves a wrong one for the schema. */
import { withLiteralBraces } from "./braces-from-format-1";
import { withQuotedNumbers } from "./counters-from-format-1";
import { fieldsOf, isRecord, type Json } from "./migrate";
import { USUAL_PLAY } from "./play";
import { withRoutinesReworded } from "./routines-from-format-1";

/** In format 1, a way that came after a choice and was none itself was taken when the story's patience ran out. */
function withTimedDefaults(beat: unknown, patience: unknown): unknown {
  if (!isRecord(beat) || !Array.isArray(beat.exits)) return beat;
  const isChoice = (exit: unknown): boolean => fieldsOf(exit).choice !== undefined;
  const first = beat.exits.findIndex(isChoice);
  const timed = (exit: unknown, i: number): unknown =>
    isRecord(exit) && first >= 0 && i > first && !isChoice(exit) ? { ...exit, after: patience } : exit;
  return { ...beat, exits: beat.exits.map(timed) };
}

function withTimedWays(json: Json): Json {
  if (!isRecord(json.arcs)) return json;
  const { patience = USUAL_PLAY.patience } = fieldsOf(json.play);
  const arcs = Object.entries(json.arcs).map(([id, arc]) => [
    id,
    isRecord(arc) && Array.isArray(arc.beats)
      ? { ...arc, beats: arc.beats.map((beat) => withTimedDefaults(beat, patience)) }
      : arc,
  ]);
  return { ...json, arcs: Object.fromEntries(arcs) };
}

export const fromFormat1 = (json: Json): Json =>
  withRoutinesReworded(withQuotedNumbers(withTimedWays(withLiteralBraces(json))));
