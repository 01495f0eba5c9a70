/**
 * How a project differs from what was generated. An edited row shows that by its digest. What the author has taken out
 * would leave no trace, so it is noted in `removed` as it goes.
 */
import { isEqual } from "../model/equal";
import { lookup } from "../model/ids";
import type { Passage, Project } from "../model/project";
import { entityRef, keyOf, type Ref, refsIn, rowAt } from "../model/tables";
import { border, gateway } from "./cells";
import { isGeneratedRow, isPristine, readStatement, spell, thingsOf } from "./statements";

/** A passage has no digest, since the areas on its two sides say all that the generator would make of it. */
function isUsualPassage({ areas }: Project, passage: Passage): boolean {
  const [one, other] = passage.between.map((id) => lookup(areas, id));
  if (one?.generated === undefined || other?.generated === undefined) return false;
  return isEqual(
    passage,
    one.tile && other.tile ? border(passage.between, [one, other]) : gateway(passage.between[0], one),
  );
}

export function isAsGenerated(project: Project, ref: Ref): boolean {
  const row = rowAt(project, ref);
  return row && "between" in row ? isUsualPassage(project, row) : isGeneratedRow(row) && isPristine(row);
}

/** The starting facts of an area or an object, or without one the flags, each as it is written and as a cause gives it. */
export function statementsOn(project: Project, subject?: Ref): [text: string, statement: string][] {
  const row = subject && rowAt(project, subject);
  const texts = subject ? row && "facts" in row && row.facts : project.flags;
  return (texts || []).flatMap((text): [string, string][] => {
    const { fact } = readStatement(text);
    const args = [...(subject ? [subject.id] : []), ...(fact?.args ?? [])];
    return fact ? [[text, spell(project.facts, { ...fact, args })]] : [];
  });
}

function wasRemoved(before: Project, after: Project, ref: Ref): boolean {
  const row = rowAt(before, ref);
  if (!row || rowAt(after, ref)) return false;
  // What goes only because its kind or its area has gone may come back with that.
  if ("between" in row)
    return row.between.every((id) => lookup(after.areas, id)?.generated !== undefined) && /(^|-)to-/.test(ref.id);
  return isGeneratedRow(row) && (!("kind" in row) || lookup(after.kinds, row.kind ?? "") !== undefined);
}

/** It is a fact, and the project has that and all that it names. */
function isMeaningful(project: Project, statement: string): boolean {
  const { fact, names } = readStatement(statement);
  return (
    lookup(project.facts, fact?.fact ?? "") !== undefined && names.every((id) => rowAt(project, entityRef(project, id)))
  );
}

function withRemoved(project: Project, rows: string[], facts: string[]): Project {
  if (rows.length + facts.length === 0) return project;
  const joined = (known: string[] = [], more: string[]): string[] | undefined =>
    known.length + more.length > 0 ? [...new Set([...known, ...more])].sort() : undefined;
  const { removed } = project;
  return {
    ...project,
    removed: { ...removed, rows: joined(removed?.rows, rows), facts: joined(removed?.facts, facts) },
  };
}

function lostFacts(before: Project, after: Project, subject?: Ref): string[] {
  const left = new Set(statementsOn(after, subject).map(([, statement]) => statement));
  return statementsOn(before, subject).flatMap(([, each]) =>
    !left.has(each) && isMeaningful(after, each) ? each : [],
  );
}

/** Notes the generated rows and facts that an edit by hand has taken out. `refs` are the rows that it changed. */
export function withRemovalsNoted(before: Project, after: Project, refs: Ref[]): Project {
  const rows = refs.filter((ref) => wasRemoved(before, after, ref)).map(keyOf);
  const factsOf = (project: Project, ref: Ref): unknown => Reflect.get(rowAt(project, ref) ?? {}, "facts");
  const subjects = refs.filter((ref) => factsOf(before, ref) !== factsOf(after, ref));
  const lost = [...subjects, ...(before.flags === after.flags ? [] : [undefined])].flatMap((subject) =>
    lostFacts(before, after, subject),
  );
  const given = new Set(lost.length > 0 ? Object.values(before.causes).flatMap(({ gives }) => gives) : []);
  const facts = lost.filter((statement) => given.has(statement));
  return withRemoved(after, rows, facts);
}

/** Notes what a cause gives and the project lacks, which someone has taken out where no edit was seen, as in the file. */
export function withRemovalsFound(project: Project): Project {
  const subjects = [undefined, ...refsIn(project, ["areas", "objects"])];
  const holding = new Set(subjects.flatMap((subject) => statementsOn(project, subject).map(([, each]) => each)));
  const given = Object.values(project.causes).flatMap(({ gives, explains }) => (explains === undefined ? gives : []));
  const facts = given.filter((statement) => !holding.has(statement) && isMeaningful(project, statement));
  // Nothing says whether a thing that is gone was an area or an object.
  const gone = thingsOf(given).filter((id) => !rowAt(project, entityRef(project, id)));
  return withRemoved(
    project,
    gone.flatMap((id) => [`areas.${id}`, `objects.${id}`]),
    facts,
  );
}
