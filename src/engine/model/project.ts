/**
 * The project document. It is plain JSON; docs/file-format.md describes it for users, and schema.ts checks its shape.
 * References may dangle and conditions may be misspelt: those are problems to report, never reasons not to load.
 */
import type { Cause, GenerationSettings, Grammar, HistoryRule, Quest, Template, Tile } from "./generation";
import type { Id, Table } from "./ids";
import type { Atomic, Desire, Intention, LifeSettings, Placing } from "./life";
import { type Gait, type Gesture, GESTURES, type Look } from "./look";
import type { Ending, Exit, PlaySettings, Response } from "./play";
import type { DetailSettings, Marker, Observer, Occluder } from "./viewing";
import type { Language, Line, Writing } from "./writing";

export const FORMAT = "beatwright-story";
export const PACK_FORMAT = "beatwright-pack";
export const FORMAT_VERSION = 1;

export interface Project {
  /** Where an editor finds the JSON Schema. */
  $schema?: string;
  format: typeof FORMAT;
  version: typeof FORMAT_VERSION;
  name: string;
  description?: string;
  kinds: Table<Kind>;
  facts: Table<Fact>;
  areas: Table<Area>;
  passages: Table<Passage>;
  objects: Table<WorldObject>;
  /** The starting facts that have no roles: `raining`, `alarm = 1`. */
  flags?: string[];
  intentions: Table<Intention>;
  affordances: Table<Affordance>;
  events: Table<StoryEvent>;
  rules: Table<Rule>;
  arcs: Table<Arc>;
  endings: Table<Ending>;
  play?: Partial<PlaySettings>;
  grammar?: Grammar;
  history: Table<HistoryRule>;
  generation?: Partial<GenerationSettings>;
  causes: Table<Cause>;
  /** The language of its own words, by name or tag. It settles capitals, stops and direction where the letters cannot. */
  writtenIn?: string;
  languages?: Table<Language>;
  detail?: Partial<DetailSettings>;
  observers?: Observer[];
  occluders?: Occluder[];
  markers?: Marker[];
  life?: Partial<LifeSettings>;
  lighting?: Partial<Lighting>;
  assets: Table<Asset>;
}

/** Text in the condition language. */
export type ConditionText = string;

/** Metres east and south. */
export type Point = [x: number, z: number];

/** An imported file, kept inside the project. */
export interface Asset {
  label: string;
  /** A binary glTF, or a PNG. */
  type: "model" | "picture";
  /** Base 64. */
  data: string;
}

/** Where someone who uses an object stands or sits. */
export interface UserSpot {
  /** From the object's middle, as they would be if it faced south. */
  position: Point;
  heading: number;
  /** The height of the seat, in metres. Without one, they stand. */
  seat?: number;
}

/** The level of detail from which it exists. It is never lower than that of anything that it mentions. */
interface Levelled {
  level?: number;
}

/** A digest of the row as it was generated. Where it no longer matches, the row has been edited by hand. */
interface Generated {
  generated?: string;
}

export interface Kind extends Levelled {
  label: string;
  parents?: Id[];
  /** Its objects can act, and are drawn as figures. */
  character?: boolean;
  /** Facts that each of its objects starts with, written without their first participant. */
  traits?: string[];
  /** For a door: when `who` may pass `self`. */
  passable?: ConditionText;
  look?: Look;
  spots?: UserSpot[];
  /** The width and depth, in metres, within which its objects block the view. */
  occludes?: Point;
  /** The level to which each of its objects raises the area that it is in, for as long as it exists. */
  viewLevel?: number;
  /** Those of its characters. For a kind of area, its genius: those that it gives to whoever is inside. */
  desires?: Desire[];
  placing?: Placing[];
  /** Makes what is generated of it an area, of this width and depth. */
  plot?: { size: Point; walled?: boolean };
}

export interface Role extends Levelled {
  id: Id;
  label?: string;
  /** Without a kind, anything fits. */
  kind?: Id;
  /** Its participant is not made busy, and may fill another role too: a room, a crowd. */
  shared?: boolean;
  /** Its participant does the deed. Without any such role, the first does. */
  acts?: boolean;
}

/** Facts that the engine understands. The first three are stored like any other; it works out the last two. */
export const MEANINGS = ["location", "carrying", "membership", "together", "route"] as const;
export type Meaning = (typeof MEANINGS)[number];

