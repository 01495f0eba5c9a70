/** Whatever an author writes reaches the reader of an export as it was written. */
import { readFileSync } from "node:fs";
import { parseTwee } from "extwee";
import fc from "fast-check";
import { Fountain } from "fountain-js";
import { Compiler } from "inkjs/full";
import { expect, test } from "vitest";
import { literal } from "../src/engine/dialogue/braces";
import { readProject } from "../src/engine/model/read-project";
import { exportProject } from "../src/exports/export";
import { event, fact } from "./worlds";
import { cardWith, talk, withArc } from "./writing";

const storyOf = (fault) => readProject(readFileSync(`test/fixtures/faults/${fault}/story.story.json`, "utf8"));
const exported = async (project, format, language) =>
  (await exportProject(project, { format, language }, { player: async () => "" })).contents;
const saying = (texts, who) =>
  withArc(talk, [cardWith("c", { lines: texts.map((text, i) => ({ id: `l${i}`, who, text })) })]);

function played(ink) {
  const compiler = new Compiler(ink);
  const story = compiler.Compile();
  // Ink asks about any line that begins with "return", and plays it all the same.
  const warnings = compiler.warnings.filter((warning) => !warning.includes("'~' before 'return'"));
  expect([...compiler.errors, ...warnings]).toEqual([]);
  return story.ContinueMaximally().trim().split("\n");
}

const INK_WORDS =
  "once cycle shuffle stopping true false not and or mod has hasnt else return temp ref function END DONE VAR CONST LIST INCLUDE EXTERNAL TODO".split(
    " ",
  );
const SIGNS = [..."\\{}|<>#[]~/*-+=():&!_@.^$%\"'", "->", "<>", "//", "/*", "*/", "[[", "]]", "...", "TO:"];
const awkwardLines = fc.array(
  fc
    .array(fc.constantFrom(...INK_WORDS, ...SIGNS, ...SIGNS, "D", "x", " ", " "), { minLength: 1, maxLength: 6 })
    .map((parts) => parts.join("").replace(/ +/g, " ").trim())
    .filter((text) => text !== ""),
  { minLength: 20, maxLength: 20 },
);

test("any narration plays in ink as it was written", async () => {
  expect(played(await exported(saying(["INCLUDED in the price."]), "ink"))[1]).toBe("INCLUDED in the price.");
  await fc.assert(
    fc.asyncProperty(awkwardLines, async (texts) => {
      expect(played(await exported(saying(texts.map((text) => literal(text))), "ink")).slice(1)).toEqual(texts);
    }),
    { seed: 1, numRuns: 20, endOnFailure: true },
  );
});

test.each([...INK_WORDS, "once-more", "shuffled"].map((word) => word.toLowerCase()))(
  "a fact called %s can be tested in ink",
  async (word) => {
    const id = `is-${word}`;
    const world = {
      ...talk,
      facts: { ...talk.facts, [id]: fact(word) },
      events: { ...talk.events, mark: event("Mark", "a:person", [], [id]) },
    };
    const project = withArc(world, ["mark ann", { ...cardWith("c", { text: "It held" }), when: id }]);
    expect(played(await exported(project, "ink"))).toContain("It held.");
  },
);

test("any line reads in Fountain as it was written, with no emphasis", async () => {
  const SIGN_OF = { amp: "&", lt: "<", gt: ">", quot: '"' };
  await fc.assert(
    fc.asyncProperty(awkwardLines, async (texts) => {
      const { html } = new Fountain().parse(
        await exported(
          saying(
            texts.map((text) => literal(text)),
            "a",
          ),
          "fountain",
        ),
      );
      const read = [...html.script.matchAll(/<h4>ANN<\/h4><p>(.*?)<\/p>/g)].map(([, text]) =>
        text.replace(/&(amp|lt|gt|quot);/g, (_, name) => SIGN_OF[name]).replaceAll("\u2060", ""),
      );
      expect(read).toEqual(texts);
    }),
    { seed: 2, numRuns: 20, endOnFailure: true },
  );
});

test("Fountain has a backslash only before a star, and before underscores that would underline", async () => {
  const texts = ["...and then", "my_file", "Sign here: ____", "C:\\boat", "#1 @home", "_under_ *star*"];
  const lines = (await exported(saying(texts, "a"), "fountain")).replaceAll("\u2060", "").split("\n");
  expect(lines).toEqual(expect.arrayContaining([...texts.slice(0, -1), "\\_under\\_ \\*star\\*"]));
});

test("brackets in a default line are shown, unless they set something that the line reads", async () => {
  const project = storyOf("brackets-vanish");
  expect(played(await exported(project, "ink")).slice(1)).toEqual([
    "The pilot: [sighs] Morning, the cook.",
    "The pilot: [Note: the tide is out] Mind the step.",
  ]);
  const lines = ["[boat:#craft#]A #boat#, my #boat#.", "#aside# At [12:30], pier #3."];
  const greet = { ...project.events.greet, lines: lines.map((text, i) => ({ id: `l${i}`, text })) };
  const grammar = { craft: ["[unused:x]skiff"], aside: ["[eyes the #craft#]"] };
  expect(played(await exported({ ...project, grammar, events: { greet } }, "ink")).slice(1)).toEqual([
    "A skiff, my skiff.",
    "[eyes the skiff] At [12:30], pier #3.",
  ]);
});

test("Twee and the page have the language and the direction of their edition", async () => {
  const project = storyOf("rtl-export");
  async function pageOfTwee(language) {
    const [script] = (await exported(project, "twee", language)).match(/(?<=\[script\]\n).*/);
    const document = { documentElement: {} };
    new Function("document", script)(document);
    return document.documentElement;
  }
  expect(await pageOfTwee("Arabic")).toEqual({ lang: "ar", dir: "rtl" });
  expect(await pageOfTwee()).toEqual({ lang: "en", dir: "ltr" });
  const { passages } = parseTwee(await exported(project, "twee", "Arabic"));
  expect(passages.find(({ tags }) => tags.includes("stylesheet")).text).toContain("text-align: right");
  expect(await exported(project, "html", "Arabic")).toContain('<html lang="ar" dir="rtl">');
});
