import { readFileSync } from "node:fs";
import { dsvFormat } from "d3-dsv";
import { parseTwee } from "extwee";
import { Fountain } from "fountain-js";
import validator from "gltf-validator";
import { Compiler } from "inkjs/full";
import { describe, expect, test } from "vitest";
import { translatable, translated } from "../src/engine/writing/translation";
import { exportProject } from "../src/exports/export";
import { importSheet } from "../src/formats/csv";
import { bank, bears } from "./worlds";
import { AWKWARD, awkward, cardWith, hostile, MARKUP, talk, withArc } from "./writing";

const player = async () => readFileSync("dist/studio/player.js", "utf8");
const exported = async (project, format, more) =>
  (await exportProject(project, { format, ...more }, { player })).contents;
const bare = (text) => text.replaceAll("\u2060", "").replace(/\.$/, "").toLowerCase();
const unescaped = (html) => html.replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code));

test("ink keeps every text, line id, choice and ending", async () => {
  const compiler = new Compiler(await exported(awkward, "ink"));
  const story = compiler.Compile();
  expect([...compiler.errors, ...compiler.warnings]).toEqual([]);
  for (const [i, text] of AWKWARD.entries()) {
    expect(bare(story.Continue().trim())).toBe(bare(text));
    expect([story.Continue().trim(), story.currentTags]).toEqual([`Ann: ${text}`, [`id:l${i}`]]);
  }
  story.ContinueMaximally();
  expect(story.currentChoices.map(({ text }) => text)).toEqual(AWKWARD);
  const fork = story.state.ToJson();
  for (const [i, text] of AWKWARD.entries()) {
    story.state.LoadJson(fork);
    story.ChooseChoiceIndex(i);
    expect([story.Continue().trim(), story.currentTags]).toEqual([text, [`ending:e${i}`]]);
  }
});

test("ink says only the line that a tree would choose", async () => {
  const told = new Compiler(await exported(bears, "ink")).Compile().ContinueMaximally();
  expect(told.match(/.*the ball.*|.*BACK.*/g)).toEqual(["Bo: Could we have the ball, please?"]);
});

test.each([awkward, bears, bank])("Twee parses, and every link leads to a passage (%#)", async (project) => {
  const { IFID, start, passages } = parseTwee(await exported(project, "twee"));
  const names = passages.map(({ name }) => name);
  const body = passages.map(({ text }) => text).join("\n");
  expect(IFID).toMatch(/^[\dA-F]{8}-[\dA-F]{4}-4[\dA-F]{3}-[89AB][\dA-F]{3}-[\dA-F]{12}$/);
  expect(new Set(names).size).toBe(names.length);
  const shown = body.replace(/<!--.*?-->/g, "");
  const targets = [...shown.matchAll(/\[\[(?:[^\]|]*\|)?([^\]]*)\]\]|data-passage="([^"]*)"/g)].map(
    (m) => m[1] ?? m[2],
  );
  expect(targets.length).toBeGreaterThan(10);
  expect([start, ...targets].filter((name) => !names.includes(name))).toEqual([]);
  const endings = passages.flatMap(({ tags }) => tags.filter((tag) => tag.startsWith("ending-")));
  expect(endings.sort()).toEqual(
    Object.keys(project.endings)
      .map((id) => `ending-${id}`)
      .sort(),
  );
  if (project !== awkward) return;
  const said = [...shown.matchAll(/<p>''Ann:'' (.*?)<\/p>/g)].map((m) => m[1]);
  expect(said.map(unescaped)).toEqual(AWKWARD);
  expect(said.join(" ")).not.toMatch(/[<>[\]$_*=@]|\/\//);
});

test("Fountain keeps action as action and dialogue as dialogue", async () => {
  const { tokens } = new Fountain().parse(await exported(awkward, "fountain"), true);
  const textsOf = (wanted) =>
    tokens.filter(({ type }) => type === wanted).map(({ text }) => bare(text.replace(/\\([*_])/g, "$1")));
  expect(textsOf("dialogue")).toEqual(AWKWARD.map(bare));
  expect(textsOf("action").slice(0, AWKWARD.length)).toEqual(AWKWARD.map(bare));
  expect(new Set(textsOf("character"))).toEqual(new Set(["ann"]));
  expect([textsOf("scene_heading"), textsOf("transition"), textsOf("note").length]).toEqual([[], [], AWKWARD.length]);
});

test("a screenplay has acts, scenes and the lines of inserted events", async () => {
  const { tokens } = new Fountain().parse(await exported(bank, "fountain", { arc: "heist" }), true);
  const all = tokens.map(({ type, text }) => `${type} ${text}`);
  expect(all).toEqual(
    expect.arrayContaining(["section Thieves fall out", "scene_heading INT. THE VAULT", "dialogue We had a deal!"]),
  );
  expect(all.join("\n")).toMatch(/keycard[^\n]*\n[^\n]*\ncharacter [A-Z ]+\ndialogue (Got it|There we go|Too easy)/);
});

