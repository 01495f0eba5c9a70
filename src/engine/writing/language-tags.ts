/** From a language's name, as an author or a translator wrote it, to its BCP 47 tag. */
import { folded, keyOfName } from "./folded-name";
import { LANGUAGE_NAMES } from "./language-tables";

/** Words beside a name that say which script or country is meant. */
const VARIETIES: [RegExp, string][] = [
  [/\bsimplified\b|简体/, "Hans"],
  [/\btraditional\b|繁[體体]/, "Hant"],
  [/\bcyrillic\b/, "Cyrl"],
  [/\blatin americ|\blatinoameric/, "419"],
  [/\blatin\b/, "Latn"],
  [/\bbra[sz]il/, "BR"],
  [/\bcanad/, "CA"],
  [/\bmexic/, "MX"],
  [/\b(british|uk)\b/, "GB"],
  [/\b(american|us|usa)\b/, "US"],
];

const TAGS = new Map(LANGUAGE_NAMES.flatMap(([tag, ...keys]) => keys.map((key) => [key, tag] as const)));
const tagOf = (name: string): string | undefined => TAGS.get(keyOfName(name));
const CODES = new Set([...TAGS.values()].map((tag) => tag.split("-")[0]));
const TAG = /^([a-z]{2,3})(?:[-_]([a-z]{4}))?(?:[-_]([a-z]{2}|\d{3}))?$/;

/** "Arabic", "ar" and "العربية" are all `ar`, and "Portuguese (Brazil)" is `pt-BR`. Undefined for a name that is not known. */
export function tagOfLanguage(name: string): string | undefined {
  const plain = folded(name);
  const [, code = "", script, region] = TAG.exec(plain) ?? [];
  if (CODES.has(code))
    return [code, script && script[0].toUpperCase() + script.slice(1), region?.toUpperCase()].filter(Boolean).join("-");
  const known = tagOf(plain);
  if (known) return known;
  // The name is the last one before any bracket, as in "Swiss German" and "Latin American Spanish (Mexico)".
  const [word = ""] = plain
    .split(/[(,/]/)
    .flatMap((part) => [part.trim(), ...(part.match(/[\p{L}\p{M}]+/gu) ?? []).reverse()])
    .filter((each) => tagOf(each) && each !== "latin");
  const tag = tagOf(word);
  const variety = VARIETIES.find(([pattern]) => pattern.test(plain))?.[1];
  return tag && variety && !tag.includes("-") ? `${tag}-${variety}` : tag;
}
