/** In format 1, routines read their formulas in a way of their own. This rewrites them to mean what they did. It meets files of any shape. */
import { stoppingAtEnds } from "./counters-from-format-1";
import { freeId, lookup } from "./ids";
import { fieldsOf, isRecord, type Json } from "./migrate";
import { routinePlaces } from "./places-from-format-1";

interface Rewording {
  condition(text: unknown): unknown;
  effect(text: unknown): unknown;
}

/** The row with a field edited, or each item of it if it is a list. */
function edited(row: unknown, field: string, edit: (value: unknown) => unknown): unknown {
  if (!isRecord(row) || row[field] === undefined) return row;
  const value = row[field];
  return { ...row, [field]: Array.isArray(value) ? value.map(edit) : edit(value) };
}

const editedAll = (row: unknown, edits: Record<string, (value: unknown) => unknown>): unknown =>
  Object.entries(edits).reduce((so, [field, edit]) => edited(so, field, edit), row);

function callsIn(action: unknown): string[] {
  const ids: string[] = [];
  const visit = (node: unknown): unknown =>
    editedAll(node, { child: visit, children: visit, affordance: (id) => typeof id === "string" && ids.push(id) });
  visit(fieldsOf(action).tree);
  return ids;
}

function reworded(affordance: Json, { condition, effect }: Rewording, copies: Map<unknown, string>): unknown {
  const tree = (node: unknown): unknown =>
    editedAll(node, { child: tree, children: tree, test: condition, effect, affordance: (id) => copies.get(id) ?? id });
  const atomic = (step: unknown): unknown => edited(step, "effects", effect);
  return editedAll(affordance, { needs: condition, suitability: condition, effects: effect, atomic, tree });
}

/** An affordance that stories use too stays as it is for them, and the routines get a copy. */
function routineAffordances(affordances: Json, events: unknown, rewording: Rewording): Json {
  const rowOf = (id: string): Json => fieldsOf(lookup(affordances, id));
  const having = (field: string): string[] => Object.keys(affordances).filter((id) => rowOf(id)[field] !== undefined);
  function usedFrom(first: string[]): Set<string> {
    const used = new Set(first);
    for (const id of used) for (const called of callsIn(rowOf(id))) used.add(called);
    return used;
  }
  const ofRoutines = usedFrom(having("serves"));
  const ofStories = usedFrom([...having("byPlayer"), ...Object.values(fieldsOf(events)).flatMap(callsIn)]);
  const copies = new Map<unknown, string>();
  const differs = (id: string): boolean => {
    const { atomic, suitability, ...shared } = rowOf(id);
    return JSON.stringify(reworded(shared, rewording, copies)) !== JSON.stringify(shared);
  };
  for (let known = -1; known < copies.size;) {
    known = copies.size;
    for (const id of ofRoutines)
      if (ofStories.has(id) && !copies.has(id) && differs(id))
        copies.set(
          id,
          freeId(`${id}-routine`, (each) => lookup(affordances, each) !== undefined),
        );
  }
  const entries = Object.entries(affordances).flatMap(([id, row]): [string, unknown][] => {
    if (!ofRoutines.has(id) || !isRecord(row)) return [[id, row]];
    const copy = copies.get(id);
    if (copy === undefined) return [[id, reworded(row, rewording, copies)]];
    const { serves, suitability, atomic, ...forStories } = row;
    const { byPlayer, sentence, ...forRoutines } = row;
    return [
      [id, forStories],
      [copy, reworded(forRoutines, rewording, copies)],
    ];
  });
  return Object.fromEntries(entries);
}

export function withRoutinesReworded(json: Json): Json {
  const { affordances, events, kinds } = json;
  const facts = fieldsOf(json.facts);
  const { reword, added } = routinePlaces(json);
  const condition = (text: unknown): unknown => reword(text, false);
  const effect = (text: unknown): unknown => stoppingAtEnds(reword(text, true), facts);
  const withDesires = ([id, kind]: [string, unknown]): [string, unknown] => [
    id,
    edited(kind, "desires", (desire) => edited(desire, "when", condition)),
  ];
  return {
    ...json,
    ...(isRecord(affordances) && { affordances: routineAffordances(affordances, events, { condition, effect }) }),
    ...(isRecord(kinds) && { kinds: Object.fromEntries(Object.entries(kinds).map(withDesires)) }),
    ...(Object.keys(added).length > 0 && { facts: { ...facts, ...added } }),
  };
}
