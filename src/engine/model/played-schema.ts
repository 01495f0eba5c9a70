/** The parts of a project file that a game checks. The rest are for its authors, and the runtime never reads them. */
import * as v from "valibot";
import { FORMAT, FORMAT_VERSION } from "./choices";
import { LIMITS } from "./limits";
import { ids, record, table, text, texts } from "./schema-parts";
import { affordance, rule, storyEvent } from "./schemas/actions";
import { playedArc } from "./schemas/arcs";
import { grammar } from "./schemas/generation";
import { intention, lifeSettings } from "./schemas/life";
import { lighting } from "./schemas/look";
import { ending, playSettings } from "./schemas/play";
import { detailSettings, marker, observer, occluder } from "./schemas/viewing";
import { fact, passage, playedArea, playedKind, playedObject, secret } from "./schemas/world";
import { language } from "./schemas/writing";

export const playedSchema = v.object({
  /** Where an editor finds the JSON Schema. */
  $schema: v.optional(text),
  format: v.literal(FORMAT),
  version: v.literal(FORMAT_VERSION),
  name: text,
  description: v.optional(text),
  kinds: table(playedKind),
  facts: table(fact),
  areas: table(playedArea),
  passages: table(passage),
  objects: table(playedObject),
  /** The starting facts that have no roles: `raining`, `alarm = 1`. */
  flags: texts,
  secrets: table(secret),
  intentions: table(intention),
  affordances: table(affordance),
  events: table(storyEvent),
  rules: table(rule),
  arcs: table(playedArc),
  endings: table(ending),
  play: v.optional(v.partial(playSettings)),
  grammar: v.optional(grammar),
  /** The ids of each symbol's rules, where they are not 1, 2, 3 and so on. */
  ruleIds: v.optional(record(text, ids)),
  /** A game runs none of its rules. Translating passes over their names. */
  history: table(v.object({ label: text })),
  /** The language of its own words, by name or tag. It settles capitals, stops and direction where the letters cannot. */
  writtenIn: v.optional(text),
  languages: v.optional(table(language)),
  detail: v.optional(v.partial(detailSettings)),
  observers: v.optional(v.pipe(v.array(observer), v.maxLength(LIMITS.observers))),
  occluders: v.optional(v.pipe(v.array(occluder), v.maxLength(LIMITS.occluders))),
  markers: v.optional(v.pipe(v.array(marker), v.maxLength(LIMITS.markers))),
  life: v.optional(v.partial(lifeSettings)),
  lighting: v.optional(v.partial(lighting)),
});
