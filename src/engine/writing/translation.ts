import { everyPiece, piecesIn } from "../dialogue/braces";
import { NO_NAMES, TextRewriter, withWords } from "../editing/rewrite-text";
import { Expander } from "../generation/grammar";
import { type Id, idFromLabel, lookup, rows, type Table } from "../model/ids";
import { InputError } from "../model/problem";
import type { Project, WorldObject } from "../model/project";
import type { Language } from "../model/writing";
import { englishTagsIn, keptInEnglish } from "./english-modifiers";
import { faultInWords, faultsIn } from "./faults";
import { tagOfLanguage } from "./language-tags";
import { mapTexts, type Text, textsOf } from "./texts";

export type Translatable = Text & { id: string };

/** All that a player may read, each once. The quests of a template share its lines. */
export function translatable(project: Project): Translatable[] {
  const found = new Map<string, Translatable>();
  for (const { id, ...text } of textsOf(project))
    if (id !== undefined && !found.has(id)) found.set(id, { id, ...text });
  return [...found.values()];
}

export type Standing = "missing" | "stale" | "translated";

export function standingIn(language: Language | undefined, { id, text }: Translatable): Standing {
  const known = lookup(language?.texts, id);
  return !known ? "missing" : known.source === text ? "translated" : "stale";
}

/** What a text's braces read: names, values and conditions. */
export const codeIn = (text: string): string[] =>
  everyPiece(piecesIn(text)).flatMap((piece) => ("code" in piece ? piece.code.text : []));

function faultInSaying({ grammar = {} }: Project, line: string): string | undefined {
  try {
    return void new Expander(grammar, () => 0).say(line);
  } catch (error) {
    if (error instanceof InputError) return error.reason;
    throw error;
  }
}

function faultInBraces(project: Project, { text: original, braces }: Text, translation: string): string | undefined {
  if (braces) return faultsIn(project, braces, translation).map((fault) => faultInWords(translation, fault))[0];
  const stranger = translation.match(/\{[^{}]*\}/g)?.find((name) => !original.includes(name));
  return (
    stranger && `This text is shown as it is written, so ${stranger} would be too. Names in braces are not translated.`
  );
}

/** Why a translation into the language of this name cannot be shown, if it cannot. */
export function faultInTranslation(
  project: Project,
  source: Text,
  translation: string,
  language: string,
): string | undefined {
  const fault = faultInBraces(project, source, translation);
  if (fault) return fault;
  const [tag] = source.isGrammar && !isEnglish(language) ? englishTagsIn(translation) : [];
  if (tag)
    return `“.${tag.modifier}” makes English words. Write #${tag.symbol}# without it, and put the whole form into the translations of its rules.`;
  const syntaxOf = (text: string): string => `${text.match(/#[^#\s]*#|[#[\]\\]/g)?.toSorted()}`;
  if (!source.isGrammar || syntaxOf(translation) === syntaxOf(source.text)) return undefined;
  // A variation may read a key that its line sets, and then neither can be said by itself.
  return faultInSaying(project, source.text) ? undefined : faultInSaying(project, translation);
}

const isEnglish = (language: string): boolean => tagOfLanguage(language)?.split("-")[0] === "en";

/** Throws an InputError that lists the languages. */
export function languageOf({ languages = {} }: Project, id: Id): Language {
  const language = lookup(languages, idFromLabel(id, ""));
  const known = Object.keys(languages).sort();
  if (language) return language;
  throw new InputError(
    `There is no language called "${id}". ${known.length > 0 ? `There are: ${known.join(", ")}.` : "None has been imported."}`,
  );
}

/** A name may have another gender in another language. */
function withGenders<T extends Pick<WorldObject, "gender">>(
  name: string,
  table: Table<T>,
  { texts }: Language,
): Table<T> {
  const changed = rows(table).flatMap(([id, row]) => {
    const gender = lookup(texts, `${name}.${id}`)?.gender;
    return gender ? [[id, { ...row, gender }] as const] : [];
  });
  return changed.length > 0 ? { ...table, ...Object.fromEntries(changed) } : table;
}

/** A quest shares its template's translations, which name the template's roles. */
function inQuest(project: Project, { braces }: Text, text: string): string {
  const cast = lookup(project.arcs, braces?.arc ?? "")?.quest?.cast;
  if (!braces || !cast) return text;
  const names = withWords(NO_NAMES, ...braces.roles);
  const casting = new TextRewriter(project, ({ table, id }) => (table === "objects" && lookup(cast, id)) || id);
  return everyPiece(piecesIn(text)).reduceRight((whole, piece) => {
    if (!("code" in piece)) return whole;
    const { from, to, text: code } = piece.code;
    const own = !names.roles.has(code) && piece.type !== "if" ? lookup(cast, code) : undefined;
    return (
      whole.slice(0, from) +
      (own ?? (piece.type === "if" ? casting.text(names) : casting.expression(names))(code)) +
      whole.slice(to)
    );
  }, text);
}

/** What has no translation, or a faulty one, stays as it was written. A stale one is still used. */
export function translated(project: Project, id: Id | undefined): Project {
  if (id === undefined) return project;
  const language = languageOf(project, id);
  const { label, texts } = language;
  const copies = new Map<string, string[]>();
  const edition = mapTexts(project, (source) => {
    const given = lookup(texts, source.id ?? "")?.text;
    const text = given && inQuest(project, source, given);
    if (text !== undefined && !faultInTranslation(project, source, text, label)) return text;
    const isSaid = source.isGrammar && source.braces && !isEnglish(label);
    return isSaid ? keptInEnglish(source.text, project.grammar ?? {}, copies) : source.text;
  });
  return {
    ...edition,
    writtenIn: label,
    objects: withGenders("objects", edition.objects, language),
    areas: withGenders("areas", edition.areas, language),
    ...(copies.size > 0 && { grammar: { ...edition.grammar, ...Object.fromEntries(copies) } }),
  };
}
