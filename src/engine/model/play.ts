/** The parts of a project that make its story interactive. */
import { type Id, lookup, type Table } from "./ids";

/** A way on from a beat. */
export interface Exit {
  to: Id;
  /** What the player is offered. Without it, the way is taken by itself. */
  choice?: string;
  /** It is open only while this condition holds. */
  when?: string;
}

export interface Ending {
  label: string;
  /** The player has lost. */
  failure?: boolean;
  /** What the player is told. */
  text?: string;
}

/**
 * The author's answer to a player who breaks an arc. With neither `repair`, `line` nor `ending`, the planner repairs it,
 * as it does where there is no response.
 */
export interface Response {
  /** The affordance that the player uses. Without one, it answers a player who does nothing. */
  interaction?: Id;
  /** Only with these participants, and only just before or during these beats. */
  cast?: Table<Id>;
  at?: Id[];
  /** An arc that is played before this one goes on. */
  repair?: Id;
  /** The interaction fails, and this is said. */
  line?: string;
  ending?: Id;
}

export const covers = (
  response: Response,
  interaction: Id | undefined,
  beat: Id | undefined,
  cast: Table<Id>,
): boolean =>
  response.interaction === interaction &&
  (response.at?.includes(beat ?? "") ?? true) &&
  Object.entries(response.cast ?? {}).every(([role, id]) => lookup(cast, role) === id);

export interface PlaySettings {
  /** The seconds for which the story waits for the player. */
  patience: number;
  /** How many times the story repairs itself after one interaction, before that fails instead. */
  repeats: number;
  /** What is said when an interaction fails for want of a repair, or past that limit. */
  refusal: string;
  /** In place of the stock words, such as those of the web page's buttons, by their keys. */
  words?: Table<string>;
}

export const USUAL_PLAY: PlaySettings = { patience: 20, repeats: 3, refusal: "Not now!" };
