/** `visits(name)` counts a beat by its label or its id, so it has to follow when either changes. */
import { isEqual } from "./equal";
import { type Id, idFromLabel } from "./ids";
import type { Arc, Beat, Card } from "./project";

export const VISITS_CALL = /(?<![\p{L}\p{N}_-])(visits\s*\(\s*)("[^"]*"|[^\s()"]+)(?=\s*\))/giu;

/** The words of the condition language, and numbers, are names only in quotation marks. */
const NEEDS_QUOTES = /^(\d+|and|or|not|if|then|some|every|is|true|false)$/;

export const visitsName = (id: Id): string => (NEEDS_QUOTES.test(id) ? `"${id}"` : id);

export const visitedId = (name: string): Id => name.replaceAll('"', "").toLowerCase();

/** `names` has the new names by the old. */
export const withVisitsIn = (text: string, names: ReadonlyMap<Id, Id>): string =>
  text.replace(VISITS_CALL, (whole, start: string, name: string) => {
    const next = names.get(visitedId(name));
    return next === undefined ? whole : start + visitsName(next);
  });

/** In every condition, effect and line. */
export function withVisitsRenamed(arc: Arc, names: ReadonlyMap<Id, Id>): Arc {
  if (names.size === 0) return arc;
  const renamed = (text: string): string => withVisitsIn(text, names);
  function within<T extends object>(record: T, ...fields: (keyof T)[]): T {
    let next = record;
    for (const field of fields) {
      const value: unknown = record[field];
      if (value === undefined || !/visits/i.test(String(value))) continue;
      next = { ...next, [field]: Array.isArray(value) ? value.map(renamed) : renamed(String(value)) };
    }
    return next;
  }
  const card = (own: Card): Card => ({
    ...within(own, "text", "effects"),
    ...(own.lines && { lines: own.lines.map((line) => within(line, "text", "when", "effects")) }),
  });
  const beat = (own: Beat): Beat => ({
    ...within(own, "when", "until"),
    cards: own.cards.map(card),
    ...(own.exits && { exits: own.exits.map((exit) => within(exit, "choice", "when", "effects")) }),
  });
  const shared = (own: Beat): Beat => {
    const next = beat(own);
    return isEqual(next, own) ? own : next;
  };
  return { ...arc, beats: arc.beats.map(shared) };
}

/** The first beat with a label answers to it. */
const beatsByName = ({ beats }: Arc): Map<Id, Id> =>
  new Map(
    beats.flatMap(({ id, label }) => (label === undefined ? [] : [[idFromLabel(label, ""), id] as const])).reverse(),
  );

/** For each name that no longer means the beat that it did, what that beat is called now. */
export function relabellings(before: Arc, after: Arc): Map<Id, Id> {
  const now = beatsByName(after);
  const names = new Map([...now].flatMap(([name, id]) => (name === "" ? [] : [[id, name] as const])));
  const changed = [...beatsByName(before)].filter(
    ([name, id]) => name !== "" && now.get(name) !== id && after.beats.some((beat) => beat.id === id),
  );
  return new Map(changed.map(([name, id]) => [name, names.get(id) ?? id]));
}

/** Gives a beat another label, or none. Whatever counted its visits still does, and so does whatever counted another's. */
export function withLabel(arc: Arc, id: Id, label: string | undefined): Arc {
  const row = arc.beats.findIndex((beat) => beat.id === id);
  const { label: _, ...beat } = arc.beats[row];
  const next = { ...arc, beats: arc.beats.with(row, label === undefined ? beat : { ...beat, label }) };
  return withVisitsRenamed(next, relabellings(arc, next));
}
