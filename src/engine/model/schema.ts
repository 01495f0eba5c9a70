/**
 * The shape of a project file, whose parts are in schemas/. docs/file-format.md describes it for users.
 * It only checks: the document is the parsed JSON itself, so unknown fields survive, and a default here would have no effect.
 * References may dangle and conditions may be misspelt: those are problems to report, never reasons not to load.
 */
import * as v from "valibot";
import { playedSchema } from "./played-schema";
import { id, point, table } from "./schema-parts";
import { arc } from "./schemas/arcs";
import { behavior } from "./schemas/behavior";
import { arrangement } from "./schemas/boards";
import { conflict } from "./schemas/conflicts";
import { cause, generationSettings, historyRule, removed } from "./schemas/generation";
import { asset, look } from "./schemas/look";
import { area, kind, role, worldObject } from "./schemas/world";
import { line } from "./schemas/writing";

/** The parts that the published JSON Schema names. */
export const DEFINITIONS = { id, point, look, role, behavior, line };

export const projectSchema = v.object({
  ...playedSchema.entries,
  kinds: table(kind),
  areas: table(area),
  objects: table(worldObject),
  arcs: table(arc),
  assets: table(asset),
  history: table(historyRule),
  generation: v.optional(v.partial(generationSettings)),
  causes: table(cause),
  removed: v.optional(removed),
  conflicts: v.optional(table(conflict)),
  /** By the ids of their arcs. */
  boards: v.optional(table(arrangement)),
});
export type Project = v.InferOutput<typeof projectSchema>;
