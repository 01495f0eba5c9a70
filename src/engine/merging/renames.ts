/** Where one side has renamed a row, a role or a symbol, the other two are renamed alike before they are merged. */
import { renameRows, renameSymbol } from "../editing/references";
import { renameRole, roleIdFor } from "../editing/role-names";
import { isEqual } from "../model/equal";
import { type Id, lookup } from "../model/ids";
import type { Project } from "../model/project";
import { isTaken, keyOf, type Ref, refsIn, rolesOf, type Row, rowAt, type TableName } from "../model/tables";
import { addedIn, isOneThing, markOf } from "./likeness";

export type Rename = [Ref, Id];
type Pair = [base: Project, follower: Project];

export const renamed = (project: Project, renames: Rename[]): Project =>
  renames.length > 0 ? renameRows(project, renames) : project;

/** Answers with those of `refs` that are one thing with a row of another project. */
function matcher(project: Project, refs: Ref[]): (table: TableName, row: Row | undefined) => Ref[] {
  const byMark = new Map<string, [Ref, Row][]>();
  for (const ref of refs) {
    const row = rowAt(project, ref);
    if (!row) continue;
    const mark = `${ref.table} ${markOf(row)}`;
    if (!byMark.get(mark)?.push([ref, row])) byMark.set(mark, [[ref, row]]);
  }
  return (table, row) =>
    row ? (byMark.get(`${table} ${markOf(row)}`) ?? []).flatMap(([ref, own]) => (isOneThing(own, row) ? ref : [])) : [];
}

/** The rows that `side` has under another id than `base` has. */
function renamesIn(base: Project, side: Project): Rename[] {
  const gone = addedIn(side, base);
  if (gone.length === 0) return [];
  const amongGone = matcher(base, gone);
  const amongAdded = matcher(side, addedIn(base, side));
  return gone.flatMap((from): Rename[] => {
    const [to, ...others] = amongAdded(from.table, rowAt(base, from));
    return to && others.length === 0 && amongGone(to.table, rowAt(side, to)).length === 1 ? [[from, to.id]] : [];
  });
}

/** Where both have renamed a row, `leader` has its way. */
function followingRows([base, follower]: Pair, leader: Project): Pair {
  const renames = renamesIn(base, leader);
  if (renames.length === 0) return [base, follower];
  const own = new Map(renamesIn(base, follower).map(([ref, id]) => [keyOf(ref), id]));
  const inFollower = (ref: Ref): Ref => ({ ...ref, id: own.get(keyOf(ref)) ?? ref.id });
  const possible = renames.filter(([ref, id]) => inFollower(ref).id === id || !isTaken(follower, { ...ref, id }));
  const due = possible.flatMap(([ref, id]): Rename[] =>
    rowAt(follower, inFollower(ref)) && inFollower(ref).id !== id ? [[inFollower(ref), id]] : [],
  );
  return [renamed(base, possible), renamed(follower, due)];
}

/** A role that has another id, in the same place among as many roles, and is of the same kind. */
function followingRoles(start: Pair, leader: Project): Pair {
  let [base, follower] = start;
  for (const ref of refsIn(base, ["facts", "affordances", "events"])) {
    const before = rolesOf(rowAt(base, ref));
    const after = rolesOf(rowAt(leader, ref));
    if (before.length !== after.length) continue;
    for (const [i, { id: from, kind }] of before.entries()) {
      const to = after[i].id;
      if (kind !== after[i].kind || after.some(({ id }) => id === from)) continue;
      const canFollow = (side: Project): boolean =>
        rolesOf(rowAt(side, ref)).some(({ id }) => id === from) && roleIdFor(side, ref, to) === to;
      if (!canFollow(base) || !canFollow(follower)) continue;
      base = renameRole(base, ref, from, to);
      follower = renameRole(follower, ref, from, to);
    }
  }
  return [base, follower];
}

/** A symbol that has gone, whose very rules a new one has. */
function followingSymbols(start: Pair, { grammar = {} }: Project): Pair {
  let [base, follower] = start;
  for (const [from, rules] of Object.entries(base.grammar ?? {})) {
    if (lookup(grammar, from) || !lookup(follower.grammar, from)) continue;
    const isFree = (symbol: string): boolean => !lookup(base.grammar, symbol) && !lookup(follower.grammar, symbol);
    const to = Object.keys(grammar).find((symbol) => isFree(symbol) && isEqual(grammar[symbol], rules));
    if (to === undefined) continue;
    base = renameSymbol(base, from, to);
    follower = renameSymbol(follower, from, to);
  }
  return [base, follower];
}

/** Makes `leader`'s renames on the other two sides. */
export const following = (sides: Pair, leader: Project): Pair =>
  followingRoles(followingSymbols(followingRows(sides, leader), leader), leader);