test.each([bears, { ...awkward, objects: { ...talk.objects, bob: { ...talk.objects.bob, label: AWKWARD[18] } } }])(
  "glTF is valid and animated, and keeps ids (%#)",
  { tags: ["slow"] },
  async (project) => {
    const bytes = await exported(project, "gltf");
    const { issues, info } = await validator.validateBytes(bytes);
    expect(issues.messages.filter(({ severity }) => severity < 2)).toEqual([]);
    expect(info.animationCount).toBe(1);
    const length = new DataView(bytes.buffer, bytes.byteOffset).getUint32(12, true);
    const { nodes, scenes } = JSON.parse(new TextDecoder().decode(bytes.subarray(20, 20 + length)));
    // The bees never leave their hive in this arc.
    for (const [id, { label }] of Object.entries(project.objects).filter(([each]) => each !== "bees"))
      expect(nodes.find(({ extras }) => extras?.id === id).name.toLowerCase()).toBe(label.toLowerCase());
    expect(scenes[0].extras.speech.map(({ text }) => text)).toContain(project === bears ? "Catch?" : AWKWARD[1]);
  },
);

test("a page has two scripts whatever the story says, and no notes", { tags: ["slow"] }, async () => {
  const page = await exported(
    withArc(awkward, [cardWith("c", { text: AWKWARD[15], note: "For the authors alone" })]),
    "html",
  );
  expect(page.match(/<\/script|<!--/g)).toEqual(["</script", "</script"]);
  expect(page).not.toMatch(/<img src=x|For the authors alone/);
});

describe("the sheet of lines", () => {
  const rowsOf = async (project, language) =>
    dsvFormat(",").parseRows((await exported(project, "csv", { language })).slice(1));
  const filled = (rows, write) => rows.map((row, i) => (i === 0 ? row : row.with(5, write(row))));
  const into = (project, text) => {
    const { language, translations } = importSheet(project, text);
    return { ...project, languages: { [language]: translations } };
  };

  test("has no cell that a spreadsheet would run, and comes back unchanged", async () => {
    const rows = await rowsOf(awkward, "Echo");
    expect(rows.flat().filter((cell) => /^[=+\-@]/.test(cell))).toEqual([]);
    const back = into(awkward, dsvFormat(",").formatRows(filled(rows, (row) => row[4])));
    expect(Object.keys(back.languages.echo.texts)).toHaveLength(translatable(awkward).length);
    expect(translated(back, "echo")).toEqual({ ...back, writtenIn: "Echo" });
  });

  test("reads alike with semicolons, a title, empty rows, CRLF and its rows reversed", async () => {
    const [header, ...rows] = filled(await rowsOf(bears, "Loud"), (row) => row[4].toUpperCase());
    const saved = dsvFormat(";").formatRows([
      ["Our lines"],
      [],
      header.map((name) => name.replace("id", " ID")),
      [],
      ...rows.toReversed(),
    ]);
    expect(into(bears, saved.replaceAll("\n", "\r\n"))).toEqual(
      into(bears, dsvFormat(",").formatRows([header, ...rows])),
    );
  });

  test("goes by id, and flags what has changed since", async () => {
    const story = (text, rows = []) =>
      withArc(talk, [...rows, cardWith("c", { lines: [{ id: "l", who: "a", text }] })]);
    const sheet = "id,text,translation (French)\nl,Yes.,Oui.\ngone,No.,Non.";
    const moved = into(story("Yes.", ["greet bob ann"]), sheet);
    expect(await exported(moved, "fountain", { language: "French" })).toContain("@ANN\nOui.");
    expect(importSheet(story("Maybe."), sheet).notes).toEqual([
      "Row 2: l is stale. It was “Yes.”, and is now “Maybe.”.",
      'Row 3: no text has the id "gone", so it was left out.',
    ]);
    expect((await rowsOf(into(story("Maybe."), sheet), "French"))[1]).toMatchObject({ 5: "Oui.", 6: "stale" });
  });

  test.each([
    ["", "The file is empty."],
    ["a,b\n1,2", 'no header with a column called "id"'],
    ["id,text\ngreeting,x", 'row 1: It has no column called "translation"'],
    ["id,translation\ngreeting,Salut", "does not say what language"],
    ["id,translation (x)\ngreeting,Salut, toi", "row 2: It has more cells"],
    ["id,translation (x)\ngreeting,A\ngreeting,B", 'row 3: "greeting" has another translation in row 2'],
    ['id,translation (x)\ngreeting,"A\nobjects.ann,Anne', "row 2: A quotation mark is never closed"],
  ])("refuses %j", (text, message) => expect(() => importSheet(talk, text)).toThrow(message));
});

test(
  "ids that objects already have, and labels of markup, are only text in every export",
  { tags: ["slow"] },
  async () => {
    const story = new Compiler(await exported(hostile, "ink")).Compile();
    expect(story.ContinueMaximally()).toContain(`${MARKUP}: ${MARKUP}`);
    expect(await exported(hostile, "fountain", { language: "constructor" })).toContain("\n\\_\\_proto\\_\\_");
    expect(
      parseTwee(await exported(hostile, "twee"))
        .passages.map(({ text }) => text)
        .join(),
    ).not.toContain("<img");
    expect(await exported(hostile, "html")).not.toContain('<img src="http');
    expect(importSheet(hostile, await exported(hostile, "csv", { language: "constructor" })).count).toBe(1);
    expect((await validator.validateBytes(await exported(hostile, "gltf"))).issues.numErrors).toBe(0);
    expect(Object.keys(Object.prototype)).toEqual([]);
  },
);
