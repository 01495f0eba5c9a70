/**
 * The project document's types and constants. Each type is inferred from its schema, in schema.ts or schemas/.
 * This file and those like it (play.ts, life.ts) take only types from there, so that the start screen loads no valibot.
 */
import { FORMAT, FORMAT_VERSION } from "./choices";
import type { Project } from "./schema";
import type { Lighting } from "./schemas/look";

export { APPEARANCES, AUTONOMIES, FORMAT, FORMAT_VERSION, LOOP_ENDS, MEANINGS, PACK_FORMAT, SHOTS } from "./choices";
export type { Appearance, Autonomy, Marking, Meaning, Shot } from "./choices";
export type { Project } from "./schema";
export type { ConditionText, Point } from "./schema-parts";
export type { Action, Affordance, Avoidance, Rule, StoryEvent } from "./schemas/actions";
export type { Arc, Beat, Card, Casting } from "./schemas/arcs";
export type { Behavior } from "./schemas/behavior";
export type { Arrangement, Frame, StickyNote } from "./schemas/boards";
export type { Conflict, ConflictOf } from "./schemas/conflicts";
export type { Asset, Lighting } from "./schemas/look";
export type { Area, Fact, Kind, Passage, Range, Role, Secret, UserSpot, WorldObject } from "./schemas/world";

export const USUAL_LIGHTING: Lighting = { hour: 13, brightness: 1 };

/** Where the schema is for a project that is kept at the root of a game which has installed the package. */
const SCHEMA = "./node_modules/beatwright/dist/studio/story.schema.json";

export function emptyProject(name: string): Project {
  const world = { kinds: {}, facts: {}, areas: {}, passages: {}, objects: {}, secrets: {}, assets: {} };
  const doings = { intentions: {}, affordances: {}, events: {}, rules: {}, arcs: {}, endings: {} };
  return {
    $schema: SCHEMA,
    format: FORMAT,
    version: FORMAT_VERSION,
    name,
    ...world,
    ...doings,
    history: {},
    causes: {},
  };
}
