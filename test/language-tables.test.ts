import { expect, test } from "vitest";
import { packedTables } from "../scripts/language-tables-plugin.js";
import * as tables from "../src/engine/writing/language-tables";
import { tagOfLanguage } from "../src/engine/writing/language-tags";

test("the runtime's packed tables know the same languages and plurals as the studio's", async () => {
  const packed = await import(`data:text/javascript,${encodeURIComponent(packedTables(tables, tagOfLanguage))}`);
  expect(packed.LANGUAGE_NAMES).toEqual(tables.LANGUAGE_NAMES.map((row) => [...new Set(row)]));
  const tags = Object.keys(tables.PLURAL_RULES).filter((tag) => tagOfLanguage(tag));
  expect(tags).toEqual(expect.arrayContaining(["en", "pl", "ar", "fil", "pt_PT"]));
  const forms = (rule) => [0, 1, 1.5, 2, 3, 5, 11, 21, 22, 100, 1e6].flatMap((n) => [rule(n, false), rule(n, true)]);
  for (const tag of tags) expect(forms(packed.PLURAL_RULES[tag]), tag).toEqual(forms(tables.PLURAL_RULES[tag]));
});
