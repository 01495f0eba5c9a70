/** A project's world, compiled: everything but its arcs, with names looked up and trees read. */
import type { Tree } from "../behavior/tree";
import type { Words } from "../dialogue/words";
import type { Id, Table } from "../model/ids";
import type { Gait, Gesture } from "../model/look";
import type { Problem } from "../model/problem";
import type { Area, Meaning, Project, Role, StoryEvent, WorldObject } from "../model/project";
import type { Space } from "../space/space";
import type { Domain, Effect, Expression, Formula, Literal, Predicate, Term, Way } from "./formula";
import type { State } from "./state";
import type { Tallies } from "./tallies";

export const SETTING_PARTS = ["kinds", "facts", "areas", "passages", "objects", "flags", "writtenIn"] as const;
export type SettingSource = Pick<Project, (typeof SETTING_PARTS)[number]>;

export const WORLD_PARTS = [
  ...SETTING_PARTS,
  "secrets",
  "intentions",
  "affordances",
  "events",
  "rules",
  "grammar",
  "play",
] as const;
export type WorldSource = Pick<Project, (typeof WORLD_PARTS)[number]>;

/** What it takes to play a story. */
export const PLAY_PARTS = [...WORLD_PARTS, "name", "arcs", "endings"] as const;

/** What generating reads and writes. */
export const GENERATION_PARTS = [
  ...WORLD_PARTS,
  "arcs",
  "endings",
  "history",
  "generation",
  "causes",
  "removed",
  "detail",
  "languages",
] as const;

/** An area or an object. Areas come first, so an area's index is also its index in the space. */
export interface Entity {
  index: number;
  id: Id;
  label: string;
  character: boolean;
  area?: Area;
  object?: WorldObject;
}

/** The names that conditions may use. */
export interface Vocabulary {
  entities: Entity[];
  entityById: Map<Id, Entity>;
  domainById: Map<Id, Domain>;
  everything: Domain;
  predicates: Predicate[];
  /** What is believed of each fact, as far as any condition has asked. These are not among the `predicates`. */
  beliefs: Map<Predicate, Predicate>;
  /** Without the tallies. */
  predicateById: Map<Id, Predicate>;
  tallies: Tallies;
  /** The names whose verbs are made plural. That is done in English alone. */
  pluralNames: Set<string>;
}

/** How staging has left something looking. It lasts beyond the event, and no condition can read it. */
export interface StagedLook {
  isHidden?: boolean;
  tint?: string;
}

/** A leaf of an event's tree. */
export type Step =
  | { type: "set"; effects: Effect[] }
  | { type: "go-to" | "face" | "sit"; who: Term; to: Term; gait?: Gait }
  | { type: "hold"; who: Term; shape?: string }
  | { type: "look-at"; who: Term; to: Term; ms: number }
  | { type: "appear"; who: Term; appearance: StagedLook }
  | { type: "gesture"; who: Term; gesture: Gesture; ms: number }
  /** Its id is its own in its tree, which is that of the affordance `from` where one was called. */
  | { type: "say"; who: Term; words: Words; ms: number; id: Id; from?: Id };

/** `level` is the level of detail from which a step is acted. Below it, the step only takes its time. */
export type Routine = Tree<Step & { level: number }, Formula>;

/** A rule that steers the planner away from an operator while `when` holds. With no cost, it forbids. */
export interface Restraint {
  rule: Id;
  label: string;
  arc?: Id;
  when: Formula;
  cost?: number;
}

export interface Operator {
  /** For a reaction by which people see how an obvious fact stands: that fact. */
  notices?: Predicate;
  id: Id;
  event: StoryEvent;
  roles: (Role & { domain: Domain })[];
  /** All must hold. They include those derived from its tree, as do the effects. */
  needs: Formula[];
  effects: Effect[];
  /** What its tree may or may not set, depending on timing. These never apply. */
  doubtful: Effect[];
  routine?: Routine;
  restraints: Restraint[];
  cost: number;
  ms: number;
  /** What its event's amounts are here, if it has any. They are constants in its needs and effects. */
  amounts?: Table<number>;
  /** It is an attempt at its event that fails. */
  fails?: boolean;
  /** It is `once`, so many times in a row. Its needs, effects and length are those of the whole series. */
  repeats?: { once: Operator; times: number };
}

/** An event or an affordance that the player may do at any time, in the role at `slot`. */
export interface Interaction {
  operator: Operator;
  slot: number;
}

export interface Invariant {
  rule: Id;
  label: string;
  arc?: Id;
  formula: Formula;
}

/** What a group's members do when the story does not need them. None of it changes a fact. */
export interface Mix {
  group: number;
  events: { operator: Operator; weight: number }[];
}

/** More of its `amount` is better, and a condition counts as 1. Slot 0 is whoever has it. */
export interface Want {
  text: string;
  amount: Expression;
}

export interface CompiledSecret {
  id: Id;
  truth: Literal;
  /** What changes the truth into what the others believe. */
  cover: Literal[];
  knownBy: Set<number>;
}

/** What there is in a world, without what can happen in it. That is enough to draw it, and to read any condition. */
export interface Setting extends Vocabulary {
  source: SettingSource;
  space: Space;
  /** The ways out of each area. */
  ways: Way[][];
  builtIn: Partial<Record<Meaning, Predicate>>;
  /** The worked-out facts, each after those that it uses. */
  defined: Predicate[];
  problems: Problem[];
}

export interface World extends Setting {
  source: WorldSource;
  /** Only the events without errors. */
  operators: Map<Id, Operator>;
  player?: number;
  interactions: Map<Id, Interaction>;
  /** By each fact that lasts for a while: the effects of its running out. */
  timedFacts: Map<Predicate, Effect[]>;
  invariants: Invariant[];
  mixes: Mix[];
  /** The events that happen by themselves. They are not among the `operators`. */
  reactions: Operator[];
  /** By each character who needs a reason to act: their wants, the strongest first. */
  wants: Map<number, Want[]>;
  secrets: CompiledSecret[];
  /** Beliefs at the start. */
  mistakes: Literal[];
  /** Copy it before changing it. */
  start: State;
}
