import type { Formula, Literal } from "../../logic/formula";
import type { Way } from "../flow";

/** What the player, another arc or time has to have done for a story to come some way, and the condition that calls for it. */
export interface Supposition {
  changes: Literal[];
  condition?: Formula;
  isByPlayer?: boolean;
  /** Time or a routine brings it about. */
  isByWaiting?: boolean;
  /** Where this holds, the story does not go on until it has come about. Elsewhere, waiting would not bring it. */
  awaitedWhen?: Formula;
}

/** One beat on a route. */
export interface Visit {
  row: number;
  /** The way by which it is left. */
  way?: Way;
  /** Before the beat, and between it and its way. */
  before?: Supposition;
  after?: Supposition;
}

export type Route = Visit[];
