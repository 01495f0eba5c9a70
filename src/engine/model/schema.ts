/** The shape of a project file. It only checks: the document is the parsed JSON itself, so unknown fields survive. */
import * as v from "valibot";
import { cause, generation, grammar, historyRule, quest, template, tile } from "./generation-schema";
import { LIMITS } from "./limits";
import { FEATURES, GAITS, GESTURES } from "./look";
import {
  APPEARANCES,
  AUTONOMIES,
  type Behavior,
  FORMAT,
  FORMAT_VERSION,
  LOOP_ENDS,
  MEANINGS,
  type Project,
  SHOTS,
} from "./project";
import {
  between,
  length,
  positive,
  record,
  whole,
  color,
  cost,
  flag,
  id,
  ids,
  level,
  metres,
  point,
  seconds,
  share,
  table,
  text,
  texts,
} from "./schema-parts";
import { STATUSES } from "./writing";

const look = v.object({
  shape: v.optional(text),
  model: v.optional(id),
  scale: v.optional(between(0.01, 100)),
  icon: v.optional(text),
  portrait: v.optional(id),
  color,
  accent: color,
  skin: color,
  hair: color,
  build: v.optional(v.picklist(FEATURES.build)),
  outfit: v.optional(v.picklist(FEATURES.outfit)),
  hairstyle: v.optional(v.picklist(FEATURES.hairstyle)),
  hat: v.optional(v.picklist(FEATURES.hat)),
  face: v.optional(v.picklist(FEATURES.face)),
  clips: v.optional(table(text)),
});

const role = v.object({
  id,
  label: v.optional(text),
  kind: v.optional(id),
  shared: flag,
  acts: flag,
  level: v.optional(level),
});

const node = v.object({ level: v.optional(level) });
const behavior: v.GenericSchema<Behavior> = v.lazy(() =>
  v.variant("type", [
    v.object({ ...node.entries, type: v.picklist(["sequence", "selector"]), children: v.array(behavior) }),
    v.object({
      ...node.entries,
      type: v.literal("parallel"),
      until: v.picklist(["all", "any"]),
      children: v.array(behavior),
    }),
    v.object({
      ...node.entries,
      type: v.literal("loop"),
      until: v.union([v.picklist(LOOP_ENDS), whole(1, 10_000)]),
      child: behavior,
    }),
    v.object({ ...node.entries, type: v.literal("condition"), test: text }),
    v.object({ ...node.entries, type: v.literal("wait"), seconds }),
    v.object({ ...node.entries, type: v.literal("set"), effect: text }),
    v.object({ ...node.entries, type: v.literal("call"), affordance: id, cast: table(id) }),
    v.object({ ...node.entries, type: v.literal("achieve"), intention: id, with: v.optional(ids) }),
    v.object({ ...node.entries, type: v.literal("go-to"), who: id, to: id, gait: v.optional(v.picklist(GAITS)) }),
    v.object({ ...node.entries, type: v.picklist(["face", "sit"]), who: id, to: id }),
    v.object({ ...node.entries, type: v.literal("hold"), who: id, shape: v.optional(text) }),
    v.object({ ...node.entries, type: v.literal("look-at"), who: id, to: id, seconds }),
    v.object({ ...node.entries, type: v.literal("pick-up"), who: id, item: id }),
    v.object({ ...node.entries, type: v.literal("hand-over"), who: id, item: id, to: id }),
    v.object({ ...node.entries, type: v.literal("put-down"), who: id, item: id, to: v.optional(id) }),
    v.object({ ...node.entries, type: v.picklist(["show", "hide"]), who: id }),
    v.object({ ...node.entries, type: v.literal("tint"), who: id, color }),
    v.object({ ...node.entries, type: v.literal("gesture"), who: id, gesture: v.picklist(GESTURES), seconds }),
    v.object({ ...node.entries, type: v.literal("say"), who: id, text, seconds }),
  ]),
);