/** How a fact between two areas is drawn on the ground. */
const MARKINGS = ["path", "barrier"] as const;
export type Marking = (typeof MARKINGS)[number];

export const APPEARANCES = [...GESTURES, "lit", "hidden", "masked", "gauge", ...MARKINGS] as const;
export type Appearance = (typeof APPEARANCES)[number];

/** The whole numbers from `least` to `most`, `step` apart. */
export interface Range {
  least: number;
  most: number;
  step?: number;
  /** What daily life adds to it by itself, which makes it a drive. */
  perHour?: number;
}

export interface Fact extends Levelled {
  /** How to say that it holds: "{door} is locked". */
  sentence: string;
  /** How to say that it does not: "{door} is unlocked". */
  opposite?: string;
  roles?: Role[];
  /** The role that has at most one value for each choice of the others. */
  single?: Id;
  /** Of two roles: it always holds both ways round. */
  symmetric?: boolean;
  /** Says what something is, so that no event may change it. */
  fixed?: boolean;
  /** Makes it a number, which its sentence shows as `{amount}`. */
  counter?: Range;
  /** Makes it a shorthand for a condition, so that it is worked out and never set. */
  means?: ConditionText;
  builtIn?: Meaning;
  /** How its first participant looks while it holds. */
  shows?: Appearance;
}

export interface Area extends Generated {
  label: string;
  kind?: Id;
  parent?: Id;
  outline: Point[];
  walled?: boolean;
  /** The areas inside it are always at its level of detail. */
  sharesLevel?: boolean;
  color?: string;
  facts?: string[];
  tile?: Tile;
}

export interface Passage {
  between: [Id, Id];
  position: Point;
  width?: number;
  door?: Id;
}

export const AUTONOMIES = ["goals", "free", "goals-then-free"] as const;
export type Autonomy = (typeof AUTONOMIES)[number];

export interface WorldObject extends Generated {
  label: string;
  kind: Id;
  /** Where it starts. The area around this point is its location. */
  position?: Point;
  /** Degrees anticlockwise from south, seen from above. */
  heading?: number;
  /** Its starting facts, written without their first participant: `locked`, `holds(key)`. */
  facts?: string[];
  /** What a character wants, in turn. The story's planner does not read them. */
  goals?: ConditionText[];
  /** Makes it an agent, who acts unbidden once the story has no more need of it. */
  autonomy?: Autonomy;
  /** The player walks this character about, and the planner leaves it alone. */
  player?: boolean;
  /** For a group: what its members do when the story does not need them, as a weight for each event. */
  mix?: Table<number>;
  /** In place of its kind's. */
  viewLevel?: number;
  look?: Look;
}

export const LOOP_ENDS = ["forever", "success", "failure"] as const;

export type Behavior = { level?: number } & (
  | { type: "sequence" | "selector"; children: Behavior[] }
  | { type: "parallel"; until: "all" | "any"; children: Behavior[] }
  | { type: "loop"; until: (typeof LOOP_ENDS)[number] | number; child: Behavior }
  | { type: "condition"; test: ConditionText }
  | { type: "wait"; seconds: number }
  | { type: "set"; effect: ConditionText }
  | { type: "call"; affordance: Id; cast: Table<Id> }
  | { type: "achieve"; intention: Id; with?: Id[] }
  | { type: "go-to"; who: Id; to: Id; gait?: Gait }
  | { type: "face" | "sit"; who: Id; to: Id }
  | { type: "hold"; who: Id; shape?: string }
  | { type: "look-at"; who: Id; to: Id; seconds: number }
  | { type: "pick-up"; who: Id; item: Id }
  | { type: "hand-over"; who: Id; item: Id; to: Id }
  | { type: "put-down"; who: Id; item: Id; to?: Id }
  | { type: "show" | "hide"; who: Id }
  | { type: "tint"; who: Id; color?: string }
  | { type: "gesture"; who: Id; gesture: Gesture; seconds: number }
  | { type: "say"; who: Id; text: string; seconds: number }
);

/** What events and affordances share. An affordance's first role is its owner; with one role it is reflexive. */
export interface Action extends Levelled {
  label: string;
  roles: Role[];
  needs?: ConditionText[];
  effects?: ConditionText[];
  /** Logical seconds, the same at every level of detail. Walking between areas is added to it. */
  duration?: number;
  tree?: Behavior;
}

