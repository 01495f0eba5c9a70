/** Keeps what is added to a project from reading like what is there. */
import type { Fact, Project } from "../model/project";
import { type Ref, type Row, rowAt, type RowChange, type TableName, tableOf, withRows } from "../model/tables";
import { PLACEHOLDER } from "./rewrite-words";

const FACT_NUMBER = / \(\d+\)$/;

/** "the chair 2", and "{door} is locked (2)". */
function numbered(row: Row, n: number): Row {
  if ("label" in row) return { ...row, label: `${row.label.replace(/ \d+$/, "")} ${n}` };
  if (!("sentence" in row)) return row;
  const mark = (sentence: string): string => `${sentence.replace(FACT_NUMBER, "")} (${n})`;
  const fact: Fact = { ...row, sentence: mark(row.sentence), ...(row.opposite && { opposite: mark(row.opposite) }) };
  return fact;
}

/** How a row reads in a list. Whatever a fact's roles are called, the same names fill them. */
function readingOf(row: Row): string | undefined {
  const words = "label" in row ? row.label : "sentence" in row ? row.sentence.replace(PLACEHOLDER, "{}") : undefined;
  return words?.trim().toLowerCase();
}

const readingsIn = (project: Project, table: TableName): Set<string | undefined> =>
  new Set(Object.values<Row>(tableOf(project, table)).map(readingOf));

/** Numbers each of the `added` rows that reads like one from `before`. */
export function readingApart(before: Project, after: Project, added: Ref[]): Project {
  const changes = [...new Set(added.map(({ table }) => table))].flatMap((table) => {
    const earlier = readingsIn(before, table);
    const taken = readingsIn(after, table);
    return added.flatMap((ref): RowChange[] => {
      const own = ref.table === table ? rowAt(after, ref) : undefined;
      if (!own || readingOf(own) === undefined || !earlier.has(readingOf(own))) return [];
      let row = numbered(own, 2);
      for (let n = 3; taken.has(readingOf(row)); n++) row = numbered(own, n);
      taken.add(readingOf(row));
      return [{ ...ref, row }];
    });
  });
  return withRows(after, changes);
}
