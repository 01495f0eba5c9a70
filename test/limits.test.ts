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
])("beyond %s, it is refused", { tags: ["soak"] }, (limit, attempt) =>
  expect(attempt).toThrow(new RegExp(`(?<!\\d)${limit}`)),
);

/** The words by which the manual's row for each limit is found. */
const ROWS = {
  fileBytes: "A file",
  values: "A file",
  nesting: "Nesting",
  objects: "Objects",
  cards: "Cards",
  braces: "Braces within braces",
  indent: "Options within options",
  undoSteps: "Steps of undo",
  columns: "Cards in a row",
  rows: "Rows in all",
  idLength: "An id",
  conditionLength: "A condition",
  treeNodes: "A tree",
  calls: "A tree",
  amount: "A number",
  decimals: "A number",
  textLength: "A text",
  times: "Times",
  memory: "Deeds of a game",
  exportedMinds: "Beliefs and reactions",
  exportedVisits: "Beliefs and reactions",
  intentions: "Intentions from",
  unrollings: "A recursive fact",
  unrolledChain: "A recursive fact",
  distance: "A distance",
  seconds: "A distance",
  cost: "A distance",
  levels: "Levels",
  observers: "Levels",
  occluders: "Levels",
  markers: "Levels",
  modelBytes: "An imported model",
  modelTriangles: "An imported model",
  ktx2Side: "A KTX2",
  assetBytes: "All imported",
  cells: "Cells",
  sabreNesting: "A Sabre problem",
  reactions: "Reactions",
  reasons: "Reasons within",
  tangledBeliefs: "Beliefs within",
  analysis: "Work in following",
  loopSteps: "In a loop",
  loopTexts: "In a loop",
  statesTried: "States before one beat",
  replayOrders: "Orders in a replay",
  population: "People",
  repeatedThings: "Areas and objects",
  generatedAreas: "Generated areas",
  grammarDepth: "One expansion",
  expansions: "One expansion",
  expandedText: "One expansion",
  reach: "A role",
  madeAtOnce: "Things made",
  castsTried: "Casts tried for one area",
};

test.each(Object.entries(LIMITS))("the manual's row for the limit of %s has its whole figure", (name, figure) => {
  const page = readFileSync("docs/limits.md", "utf8").replaceAll(" MB", ",000,000");
  const row = page.split("\n").find((line) => line.startsWith(`| ${ROWS[name]}`));
  expect(row.match(/\d+(,\d{3})*/g)).toContain(figure.toLocaleString("en"));
});