export interface Affordance extends Action {
  /** The intention for which people choose it by themselves. */
  serves?: Id;
  /** A formula over its roles. Of all that are on offer, the highest is taken. */
  suitability?: string;
  atomic?: Atomic;
  /** The role in which the player may use it at any time, which makes it an interaction. */
  byPlayer?: Id;
  /** How an interaction is offered: "Take {thing} from {bear}". */
  sentence?: string;
}

export interface StoryEvent extends Action {
  /** "{actor} unlocks {door}". */
  sentence?: string;
  /** What is said in it, unless its card has lines of its own. */
  lines?: Line[];
  icon?: string;
  category?: string;
  /** Only takes someone somewhere. The board folds it into the card that it serves. */
  move?: boolean;
  /** One object may fill several of its roles. */
  overlappingRoles?: boolean;
  /** It is there in case it is wanted, as a starter pack's events are, so a world with no use for it has no problem. */
  optional?: boolean;
  /** How much the planner avoids it. 1 by default. */
  cost?: number;
}

/** Steers the planner away from events, where every field that is given applies. The author's own choices are free. */
export interface Avoidance {
  avoid: Id[];
  /** The object, or the kind, that does the deed. */
  by?: Id;
  byKind?: Id;
  cast?: Table<Id>;
  when?: ConditionText;
  /** Without a cost, the planner never chooses them. With one, it is reluctant to. */
  cost?: number;
}

/** With an arc, it applies to that arc alone. */
export type Rule = { label: string; arc?: Id } & ({ always: ConditionText } | Avoidance);

export interface Arc extends Generated {
  label: string;
  /** Its place among the arcs, lowest first. */
  order: number;
  /** In play, it begins when this holds, or if it is empty, at once. Where no arc has one, the first is played. */
  trigger?: ConditionText;
  /** It interrupts a lower arc with which it shares a participant. 0 by default. */
  priority?: number;
  /** It begins again whenever its trigger comes to hold again. */
  repeats?: boolean;
  /** Effects that turn the world's start into the state in which the arc is taken to begin. */
  assumes?: ConditionText[];
  beats: Beat[];
  responses?: Response[];
  template?: Template;
  quest?: Quest;
}

export interface Beat {
  id: Id;
  cards: Card[];
  /** The name of the act that it begins. */
  act?: string;
  /** A condition that must hold when the beat is over. With no cards, the beat is just that condition. */
  until?: ConditionText;
  /** Its cards are played only if this holds. */
  when?: ConditionText;
  /** The name of the branch that it begins. */
  label?: string;
  /** The ways on, in place of the next beat. The first that is open is taken. With none, the arc is over. */
  exits?: Exit[];
  /** The whole story ends here. */
  ending?: Id;
}

export interface Casting {
  event: Id;
  /** Participants by role. A missing role is an open slot. */
  cast: Table<Id>;
}

export const SHOTS = ["medium", "close", "wide", "over-the-shoulder", "overhead"] as const;
export type Shot = (typeof SHOTS)[number];

export interface Card extends Writing {
  id: Id;
  /** Without one it is a draft, which needs nothing, changes nothing, and is told in its own words. */
  event?: Id;
  cast: Casting["cast"];
  /** Present on a card that the planner inserted. */
  origin?: "planner";
  /** The open slots that the planner filled. */
  chosen?: Table<Id>;
  /** The planner's moves, made just before this card's beat. */
  moves?: Casting[];
  /** Cards that must be in earlier beats. */
  after?: Id[];
  /** A card in the same beat whose end also ends this one. */
  endsWith?: Id;
  /** How the director frames it. Medium by default. */
  shot?: Shot;
}

export interface Lighting {
  /** The time of day, from 0 to 24. */
  hour: number;
  /** 1 is the usual strength. */
  brightness: number;
}

export const USUAL_LIGHTING: Lighting = { hour: 13, brightness: 1 };

/** Where the schema is for a project that is kept at the root of a game which has installed the package. */
const SCHEMA = "./node_modules/beatwright/dist/studio/story.schema.json";

export function emptyProject(name: string): Project {
  const world = { kinds: {}, facts: {}, areas: {}, passages: {}, objects: {}, assets: {} };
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
