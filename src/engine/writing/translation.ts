import { type Id, idFromLabel, lookup } from "../model/ids";
import { InputError } from "../model/problem";
import type { Project } from "../model/project";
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

/** Throws an InputError that lists the languages. */
export function languageOf({ languages = {} }: Project, id: Id): Language {
  const language = lookup(languages, idFromLabel(id, ""));
  const known = Object.keys(languages).sort();
  if (language) return language;
  throw new InputError(
    `There is no language called "${id}". ${known.length > 0 ? `There are: ${known.join(", ")}.` : "None has been imported."}`,
  );
}

/** What has no translation stays as it was written. A stale one is still used. */
export function translated(project: Project, language: Id | undefined): Project {
  if (language === undefined) return project;
  const { label, texts } = languageOf(project, language);
  return mapTexts({ ...project, writtenIn: label }, ({ id = "", text }) => lookup(texts, id)?.text ?? text);
}
