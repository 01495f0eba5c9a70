import { toJsonSchema } from "@valibot/to-json-schema";
import { expect, test } from "vitest";
import { bank, bankText } from "../../../test/worlds";
import { decodeText } from "../../formats/text";
import { readProject } from "./read-project";
import { DEFINITIONS, projectSchema } from "./schema";
import { writeProject } from "./write-project";

const edited = (change) => {
  const copy = structuredClone(bank);
  change(copy);
  return JSON.stringify(copy);
};

test("saving is canonical: the order of keys makes no difference, and one edit changes one line", () => {
  const reversed = JSON.stringify(bank, (_, value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value,
  );
  expect(writeProject(readProject(reversed))).toBe(bankText);
  const lines = writeProject(readProject(edited((project) => (project.objects.boss.label = "Босс")))).split("\n");
  expect(lines.filter((line, i) => line !== bankText.split("\n")[i])).toEqual(['      "label": "Босс",']);
});

test("unknown fields survive, and missing tables are empty", () => {
  const text = edited((project) => Object.assign(project.objects.boss, { mine: { deep: [1] } }));
  expect(readProject(writeProject(readProject(text))).objects.boss.mine).toEqual({ deep: [1] });
  expect(readProject('{"format": "beatwright-story", "version": 1}').events).toEqual({});
});

test.each([
  ["UTF-8 with a byte-order mark", Buffer.from(`\uFEFF${bankText}`)],
  ["UTF-16 with CRLF", Buffer.from(`\uFEFF${bankText.replaceAll("\n", "\r\n")}`, "utf16le")],
  ["big-endian UTF-16", Buffer.from(`\uFEFF${bankText}`, "utf16le").swap16()],
])("%s reads like a clean file", (_, bytes) => {
  expect(readProject(decodeText(bytes))).toEqual(bank);
});

test.each([
  ["", "The file is empty."],
  ["(define (domain x))", "not a Beatwright project"],
  ['{"name": "package"}', "not a Beatwright project"],
  ['{\n  "a": 1\n  "b": 2}', "line 3, column 3: Expected a comma or }."],
  ['{"a": 1, "a": 2}', 'line 1, column 10: "a" is given twice.'],
  [bankText.slice(0, 5000), "cut short"],
  ["[".repeat(100_000), "nested more than 500 levels"],
  [edited((project) => (project.version = 3)), "saved by a newer Beatwright"],
  [edited((project) => (project.objects.boss.position = [1, "2"])), "objects.boss.position[1]: Expected number"],
  [edited((project) => delete project.objects.boss.kind), "objects.boss.kind: This field is missing."],
  [edited((project) => (project.objects["The Boss"] = project.objects.boss)), "objects.The Boss: An id is lower-case"],
  [edited((project) => (project.objects.constructor = { label: 3 })), "objects.constructor.label: Expected text"],
  [edited((project) => (project.endings = [])), "endings: Expected rows by name"],
  [edited((project) => project.objects.boss.position.push(3)), "objects.boss.position[2]: This list has too many"],
  [bankText.replace(/"heading": -?\d+/, '"heading": 1e999'), "heading: Expected at most"],
  [
    edited((project) => (project.arcs.heist.beats[1].cards[0].id = "card-1")),
    'arcs.heist.beats[1]: The id "card-1" is used twice',
  ],
])("a bad file is refused with the place and the cause (%#)", (text, message) => {
  expect(() => readProject(text)).toThrow(message);
});

test("the published JSON Schema is the one in force", async () => {
  const { $defs, ...made } = toJsonSchema(projectSchema, {
    definitions: DEFINITIONS,
    target: "draft-2020-12",
    overrideAction: ({ valibotAction, jsonSchema }) =>
      valibotAction.type === "regex" ? { ...jsonSchema, pattern: valibotAction.requirement.source } : undefined,
  });
  // Only what has a name stays a definition.
  const named = Object.fromEntries(Object.keys(DEFINITIONS).map((name) => [name, $defs[name]]));
  const inline = (name, value) =>
    name === "default" && value === "-"
      ? undefined
      : /\/\d+$/.test(value?.$ref)
        ? $defs[value.$ref.split("/").at(-1)]
        : value;
  const schema = JSON.parse(JSON.stringify({ title: "Beatwright project", ...made, $defs: named }, inline));
  await expect(`${JSON.stringify(schema, null, 2)}\n`).toMatchFileSnapshot("../../../public/story.schema.json");
});
