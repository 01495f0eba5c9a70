/** How things are drawn and lit. */
import * as v from "valibot";
import { FEATURES, type Motion } from "../choices";
import { between, color, hour, id, table, text } from "../schema-parts";

/** A file may name any motion, but code may ask only for those that exist. */
const clips: v.GenericSchema<unknown, Partial<Record<Motion, string>>> = table(text);

/** Without a figure's features, whose lists a game has no use for. */
export const playedLook = v.object({
  /** The name of a built-in model. */
  shape: v.optional(text),
  /** An imported model, which is drawn instead of the shape. */
  model: v.optional(id),
  /** How many times its usual size it is drawn. */
  scale: v.optional(between(0.01, 100)),
  icon: v.optional(text),
  /** An imported picture, which is shown instead of the face or the icon. */
  portrait: v.optional(id),
  color,
  accent: color,
  skin: color,
  hair: color,
  /** The name of the model's clip for each motion, where its own name does not say. An empty one means none. */
  clips: v.optional(clips),
});
export const look = v.object({
  ...playedLook.entries,
  build: v.optional(v.picklist(FEATURES.build)),
  outfit: v.optional(v.picklist(FEATURES.outfit)),
  hairstyle: v.optional(v.picklist(FEATURES.hairstyle)),
  hat: v.optional(v.picklist(FEATURES.hat)),
  face: v.optional(v.picklist(FEATURES.face)),
});
export type Look = v.InferOutput<typeof look>;

export const lighting = v.object({
  /** The time of day, from 0 to 24. */
  hour,
  /** 1 is the usual strength. */
  brightness: between(0, 2),
});
export type Lighting = v.InferOutput<typeof lighting>;

/** An imported file, kept inside the project. */
export const asset = v.object({
  label: text,
  /** A binary glTF, or a PNG. */
  type: v.picklist(["model", "picture"]),
  /** Base 64. */
  data: text,
});
export type Asset = v.InferOutput<typeof asset>;
