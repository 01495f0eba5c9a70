import { expect, test } from "vitest";
import { compileWorld } from "../engine/logic/compile";
import { emptyProject } from "../engine/model/project";
import { readProject } from "../engine/model/read-project";
import { writeProject } from "../engine/model/write-project";
import { readOutline } from "./outline/read-outline";
import { readExpressions } from "./pddl/expressions";
import { importPredicates } from "./predicates/read-predicates";
import { decodeText } from "./text";
import { readTracery, writeTracery } from "./tracery";

const inLatin1 = (text) => decodeText(Buffer.from(text, "latin1"));
const project = { ...emptyProject("Café"), events: { wait: { label: "Wait", roles: [] } } };
const world = compileWorld(project);
const outline = (text) => readOutline(text, world);
const pddl = (text) => readExpressions({ name: "d.pddl", text });
const predicates = (text) => importPredicates(project, text);

test.each([
  ["project", readProject, writeProject(project), "line 5, column 15"],
  ["damaged project", String, writeProject(project).slice(0, -20), "line 5, column 15"],
  ["pack", String, '{"format": "beatwright-pack",\n"name": "é"}', "line 2, column 10"],
  ["saved game", String, '{"format": "beatwright-save",\n"name": "é"}', "line 2, column 10"],
  ["outline", outline, "wait\nwait(josé)", "line 2, column 9"],
  ["PDDL file", pddl, "(define\n (café))", "d.pddl, line 2, column 6"],
  ["grammar", readTracery, '{"a": "café"}', "line 1, column 11"],
  ["list of facts", predicates, "isCat(tom);\nisCat(zoé);", "line 2, column 9"],
])("a %s in a code page is refused, with the place and the remedy", (_, read, text, place) => {
  expect(() => read(inLatin1(text))).toThrow(new RegExp(`^${place}: .*Save it as UTF-8`));
});

test.each([
  ["outline", outline, "wait # café"],
  ["PDDL file", (text) => pddl(text).map(({ word }) => word), "a ; café\nb"],
  ["list of facts", predicates, "isCat(tom); % café"],
])("a lost letter in a comment of a %s does no harm", (_, read, text) => {
  expect(read(inLatin1(text))).toEqual(read(text));
});

test("UTF-16 without a byte-order mark is refused, and not guessed at", () => {
  expect(() => decodeText(Buffer.from("wait", "utf16le"))).toThrow("Save it as UTF-8");
});

test("what we wrote reads back, though an author had pasted the sign for a lost letter", () => {
  const marked = { ...project, name: "Caf\uFFFD" };
  const text = writeProject(marked);
  const asOnceWritten = text.replace("\\ufffd", "\uFFFD");
  expect(text).not.toContain("\uFFFD");
  for (const file of [text, asOnceWritten]) expect(readProject(decodeText(Buffer.from(file)))).toEqual(marked);
  expect(() => decodeText(Buffer.concat([Buffer.from(asOnceWritten), Buffer.of(0xe9)]))).toThrow("Save it as UTF-8");
  expect(readTracery(writeTracery({ a: ["\uFFFD"] }))).toEqual({ a: ["\uFFFD"] });
});
