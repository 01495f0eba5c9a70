import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { author, edited, STORY_EDITS } from "../../../test/story-edits";
import { series, WORLD_EDITS } from "../../../test/world-edits";
import { bank, bears } from "../../../test/worlds";
import { withRuleTexts } from "../model/grammar-rules";
import { readProject } from "../model/read-project";
import { writeProject } from "../model/write-project";
import { mapTexts } from "./texts";
import { translatable } from "./translation";

const markOf = (text) => /⟨\w+⟩/.exec(text)?.[0];

/** Every text has a mark of its own, and so has its French. */
function inFrench(plain) {
  let count = 0;
  const project = mapTexts(plain, ({ id, text, isStock }) =>
    id === undefined || isStock ? text : `⟨t${++count}⟩ ${text}`,
  );
  const marked = translatable(project).filter(({ text }) => markOf(text));
  const texts = Object.fromEntries(marked.map(({ id, text }) => [id, { source: text, text: `${text} en français` }]));
  return { ...project, languages: { fr: { label: "French", texts } } };
}

test("a translation stays with its text under any edit, and no other text speaks it", () => {
  const { remove, rename, role, place, duplicate } = WORLD_EDITS;
  const edits = { ...STORY_EDITS, remove, rename, role, place, duplicate };
  const property = fc.property(
    fc.constantFrom(inFrench(bank), inFrench(bears)),
    series(Object.keys(edits)),
    (start, steps) => {
      const copied = new Set();
      const end = edited(start, edits, steps, author("new"), (project, edit) => {
        const seen = new Set();
        const texts = translatable(project);
        for (const { text } of texts) (seen.has(markOf(text)) ? copied : seen).add(markOf(text));
        const wrong = texts.filter(({ id, text }) => {
          const french = project.languages.fr.texts[id]?.text;
          const isOwed = markOf(text)?.startsWith("⟨t") && !copied.has(markOf(text));
          return french === undefined ? isOwed : markOf(french) !== markOf(text);
        });
        expect([edit, wrong]).toEqual([edit, []]);
      });
      expect(translatable(readProject(writeProject(end)))).toEqual(translatable(end));
    },
  );
  fc.assert(property, { seed: 1, numRuns: 25, endOnFailure: true });
});

test("a new thing with a deleted thing's id does not speak its French", () => {
  const start = inFrench({ ...bears, endings: { ending: { label: "Lost" } } });
  const edits = { drop: (project) => ({ ...project, endings: {} }), add: STORY_EDITS.ending };
  const end = edited(start, edits, [["drop"], ["add"]], author("new"));
  expect([Object.keys(end.endings), "endings.ending" in start.languages.fr.texts]).toEqual([["ending"], true]);
  expect(end.languages.fr.texts["endings.ending"]).toBeUndefined();
});

test("importing a grammar over another keeps each rule's id with its words", () => {
  const { grammar, ruleIds } = withRuleTexts(
    { grammar: { hi: ["Hello", "Hey"] } },
    { hi: ["Morning", "Hey", "Hello"] },
  );
  expect([grammar.hi, ruleIds.hi.slice(1)]).toEqual([
    ["Morning", "Hey", "Hello"],
    ["2", "1"],
  ]);
  expect(ruleIds.hi[0]).toMatch(/^\w{10}$/);
});

test("every id that the first release gave to translators finds the same text", () => {
  const given = JSON.parse(readFileSync("test/fixtures/format-1/text-ids.json", "utf8"));
  for (const [name, texts] of Object.entries(given)) {
    const project = readProject(readFileSync(`test/fixtures/format-1/${name}`, "utf8"));
    const now = translatable(readProject(writeProject(project))).map(({ id, text }) => [id, text]);
    expect(Object.fromEntries(now)).toMatchObject(texts);
  }
});
