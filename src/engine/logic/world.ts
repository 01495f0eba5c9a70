/** A project's world, compiled: everything but its arcs, with names looked up and trees read. */
import type { Tree } from "../behavior/tree";
import type { Id } from "../model/ids";
import type { Problem } from "../model/problem";
import type { Area, Gesture, Meaning, Project, Role, StoryEvent, WorldObject } from "../model/project";
import type { Space } from "../space/space";
import type { Domain, Effect, Formula, Predicate, Term, Way } from "./formula";
import type { State } from "./state";

export const WORLD_PARTS = [
  "kinds",
  "facts",
  "areas",
  "passages",
  "objects",
  "flags",
  "affordances",
  "events",
  "rules",
] as const;
export type WorldSource = Pick<Project, (typeof WORLD_PARTS)[number]>;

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
  predicateById: Map<Id, Predicate>;
}

/** A leaf of an event's tree. */
export type Step =
  | { type: "set"; effects: Effect[] }
  | { type: "go-to" | "face"; who: Term; to: Term }
  | { type: "gesture"; who: Term; gesture: Gesture; ms: number }
  | { type: "say"; who: Term; text: string; ms: number };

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
  id: Id;
  event: StoryEvent;
  roles: (Role & { domain: Domain })[];
  /** All must hold. They include those derived from its tree, as do the effects. */
  needs: Formula[];
  effects: Effect[];
  routine?: Routine;
  restraints: Restraint[];
  cost: number;
  ms: number;
}

export interface Invariant {
  rule: Id;
  label: string;
  arc?: Id;
  formula: Formula;
}

export interface World extends Vocabulary {
  source: WorldSource;
  space: Space;
  /** The ways out of each area. */
  ways: Way[][];
  builtIn: Partial<Record<Meaning, Predicate>>;
  /** Only the events without errors. */
  operators: Map<Id, Operator>;
  invariants: Invariant[];
  /** Copy it before changing it. */
  start: State;
  problems: Problem[];
}
