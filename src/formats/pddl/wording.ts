/** Readable words for a world that came with nothing but names. */
import { capitalise } from "../../engine/logic/describe";
import type { Fact, Role } from "../../engine/model/project";

export const wordsOf = (name: string): string => name.replace(/[-_]+/g, " ").trim() || name;

export const labelOf = (name: string): string => capitalise(wordsOf(name));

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
