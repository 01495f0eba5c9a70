/**
 * Whatever anybody is doing. Logic fixes the length and the outcome of one that has a `plan`, and its tree only shows it.
 * Any other takes as long as its tree does, or its duration where its level has no tree, and sets its facts as it goes.
 */
import type { Outcome, Run, Status } from "../behavior/tree";
import type { Literal } from "../logic/formula";
import type { State } from "../logic/state";
import type { Operator } from "../logic/world";
import type { Body } from "./body";
import type { ActivityTree, Breakdown, Offer } from "./breakdown";
import type { EventPlan } from "./event-plan";

/** From the lowest to the highest. */
export const CONTROLLERS = ["crowd", "routine", "goals", "story", "player"] as const;
export type ControllerName = (typeof CONTROLLERS)[number];

/** One that is withdrawn is given up by its controller, or for a higher one. */
export type Ending = Outcome | "withdrawn";

export interface Option {
  readonly offer: Offer;
  readonly score: number;
  readonly cast: number[];
}

/** How a routine came to an activity. */
export interface Choice {
  /** The area to look in, or -1 for anywhere within reach. */
  scope: number;
  /** Things that the activity around it hands on. That keeps its hold on them. */
  given: readonly number[];
  /** The ways that were seen, best first, and which of them it is. */
  options: readonly Option[];
  taken: number;
}

/** How a planned activity is being shown. Its tree runs on a clock of its own, as much faster as it has to be to fit. */
export interface Showing {
  /** How many of the world's milliseconds pass in one of its own. */
  tempo: number;
  /** What its steps have set so far, and the state with that. The picture has these ahead of the facts. */
  changes: Literal[][];
  state: State;
  /** How each named node stood when it was last ticked. */
  nodes: Map<string, Status>;
}

/** Where someone was called away from, and when. */
export interface Pause {
  body: Body;
  since: number;
  /** Once they are on their way back. */
  backAt: number;
}

/** That of an event, which has no more to it than its operator says. */
export const NO_BREAKDOWN: Breakdown = {
  checks: [],
  opensAt: Infinity,
  sums: [],
  outcome: [],
  afterwards: [],
  treeMs: 0,
  placings: [],
};

const NOTHING: readonly number[] = [];

export class Activity {
  /** They count up, in the order of beginning. */
  id = 0;
  isUnderWay = false;
  outer: Activity | undefined = undefined;
  inner: Activity | undefined = undefined;
  plan: EventPlan | undefined = undefined;
  choice: Choice | undefined = undefined;
  /** It is walked to, and then runs as one step or as its tree. */
  phase: "approach" | "atomic" | "open" = "approach";
  /** When it next has something to do. */
  wake = Infinity;
  /** The milliseconds of it that were done by `since`. That is Infinity while it is not going on. */
  done = 0;
  since = Infinity;
  tree: ActivityTree | undefined = undefined;
  run: Run | undefined = undefined;
  /** By how much the first step of its tree is already under way. */
  lead = 0;
  /** How its last inner activity ended. */
  answer: Outcome | undefined = undefined;
  /** What it has to itself. Each is an entity, and then which of its spots. */
  claims = NOTHING;
  /** How much of each of its sums has been committed, by any means. */
  paid = NOTHING;
  /** Some of it was run at another level, so its tree may only make up what is left of the sums. */
  isMixed = false;
  /** How many of its placings have been made at once. */
  placed = 0;
  pause: Pause | undefined = undefined;
  showing: Showing | undefined = undefined;
  /** The bodies of those who take part, as they were when its plan began. */
  firstBodies: [number, Body][] | undefined = undefined;
  /** The number that it was announced by, while it is seen. Otherwise 0. */
  announcement = 0;
  wasSeen = false;
  /** The performer has yet to report on it, or has reported that it failed. */
  report: "awaited" | "failure" | undefined = undefined;

  constructor(
    readonly controller: ControllerName,
    readonly operator: Operator,
    readonly cast: number[],
    /** Who leads it, or -1. */
    readonly actor: number,
    readonly breakdown: Breakdown = NO_BREAKDOWN,
  ) {}

  /** It and those within it, from the outermost in. */
  get chain(): Activity[] {
    return this.inner ? [this, ...this.inner.chain] : [this];
  }

  get innermost(): Activity {
    return this.inner?.innermost ?? this;
  }

  get outermost(): Activity {
    return this.outer?.outermost ?? this;
  }

  elapsedAt(time: number): number {
    return this.done + Math.max(0, time - this.since);
  }
}

export type Planned = Activity & { plan: EventPlan };

export function plannedActivity(controller: ControllerName, plan: EventPlan): Planned {
  const { operator, cast } = plan.event;
  const activity = Object.assign(new Activity(controller, operator, cast, -1), { plan });
  activity.phase = "atomic";
  activity.wake = plan.end;
  return activity;
}

export const isPlanned = (activity: Activity): activity is Planned => activity.plan !== undefined;

/** The operator of a walk that is no part of anything else: the player's, or that of someone whom the story fetches. */
export const WALK: Operator = {
  id: " walk",
  event: { label: "Walk", sentence: "{walker} walks", roles: [{ id: "walker" }] },
  roles: [{ id: "walker", domain: { label: "Walker", character: true, members: [], has: new Set() } }],
  needs: [],
  effects: [],
  doubtful: [],
  restraints: [],
  cost: 0,
  ms: 0,
};
