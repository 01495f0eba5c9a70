/** Puts the statements of a text under one another, as their rows are indented. */
import { LIMITS } from "../model/limits";
import { readRow } from "./read-row";
import { beginsCard, beginsWay, type Part, type Row, type Statement } from "./statement";

export interface Parts {
  /** Those that are under no other. */
  top: Part[];
  /** In the order of the text. */
  all: Part[];
  /** By row. These are the faults that a row does not show by itself. */
  faults: Map<number, string>;
}

export const rowsOf = (text: string): string[] => text.split(/\r\n?|\n/);

/** Whether the row's condition is for more than its own line or card: for the rows under it, its jump, or an [else]. */
function headsBlock(rows: Row[], at: number): boolean {
  const { indent, statements } = rows[at];
  const [{ sort, when, once, isElse, or, joins }] = statements;
  if (sort !== "line" && !beginsCard(statements[0])) return false;
  if (isElse) return true;
  if ((when === undefined && !once) || or || joins) return false;
  const isSkipped = (row: Row): boolean =>
    (row.statements.at(0)?.sort ?? "note") === "note" || (sort !== "line" && row.indent > indent);
  let next = at + 1;
  while (next < rows.length && isSkipped(rows[next])) next++;
  const following = rows.at(next);
  if (statements.length > 1) return true;
  return (
    following !== undefined && (following.indent > indent || (following.indent === indent && isElseRow(following)))
  );
}

const isElseRow = ({ statements }: Row): boolean => statements[0].isElse === true;

/** A condition that is for a whole block becomes a statement of its own. */
function statementsAt(rows: Row[], at: number): Statement[] {
  const { statements } = rows[at];
  if (!headsBlock(rows, at)) return statements;
  const [{ when, once, isElse, ...own }, ...others] = statements;
  return [{ sort: "branch", when, once, isElse }, own, ...others];
}

interface Holder {
  indent: number;
  part: Part;
  /** The jump at the end of its row, which is taken after whatever is under it. */
  last?: Part;
}

const canHold = ({ statement }: Part, { sort }: Statement): boolean =>
  beginsWay(statement) || sort === "line" || sort === "effect";

export function partsOf(text: string): Parts {
  const rows = rowsOf(text).map(readRow);
  const parts: Parts = { top: [], all: [], faults: new Map() };
  const holders: Holder[] = [];
  const siblings = (): Part[] => holders.at(-1)?.part.children ?? parts.top;
  function close(): void {
    const { part, last } = holders.splice(-1)[0];
    if (last) (beginsWay(part.statement) ? part.children : siblings()).push(last);
  }
  const notes: string[] = [];
  let followsBlank = false;
  for (const [row, { indent, statements }] of rows.entries()) {
    if (statements.length === 0) followsBlank = true;
    if (statements[0]?.note !== undefined) notes.push(statements[0].note);
    if (statements.length === 0 || statements[0].sort === "note") continue;
    const own = statementsAt(rows, row).map((statement): Part => ({
      statement,
      row,
      notes: [],
      followsBlank,
      children: [],
    }));
    const isOver = ({ indent: outer, part }: Holder): boolean => indent <= outer || !canHold(part, own[0].statement);
    while (holders.length > 0 && isOver(holders[holders.length - 1])) close();
    if (own[0].statement.sort !== "break") own[0].notes = notes.splice(0);
    followsBlank = false;
    parts.all.push(...own);
    const last = statements.length > 1 ? own.pop() : undefined;
    const depth = holders.length;
    for (const part of own) {
      siblings().push(part);
      const isTooDeep = beginsWay(part.statement) && holders.length >= LIMITS.indent;
      if (isTooDeep) parts.faults.set(row, `Options go at most ${LIMITS.indent} deep. Jump to a label instead.`);
      if (beginsWay(part.statement) || beginsCard(part.statement))
        holders.push({ indent: isTooDeep ? Infinity : indent, part });
    }
    if (last && holders.length > depth) holders[depth].last = last;
    else if (last) siblings().push(last);
  }
  while (holders.length > 0) close();
  if (notes.length > 0) keepLastNotes(parts, notes, rows.length - 1);
  return parts;
}

/** Comments with nothing below them go with the row above, or else on a draft of their own. */
function keepLastNotes({ top, all }: Parts, notes: string[], row: number): void {
  const last = all.findLast((part, i) => part.statement.sort !== "break" && all[i - 1]?.row !== part.row);
  if (last) return void last.notes.push(...notes);
  const draft: Part = { statement: { sort: "draft" }, row, notes, followsBlank: false, children: [] };
  top.push(draft);
  all.push(draft);
}
