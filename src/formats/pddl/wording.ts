/** Readable words for a world that came with nothing but names, from those names as the files spell them. */
import { capitalise } from "../../engine/logic/describe";
import type { Fact, Role } from "../../engine/model/project";

/** Before the capital that starts a word, as in `lightLamp` and `NPCGuard`, but not within a surname such as McCoy. */
const HUMP = /(?<=[\p{Ll}\p{N}])(?<!Ma?c)(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/gu;

/** A name that is all in capitals says nothing by them. */
function split(name: string): string[] {
  const cased = /\p{Ll}/u.test(name) ? name : name.toLowerCase();
  const words = cased
    .replace(HUMP, " ")
    .split(/[-_ ]+/)
    .filter(Boolean);
  return words.length > 0 ? words : [cased];
}

/** In lower case, apart from words such as NPC and McCoy. */
export const wordsOf = (name: string): string =>
  split(name)
    .map((word) => (/.\p{Lu}/u.test(word) ? word : word.toLowerCase()))
    .join(" ");

export const labelOf = (name: string): string => capitalise(wordsOf(name));

/** An object that begins with a capital has a proper name, which keeps its capitals. */
export const nameOf = (name: string): string => (/^\p{Lu}/u.test(name) ? split(name).join(" ") : wordsOf(name));

/** `fuel` becomes "the fuel of {truck}". */
export function wordsForValue(name: string, roles: Role[]): string {
  const owners = roles.map(({ id }) => `{${id}}`).join(", ");
  return `the ${wordsOf(name)}${owners && ` of ${owners}`}`;
}

/** `locked` becomes "{d} is locked", `has-key` "{p} has key", and `at` "{p} is at {place}". */
export function sentencesFor(name: string, roles: Role[]): Pick<Fact, "sentence" | "opposite"> {
  const [subject, ...others] = roles.map(({ id }) => `{${id}}`);
  if (subject === undefined)
    return { sentence: `“${wordsOf(name)}” holds`, opposite: `“${wordsOf(name)}” does not hold` };
  const words = wordsOf(name).replace(/^is /, "");
  const rest = [words, others.join(", ")].filter(Boolean).join(" ");
  if (/^(can|[a-z]+[^sui ]s)\b/.test(words)) return { sentence: `${subject} ${rest}` };
  return { sentence: `${subject} is ${rest}`, opposite: `${subject} is not ${rest}` };
}
