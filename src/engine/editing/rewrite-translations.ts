/** The part of the walk over references that goes through the braces of texts that are in no row: translations and the grammar's rules. */
import { hasBraces } from "../dialogue/braces";
import { HERE, rolesOfTemplate } from "../model/generation";
import { type GrammarRule, rulesOf, withRules } from "../model/grammar-rules";
import { type Id, lookup, rows } from "../model/ids";
import { isEqual } from "../model/equal";
import type { Project } from "../model/project";
import { relabellings, withVisitsIn } from "../model/visits";
import type { Language } from "../model/writing";
import { type Braces, textsOf } from "../writing/texts";
import { type Names, namesOf, NO_NAMES, within, withWords } from "./rewrite-text";
import type { WordRewriter } from "./rewrite-words";

type Translation = Language["texts"][string];

/** `edit` answers with what is to stand in the place of each translation, by id. */
export function withTranslations(
  project: Project,
  edit: (id: string, translation: Translation) => [string, Translation][],
): Project {
  if (!project.languages) return project;
  const languages = rows(project.languages).map(([id, language]) => {
    const texts = Object.entries(language.texts).flatMap(([key, translation]) => edit(key, translation));
    return [id, { ...language, texts: Object.fromEntries(texts) }];
  });
  return { ...project, languages: Object.fromEntries(languages) };
}

/** What each was a translation of is reworded alike, so it is no staler than it was. It is the same project where nothing changes. */
export function withRewordedTranslations(project: Project, reword: (id: string, text: string) => string): Project {
  const next = withTranslations(project, (id, translation) => {
    const source = reword(id, translation.source);
    const text = reword(id, translation.text);
    return [
      [id, source === translation.source && text === translation.text ? translation : { ...translation, source, text }],
    ];
  });
  return isEqual(next.languages, project.languages) ? project : next;
}

function namesFor({ arcs }: Project, { owner, roles, amounts = [], arc = "" }: Braces): Names {
  // A rule may be said in any event, so its roles are no one event's to rename.
  if (!owner && arc === "") return withWords(NO_NAMES, ...roles, ...amounts);
  const template = lookup(arcs, arc)?.template;
  const named = (ids: Id[]): { id: Id }[] => ids.map((id) => ({ id }));
  const outer = template
    ? withWords(namesOf({ table: "arcs", id: arc }, named(rolesOfTemplate(template))), HERE)
    : NO_NAMES;
  return owner ? within(outer, namesOf(owner, named(roles))) : outer;
}

/** `before` is the project that the rewriter was made for, and `after` has had its rows rewritten. */
export function withLooseTextsRewritten(before: Project, after: Project, rewriter: WordRewriter): Project {
  const symbols = rows(after.grammar ?? {}).flatMap(([symbol, rules]) => (rules.some(hasBraces) ? symbol : []));
  if (!after.languages && symbols.length === 0) return after;
  const places = new Map<string, Braces>();
  for (const { id, braces } of textsOf(before))
    if (id !== undefined && braces && !lookup(before.arcs, braces.arc ?? "")?.quest) places.set(id, braces);
  function reword(id: string, text: string): string {
    const braces = hasBraces(text) ? places.get(id) : undefined;
    return braces ? rewriter.words(namesFor(before, braces))(text) : text;
  }
  const changed = symbols.flatMap((symbol): [string, GrammarRule[]][] => {
    const rules = rulesOf(after, symbol);
    const next = rules.map(({ id, text }) => ({ id, text: reword(`grammar.${symbol}.${id}`, text) }));
    return isEqual(rules, next) ? [] : [[symbol, next]];
  });
  return withRewordedTranslations(changed.length > 0 ? withRules(after, changed) : after, reword);
}

/** After an edit that has relabelled beats, has the translations count the same beats' visits as they did. */
export function withTranslatedVisits(before: Project, after: Project): Project {
  if (!after.languages || before.arcs === after.arcs) return after;
  const renames = new Map<Id, Map<Id, Id>>();
  for (const [id, arc] of rows(after.arcs)) {
    const earlier = lookup(before.arcs, id);
    const names = earlier && earlier !== arc ? relabellings(earlier, arc) : undefined;
    if (names?.size) renames.set(id, names);
  }
  if (renames.size === 0) return after;
  const arcs = new Map(textsOf(after).map(({ id, braces }) => [id, braces?.arc ?? ""]));
  return withRewordedTranslations(after, (id, text) => {
    const names = renames.get(arcs.get(id) ?? "");
    return names ? withVisitsIn(text, names) : text;
  });
}
