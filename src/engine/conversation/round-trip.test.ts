import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import * as v from "valibot";
import { expect, test } from "vitest";
import { randomArc, randomJunk, randomText, world } from "../../../test/random-arcs";
import { awkward } from "../../../test/writing";
import { idSource } from "../model/ids";
import { readProject } from "../model/read-project";
import { RecordStore } from "../model/records/store";
import { arc as arcSchema } from "../model/schemas/arcs";
import { readText, textOf } from "./arc-text";

const RUNS = { seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.RUNS ?? 400) };
const EMPTY = { label: "Any", order: 1, beats: [] };
const typed = (text, before = textOf(world, EMPTY), prefix = "new") =>
  readText(world, before, text, idSource(prefix, []));

function expectUnchanged(project, arc) {
  const shown = textOf(project, arc);
  const read = readText(project, shown, shown.text, () => "unexpected");
  expect(read.arc, shown.text).toEqual(arc);
  expect(read.arc).toBe(arc);
  expect([...read.names.characters, ...read.names.endings]).toEqual([]);
}

test("any arc's text reads back as the very same records", () => {
  fc.assert(
    fc.property(randomArc, (arc) => expectUnchanged(world, arc)),
    RUNS,
  );
});

test.each(readdirSync("public/examples").filter((name) => name.endsWith(".story.json")))(
  "so does every arc of %s",
  (name) => {
    const project = readProject(readFileSync(`public/examples/${name}`, "utf8"));
    for (const arc of Object.values(project.arcs)) expectUnchanged(project, arc);
  },
);

test("awkward words survive being pasted into another arc", () => {
  const words = ({ beats }) => [
    beats.flatMap(({ cards }) => cards.map(({ text, note, lines }) => [text, note, lines[0].text])),
    beats.flatMap(({ exits = [] }) =>
      exits.map(({ choice, to }) => [choice, beats.find(({ id }) => id === to).ending]),
    ),
    beats.flatMap(({ label }) => label ?? []),
  ];
  const { text } = textOf(awkward, awkward.arcs.main);
  expect(words(readText(awkward, textOf(awkward, EMPTY), text, idSource("new", [])).arc)).toEqual(
    words(awkward.arcs.main),
  );
});

test("a typed text is printed as one that is read as the same beats", () => {
  fc.assert(
    fc.property(randomText, (text) => {
      const first = typed(text);
      expect(typed(text, first, "unexpected").arc).toBe(first.arc);
      expectUnchanged(world, first.arc);
      expect(textOf(world, first.arc).text).not.toContain("^");
    }),
    RUNS,
  );
});

test("whatever is typed over any arc gives one that can be stored and opened again", () => {
  fc.assert(
    fc.property(randomArc, randomJunk, fc.nat(), fc.nat(40), (arc, junk, place, length) => {
      const shown = textOf(world, arc);
      const at = place % (shown.text.length + 1);
      const read = typed(shown.text.slice(0, at) + junk + shown.text.slice(at + length), shown);
      expect(v.safeParse(arcSchema, read.arc).issues).toBeUndefined();
      expect(RecordStore.of({ ...world, arcs: { main: read.arc } }).project.arcs.main).toEqual(read.arc);
      expectUnchanged(world, read.arc);
    }),
    RUNS,
  );
});
