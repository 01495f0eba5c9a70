/** What is wrong with the braces in one of a project's texts, or in a translation of it. */
import { everyPiece, hasBraces, piecesIn } from "../dialogue/braces";
import { readWords } from "../dialogue/read-words";
import type { Fault } from "../dialogue/words";
import { type Scope, scopeOf } from "../logic/resolve";
import { buildVocabulary } from "../logic/vocabulary";
import { SETTING_PARTS, type Vocabulary } from "../logic/world";
import { rolesOfTemplate } from "../model/generation";
import { lookup } from "../model/ids";
import type { Project } from "../model/project";
import { Counts } from "../story/counts";
import type { Braces } from "./texts";

const vocabularies = new WeakMap<object, { project: Project; vocabulary: Vocabulary }>();

function vocabularyOf(project: Project): Vocabulary {
  const known = vocabularies.get(project.facts);
  if (known && SETTING_PARTS.every((part) => known.project[part] === project[part])) return known.vocabulary;
  const vocabulary = buildVocabulary(project, []);
  vocabularies.set(project.facts, { project, vocabulary });
  return vocabulary;
}

const counted = new WeakMap<object, { vocabulary: Vocabulary; counts: Counts }>();

function scopeAt(project: Project, { roles, amounts = [], arc: id = "" }: Braces): Scope {
  const vocabulary = vocabularyOf(project);
  const arc = lookup(project.arcs, id);
  const names = [...new Set([...roles, ...(arc?.template ? rolesOfTemplate(arc.template) : [])])].map((role) => ({
    id: role,
  }));
  const own = { amounts: Object.fromEntries(amounts.map((amount) => [amount, 0])) };
  if (!arc) return { ...scopeOf(vocabulary, names), ...own };
  const known = counted.get(arc);
  const counts = known?.vocabulary === vocabulary ? known.counts : new Counts(vocabulary, id, arc);
  counted.set(arc, { vocabulary, counts });
  return { ...counts.scope(names), ...own };
}

/** In order. Each has the columns of the text that it is about. */
export function faultsIn(project: Project, braces: Braces, text: string): Fault[] {
  if (!hasBraces(text)) return [];
  const faults: Fault[] = [];
  const words = readWords(text, scopeAt(project, braces), { faults });
  const pieces = everyPiece(piecesIn(text));
  for (const { type, from, to } of braces.allows === "all" ? [] : pieces)
    if (type === "variation")
      faults.push({ from, to, reason: "Only a line, a choice or a card's own words can have a variation." });
  const isNamesOnly = (some: typeof words): boolean =>
    some.every(
      (part) =>
        typeof part === "string" ||
        part.type === "name" ||
        (part.type === "gender" && [...part.cases.values()].every(isNamesOnly)),
    );
  if (braces.allows === "names" && faults.length === 0 && !isNamesOnly(words))
    faults.push({
      from: 0,
      to: text.length,
      reason: "In daily life, braces can hold only a name or a select by gender.",
    });
  return faults.sort((a, b) => a.from - b.from);
}

const MOST_SHOWN = 60;

/** With the part of the text that it is about. */
export function faultInWords(text: string, { from, to, reason }: Fault): string {
  const letters = [...text.slice(from, to)];
  const part = letters.slice(0, MOST_SHOWN).join("") + (letters.length > MOST_SHOWN ? "…" : "");
  return reason.includes(`"${part}"`) ? reason : `In “${part}”: ${reason}`;
}
