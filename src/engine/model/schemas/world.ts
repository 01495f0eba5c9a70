/** The setting: kinds, facts, areas and objects. */
import * as v from "valibot";
import { APPEARANCES, AUTONOMIES, MEANINGS } from "../choices";
import { LIMITS } from "../limits";
import {
  between,
  color,
  condition,
  conditions,
  flag,
  gender,
  generated,
  id,
  ids,
  length,
  level,
  levelled,
  metres,
  point,
  positive,
  real,
  table,
  text,
  texts,
  whole,
} from "../schema-parts";
import { tile } from "./generation";
import { desire, placing } from "./life";
import { look, playedLook } from "./look";

/** Where someone who uses an object stands or sits. */
const userSpot = v.object({
  /** From the object's middle, as they would be if it faced south. */
  position: point,
  heading: between(),
  /** The height of the seat, in metres. Without one, they stand. */
  seat: v.optional(metres),
});
export type UserSpot = v.InferOutput<typeof userSpot>;

/** What a character has in mind. A kind gives these to each of its characters, whom they may call `self`. */
const motives = v.object({
  /** Its wants, the strongest first: a condition, or "more" or "less" and an amount. */
  goals: conditions,
  /** What it wrongly believes at the start. */
  mistakes: conditions,
});

const plotSide = between(1, LIMITS.distance);

/** Without what only generating reads. */
export const playedKind = v.object({
  look: v.optional(playedLook),
  label: text,
  parents: v.optional(ids),
  /** Its objects can act, and are drawn as figures. */
  character: flag,
  gender,
  /** Facts that each of its objects starts with, written without their first participant. */
  traits: texts,
  /** For a door: when `who` may pass `self`. */
  passable: v.optional(condition),
  spots: v.optional(v.array(userSpot)),
  /** The width and depth, in metres, within which its objects block the view. */
  occludes: v.optional(v.strictTuple([length, length])),
  /** The level to which each of its objects raises the area that it is in, for as long as it exists. */
  viewLevel: v.optional(level),
  /** Those of its characters. For a kind of area, its genius: those that it gives to whoever is inside. */
  desires: v.optional(v.array(desire)),
  placing: v.optional(v.array(placing)),
  ...motives.entries,
  ...levelled.entries,
});
export const kind = v.object({
  ...playedKind.entries,
  look: v.optional(look),
  /** Makes what is generated of it an area, of this width and depth. */
  plot: v.optional(v.object({ size: v.strictTuple([plotSide, plotSide]), walled: flag })),
});
export type Kind = v.InferOutput<typeof kind>;

export const role = v.object({
  id,
  label: v.optional(text),
  /** Without a kind, anything fits. */
  kind: v.optional(id),
  /** Its participant is not made busy, and may fill another role too: a room, a crowd. */
  shared: flag,
  /** Its participant does the deed. Without any such role, the first does. */
  acts: flag,
  /** Its participant needs a reason too, as whoever does the deed does. */
  agrees: flag,
  ...levelled.entries,
});
export type Role = v.InferOutput<typeof role>;

export const amount = between(-LIMITS.amount, LIMITS.amount);

/** Without `least` or `most`, it has no end on that side. */
const range = v.object({
  least: v.optional(amount),
  most: v.optional(amount),
  /** What the studio's forms count in. 1 by default. */
  step: v.optional(between(10 ** -LIMITS.decimals, LIMITS.amount)),
  /** What it starts at unless it is told otherwise. Its least by default, or else 0. */
  initial: v.optional(amount),
  /** What daily life adds to it by itself, which makes it a drive. */
  perHour: v.optional(real),
});
export type Range = v.InferOutput<typeof range>;

export const fact = v.object({
  /** How to say that it holds: "{door} is locked". */
  sentence: text,
  /** How to say that it does not: "{door} is unlocked". */
  opposite: v.optional(text),
  roles: v.optional(v.array(role)),
  /** The role that has at most one value for each choice of the others. */
  single: v.optional(id),
  /** Of two roles: it always holds both ways round. */
  symmetric: flag,
  /** Says what something is, so that no event may change it. */
  fixed: flag,
  /** The seconds for which it holds each time that it is made so, and the effects, over its roles, of its running out. */
  lasts: v.optional(positive(LIMITS.seconds)),
  afterwards: conditions,
  /** Makes it a number, which its sentence shows as `{amount}`. */
  counter: v.optional(range),
  /** Makes it a text, which its sentence shows as `{amount}`. It starts empty unless it is told otherwise. */
  text: v.optional(v.object({ initial: v.optional(text) })),
  /** Makes it a shorthand for a condition, so that it is worked out and never set. */
  means: v.optional(condition),
  builtIn: v.optional(v.picklist(MEANINGS)),
  /** How its first participant looks while it holds. */
  shows: v.optional(v.picklist(APPEARANCES)),
  /** Whoever is with its first participant sees how it stands. By default, that is so of the location and of what shows. */
  obvious: flag,
  ...levelled.entries,
});
export type Fact = v.InferOutput<typeof fact>;

/** Of a tile, a game reads only whether it was the first to be entered. */
export const playedArea = v.object({
  label: text,
  kind: v.optional(id),
  gender,
  plural: flag,
  parent: v.optional(id),
  outline: v.array(point),
  walled: flag,
  /** The areas inside it are always at its level of detail. */
  sharesLevel: flag,
  facts: texts,
  tile: v.optional(v.object({ entered: v.optional(whole(1)) })),
  ...generated.entries,
});
export const area = v.object({ ...playedArea.entries, color, tile: v.optional(tile) });
export type Area = v.InferOutput<typeof area>;

export const passage = v.object({
  between: v.strictTuple([id, id]),
  position: point,
  width: v.optional(length),
  door: v.optional(id),
});
export type Passage = v.InferOutput<typeof passage>;

export const playedObject = v.object({
  look: v.optional(playedLook),
  label: text,
  kind: id,
  gender,
  /** Its name takes plural verbs: "the bees are in the garden". */
  plural: flag,
  /** Where it starts. The area around this point is its location. */
  position: v.optional(point),
  /** Degrees anticlockwise from south, seen from above. */
  heading: v.optional(between()),
  /** Its starting facts, written without their first participant: `locked`, `holds(key)`. */
  facts: texts,
  ...motives.entries,
  /** It does whatever the story needs, whatever it wants. */
  obliging: flag,
  /** Makes it an agent, who acts unbidden once the story has no more need of it. */
  autonomy: v.optional(v.picklist(AUTONOMIES)),
  /** The player walks this character about, and the planner leaves it alone. */
  player: flag,
  /** For a group: what its members do when the story does not need them, as a weight for each event. */
  mix: v.optional(table(between(0, LIMITS.cost))),
  /** In place of its kind's. */
  viewLevel: v.optional(level),
  ...generated.entries,
});
export const worldObject = v.object({ ...playedObject.entries, look: v.optional(look) });
export type WorldObject = v.InferOutput<typeof worldObject>;

/** Something that is so at the start, and that only some know. They also know who else does. */
export const secret = v.object({
  label: text,
  fact: condition,
  /** What the others believe, if that is not just the opposite. */
  instead: v.optional(condition),
  knownBy: ids,
});
export type Secret = v.InferOutput<typeof secret>;
