/**
 * In format 1, a routine's change stopped at the end of a number's range, where a story's could not happen. Now neither
 * can, so the stopping is written into the routines' effects. It meets files of any shape.
 */
import { lookup } from "./ids";
import { fieldsOf, type Json } from "./migrate";

export const NAME = String.raw`"[^"]+"|[\p{L}\p{N}](?:[\p{L}\p{N}\p{M}_]|-(?!=))*`;
export const ARGS = String.raw`(?:\s*\([^()]*\))?`;
const NUMBER = String.raw`-?\d+(?:\.\d+)?(?![\p{L}\p{N}_(-])`;
/** A change, or else one name, so that a match never begins in the middle of one. */
const PART = new RegExp(String.raw`((${NAME})${ARGS})\s*([+-]?)=\s*(?:(${NUMBER})|((${NAME})${ARGS}))|${NAME}`, "gu");

export const nameIn = (written = ""): string => written.replaceAll('"', "").toLowerCase();

function endsOf(facts: Json, name: string | undefined): [least: number, most: number] | undefined {
  const { least, most } = fieldsOf(fieldsOf(lookup(facts, nameIn(name))).counter);
  return typeof least === "number" && typeof most === "number" ? [least, most] : undefined;
}

export function stoppingAtEnds(effect: unknown, facts: Json): unknown {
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
