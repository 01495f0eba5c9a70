// Packs src/engine/writing/language-tables.ts for the runtime, which spares a game the two packages' wrappers and repeats.
import { runnerImport } from "vite";

/** The text of a module with the same exports, but for the rules of languages that no name leads to. */
export function packedTables({ LANGUAGE_NAMES, PLURAL_RULES }, tagOfLanguage) {
  const tagsByRule = new Map();
  for (const [tag, rule] of Object.entries(PLURAL_RULES))
    if (tagOfLanguage(tag)) tagsByRule.set(String(rule), [...(tagsByRule.get(String(rule)) ?? []), tag]);
  const rules = [...tagsByRule].map(([rule, tags]) => `["${tags.join(" ")}", ${rule}]`);
  const names = LANGUAGE_NAMES.map((row) => [...new Set(row)].join("|")).join(";");
  return `
    export const LANGUAGE_NAMES = ${JSON.stringify(names)}.split(";").map((row) => row.split("|"));
    export const PLURAL_RULES = Object.fromEntries(
      [${rules}].flatMap(([tags, rule]) => tags.split(" ").map((tag) => [tag, rule])),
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
