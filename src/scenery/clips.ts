/** Which of an imported model's clips plays for each motion. */
import type { Look, Motion } from "../engine/model/look";
import { guessClip, isWayDown } from "./clip-names";

/** What plays where a motion has no clip. */
const STAND_INS: Partial<Record<Motion, Motion>> = {
  run: "walk",
  sneak: "walk",
  walk: "run",
  "aim-up": "aim",
  lie: "fall",
  bound: "sit",
};

export interface Playing {
  name: string;
  /** The motion that the clip was meant for. */
  motion: Motion;
  /** It stays at its last frame, and never starts again. */
  isHeld: boolean;
}

function ownClip({ clips }: Look, motion: Motion, names: string[]): string | undefined {
  const chosen = clips?.[motion];
  return chosen === "" ? undefined : chosen !== undefined && names.includes(chosen) ? chosen : guessClip(motion, names);
}

export function clipFor(look: Look, wanted: Motion, names: string[]): Playing | undefined {
  for (const motion of [wanted, STAND_INS[wanted] ?? "idle", "idle"] as const) {
    const name = ownClip(look, motion, names);
    if (name !== undefined) return { name, motion, isHeld: motion === "fall" || isWayDown(name) };
  }
  return undefined;
}
