/** `visits(name)` counts a beat by its label or its id, so it has to follow when either changes. */
import { type Id, idFromLabel } from "./ids";
import type { Arc, Beat, Card } from "./project";

export const VISITS_CALL = /(?<![\p{L}\p{N}_-])(visits\s*\(\s*)("[^"]*"|[^\s()"]+)(?=\s*\))/giu;

/** The words of the condition language, and numbers, are names only in quotation marks. */
const NEEDS_QUOTES = /^(\d+|and|or|not|if|then|some|every|is|true|false)$/;

export const visitsName = (id: Id): string => (NEEDS_QUOTES.test(id) ? `"${id}"` : id);

export const visitedId = (name: string): Id => name.replaceAll('"', "").toLowerCase();

/** In every condition, effect and line. `names` has the new names by the old. */
export function withVisitsRenamed(arc: Arc, names: ReadonlyMap<Id, Id>): Arc {
  const renamed = (text: string): string =>
    text.replace(VISITS_CALL, (whole, start: string, name: string) => {
      const next = names.get(visitedId(name));
      return next === undefined ? whole : start + visitsName(next);
    });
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
  return /visits/i.test(JSON.stringify(arc.beats)) ? { ...arc, beats: arc.beats.map(beat) } : arc;
}

/** The first beat with a label answers to it. */
const answeringTo = ({ beats }: Arc, name: Id): Id | undefined =>
  beats.find(({ label }) => label !== undefined && idFromLabel(label, "") === name)?.id;

/** Gives a beat another label, or none. Whatever counted its visits still does, and so does whatever counted another's. */
export function withLabel(arc: Arc, id: Id, label: string | undefined): Arc {
  const row = arc.beats.findIndex((beat) => beat.id === id);
  const { label: old, ...beat } = arc.beats[row];
  const next = { ...arc, beats: arc.beats.with(row, label === undefined ? beat : { ...beat, label }) };
  const oldName = idFromLabel(old ?? "", "");
  const name = idFromLabel(label ?? "", "");
  if (name === oldName) return next;
  const isOwn = name !== "" && answeringTo(next, name) === id;
  const namesake = isOwn ? answeringTo(arc, name) : undefined;
  const names = new Map<Id, Id>(namesake === undefined ? [] : [[name, namesake]]);
  if (oldName !== "" && answeringTo(arc, oldName) === id) names.set(oldName, isOwn ? name : id);
  return withVisitsRenamed(next, names);
}
