import { everyPiece, piecesIn } from "../dialogue/braces";
import type { Fault } from "../dialogue/words";
import { Expander } from "../generation/grammar";
import { mentionsIn } from "../logic/parse";
import { printName } from "../logic/print-atoms";
import { type Id, idFromLabel, lookup, rows, type Table } from "../model/ids";
import { InputError, unlessFaulty } from "../model/problem";
import type { Project, WorldObject } from "../model/project";
import type { Language } from "../model/writing";
import { englishTagsIn, keptInEnglish } from "./english-modifiers";
import { faultsIn } from "./faults";
import { tagOfLanguage } from "./language-tags";
import { type ListedText, mapTexts, type Text, textsOf } from "./texts";

export type Translatable = ListedText & { id: string };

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
  return unlessFaulty(
    () => void new Expander(grammar, () => 0).say(line),
    ({ reason }) => reason,
  );
}

/** What is wrong with a translation. translation-faults.ts has it in words. */
export type TranslationFault =
  | { inBraces: Fault }
  /** A name in braces, in a text that is shown as it is written. */
  | { stranger: string }
  | { english: { symbol: string; modifier: string } }
  | { reason: string };

/** Why a translation into the language of this name cannot be shown, if it cannot. */
export function findFault(
  project: Project,
  source: Text,
  translation: string,
  language: string,
): TranslationFault | undefined {
  const { braces, isGrammar, text: original } = source;
  const [inBraces] = braces ? faultsIn(project, braces, translation) : [];
  if (inBraces) return { inBraces };
  const stranger = !braces && translation.match(/\{[^{}]*\}/g)?.find((name) => !original.includes(name));
  if (stranger) return { stranger };
  const [english] = isGrammar && !isEnglish(language) ? englishTagsIn(translation) : [];
  if (english) return { english };
  const syntaxOf = (text: string): string => `${text.match(/#[^#\s]*#|[#[\]\\]/g)?.toSorted()}`;
  // A variation may read a key that its line sets, and then neither can be said by itself.
  if (!isGrammar || syntaxOf(translation) === syntaxOf(original) || faultInSaying(project, original)) return undefined;
  const reason = faultInSaying(project, translation);
  return reason === undefined ? undefined : { reason };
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
  const castAs = (role: string): Id | undefined => (braces.roles.includes(role) ? undefined : lookup(cast, role));
  const roles = everyPiece(piecesIn(text)).flatMap((piece) => {
    if (!("code" in piece)) return [];
    const { code, type } = piece;
    if (type !== "if" && castAs(code.text)) return [code];
    return mentionsIn(code.text, type === "if" ? "condition" : "amount").flatMap(
      ({ sort, text: name, column, length }) => {
        const from = code.from + column - 1;
        return sort === "participant" ? { text: name, from, to: from + length } : [];
      },
    );
  });
  return roles.reduceRight((whole, { text: role, from, to }) => {
    const id = castAs(role);
    return id === undefined ? whole : whole.slice(0, from) + printName(id) + whole.slice(to);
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
    if (text !== undefined && !findFault(project, source, text, label)) return text;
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
