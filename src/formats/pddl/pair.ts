import type { World } from "../../engine/logic/world";
import { InputError } from "../../engine/model/problem";
import { worldOfImport } from "./compile-import";
import { fail, readExpressions, type Source } from "./expressions";
import { readDomain } from "./read-pddl";
import { findDefinitions } from "./sections";
import { problemFor } from "./stack";

/** Two domains as two worlds of their own, so the finer need not say all that the coarser does. */
export function readPair(
  coarse: Source,
  fine: Source,
  problemSource: Source,
): { abstract: World; detailed: World; notes: string[]; hasDuratives: boolean } {
  const order = "Give the abstract domain, the detailed domain, the problem and the history, in that order.";
  for (const [source, sort] of [
    [coarse, "domain"],
    [fine, "domain"],
    [problemSource, "problem"],
  ] as const) {
    const sorts = readExpressions(source).map(({ items }) => items?.[1]?.items?.[0]?.word);
    if (sorts.length > 0 && !sorts.includes(sort))
      throw new InputError(`This is not a PDDL ${sort}. ${order}`, source.name);
  }
  const [{ domain: coarser }, { domain: finer, problem }] = [coarse, fine].map((source) => {
    const { domains, problem } = findDefinitions([source, problemSource]);
    if (domains.length > 1) fail(domains[1].whole, "This is a second domain. Give each in a file of its own.");
    return { domain: domains[0], problem };
  });
  const detailed = readDomain(finer, problemFor(finer, finer, problem), true);
  const abstract = readDomain(coarser, problemFor(coarser, finer, problem), true);
  const extra = Object.keys(abstract.project.facts).find((id) => !Object.hasOwn(detailed.project.facts, id));
  if (extra !== undefined) abstract.notes.push(`${coarse.name} has "${extra}", which ${fine.name} lacks. ${order}`);
  return {
    abstract: worldOfImport(abstract, [coarse]),
    detailed: worldOfImport(detailed, [fine]),
    hasDuratives: detailed.duratives.length > 0,
    notes: [...new Set([...abstract.notes, ...detailed.notes])],
  };
}
