/** The step from format 1 of a project or a pack. It meets files of any shape, and leaves a wrong one for the schema. */
import { withLiteralBraces } from "./braces-from-format-1";
import { withQuotedNumbers } from "./counters-from-format-1";
import { fieldsOf, inList, inTable, isRecord, itemsOf, type Json, withFields } from "./migrate";
import { USUAL_PLAY } from "./play";
import { withRoutinesReworded } from "./routines-from-format-1";

/** In format 1, a way that came after a choice and was none itself was taken when the story's patience ran out. */
function withTimedWays(json: Json): Json {
  const { patience = USUAL_PLAY.patience } = fieldsOf(json.play);
  const isChoice = (exit: unknown): boolean => fieldsOf(exit).choice !== undefined;
  function exits(all: unknown): unknown {
    const first = itemsOf(all).findIndex(isChoice);
    return inList((exit, i) =>
      isRecord(exit) && first >= 0 && i > first && !isChoice(exit) ? { ...exit, after: patience } : exit,
    )(all);
  }
  const beats = inList((beat) => withFields(beat, { exits }));
  return withFields(json, { arcs: inTable((arc) => withFields(arc, { beats })) });
}

/** In format 1, goals were for agents alone. They bind Complete only once the author says so. */
const withObligingGoals = (json: Json): Json =>
  withFields(json, {
    objects: inTable((object) =>
      isRecord(object) && itemsOf(object.goals).length > 0 ? { ...object, obliging: true } : object,
    ),
  });

export const fromFormat1 = (json: Json): Json =>
  withRoutinesReworded(withQuotedNumbers(withTimedWays(withLiteralBraces(withObligingGoals(json)))));
