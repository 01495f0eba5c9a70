import { Expander } from "../generation/grammar";
import { type Id, idFromLabel, lookup } from "../model/ids";
import { InputError } from "../model/problem";
import type { Project } from "../model/project";
import { refAt, rolesOf, rowAt } from "../model/tables";
import type { Language } from "../model/writing";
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

/** The names in braces in a text. */
export const namesIn = (text: string): string[] => text.match(/\{[^{}\s]+\}/g) ?? [];

/** The roles that a text may name. A variation may be said in any event. */
function rolesAt(project: Project, place: string): Id[] {
  const ref = refAt(place);
  const [, row, column] = /beats\[(\d+)\]\.cards\[(\d+)\]/.exec(place) ?? [];
  const card = ref?.table === "arcs" ? project.arcs[ref.id].beats[Number(row)]?.cards[Number(column)] : undefined;
  const owners = ref ? [card ? lookup(project.events, card.event ?? "") : rowAt(project, ref)] : [];
  return (place.startsWith("grammar") ? Object.values(project.events) : owners).flatMap(rolesOf).map(({ id }) => id);
}

function faultInSaying({ grammar = {} }: Project, line: string): string | undefined {
  try {
    return void new Expander(grammar, () => 0).say(line);
  } catch (error) {
    if (error instanceof InputError) return error.reason;
    throw error;
  }
}

/** Why a player would read a translation's braces or `#` as they stand, if they would. */
export function faultInTranslation(project: Project, source: Text, translation: string): string | undefined {
  const stranger = namesIn(translation).find(
    (name) => !source.text.includes(name) && !rolesAt(project, source.place).includes(name.slice(1, -1)),
  );
  if (stranger) return `There is no role called ${stranger}. Names in braces are not translated.`;
  const syntaxOf = (text: string): string => `${text.match(/#[^#\s]*#|[#[\]\\]/g)?.toSorted()}`;
  if (!source.isGrammar || syntaxOf(translation) === syntaxOf(source.text)) return undefined;
  // A variation may read a key that its line sets, and then neither can be said by itself.
  return faultInSaying(project, source.text) ? undefined : faultInSaying(project, translation);
}

/** Throws an InputError that lists the languages. */
export function languageOf({ languages = {} }: Project, id: Id): Language {
  const language = lookup(languages, idFromLabel(id, ""));
  const known = Object.keys(languages).sort();
  if (language) return language;
  throw new InputError(
    `There is no language called "${id}". ${known.length > 0 ? `There are: ${known.join(", ")}.` : "None has been imported."}`,
  );
}

/** What has no translation, or a faulty one, stays as it was written. A stale one is still used. */
export function translated(project: Project, language: Id | undefined): Project {
  if (language === undefined) return project;
  const { label, texts } = languageOf(project, language);
  return mapTexts({ ...project, writtenIn: label }, (source) => {
    const text = lookup(texts, source.id ?? "")?.text;
    return text === undefined || faultInTranslation(project, source, text) ? source.text : text;
  });
}