const hour = between(0, 24);
const real = between(-LIMITS.amount, LIMITS.amount);

const desire = v.object({
  intention: id,
  hours: v.optional(v.strictTuple([hour, hour])),
  drive: v.optional(id),
  above: v.optional(real),
  when: v.optional(text),
  who: v.optional(id),
  priority: v.optional(real),
  urgent: flag,
  once: flag,
});

const kind = v.object({
  label: text,
  parents: v.optional(ids),
  character: flag,
  traits: texts,
  passable: v.optional(text),
  look: v.optional(look),
  spots: v.optional(v.array(v.object({ position: point, heading: between(), seat: v.optional(metres) }))),
  occludes: v.optional(v.strictTuple([length, length])),
  viewLevel: v.optional(level),
  desires: v.optional(v.array(desire)),
  placing: v.optional(v.array(v.object({ kind: id, at: v.optional(id), native: flag }))),
  plot: v.optional(
    v.object({ size: v.strictTuple([between(1, LIMITS.distance), between(1, LIMITS.distance)]), walled: flag }),
  ),
  level: v.optional(level),
});

const amount = whole(-LIMITS.amount, LIMITS.amount);

const fact = v.object({
  sentence: text,
  opposite: v.optional(text),
  roles: v.optional(v.array(role)),
  single: v.optional(id),
  symmetric: flag,
  fixed: flag,
  counter: v.optional(
    v.object({ least: amount, most: amount, step: v.optional(whole(1, LIMITS.amount)), perHour: v.optional(real) }),
  ),
  means: v.optional(text),
  builtIn: v.optional(v.picklist(MEANINGS)),
  shows: v.optional(v.picklist(APPEARANCES)),
  level: v.optional(level),
});

const area = v.object({
  label: text,
  kind: v.optional(id),
  parent: v.optional(id),
  outline: v.array(point),
  walled: flag,
  sharesLevel: flag,
  color,
  facts: texts,
  tile: v.optional(tile),
  generated: v.optional(text),
});

const passage = v.object({
  between: v.strictTuple([id, id]),
  position: point,
  width: v.optional(length),
  door: v.optional(id),
});

const worldObject = v.object({
  label: text,
  kind: id,
  position: v.optional(point),
  heading: v.optional(between()),
  facts: texts,
  goals: texts,
  autonomy: v.optional(v.picklist(AUTONOMIES)),
  player: flag,
  mix: v.optional(table(between(0, LIMITS.cost))),
  viewLevel: v.optional(level),
  look: v.optional(look),
  generated: v.optional(text),
});

const action = v.object({
  label: text,
  roles: v.array(role),
  needs: texts,
  effects: texts,
  duration: v.optional(seconds),
  tree: v.optional(behavior),
  level: v.optional(level),
});

const affordance = v.object({
  ...action.entries,
  serves: v.optional(id),
  suitability: v.optional(text),
  atomic: v.optional(v.object({ below: level, effects: texts })),
  byPlayer: v.optional(id),
  sentence: v.optional(text),
});

const line = v.object({ id, who: v.optional(id), text, seconds: v.optional(seconds) });

const event = v.object({
  ...action.entries,
  sentence: v.optional(text),
  lines: v.optional(v.array(line)),
  icon: v.optional(text),
  category: v.optional(text),
  move: flag,
  overlappingRoles: flag,
  optional: flag,
  cost,
});

const ruleHead = v.object({ label: text, arc: v.optional(id) });
const rule = v.union(
  [
    v.object({ ...ruleHead.entries, always: text }),
    v.object({
      ...ruleHead.entries,
      avoid: ids,
      by: v.optional(id),
      byKind: v.optional(id),
      cast: v.optional(table(id)),
      when: v.optional(text),
      cost,
    }),
  ],
  'A rule has a label, and either "always" with a condition or "avoid" with a list of events',
);

