/** What the executor asks of staging, which is all that moves bodies. A game that acts its own events can do without it. */
import type { Status } from "../behavior/tree";
import type { Point } from "../model/project";
import type { Activity, Planned } from "./activity";
import type { Body, Walk } from "./body";
import type { Leaf } from "./breakdown";
import type { Queues } from "./queues";

export interface Acting {
  readonly queues: Queues;
  /** How the named nodes stand, of the event's tree that was last acted. */
  readonly nodes: ReadonlyMap<string, Status>;
  /** Does one step of a tree, and answers with its milliseconds on the tree's clock. A giant step takes none. */
  act(activity: Activity, leaf: Leaf, time: number, isGiant: boolean): number | "failure";
  /** Stops a step that is under way. */
  halt(activity: Activity, leaf: Leaf, time: number): void;
  /** Gives an event its tree, at the tempo that fits its length unless one is given. */
  open(activity: Planned, tempo?: number): void;
  /** Its people have no more to do in it. */
  close(activity: Activity, isWhole: boolean): void;
  /** Leaves things looking as an event's whole tree would, whether or not anybody saw it acted. */
  leaveLooks(activity: Planned): void;
  /** Sets out for what an activity is done at, and answers with the milliseconds to it. Undefined if there is no way. */
  approach(activity: Activity, isGiant: boolean): number | undefined;
  /** Likewise, for where a body was. */
  returnTo(who: number, body: Body): number | undefined;
  /** Likewise, at a run, for an area. As much of the way as nobody sees is a giant step. */
  fetch(who: number, area: number): number;
  stopWalking(who: number): void;
  /** Gives a walk the path that it has now that some areas have opened, or have come into full detail. */
  reroute(who: number, opened: Set<number>, sharpened: Set<number>): void;
  /** Someone who has been put somewhere is seen to get there from a point, if anybody sees. */
  hurryFrom(who: number, from: Point): void;
  /** A walk within an area as it is to be seen: from where the body is, and round whatever is in the way. */
  steered(who: number, walk: Walk): Walk;
}
