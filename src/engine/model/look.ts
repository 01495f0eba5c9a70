import type { Id } from "./ids";

export const GESTURES = [
  "talk",
  "point",
  "reach",
  "give",
  "take",
  "press",
  "aim",
  "aim-up",
  "strike",
  "throw",
  "catch",
  "dig",
  "write",
  "crouch",
  "cower",
  "hands-up",
  "drink",
  "look-around",
  "sit",
  "bound",
  "fall",
  "lie",
] as const;
export type Gesture = (typeof GESTURES)[number];

export const GAITS = ["walk", "run", "sneak"] as const;
export type Gait = (typeof GAITS)[number];

export const MOTIONS = ["idle", ...GAITS, ...GESTURES] as const;
export type Motion = (typeof MOTIONS)[number];

/** The choices that make one figure differ from another, besides its colours. */
export const FEATURES = {
  build: ["average", "slight", "heavy", "tall", "child"],
  outfit: ["shirt", "suit", "dress", "coat", "apron", "stripes", "uniform", "robe"],
  hairstyle: ["short", "long", "bun", "bald", "curly", "ponytail"],
  hat: ["none", "cap", "beanie", "brimmed", "helmet", "crown", "pointed", "chef"],
  face: ["plain", "glasses", "beard", "moustache"],
} as const;
export type Features = { [Name in keyof typeof FEATURES]: (typeof FEATURES)[Name][number] };

export interface Look extends Partial<Features> {
  /** The name of a built-in model. */
  shape?: string;
  /** An imported model, which is drawn instead of the shape. */
  model?: Id;
  /** How many times its usual size it is drawn. */
  scale?: number;
  icon?: string;
  /** An imported picture, which is shown instead of the face or the icon. */
  portrait?: Id;
  color?: string;
  accent?: string;
  skin?: string;
  hair?: string;
  /** The name of the model's clip for each motion, where its own name does not say. An empty one means none. */
  clips?: Partial<Record<Motion, string>>;
}
