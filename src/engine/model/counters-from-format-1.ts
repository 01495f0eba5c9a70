/**
 * In format 1, a routine's change stopped at the end of a number's range, where a story's could not happen. Now neither
 * can, so the stopping is written into the routines' effects. It meets files of any shape.
 */
import { freeId, lookup } from "./ids";
import { fieldsOf, isRecord, type Json } from "./migrate";

const NAME = String.raw`"[^"]+"|[\p{L}\p{N}](?:[\p{L}\p{N}\p{M}_]|-(?!=))*`;
const ARGS = String.raw`(?:\s*\([^()]*\))?`;
const NUMBER = String.raw`-?\d+(?:\.\d+)?(?![\p{L}\p{N}_(-])`;
/** A change, or else one name, so that a match never begins in the middle of one. */
const PART = new RegExp(String.raw`((${NAME})${ARGS})\s*([+-]?)=\s*(?:(${NUMBER})|((${NAME})${ARGS}))|${NAME}`, "gu");

function endsOf(facts: Json, name: string | undefined): [least: number, most: number] | undefined {
  const { least, most } = fieldsOf(fieldsOf(lookup(facts, name?.replaceAll('"', "").toLowerCase() ?? "")).counter);
  return typeof least === "number" && typeof most === "number" ? [least, most] : undefined;
}

function stopping(effect: unknown, facts: Json): unknown {
  if (typeof effect !== "string") return effect;
  let tests = 0;
  return effect.replace(
    PART,
    (whole, target?: string, name?: string, sign?: string, number?: string, source?: string, other?: string) => {
      tests += Number(/^if$/i.test(whole)) - Number(/^then$/i.test(whole));
      const ends = endsOf(facts, name);
      if (!ends || tests > 0) return whole;
      const [least, most] = ends;
      const [lowest, highest] =
        number === undefined ? (endsOf(facts, other) ?? [0, 0]) : [Number(number), Number(number)];
      const mayRise = sign ? (sign === "+" ? highest > 0 : lowest < 0) : highest > most;
      const mayFall = sign ? (sign === "+" ? lowest < 0 : highest > 0) : lowest < least;
      const result = sign ? `${target} ${sign} ${number ?? source}` : (number ?? source);
      const capped = mayRise ? `min(${result}, ${most})` : result;
      return mayRise || mayFall ? `${target} = ${mayFall ? `max(${capped}, ${least})` : capped}` : whole;
    },
  );
}

/** The tree with each of its nodes edited. */
function withNodes(node: unknown, edit: (node: Json) => Json): unknown {
  if (!isRecord(node)) return node;
  const { child, children } = node;
  return edit({
    ...node,
    ...(child !== undefined && { child: withNodes(child, edit) }),
    ...(Array.isArray(children) && { children: children.map((each) => withNodes(each, edit)) }),
  });
}

function callsIn(action: unknown): string[] {
  const ids: string[] = [];
  withNodes(fieldsOf(action).tree, (node) => (typeof node.affordance === "string" && ids.push(node.affordance), node));
  return ids;
}

function withStops(affordance: Json, facts: Json, copies: Map<unknown, string>): Json {
  const { tree, atomic } = affordance;
  const withEffects = (row: Json): Json =>
    Array.isArray(row.effects) ? { ...row, effects: row.effects.map((effect) => stopping(effect, facts)) } : row;
  const edit = (node: Json): Json => ({
    ...node,
    ...("effect" in node && { effect: stopping(node.effect, facts) }),
    ...(copies.has(node.affordance) && { affordance: copies.get(node.affordance) }),
  });
  return {
    ...withEffects(affordance),
    ...(isRecord(atomic) && { atomic: withEffects(atomic) }),
    ...(isRecord(tree) && { tree: withNodes(tree, edit) }),
  };
}

/** `min(a, b)` and `max(a, b)` are now arithmetic in every condition, so a number of such an id is put in quotation marks. */
export function withQuotedNumbers(json: Json): Json {
  const facts = fieldsOf(json.facts);
  const ids = ["min", "max"].filter((id) => endsOf(facts, id) !== undefined);
  if (ids.length === 0) return json;
  const pair = new RegExp(String.raw`(?<![\p{L}\p{N}_"-])(${ids.join("|")})(?=\s*\([^(),]*,[^(),]*\))`, "giu");
  const quoted = (key: string, value: unknown): unknown =>
    typeof value === "string" && key !== "suitability" && /[=<>]/.test(value) ? value.replace(pair, '"$1"') : value;
  return fieldsOf(JSON.parse(JSON.stringify(json, quoted)));
}

/** An affordance that stories use too stays as it is for them, and the routines get a copy. */
export function withStoppingRoutines(json: Json): Json {
  const { affordances, events } = json;
  if (!isRecord(affordances)) return json;
  const facts = fieldsOf(json.facts);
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
    const { atomic, ...shared } = rowOf(id);
    return JSON.stringify(withStops(shared, facts, copies)) !== JSON.stringify(shared);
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
    if (copy === undefined) return [[id, withStops(row, facts, copies)]];
    const { serves, suitability, atomic, ...forStories } = row;
    const { byPlayer, sentence, ...forRoutines } = row;
    return [
      [id, forStories],
      [copy, withStops(forRoutines, facts, copies)],
    ];
  });
  return { ...json, affordances: Object.fromEntries(entries) };
}
