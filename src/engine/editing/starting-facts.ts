/** Making one fact different at the start, in whichever lists it is written. */
import type { Literal } from "../logic/formula";
import { tryParsing } from "../logic/parse";
import { printCondition } from "../logic/print";
import { type StartingFact, startingFactOf, statementOf } from "../logic/start";
import type { State } from "../logic/state";
import type { Setting } from "../logic/world";
import { rangeOf } from "../model/facts";
import { type Id, lookup } from "../model/ids";
import { ancestry } from "../model/kinds";
import type { Project } from "../model/project";
import { entityRef, withRows } from "../model/tables";

const read = (text: string): StartingFact | undefined => startingFactOf(tryParsing(text));
const isAbout = (other: StartingFact | undefined, { fact, args }: StartingFact): boolean =>
  other?.fact === fact && other.args.join() === args.join();

/** The traits of a kind and of those that it inherits from, nearest first. */
export function traitsOf({ kinds }: Pick<Project, "kinds">, kind: Id | undefined): (StartingFact & { kind: Id })[] {
  return ancestry(kinds, kind).flatMap((id) =>
    (kinds[id].traits ?? [])
      .toReversed()
      .flatMap((text) => read(text) ?? [])
      .map((trait) => ({ ...trait, kind: id })),
  );
}

/** A list of starting facts that says this, or says nothing of it where that comes to the same. */
export function listWith(
  texts: string[] | undefined,
  fact: StartingFact,
  otherwise: StartingFact["value"],
): string[] | undefined {
  const rest = (texts ?? []).filter((text) => !isAbout(read(text), fact));
  const list = fact.value === otherwise ? rest : [...rest, printCondition(statementOf(fact))];
  return list.length > 0 ? list : undefined;
}

function setOne(project: Project, { fact, args: [subject, ...args], value }: StartingFact): Project {
  const usual = rangeOf(lookup(project.facts, fact))?.initial ?? false;
  const own = { fact, args, value };
  if (subject === undefined) return { ...project, flags: listWith(project.flags, own, usual) };
  const row = lookup(project.areas, subject) ?? lookup(project.objects, subject);
  if (!row) return project;
  const otherwise = traitsOf(project, row.kind).find((trait) => isAbout(trait, own))?.value ?? usual;
  return withRows(project, [
    { ...entityRef(project, subject), row: { ...row, facts: listWith(row.facts, own, otherwise) } },
  ]);
}

export const setStartingFacts = (project: Project, facts: StartingFact[]): Project => facts.reduce(setOne, project);

/** What to set so that a literal holds at the start. Giving a single-valued fact a new value takes away the old one. */
export function factsToStartWith(
  { entities }: Setting,
  start: State,
  { predicate, args, value }: Literal,
): StartingFact[] {
  const { id, range, fact } = predicate;
  const named = (indexes: number[]): Id[] => indexes.map((entity) => entities[entity].id);
  if (range) return [{ fact: id, args: named(args), value }];
  const bothWays = (pair: number[]): number[][] => (fact.symmetric ? [pair, pair.toReversed()] : [pair]);
  const displaced =
    value && predicate.single >= 0 ? bothWays(args).flatMap((pair) => [start.occupant(predicate, pair) ?? pair]) : [];
  const cleared = [...displaced, args].flatMap(bothWays).map((pair) => ({ fact: id, args: named(pair), value: false }));
  // A trait that is struck out on one side of a symmetric tie would strike out the other.
  return value ? [...cleared, ...bothWays(args).map((pair) => ({ fact: id, args: named(pair), value }))] : cleared;
}
