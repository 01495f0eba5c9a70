import { readFileSync } from "node:fs";
import { dsvFormat } from "d3-dsv";
import { describe, expect, test } from "vitest";
import { checkWriting } from "../src/engine/checks/writing";
import { compileWorld } from "../src/engine/logic/compile";
import { readProject } from "../src/engine/model/read-project";
import { standingIn, translatable } from "../src/engine/writing/translation";
import { exportProject } from "../src/exports/export";
import { importSheet, writeSheet } from "../src/formats/csv";
import { decodeText } from "../src/formats/text";
import { talk } from "./writing";

const fileOf = (path) => decodeText(readFileSync(`test/fixtures/faults/${path}`));
const storyOf = (fault) => readProject(fileOf(`${fault}/story.story.json`));
const csv = dsvFormat(",");
const rowsOf = (project, language) => csv.parseRows(writeSheet(project, language).text.slice(1));
function into(project, sheet) {
  const { language, translations } = importSheet(project, sheet);
  return { ...project, languages: { [language]: translations } };
}
const withGreeting = (text) =>
  csv.formatRows([
    ["id", "translation (x)"],
    ["greeting", text],
  ]);

test("a sheet in a code page is refused, with its row and the way to save it", () => {
  expect(() => importSheet(storyOf("csv-code-page"), fileOf("csv-code-page/ru.csv"))).toThrow(/^row 2: .*CSV UTF-8/);
});

test("a lost letter does no harm in a cell that is not kept", () => {
  expect(importSheet(talk, "Caf\uFFFD\nid,context,translation (x)\nobjects.ann,caf\uFFFD,Anne").count).toBe(1);
});

test("a comma without quotation marks never cuts a translation short", () => {
  const [header, ...rows] = fileOf("csv-comma-truncates/fr.csv").trim().split("\n");
  for (const row of rows)
    expect(() => importSheet(storyOf("csv-comma-truncates"), `${header}\n${row}`)).toThrow(/^row 2: .*quotation marks/);
});

test.each([
  ["id,translation (x),status,\ngreeting,Salut, toi,", "row 2: Its cells do not fit their headings: “toi”"],
  ["id,translation (x),\ngreeting,Salut, toi", "row 2: It has more cells"],
  ["id,translation (x),notes\ngreeting,Salut, toi,", "row 2: It has more cells"],
  ['id,translation (x)\ngreeting,"Salut"!\n\nobjects.ann,Anne', "row 2: A cell goes on after its closing"],
  ['id,translation (x)\nobjects.ann,Anne\ngreeting,"Salut"!', "row 3: A cell goes on after its closing"],
])("%j is refused", (sheet, message) => expect(() => importSheet(talk, sheet)).toThrow(message));

test.each(["???", "?????? ????, {b}.", "Dzi?kuj?, {b}.", "OK ???? ?????", "#NAME?", "#ИМЯ?", "#DIV/0!", "Err:509"])(
  "%s is no translation",
  (text) => {
    const sheet = csv.formatRows([
      ["id", "translation (x)"],
      ["objects.ann", text],
    ]);
    expect(() => importSheet(talk, sheet)).toThrow(/^row 2: Its translation.*(formula|CSV UTF-8)/);
  },
);

test.each(["Quoi ???", "¿Qué?", "え?そう?", "…", "#1!?", "#hello#, {b} ?"])("%s is a translation", (text) => {
  expect(into(talk, withGreeting(text)).languages.x.texts.greeting.text).toBe(text);
});

describe("a stale translation", () => {
  const project = storyOf("stale-flag-lost");
  function standingAfter(edit, start = project) {
    const rows = rowsOf(project, "German").map((row) => edit(row, row[0] === "l1"));
    const line = translatable(project).find(({ id }) => id === "l1");
    return standingIn(into(start, csv.formatRows(rows)).languages.german, line);
  }

  test("stays stale when its sheet comes back untouched, with or without its status", () => {
    expect(into(project, writeSheet(project, "German").text.slice(1)).languages).toEqual(project.languages);
    expect(standingAfter((row) => row.slice(0, 6))).toBe("stale");
    expect(standingAfter((row) => row, { ...project, languages: undefined })).toBe("stale");
  });

  test("is current once its words are changed, or its status is cleared", () => {
    expect(standingAfter((row, isIt) => (isIt ? row.with(5, "Schöner Morgen.") : row))).toBe("translated");
    expect(standingAfter((row, isIt) => (isIt ? row.with(6, "") : row))).toBe("translated");
  });
});

describe("a translation whose syntax was translated too", () => {
  const project = storyOf("translated-symbol");
  const sheetWith = (text) =>
    csv.formatRows([
      ["id", "translation (French)"],
      ["l1", text],
    ]);
  const script = async (edition) =>
    (await exportProject(edition, { format: "fountain", language: "French" }, {})).contents;

  test.each([
    [fileOf("translated-symbol/fr.csv"), 'There is no symbol called "bonjour"'],
    [sheetWith("#hello#, {cible}."), 'There is no role, object or value called "cible"'],
    [sheetWith("#hello.majuscule#, {target}."), 'There is no modifier called "majuscule"'],
  ])("is a problem, and no player reads it (%#)", async (sheet, cause) => {
    expect(importSheet(project, sheet).notes).toEqual([expect.stringContaining(cause)]);
    expect(checkWriting(into(project, sheet), compileWorld(project))).toMatchObject([
      { message: expect.stringContaining(cause) },
    ]);
    expect(await script(into(project, sheet))).toMatch(/\n(Morning|Ahoy), the cook\./);
  });

  test("may name another of the event's roles, and leave a variation out", async () => {
    const edition = into(project, sheetWith("Ici {actor}, {target}."));
    expect(checkWriting(edition, compileWorld(project))).toEqual([]);
    expect(await script(edition)).toContain("Ici the pilot, the cook.");
  });
});

test("the choice to wait has a row", () => {
  expect(rowsOf(storyOf("wait-untranslatable")).map((row) => row[4])).toContain("Wait");
});
