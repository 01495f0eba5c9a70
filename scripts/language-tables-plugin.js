// Packs src/engine/writing/language-tables.ts for the runtime, which spares a game the two packages' wrappers and repeats.
import { runnerImport } from "vite";

/** Each plural rule begins by working out some of the same operands. This parts those from the rest of it. */
function partsOf(rule) {
  const [, operands = "", body] = /^\(n, ord(?:, c)?\) => (?:\{\s*const ([^;]*);)?([^]*)$/.exec(String(rule));
  return { operands: operands.split(/, (?=\w+ = )/).filter(Boolean), body: operands ? `{${body}` : body };
}

/** The text of a module with the same exports, but for the rules of languages that no name leads to. */
export function packedTables({ LANGUAGE_NAMES, PLURAL_RULES }, tagOfLanguage) {
  const operands = new Set();
  const tagsByBody = new Map();
  for (const [tag, rule] of Object.entries(PLURAL_RULES).filter(([each]) => tagOfLanguage(each))) {
    const { operands: own, body } = partsOf(rule);
    for (const operand of own) operands.add(operand);
    tagsByBody.set(body, [...(tagsByBody.get(body) ?? []), tag]);
  }
  const tags = [...tagsByBody.values()].map((each) => each.join(" ")).join();
  const names = LANGUAGE_NAMES.map(([tag, ...keys]) => `${tag} ${[...new Set(keys)].join("")}`).join();
  return `
    export const LANGUAGE_NAMES = "${names}".split(",").map((row) => row.match(/^\\S+|\\w{5}/g));
    function category(rule, n, ord, c) {
      const ${[...operands]};
      return [${[...tagsByBody.keys()].map((body) => `() => ${body}`)}][rule]();
    }
    export const PLURAL_RULES = Object.fromEntries(
      "${tags}".split(",").flatMap((tags, rule) => tags.split(" ").map((tag) => [tag, (n, ord) => category(rule, n, ord)])),
    );`;
}

export const languageTables = {
  name: "language-tables",
  async load(id) {
    if (!id.endsWith("/language-tables.ts")) return undefined;
    const [tables, tags] = await Promise.all(
      [id, id.replace(/tables\.ts$/, "tags.ts")].map((path) => runnerImport(path)),
    );
    return packedTables(tables.module, tags.module.tagOfLanguage);
  },
};
