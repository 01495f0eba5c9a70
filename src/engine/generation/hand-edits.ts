/**
 * How a project differs from what was generated. An edited row shows that by its digest. What the author has taken out
 * would leave no trace, so it is noted in `removed` as it goes.
 */
import { isEqual } from "../model/equal";
import { lookup } from "../model/ids";
import type { Passage, Project } from "../model/project";
import { entityRef, keyOf, type Ref, rowAt } from "../model/tables";
import { border, gateway } from "./cells";
import { isGeneratedRow, isPristine, readStatement, spell } from "./statements";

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

function lostFacts(before: Project, after: Project, subject?: Ref): string[] {
  const left = new Set(statementsOn(after, subject).map(([, statement]) => statement));
  const isStillMeant = (statement: string): boolean => {
    const { fact, names } = readStatement(statement);
    return (
      lookup(after.facts, fact?.fact ?? "") !== undefined && names.every((id) => rowAt(after, entityRef(after, id)))
    );
  };
  return statementsOn(before, subject).flatMap(([, each]) => (!left.has(each) && isStillMeant(each) ? each : []));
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
  if (rows.length + facts.length === 0) return after;
  const joined = (known: string[] = [], more: string[]): string[] | undefined =>
    known.length + more.length > 0 ? [...new Set([...known, ...more])].sort() : undefined;
  const { removed } = after;
  return { ...after, removed: { ...removed, rows: joined(removed?.rows, rows), facts: joined(removed?.facts, facts) } };
}
