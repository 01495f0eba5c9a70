/**
 * Guesses what a clip shows from its name. Packs name a clip by several words, and one word can undo another:
 * "Block_Attack" is no attack, "Sit_Chair_Idle" is not standing idle, and "Sit_Chair_Down" is only the way to a seat.
 */
import type { Motion } from "../engine/model/look";

/** Each list is of phrases, with commas between. A name has a phrase if it has all its words, in any form and order. */
interface Naming {
  /** What gives the motion away, the surest first. */
  says: string;
  /** What does so only as the whole name. */
  alone?: string;
  /** What makes it another motion. */
  not?: string;
  /** Which of `POSTURES` it may have. */
  posture?: string;
  /** What makes it a last resort. */
  poor?: string;
}

const SIDEWAYS = "back, backward, bwd, left, right, side, strafe, turn, circle";
const WAY_DOWN = "down, enter, to, start";
const WEAPONS = "gun, pistol, rifle, bow, ranged";

const NAMINGS: Record<Motion, Naming> = {
  idle: { says: "idle", alone: "stand, breathe, wait, survey, rest, static", poor: "attack, shoot, aim, talk, to" },
  walk: { says: "walk", posture: "walk", not: SIDEWAYS, poor: "start, to" },
  run: { says: "run, jog, sprint, gallop", posture: "run, jog, sprint, gallop", not: SIDEWAYS, poor: "start, to" },
  sneak: {
    says: "sneak, creep, stealth, crouch walk, crouch forward, crouch fwd",
    posture: "sneak, crouch, walk",
    not: `${SIDEWAYS}, idle, attack`,
    poor: "start, to",
  },
  talk: { says: "talk, speak, chat, argue, yes" },
  point: { says: "point", not: WEAPONS },
  reach: { says: "reach, interact, use" },
  give: { says: "give, offer, hand over" },
  take: { says: "pick up, take, grab, pick", not: "punch, cover, lock, axe" },
  press: { says: "press, button, interact, push", not: "bench" },
  aim: { says: "aim, gun point, shoot, fire", poor: "up, down" },
  "aim-up": { says: "aim up, shoot up" },
  strike: {
    says: "strike, melee attack, attack, punch, slash, stab, melee, swing, bite, headbutt, kick",
    not: `${WEAPONS}, idle, take, enter, equip`,
    poor: "kick, spin",
  },
  throw: { says: "throw, toss" },
  catch: { says: "catch", not: "fish" },
  dig: { says: "dig, shovel" },
  write: { says: "write" },
  crouch: { says: "crouch, kneel, duck, squat", posture: "crouch, kneel", not: "forward, fwd", poor: WAY_DOWN },
  cower: { says: "cower, scared, terrified, afraid, fear", posture: "crouch" },
  "hands-up": { says: "hand up, surrender" },
  drink: { says: "drink" },
  "look-around": { says: "look around, survey, search" },
  sit: { says: "sit, seated", posture: "sit", poor: `${WAY_DOWN}, floor, ground` },
  bound: { says: "bound, tied, hostage", posture: "sit, kneel" },
  // In most packs "fall" is the drop after a jump, and it is "death" that ends on the ground.
  fall: { says: "death, die, knock down, knock out, collapse, faint, fall", posture: "death, die, fall", not: "idle" },
  lie: { says: "lie, lay, sleep, dead", posture: "lie, lay, sleep, dead", not: "egg", poor: WAY_DOWN },
};

/** A clip with one of these is of that posture or gait, whatever else goes on in it. */
const POSTURES = "walk, run, jog, sprint, gallop, sneak, crouch, kneel, sit, lie, lay, sleep, fall, death, die, dead";
/** What no motion shows: being struck, warding off, leaving a posture, and ways of travel that the stage lacks. */
const NEVER =
  "hit, hurt, damage, react, reaction, receive, recieve, block, parry, dodge, reload, stand up, get up, wake, exit, " +
  "stop, end, to stand, jump, land, air, roll, swim, climb, crawl, hang, drive, wheelchair, ups, resurrect";
/** One frame, or a clip that carries the figure off its mark. */
const POOR = "pose, rm, root motion";
/** Words that make a name no less plain. */
const PADDING = "idle, loop, cycle, anim, animation, action, forward, fwd, right, neutral, stand, in, place";

/** For each of its words, the forms that it may take. */
type Phrase = Set<string>[];

/** "Sits", "sitting", "writing" and "dying" are forms of "sit", "write" and "die". */
function formsOf(stem: string): Set<string> {
  const roots = [stem, stem + stem.slice(-1), stem.replace(/ie$/, "y").replace(/e$/, "")];
  return new Set([stem, `${stem}s`, ...roots.flatMap((root) => [`${root}ing`, `${root}ed`])]);
}

const parsed = new Map<string, Phrase[]>([["", []]]);

function phrasesOf(list = ""): Phrase[] {
  const phrases = parsed.get(list) ?? list.split(", ").map((phrase) => phrase.split(" ").map(formsOf));
  parsed.set(list, phrases);
  return phrases;
}

/** Blender puts the armature's name before a bar, and some tools call any clip "Take 001". */
function wordsOf(name: string): string[] {
  const parts = name.split("|").filter((part) => !/^(mixamo\.com|take ?\d+|(base ?)?layer ?\d*)$/i.test(part.trim()));
  return (parts.at(-1) ?? "")
    .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
    .toLowerCase()
    .replace(/(?<=\p{L})(cycle|loop|anim|forward|backward|down|around|react|(?<=pick|stand|get|hands)up)/gu, " $1")
    .split(/[^\p{L}]+/u)
    .filter((word) => word.length > 1);
}

const hasPhrase = (words: string[], phrase: Phrase): boolean =>
  phrase.every((forms) => words.some((word) => forms.has(word)));
const hasAny = (words: string[], list?: string): boolean => phrasesOf(list).some((phrase) => hasPhrase(words, phrase));

/** Lower is better. Undefined if the name is not of that motion. */
function rankOf(words: string[], { says, alone, not, posture, poor }: Naming): number | undefined {
  const phrases = [...phrasesOf(says), ...(words.length === 1 ? phrasesOf(alone) : [])];
  const sureness = phrases.findIndex((phrase) => hasPhrase(words, phrase));
  if (sureness < 0) return undefined;
  const isOtherPosture = words.some((word) => hasAny([word], POSTURES) && !hasAny([word], posture));
  if (isOtherPosture || hasAny(words, NEVER) || hasAny(words, not)) return undefined;
  const flaws = [...phrasesOf(POOR), ...phrasesOf(poor)].filter((phrase) => hasPhrase(words, phrase)).length;
  const more = words.filter((word) => !hasAny([word], PADDING) && !phrases[sureness].some((forms) => forms.has(word)));
  return flaws * 10_000 + sureness * 100 + more.length;
}

/** The clip whose name says most plainly that it is the motion. Of equals, it is the first. */
export function guessClip(motion: Motion, names: string[]): string | undefined {
  const ranked = names.flatMap((name) => {
    const rank = rankOf(wordsOf(name), NAMINGS[motion]);
    return rank === undefined ? [] : [{ name, rank }];
  });
  return ranked.sort((a, b) => a.rank - b.rank).at(0)?.name;
}

/** Whether a clip goes into a posture, as "Sit_Down" does, and so must be played once and then held. */
export function isWayDown(name: string): boolean {
  const words = wordsOf(name);
  return hasAny(words, WAY_DOWN) && hasAny(words, "sit, lie, lay, crouch, kneel") && !hasAny(words, "idle, loop");
}
