/** The shape of a project file. It only checks: the document is the parsed JSON itself, so unknown fields survive. */
import * as z from "zod";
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
import { color, cost, flag, id, ids, level, metres, point, seconds, share, table, text, texts } from "./schema-parts";

const look = z
  .object({
    shape: text.optional(),
    model: id.optional(),
    scale: z.number().min(0.01).max(100).optional(),
    icon: text.optional(),
    portrait: id.optional(),
    color,
    accent: color,
    skin: color,
    hair: color,
    build: z.enum(FEATURES.build).optional(),
    outfit: z.enum(FEATURES.outfit).optional(),
    hairstyle: z.enum(FEATURES.hairstyle).optional(),
    hat: z.enum(FEATURES.hat).optional(),
    face: z.enum(FEATURES.face).optional(),
    clips: table(text).optional(),
  })
  .meta({ id: "look" });

const role = z
  .object({ id, label: text.optional(), kind: id.optional(), shared: flag, acts: flag, level: level.optional() })
  .meta({ id: "role" });

const node = z.object({ level: level.optional() });
const behavior: z.ZodType<Behavior> = z
  .lazy(() =>
    z.discriminatedUnion("type", [
      node.extend({ type: z.enum(["sequence", "selector"]), children: z.array(behavior) }),
      node.extend({ type: z.literal("parallel"), until: z.enum(["all", "any"]), children: z.array(behavior) }),
      node.extend({
        type: z.literal("loop"),
        until: z.enum(LOOP_ENDS).or(z.int().min(1).max(10_000)),
        child: behavior,
      }),
      node.extend({ type: z.literal("condition"), test: text }),
      node.extend({ type: z.literal("wait"), seconds }),
      node.extend({ type: z.literal("set"), effect: text }),
      node.extend({ type: z.literal("call"), affordance: id, cast: table(id) }),
      node.extend({ type: z.literal("achieve"), intention: id, with: ids.optional() }),
      node.extend({ type: z.literal("go-to"), who: id, to: id, gait: z.enum(GAITS).optional() }),
      node.extend({ type: z.enum(["face", "sit"]), who: id, to: id }),
      node.extend({ type: z.literal("hold"), who: id, shape: text.optional() }),
      node.extend({ type: z.literal("look-at"), who: id, to: id, seconds }),
      node.extend({ type: z.literal("pick-up"), who: id, item: id }),
      node.extend({ type: z.literal("hand-over"), who: id, item: id, to: id }),
      node.extend({ type: z.literal("put-down"), who: id, item: id, to: id.optional() }),
      node.extend({ type: z.enum(["show", "hide"]), who: id }),
      node.extend({ type: z.literal("tint"), who: id, color }),
      node.extend({ type: z.literal("gesture"), who: id, gesture: z.enum(GESTURES), seconds }),
      node.extend({ type: z.literal("say"), who: id, text, seconds }),
    ]),
  )
  .meta({ id: "behavior" });

const hour = z.number().min(0).max(24);
const real = z.number().min(-LIMITS.amount).max(LIMITS.amount);

const desire = z.object({
  intention: id,
  hours: z.tuple([hour, hour]).optional(),
  drive: id.optional(),
  above: real.optional(),
  when: text.optional(),
  who: id.optional(),
  priority: real.optional(),
  urgent: flag,
  once: flag,
});

const kind = z.object({
  label: text,
  parents: ids.optional(),
  character: flag,
  traits: texts,
  passable: text.optional(),
  look: look.optional(),
  spots: z.array(z.object({ position: point, heading: z.number(), seat: metres.optional() })).optional(),
  occludes: z.tuple([metres.positive(), metres.positive()]).optional(),
  viewLevel: level.optional(),
  desires: z.array(desire).optional(),
  placing: z.array(z.object({ kind: id, at: id.optional(), native: flag })).optional(),
  plot: z.object({ size: z.tuple([metres.min(1), metres.min(1)]), walled: flag }).optional(),
  level: level.optional(),
});

const amount = z.int().min(-LIMITS.amount).max(LIMITS.amount);

const fact = z.object({
  sentence: text,
  opposite: text.optional(),
  roles: z.array(role).optional(),
  single: id.optional(),
  symmetric: flag,
  fixed: flag,
  counter: z
    .object({ least: amount, most: amount, step: amount.min(1).optional(), perHour: real.optional() })
    .optional(),
  means: text.optional(),
  builtIn: z.enum(MEANINGS).optional(),
  shows: z.enum(APPEARANCES).optional(),
  level: level.optional(),
});

const area = z.object({
  label: text,
  kind: id.optional(),
  parent: id.optional(),
  outline: z.array(point),
  walled: flag,
  sharesLevel: flag,
  color,
  facts: texts,
  tile: tile.optional(),
  generated: text.optional(),
});

