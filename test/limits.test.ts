import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parseCondition } from "../src/engine/logic/parse";
import { LIMITS } from "../src/engine/model/limits";
import { readProject } from "../src/engine/model/read-project";
import { importSheet } from "../src/formats/csv";
import { heist } from "./worlds";

const read = (more) => readProject(JSON.stringify({ ...heist, ...more }));
const table = (count, row) => Object.fromEntries(Array.from({ length: count }, (_, i) => [`row-${i}`, row]));

test.each([
  ["50 MB", () => read({ description: "x".repeat(LIMITS.fileBytes) })],
  ["5000000 values", () => read({ more: Array(LIMITS.values).fill(0) })],
  ["200000 objects", () => read({ objects: table(LIMITS.objects + 1, {}) })],
  ["500000 rows", () => read({ endings: table(LIMITS.rows, {}) })],
  ["50000 cards", () => read({ arcs: table(LIMITS.cards + 1, { beats: [{}] }) })],
  ["200000 characters", () => parseCondition("(".repeat(LIMITS.conditionLength + 1))],
  ["2000000 cells", () => importSheet(heist, `id,translation${",\n".repeat(LIMITS.cells / 2)}`)],
])("beyond %s, it is refused", (limit, attempt) => expect(attempt).toThrow(limit));

test("the manual gives the figure of every limit", () => {
  const page = readFileSync("docs/limits.md", "utf8").replaceAll(" MB", ",000,000");
  expect(Object.entries(LIMITS).filter(([, figure]) => !page.includes(` ${figure.toLocaleString("en")}`))).toEqual([]);
});
