/** How a beat leads on. */
import type { Exit } from "./play";
import type { Beat } from "./project";

export type Steering = "ending" | "return" | "call" | "stop" | "jump" | "fork" | "next";

export const isConditional = ({ when, once }: Pick<Exit, "when" | "once">): boolean =>
  Boolean(when ?? "") || once === true;

const isPlain = (exit: Exit): boolean =>
  exit.choice === undefined && !isConditional(exit) && !exit.default && exit.after === undefined;

/** There is nothing to write about it but where it leads. */
export const isBare = (exit: Exit): boolean =>
  isPlain(exit) && !exit.effects?.length && !exit.tags?.length && !exit.note;

export function steeringOf({ ending, returns, calls, exits, picks }: Beat): Steering {
  if (ending !== undefined) return "ending";
  if (returns) return "return";
  if (calls !== undefined) return "call";
  if (!exits) return "next";
  if (exits.length === 0) return "stop";
  return exits.length === 1 && !picks && isPlain(exits[0]) ? "jump" : "fork";
}

export const runsOn = (beat: Beat): boolean => steeringOf(beat) === "next" || steeringOf(beat) === "call";

/** It only names the branch that the next beat begins. */
export const isOnlyName = (beat: Beat): boolean =>
  beat.cards.length === 0 && beat.until === undefined && beat.label !== undefined && steeringOf(beat) === "next";
