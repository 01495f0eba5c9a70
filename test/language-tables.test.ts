import ISO6391 from "iso-639-1";
import { expect, test } from "vitest";
import { packedTables } from "../scripts/language-tables-plugin.js";
import { folded, keyOfName } from "../src/engine/writing/folded-name";
import * as tables from "../src/engine/writing/language-tables";
import { tagOfLanguage } from "../src/engine/writing/language-tags";

test("the runtime's packed tables know the same languages and plurals as the studio's", async () => {
  const packed = await import(`data:text/javascript,${encodeURIComponent(packedTables(tables, tagOfLanguage))}`);
  expect(packed.LANGUAGE_NAMES).toEqual(tables.LANGUAGE_NAMES.map((row) => [...new Set(row)]));
  const tags = Object.keys(tables.PLURAL_RULES).filter((tag) => tagOfLanguage(tag));
  expect(tags).toEqual(expect.arrayContaining(["en", "pl", "ar", "fil", "pt_PT"]));
  const forms = (rule) =>
    [...Array(125).keys(), 0.1, 1.5, 2.25, 11.11, 200, 1000, 20_000, 100_000, 1e6].flatMap((n) => [
      rule(n, false),
      rule(n, true),
    ]);
  for (const tag of tags) expect(forms(packed.PLURAL_RULES[tag]), tag).toEqual(forms(tables.PLURAL_RULES[tag]));
});

test("no two names of languages share a key", () => {
  const names = new Set([...ISO6391.getAllNames(), ...ISO6391.getAllNativeNames()].map(folded));
  expect(new Set([...names].map(keyOfName)).size).toBe(names.size);
});