const casting = v.object({ event: id, cast: table(id) });
const card = v.object({
  ...casting.entries,
  id,
  event: v.optional(id),
  text: v.optional(text),
  lines: v.optional(v.array(line)),
  note: v.optional(text),
  status: v.optional(v.picklist(STATUSES)),
  origin: v.optional(v.literal("planner")),
  chosen: v.optional(table(id)),
  moves: v.optional(v.array(casting)),
  after: v.optional(ids),
  endsWith: v.optional(id),
  shot: v.optional(v.picklist(SHOTS)),
});
const beat = v.object({
  id,
  cards: v.array(card),
  act: v.optional(text),
  until: v.optional(text),
  when: v.optional(text),
  label: v.optional(text),
  exits: v.optional(v.array(v.object({ to: id, choice: v.optional(text), when: v.optional(text) }))),
  ending: v.optional(id),
});

const response = v.object({
  interaction: v.optional(id),
  cast: v.optional(table(id)),
  at: v.optional(ids),
  repair: v.optional(id),
  line: v.optional(text),
  ending: v.optional(id),
});

const arc = v.object({
  label: text,
  order: between(),
  trigger: v.optional(text),
  priority: v.optional(real),
  repeats: flag,
  assumes: texts,
  beats: v.array(beat),
  responses: v.optional(v.array(response)),
  template: v.optional(template),
  quest: v.optional(quest),
  generated: v.optional(text),
});

const detail = v.object({
  thresholds: v.pipe(v.array(share), v.maxLength(LIMITS.levels - 1)),
  proximityWeight: share,
  hysteresis: share,
  range: length,
  fieldOfView: positive(360),
  dwell: seconds,
  foresight: share,
  pins: table(level),
  graded: v.boolean(),
  storyLevel: level,
  spare: whole(0, LIMITS.population),
});

const life = v.object({
  population: v.pipe(whole(1), v.maxValue(LIMITS.population, `A world may have at most ${LIMITS.population} people`)),
  reach: length,
  spread: between(0, 720),
});

/** The parts that the published JSON Schema names. */
export const DEFINITIONS = { id, point, look, role, behavior, line };

export const projectSchema: v.GenericSchema<Project> = v.object({
  $schema: v.optional(text),
  format: v.literal(FORMAT),
  version: v.literal(FORMAT_VERSION),
  name: text,
  description: v.optional(text),
  kinds: table(kind),
  facts: table(fact),
  areas: table(area),
  passages: table(passage),
  objects: table(worldObject),
  flags: texts,
  intentions: table(v.object({ label: text, color })),
  affordances: table(affordance),
  events: table(event),
  rules: table(rule),
  arcs: table(arc),
  endings: table(v.object({ label: text, failure: flag, text: v.optional(text) })),
  play: v.optional(
    v.partial(
      v.object({ patience: between(1, LIMITS.seconds), repeats: whole(0, 1000), refusal: text, words: table(text) }),
    ),
  ),
  grammar: v.optional(grammar),
  history: table(historyRule),
  generation: v.optional(v.partial(generation)),
  causes: table(cause),
  writtenIn: v.optional(text),
  languages: v.optional(table(v.object({ label: text, texts: record(text, v.object({ source: text, text })) }))),
  detail: v.optional(v.partial(detail)),
  observers: v.optional(
    v.pipe(v.array(v.object({ position: point, heading: between() })), v.maxLength(LIMITS.observers)),
  ),
  occluders: v.optional(v.pipe(v.array(v.object({ position: point, size: length })), v.maxLength(LIMITS.occluders))),
  markers: v.optional(v.pipe(v.array(v.object({ position: point, level })), v.maxLength(LIMITS.markers))),
  life: v.optional(v.partial(life)),
  lighting: v.optional(v.partial(v.object({ hour, brightness: between(0, 2) }))),
  assets: table(v.object({ label: text, type: v.picklist(["model", "picture"]), data: text })),
});
