/** The fixed lists that fields choose from. They stand apart from the schemas, so that using one loads no valibot. */

export const GENDERS = ["female", "male", "neuter", "common"] as const;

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

/** Facts that the engine understands. The first three are stored like any other; it works out the last two. */
export const MEANINGS = ["location", "carrying", "membership", "together", "route", "sight"] as const;
export type Meaning = (typeof MEANINGS)[number];

/** How an event comes about, if nobody chooses it. */
export const CAUSES = ["by-accident", "by-itself"] as const;

/** How a fact between two areas is drawn on the ground. */
const MARKINGS = ["path", "barrier"] as const;
export type Marking = (typeof MARKINGS)[number];

export const APPEARANCES = [...GESTURES, "lit", "hidden", "masked", "gauge", ...MARKINGS] as const;
export type Appearance = (typeof APPEARANCES)[number];

export const AUTONOMIES = ["goals", "free", "goals-then-free"] as const;
export type Autonomy = (typeof AUTONOMIES)[number];

export const LOOP_ENDS = ["forever", "success", "failure"] as const;

export const SHOTS = ["medium", "close", "wide", "over-the-shoulder", "overhead"] as const;
export type Shot = (typeof SHOTS)[number];

export const STATUSES = ["to-do", "in-review", "final"] as const;
export type Status = (typeof STATUSES)[number];

/** History runs before an area's quest, aftermath after it and backwards from its needs, and backstory when asked for. */
export const STAGES = ["history", "aftermath", "backstory"] as const;
export type Stage = (typeof STAGES)[number];

export const FORMAT = "beatwright-story";
export const PACK_FORMAT = "beatwright-pack";
export const FORMAT_VERSION = 2;
