/**
 * English sentences are written for one: "{thing} is in {place}". Where the subject's name is plural, this gives its
 * verbs the plural form. It knows no words but those below, so it leaves alone whatever might be a noun.
 */
const IRREGULAR: Record<string, string> = { is: "are", was: "were", has: "have" };

/** A name after one of these is a subject. After "from" or a verb, it is not. */
const CLAUSE_START = /(^|[.,;:!?] |[“"(]|\b(and|but|so|that|while|when|where|if|as|because|since|until|unless) )$/i;
const ADVERBS = "(?:(?:\\w+ly|always|sometimes|never|often|still|also|just|now|then|already|no longer) )*";
const VERB = "(?!(?:as|his|its|this|always|sometimes|perhaps|towards)\\b)([a-z]*[a-rtv-z]s)(?=n['’]t|[^\\p{L}'’-]|$)";
const FIRST_VERB = new RegExp(`^( ${ADVERBS})${VERB}`, "u");
const LATER_VERB = new RegExp(`((?:,| and| but| then) ${ADVERBS})${VERB}`, "gu");
/** What shows the word after an "and" to be a verb, as "pears" is not in "buys apples and pears". */
const BEFORE_VERB = /(^|^ \w+|\b(up|down|out|off|away|back|in|home)),?$/;
const AFTER_VERB = /^ ($|(an?|the|it|them|his|her|its|their|up|down|out|off|away|back)\b)/;

const pluralOf = (verb: string): string =>
  IRREGULAR[verb] ?? verb.replace(/(?<=..)ies$/, "ys").replace(/(?<=ss|[cs]h|x|zz|[dgh]o)es$|s$/, "");

function forSeveral(text: string, followsSubject: boolean): string {
  const whole = text.replace(LATER_VERB, (all: string, lead: string, verb: string, at: number) =>
    verb in IRREGULAR || BEFORE_VERB.test(text.slice(0, at)) || AFTER_VERB.test(text.slice(at + all.length))
      ? lead + pluralOf(verb)
      : all,
  );
  if (!followsSubject) return whole;
  // After another verb, "its" may be the object's: "puts the key in its box".
  const owned = /^ (is|was|has)\b/.test(whole) ? whole.replace(/\bits\b/g, "their") : whole;
  return owned
    .replace(/\bitself\b/g, "themselves")
    .replace(FIRST_VERB, (_, lead: string, verb: string) => lead + pluralOf(verb));
}

/** `language` is a project's `writtenIn`: a tag or a name. */
export const isInEnglish = (language = "en"): boolean => /^en(glish)?\b/i.test(language);

/** `parts` are a sentence's own words, as strings, and whatever stands between them. Only the strings change. */
export function withAgreement<T>(parts: (string | T)[], isPlural: (part: T) => boolean): (string | T)[] {
  if (!parts.some((part) => typeof part !== "string" && isPlural(part))) return parts;
  let isOfSeveral = false;
  return parts.map((part, i) => {
    if (typeof part !== "string" || i === 0) return part;
    const name = parts[i - 1];
    const before = i > 1 ? parts[i - 2] : "";
    const followsSubject =
      typeof name !== "string" && typeof before === "string" && FIRST_VERB.test(part) && CLAUSE_START.test(before);
    if (followsSubject) isOfSeveral = isPlural(name);
    return isOfSeveral ? forSeveral(part, followsSubject) : part;
  });
}
