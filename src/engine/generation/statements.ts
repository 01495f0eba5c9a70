/** What a cause gives: that a thing exists, or that a fact holds. Each has one spelling, so that it can be a key. */
import { tryParsing } from "../logic/parse";
import { printCondition } from "../logic/print";
import { type StartingFact, startingFactOf, statementOf } from "../logic/start";
import type { Id } from "../model/ids";
import type { Arc, Area, Project, WorldObject } from "../model/project";
import { lookup } from "../model/ids";
import type { Row } from "../model/tables";
import { writeValue } from "../model/write-project";
import { streamOf } from "../structures/random";

export const existenceOf = (term: Id, kind: Id | undefined): string =>
  printCondition({ op: "is", term, kind: kind ?? "area" });

export function spell(facts: Project["facts"], fact: StartingFact): string {
  const args = lookup(facts, fact.fact)?.symmetric ? fact.args.toSorted() : fact.args;
  return printCondition(statementOf({ ...fact, args }));
}

/** The things that it is about, its subject first, and the fact if it is one. */
export function readStatement(text: string): { names: Id[]; fact?: StartingFact } {
  const parsed = tryParsing(text);
  const fact = startingFactOf(parsed);
  return { names: parsed?.op === "is" ? [parsed.term] : (fact?.args ?? []), fact };
}

/** As it stands in its subject's own list of facts. */
export const withoutSubject = (fact: StartingFact): string =>
  printCondition(statementOf({ ...fact, args: fact.args.slice(1) }));

type GeneratedRow = Area | WorldObject | Arc;

/** The digests in files of format 1 were made before ways and responses had ids. */
function withoutGivenIds({ beats, responses, ...arc }: Arc): object {
  const bare = (items: { id: Id }[] | undefined): object[] | undefined => items?.map(({ id, ...item }) => item);
  return { ...arc, responses: bare(responses), beats: beats.map((beat) => ({ ...beat, exits: bare(beat.exits) })) };
}

/** Entering, locking and reordering are not edits. */
export function digestOf(row: GeneratedRow): string {
  const text = writeValue({
    ...("beats" in row ? withoutGivenIds(row) : row),
    generated: undefined,
    tile: undefined,
    order: undefined,
  });
  return streamOf(0, text).toString(36);
}

/** It was generated, and has not been edited since. */
export const isPristine = (row: GeneratedRow): boolean =>
  row.generated !== undefined && row.generated === digestOf(row);

/** `row`, which the machine has made of `before`. It counts as edited by hand only if that did. */
export const restamped = <T extends GeneratedRow>(before: GeneratedRow, row: T): T =>
  row !== before && isPristine(before) ? { ...row, generated: digestOf(row) } : row;

export const isGeneratedRow = (row: Row | undefined): row is GeneratedRow =>
  row !== undefined && "generated" in row && row.generated !== undefined;

/** The things that some statements say exist. */
export const thingsOf = (statements: string[]): Id[] =>
  statements.map(readStatement).flatMap(({ names, fact }) => (fact ? [] : names));
