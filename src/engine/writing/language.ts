/** What a page needs to know of the language that a story is read in. */
import { proseOf } from "../dialogue/braces";
import { type Id, idFromLabel, lookup } from "../model/ids";
import type { Project } from "../model/project";
import { tagOfLanguage } from "./language-tags";
import { translatable } from "./translation";
import { ARABIC, HAN, LATIN, URDU_LETTERS, type WritingSystem, writingSystemOf } from "./writing-systems";

export interface Locale {
  /** BCP 47, for `lang`. It begins with `und` where the language cannot be told. */
  tag: string;
  /** For `dir`. */
  direction: "ltr" | "rtl";
}

const RIGHT_TO_LEFT = /^(ar|ckb|dv|fa|he|ks|ps|sd|ug|ur|yi)\b|-Arab\b/;
const ENGLISH_WORDS = /(?<![\p{L}'’])(the|and|is|are|you|with|to|of|it|that)(?![\p{L}'’])/giu;
/** English has one of those words in every four or five, and another language hardly any. */
const LETTERS_AN_ENGLISH_WORD = 120;
const MOST_SAMPLED = 500;

function tagOfText(text: string, system: WritingSystem = LATIN): string {
  if (system === HAN) return /[\p{sc=Hiragana}\p{sc=Katakana}]/u.test(text) ? "ja" : "zh";
  if (system === ARABIC) return URDU_LETTERS.test(text) ? "ur" : /[پچژگکی]/.test(text) ? "und-Arab" : "ar";
  const isEnglish = (text.match(ENGLISH_WORDS)?.length ?? 0) * LETTERS_AN_ENGLISH_WORD >= text.length;
  return system === LATIN && isEnglish ? "en" : system.tag;
}

/**
 * Of a translation, or else of the story as it is written. The tag goes by the language's name, and failing that by the
 * words. The direction goes by the words, since a language may have two scripts.
 */
export function localeOf(project: Project, language: Id | undefined = project.writtenIn): Locale {
  const translation = lookup(project.languages, idFromLabel(language ?? "", ""));
  const texts = translation
    ? Object.values(translation.texts)
    : translatable(project).filter(({ place }) => !place.startsWith("play."));
  const words = texts
    .slice(0, MOST_SAMPLED)
    .map(({ text }) => proseOf(text).replace(/#[^#\s]+#/g, ""))
    .join(" ");
  const system = writingSystemOf(words);
  const named = tagOfLanguage(translation?.label ?? language ?? "");
  const tag = named ?? tagOfText(words, system);
  // An author who names the story's own language may not have rewritten all that came from the packs.
  const isRightToLeft = system?.isRightToLeft === true || (!(translation && system) && RIGHT_TO_LEFT.test(tag));
  return { tag, direction: isRightToLeft ? "rtl" : "ltr" };
}
