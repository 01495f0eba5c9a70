/**
 * Rows have readable ids, and the planner's cards have ids that follow from the story, so a new one can have the id of
 * one that was deleted. It must not speak that one's translations.
 */
import { isEqual } from "../model/equal";
import { lookup, rows } from "../model/ids";
import type { Project } from "../model/project";
import { textsOf } from "./texts";

/**
 * `newcomers` are the beginnings of new things' text ids, such as `objects.guard` or `arcs.heist.k3x9`. A translation
 * under one of them stays only if it is of the very words that are there now, or is not among those of `before`.
 */
export function withoutStrangersTranslations(project: Project, newcomers: string[], before = project): Project {
  const { languages } = project;
  if (!languages || newcomers.length === 0) return project;
  const beginnings = new Set(newcomers);
  const isNewcomers = (id: string): boolean => [2, 3].some((steps) => beginnings.has(id.split(".", steps).join(".")));
  let words: Map<string | undefined, string> | undefined;
  const wordsOf = (id: string): string | undefined =>
    (words ??= new Map(textsOf(project).map((each) => [each.id, each.text]))).get(id);
  const changed = rows(languages).flatMap(([name, language]) => {
    const old = lookup(before.languages, name)?.texts;
    const strangers = Object.keys(language.texts).filter(
      (id) =>
        isNewcomers(id) && isEqual(lookup(old, id), language.texts[id]) && language.texts[id].source !== wordsOf(id),
    );
    if (strangers.length === 0) return [];
    const texts = { ...language.texts };
    for (const id of strangers) delete texts[id];
    return [[name, { ...language, texts }]];
  });
  return changed.length > 0 ? { ...project, languages: { ...languages, ...Object.fromEntries(changed) } } : project;
}
