/** Numbers as a language writes them, and the plural forms that go with them. `language` is a project's `writtenIn`. */
import { lookup } from "../model/ids";
import { LIMITS } from "../model/limits";
import { PLURAL_RULES } from "../writing/language-tables";
import { tagOfLanguage } from "../writing/language-tags";

export const CATEGORIES = ["zero", "one", "two", "few", "many", "other"] as const;

export interface Numbers {
  /** BCP 47. A language that is not named, or not known, is taken for English. */
  tag: string;
  write(value: number): string;
  category(value: number, isOrdinal: boolean): string;
}

/** Without `Intl`, as in QuickJS, numbers are plain digits with a point. So they are in a language that it lacks. */
function writerFor(tag: string): Numbers["write"] {
  /* eslint-disable no-restricted-globals -- It changes only how a number looks, and no timing or choice of words. */
  if (typeof Intl === "undefined" || Intl.NumberFormat.supportedLocalesOf(tag).length === 0) return String;
  const format = new Intl.NumberFormat(tag, { maximumFractionDigits: LIMITS.decimals });
  /* eslint-enable no-restricted-globals */
  return (value) => format.format(value);
}

const known = new Map<string, Numbers>();

/** The plural rules are CLDR's and come with the runtime, so every host picks the same forms. */
export function numbersIn(language = ""): Numbers {
  const earlier = known.get(language);
  if (earlier) return earlier;
  const tag = tagOfLanguage(language) ?? "en";
  const rule =
    lookup(PLURAL_RULES, tag.replace("-", "_")) ?? lookup(PLURAL_RULES, tag.split("-")[0]) ?? PLURAL_RULES.en;
  let write: Numbers["write"] | undefined;
  const numbers: Numbers = {
    tag,
    write: (value) => (write ??= writerFor(tag))(value),
    category: (value, isOrdinal) => rule(Math.abs(value), isOrdinal),
  };
  known.set(language, numbers);
  return numbers;
}

const SAMPLES = [...Array(200).keys(), 1000, 1_000_000, 0.1, 0.2, 0.5, 1.5];

/** The cases that a language's plurals or ordinals can come to. */
export function categoriesOf({ category }: Numbers, isOrdinal: boolean): string[] {
  const used = new Set(["other", ...SAMPLES.map((value) => category(value, isOrdinal))]);
  return CATEGORIES.filter((each) => used.has(each));
}
