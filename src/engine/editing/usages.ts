/** What depends on what, by name or without saying so. Usages, deleting and packs all go by this account. */
import { symbolsUsedBy } from "../generation/grammar-syntax";
import { lookup, rows } from "../model/ids";
import { factMeaning } from "../model/meanings";
import type { Project } from "../model/project";
import { keyOf, type Ref, refsIn, type Row, rowAt } from "../model/tables";
import { Rewriter } from "./rewrite";
import type { Reliance, Renaming } from "./rewrite-text";

export const unchanged: Renaming = ({ id }, role) => role ?? id;

/** Which table a name is in can change while a row stays the same, so areas and objects go by one key. */
export const nameOf = ({ table, id }: Ref): string => keyOf({ table: table === "areas" ? "objects" : table, id });

/** What one walk over a row meets. */
interface Survey {
  named: Map<string, Ref>;
  reliances: Reliance[];
  /** Its texts that the grammar expands. */
  phrases: string[];
}

const known = new WeakMap<Row, Survey>();

function surveyOf(project: Project, ref: Ref): Survey {
  const row = rowAt(project, ref);
  const earlier = row && known.get(row);
  if (earlier) return earlier;
  const survey: Survey = { named: new Map(), reliances: [], phrases: [] };
  if (!row) return survey;
  const note: Renaming = (each, role) => {
    if (role === undefined) survey.named.set(nameOf(each), each);
    return unchanged(each, role);
  };
  new Rewriter(project, note, {
    rely: (reliance) => survey.reliances.push(reliance),
    rephrase(text) {
      survey.phrases.push(text);
      return text;
    },
  }).row(ref, row);
  // What a rule's names mean depends on the roles of its events.
  if (ref.table !== "rules") known.set(row, survey);
  return survey;
}

function suppliersOf(project: Project, reliance: Reliance): Ref[] {
  if ("intention" in reliance)
    return rows(project.affordances).flatMap(([id, { serves }]): Ref[] =>
      serves === reliance.intention ? [{ table: "affordances", id }] : [],
    );
  const id = factMeaning(project.facts, reliance.meaning);
  return id === undefined ? [] : [{ table: "facts", id }];
}

/** The rows that a row depends on. */
export function referencesOf(project: Project, ref: Ref): Ref[] {
  const { named, reliances } = surveyOf(project, ref);
  const own = [...named.values()].flatMap((each) => {
    const tables = each.table === "areas" || each.table === "objects" ? (["areas", "objects"] as const) : [each.table];
    return tables.map((table) => ({ table, id: each.id })).filter((found) => rowAt(project, found));
  });
  const all = [...own, ...reliances.flatMap((reliance) => suppliersOf(project, reliance))];
  return [...new Map(all.map((each) => [keyOf(each), each])).values()];
}

/** The rows that depend on any of `targets`. */
export function usagesOf(project: Project, targets: Ref[]): Ref[] {
  const names = new Set(targets.map(nameOf));
  const idsIn = (table: Ref["table"]): string[] => targets.flatMap((ref) => (ref.table === table ? ref.id : []));
  const meanings = new Set(idsIn("facts").map((id) => lookup(project.facts, id)?.builtIn));
  const served = new Set(idsIn("affordances").map((id) => lookup(project.affordances, id)?.serves));
  return refsIn(project).filter((ref) => {
    const { named, reliances } = surveyOf(project, ref);
    for (const name of named.keys()) if (names.has(name)) return true;
    return reliances.some((each) => ("meaning" in each ? meanings.has(each.meaning) : served.has(each.intention)));
  });
}

/** The grammar's symbols that these rows' words draw on. */
export function symbolsOf(project: Project, refs: Ref[]): string[] {
  const { grammar = {} } = project;
  const phrases = refs.flatMap((ref) => surveyOf(project, ref).phrases);
  return [...symbolsUsedBy(grammar, phrases)].filter((symbol) => Object.hasOwn(grammar, symbol));
}