const passage = z.object({
  between: z.tuple([id, id]),
  position: point,
  width: metres.positive().optional(),
  door: id.optional(),
});

const worldObject = z.object({
  label: text,
  kind: id,
  position: point.optional(),
  heading: z.number().optional(),
  facts: texts,
  goals: texts,
  autonomy: z.enum(AUTONOMIES).optional(),
  player: flag,
  mix: table(z.number().min(0).max(LIMITS.cost)).optional(),
  viewLevel: level.optional(),
  look: look.optional(),
  generated: text.optional(),
});

const action = z.object({
  label: text,
  roles: z.array(role),
  needs: texts,
  effects: texts,
  duration: seconds.optional(),
  tree: behavior.optional(),
  level: level.optional(),
});

const affordance = action.extend({
  serves: id.optional(),
  suitability: text.optional(),
  atomic: z.object({ below: level, effects: texts }).optional(),
  byPlayer: id.optional(),
  sentence: text.optional(),
});

const event = action.extend({
  sentence: text.optional(),
  icon: text.optional(),
  category: text.optional(),
  move: flag,
  overlappingRoles: flag,
  cost,
});

const ruleHead = z.object({ label: text, arc: id.optional() });
const rule = z.union(
  [
    ruleHead.extend({ always: text }),
    ruleHead.extend({
      avoid: ids,
      by: id.optional(),
      byKind: id.optional(),
      cast: table(id).optional(),
      when: text.optional(),
      cost,
    }),
  ],
  'A rule has a label, and either "always" with a condition or "avoid" with a list of events',
);

const casting = z.object({ event: id, cast: table(id) });
const card = casting.extend({
  id,
  origin: z.literal("planner").optional(),
  chosen: table(id).optional(),
  moves: z.array(casting).optional(),
  after: ids.optional(),
  endsWith: id.optional(),
  shot: z.enum(SHOTS).optional(),
});
const beat = z.object({
  id,
  cards: z.array(card),
  until: text.optional(),
  when: text.optional(),
  label: text.optional(),
  exits: z.array(z.object({ to: id, choice: text.optional(), when: text.optional() })).optional(),
  ending: id.optional(),
});

const response = z.object({
  interaction: id.optional(),
  cast: table(id).optional(),
  at: ids.optional(),
  repair: id.optional(),
  line: text.optional(),
  ending: id.optional(),
});

const arc = z.object({
  label: text,
  order: z.number(),
  trigger: text.optional(),
  priority: real.optional(),
  repeats: flag,
  assumes: texts,
  beats: z.array(beat),
  responses: z.array(response).optional(),
  template: template.optional(),
  quest: quest.optional(),
  generated: text.optional(),
});

const detail = z.object({
  thresholds: z.array(share).max(LIMITS.levels - 1),
  proximityWeight: share,
  hysteresis: share,
  range: metres.positive(),
  fieldOfView: z.number().positive().max(360),
  dwell: seconds,
  foresight: share,
  pins: table(level),
  graded: z.boolean(),
  storyLevel: level,
  spare: z.int().min(0).max(LIMITS.population),
});

const life = z.object({
  population: z.int().min(1).max(LIMITS.population, `A world may have at most ${LIMITS.population} people`),
  reach: metres.positive(),
  spread: z.number().min(0).max(720),
});

export const projectSchema: z.ZodType<Project> = z
  .object({
    format: z.literal(FORMAT),
    version: z.literal(FORMAT_VERSION),
    name: text,
    description: text.optional(),
    kinds: table(kind),
    facts: table(fact),
    areas: table(area),
    passages: table(passage),
    objects: table(worldObject),
    flags: texts,
    intentions: table(z.object({ label: text, color })),
    affordances: table(affordance),
    events: table(event),
    rules: table(rule),
    arcs: table(arc),
    endings: table(z.object({ label: text, failure: flag, text: text.optional() })),
    play: z
      .object({ patience: seconds.min(1), repeats: z.int().min(0).max(1000), refusal: text })
      .partial()
      .optional(),
    grammar: grammar.optional(),
    history: table(historyRule),
    generation: generation.partial().optional(),
    causes: table(cause),
    detail: detail.partial().optional(),
    observers: z
      .array(z.object({ position: point, heading: z.number() }))
      .max(LIMITS.observers)
      .optional(),
    occluders: z
      .array(z.object({ position: point, size: metres.positive() }))
      .max(LIMITS.occluders)
      .optional(),
    markers: z
      .array(z.object({ position: point, level }))
      .max(LIMITS.markers)
      .optional(),
    life: life.partial().optional(),
    lighting: z
      .object({ hour, brightness: z.number().min(0).max(2) })
      .partial()
      .optional(),
    assets: table(z.object({ label: text, type: z.enum(["model", "picture"]), data: text })),
  })
  .meta({ title: "Beatwright project" });
