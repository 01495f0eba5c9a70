/** Which of an imported model's clips plays for each motion. */
import type { Look, Motion } from "../engine/model/look";

/** Words that give a clip away, besides the motion's own name. */
const HINTS: Partial<Record<Motion, string[]>> = {
  idle: ["stand", "rest", "survey"],
  run: ["sprint", "jog", "gallop"],
  sneak: ["creep"],
  talk: ["speak", "yes"],
  reach: ["interact", "use"],
  take: ["pick"],
  press: ["interact", "push"],
  aim: ["shoot"],
  strike: ["attack", "punch", "slash", "hit"],
  crouch: ["kneel"],
  "hands-up": ["surrender"],
  fall: ["death", "die"],
  lie: ["dead", "sleep"],
};

/** What plays where a motion has no clip. */
const STAND_INS: Partial<Record<Motion, Motion>> = {
  run: "walk",
  sneak: "walk",
  walk: "run",
  lie: "fall",
  bound: "sit",
};

const wordsOf = (name: string): string =>
  ` ${name
    .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
    .replace(/[^\p{L}]+/gu, " ")
    .toLowerCase()}`;

/** The clip whose name says that it is the motion. Of several, it is the one with the shortest name. */
export function guessClip(motion: Motion, names: string[]): string | undefined {
  // "Take 001" is what some tools call any clip.
  const plainest = names.filter((name) => !/take ?\d/i.test(name)).sort((a, b) => a.length - b.length);
  const words = [motion.replace("-", " "), ...(HINTS[motion] ?? [])];
  return words.flatMap((word) => plainest.filter((name) => wordsOf(name).includes(` ${word}`))).at(0);
}

function ownClip({ clips }: Look, motion: Motion, names: string[]): string | undefined {
  const chosen = clips?.[motion];
  return chosen === "" ? undefined : chosen !== undefined && names.includes(chosen) ? chosen : guessClip(motion, names);
}

/** With the motion that the clip was meant for. */
export function clipFor(look: Look, motion: Motion, names: string[]): { name: string; motion: Motion } | undefined {
  const tried: Motion[] = [motion, STAND_INS[motion] ?? "idle", "idle"];
  return tried
    .flatMap((each) =>
      [ownClip(look, each, names)].flatMap((name) => (name === undefined ? [] : [{ name, motion: each }])),
    )
    .at(0);
}
