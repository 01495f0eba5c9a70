/** In format 1, routines read their formulas in a way of their own. This rewrites them to mean what they did. It meets files of any shape. */
import { stoppingAtEnds } from "./counters-from-format-1";
import { freeId, lookup } from "./ids";
import { type Edit, fieldsOf, inList, inTable, isRecord, itemsOf, type Json, withFields } from "./migrate";
import { routinePlaces } from "./places-from-format-1";

interface Rewording {
  condition(text: unknown): unknown;
  effect(text: unknown): unknown;
}

function callsIn(action: unknown): string[] {
  const { tree, child, children, affordance } = fieldsOf(action);
  const within = [tree, child, ...itemsOf(children)].filter(isRecord).flatMap(callsIn);
  return typeof affordance === "string" ? [...within, affordance] : within;
}

function reworded(affordance: Json, { condition, effect }: Rewording, copies: Map<unknown, string>): unknown {
  const tree: Edit = (node) =>
    withFields(node, {
      child: tree,
      children: inList(tree),
      test: condition,
      effect,
      affordance: (id) => copies.get(id) ?? id,
    });
  const effects = inList(effect);
  const atomic: Edit = (step) => withFields(step, { effects });
  return withFields(affordance, { needs: inList(condition), suitability: condition, effects, atomic, tree });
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
  const facts = fieldsOf(json.facts);
  const { reword, added } = routinePlaces(json);
  const condition: Edit = (text) => reword(text, false);
  const effect: Edit = (text) => stoppingAtEnds(reword(text, true), facts);
  const desires = inList((desire) => withFields(desire, { when: condition }));
  const edited = withFields(json, {
    affordances: (all) => (isRecord(all) ? routineAffordances(all, json.events, { condition, effect }) : all),
    kinds: inTable((kind) => withFields(kind, { desires })),
  });
  return Object.keys(added).length > 0 ? { ...edited, facts: { ...facts, ...added } } : edited;
}
