/**
 * To a routine of format 1, a thing was also in the areas around its own, what was carried was where its holder was, and
 * areas that share a level were one room. Routines get worked-out facts that say so, in place of the built-in ones.
 */
import { ARGS, NAME, nameIn } from "./counters-from-format-1";
import { freeId, lookup } from "./ids";
import { fieldsOf, itemsOf, type Json } from "./migrate";

const READING = new RegExp(`(${NAME})(${ARGS})`, "gu");

/** `reword` puts the facts that it has need of into `added`. Of an effect, it rewords only what is tested. */
export function routinePlaces(json: Json): { reword(text: unknown, isEffect: boolean): unknown; added: Json } {
  const facts = fieldsOf(json.facts);
  const areas = fieldsOf(json.areas);
  const added: Json = {};
  const factOf = (id: string): Json => fieldsOf(lookup(facts, id));
  const [at, near, holds] = ["location", "together", "carrying"].map((meaning) =>
    Object.keys(facts).find((id) => factOf(id).builtIn === meaning),
  );
  const [a, b, holder] = ["one", "other", "holder"].map((id) => freeId(id, (each) => Object.hasOwn(areas, each)));
  function around(area: string): string[] {
    const chain = new Set([area]);
    for (const each of chain) {
      const { parent } = fieldsOf(lookup(areas, each));
      if (typeof parent === "string" && lookup(areas, parent)) chain.add(parent);
    }
    return [...chain].slice(1);
  }
  function add(id: string, row: Json): string {
    const free = freeId(id, (each) => Object.hasOwn(facts, each) || Object.hasOwn(added, each));
    added[free] = row;
    return `"${free}"`;
  }
  function define(id: string, sentence: string, parts: string[]): string {
    return add(id, { sentence, roles: [{ id: a }, { id: b }], means: parts.join(" or ") });
  }
  /** The fact, widened by `more` ways of holding, and to what is carried. Undefined if that is no wider. */
  function widened(id: string, sentence: string, more: string[], isMutual: boolean): string | undefined {
    let use = more.length > 0 ? define(`${id}-within`, sentence, [`"${id}"(${a}, ${b})`, ...more]) : undefined;
    if (holds === undefined) return use;
    const { kind } = fieldsOf(itemsOf(factOf(holds).roles)[0]);
    const carried = (item: string, test: string): string =>
      `some ${holder}${typeof kind === "string" ? `: "${kind}"` : ""} ("${holds}"(${holder}, ${item}) and ${test})`;
    for (const item of isMutual ? [a, b] : [a]) {
      const inner = use ?? `"${id}"`;
      const pair = [a, b].map((each) => (each === item ? holder : each)).join(", ");
      use = define(`${id}-carried`, `${sentence}, or carried there`, [
        `${inner}(${a}, ${b})`,
        carried(item, `${inner}(${pair})`),
      ]);
    }
    return use;
  }
  function counterpart(id: string): string | undefined {
    const fact = factOf(id);
    if (id === at) {
      const inner = Object.keys(areas).flatMap((area) =>
        around(area).map((outer) => `${b} = "${outer}" and "${id}"(${a}, "${area}")`),
      );
      return widened(id, `{${a}} is within {${b}}`, inner, false);
    }
    if (id === near && at !== undefined) {
      const rooms = Object.keys(areas).filter(
        (room) => fieldsOf(areas[room]).sharesLevel && Object.keys(areas).some((area) => around(area).includes(room)),
      );
      const both = rooms.map((room) => [a, b].map((each) => `${standIn(at)}(${each}, "${room}")`).join(" and "));
      return widened(id, `{${a}} is in one room with {${b}}`, both, true);
    }
    const means = reword(fact.means, false);
    return means === fact.means ? undefined : add(`${id}-routine`, { ...fact, means });
  }
  const known = new Map<string, string | undefined>();
  function standIn(id: string): string | undefined {
    if (!known.has(id)) known.set(id, undefined).set(id, counterpart(id));
    return known.get(id);
  }
  function reword(text: unknown, isEffect: boolean): unknown {
    let tests = Number(!isEffect);
    const within = (part: string): string =>
      part.replace(READING, (whole, name: string, args: string) => {
        const id = nameIn(name);
        tests += Number(/^if$/i.test(name)) - Number(/^then$/i.test(name));
        const isFact =
          Object.hasOwn(facts, id) && itemsOf(factOf(id).roles).length === (args ? args.split(",").length : 0);
        return isFact ? (tests > 0 ? (standIn(id) ?? name) + args : whole) : name + within(args);
      });
    return typeof text === "string" ? within(text) : text;
  }
  return { reword, added };
}
