/** Braces through translation, renaming, searching and the step from format 1. */
import { expect, test } from "vitest";
import { readFileSync } from "node:fs";
import { cardWith, market, playedLines, say, withArc } from "../../../test/writing";
import { importSheet, writeSheet } from "../../formats/csv";
import { checkProject } from "../checks/check";
import { removeRows, renameRows } from "../editing/references";
import { withTranslatedVisits } from "../editing/rewrite-translations";
import { renameRole } from "../editing/role-names";
import { usagesOf } from "../editing/usages";
import { compileWorld } from "../logic/compile";
import { readProject } from "../model/read-project";
import { withLabel } from "../model/visits";
import { replaced, search } from "./search";

const problemsIn = (project) =>
  checkProject(project, compileWorld(project)).filter(({ place }) => /^(languages|arcs)/.test(place));

function withSheet(project, sheet) {
  const { language, translations, notes } = importSheet(project, sheet);
  return { project: { ...project, languages: { [language]: translations } }, notes };
}

const fixture = (name) =>
  readFileSync(new URL(`../../../test/fixtures/faults/gender-plural/${name}`, import.meta.url), "utf8");

test("a translation agrees with a participant, and English modifiers never meet its words", () => {
  const ferry = readProject(fixture("story.story.json"));
  const { project, notes } = withSheet(ferry, fixture("fr.csv"));
  expect(notes).toEqual([expect.stringContaining("“.a” makes English words")]);
  expect(playedLines(project, "French").slice(1)).toEqual(["I caught an eel.", "Prêt, the cook ?"]);
  const mended =
    "id,translation (French),gender\nl2,J’ai pris #fish#.,\ngrammar.fish.1,une anguille,\nobjects.cook,la cuisinière,f\n";
  expect(playedLines(withSheet(project, mended).project, "French").slice(1)).toEqual([
    "J’ai pris une anguille.",
    "Prête, la cuisinière ?",
  ]);
});

test("a translator may give a name another gender, with or without other words", () => {
  const english = withArc(market, [say({ text: "{eel, select, female {she} male {he} other {it}}" })]);
  const sheet = writeSheet(english, "French").text;
  expect(sheet).toContain("Ann,,,female");
  const { project } = withSheet(english, sheet.replace("the eel,the eel,,,", "the eel,the eel,,,Feminine"));
  expect(Object.keys(project.languages.french.texts)).toEqual(["objects.eel"]);
  expect([playedLines(project), playedLines(project, "French")]).toEqual([["it"], ["she"]]);
  expect(() => withSheet(english, "id,translation (French),gender\nobjects.eel,x,femme")).toThrow(/row 2.*femme/);
});

test("a translation may use any form, and one that is faulty gives way to the original", () => {
  const english = withArc({ ...market, flags: ["gold = 1500"] }, [
    say({ text: "Gold." }, { text: "Two." }, { text: "Three." }),
  ]);
  const { project } = withSheet(
    english,
    'id,translation (German)\nl0,"{Na|Nun}, {gold, plural, one {# Münze} other {# Münzen}}"\nl1,{silber}\nl2,{if met: a',
  );
  expect(playedLines(project, "German")).toEqual(["Na, 1.500 Münzen", "Two.", "Three."]);
  expect(problemsIn(project).map(({ place }) => place)).toEqual([
    "languages.german.texts.l1",
    "languages.german.texts.l2",
  ]);
});

test("a quest speaks its template's translation about its own cast", () => {
  const quest = { template: "errand", cast: { giver: "ann", person: "bob" } };
  const project = withArc(market, [say({ text: "{ann} waits." })], { quest });
  const text =
    "{giver} est {giver, select, female {prête} other {prêt}}{if giver is person and not glad(giver): , hélas}.";
  const languages = { fr: { label: "fr", texts: { l0: { source: "{giver} waits.", text } } } };
  expect(playedLines({ ...project, languages }, "fr")).toEqual(["Ann est prête, hélas."]);
});

const TEXT =
  "{eel} {if glad(b) and met: {gold, plural, one {a} other {# {b}}} | no} {b, select, male {he} other {{gold+1}}}";

function everywhere() {
  const project = withArc({ ...market, grammar: { hello: ["{gold} {eel}"] } }, [
    { label: "Top", ...cardWith("c", { text: TEXT, lines: [{ id: "l", text: TEXT }] }) },
    { exits: [{ id: "w", to: "b0", choice: "Pay {gold}" }] },
  ]);
  const texts = { l: { source: TEXT, text: "{title} {visits(top)} {a, select, other {{b}}}" } };
  return { ...project, languages: { fr: { label: "French", texts } } };
}

const wordsIn = ({ arcs, languages, grammar }) => ({
  card: arcs.main.beats[0].cards[0].text,
  line: arcs.main.beats[0].cards[0].lines[0].text,
  source: languages.fr.texts.l.source,
  french: languages.fr.texts.l.text,
  choice: arcs.main.beats[1].exits[0].choice,
  rule: grammar.hello[0],
});
const alike = (text) => ({ card: text, line: text, source: text });

test("renaming reaches into braces, in translations and the grammar too", () => {
  const renames = [
    ["facts", "gold", "coins"],
    ["facts", "title", "rank"],
    ["objects", "eel", "fish"],
  ];
  const renamed = renameRows(
    everywhere(),
    renames.map(([table, id, to]) => [{ table, id }, to]),
  );
  const before = renameRole(renamed, { table: "events", id: "greet" }, "b", "other");
  const after = withTranslatedVisits(before, { ...before, arcs: { main: withLabel(before.arcs.main, "b0", "Gate") } });
  expect(wordsIn(after)).toEqual({
    ...alike(
      "{fish} {if glad(other) and met: {coins, plural, one {a} other {# {other}}} | no} {other, select, male {he} other {{coins + 1}}}",
    ),
    french: "{rank} {visits(gate)} {a, select, other {{other}}}",
    choice: "Pay {coins}",
    rule: "{coins} {fish}",
  });
  expect(problemsIn(after).filter(({ message }) => /called|changed since/.test(message))).toEqual([]);
  expect(usagesOf(after, [{ table: "objects", id: "fish" }])).toEqual([{ table: "arcs", id: "main" }]);
});

test("deleting leaves plain words, and a card that outlives its event names its cast", () => {
  const gone = [
    { table: "facts", id: "gold" },
    { table: "facts", id: "glad" },
    { table: "objects", id: "eel" },
  ];
  expect(wordsIn(removeRows(everywhere(), gone).project)).toMatchObject({
    ...alike("the eel gold {b} {b, select, male {he} other {gold+1}}"),
    choice: "Pay gold",
  });
  expect(wordsIn(removeRows(everywhere(), [{ table: "events", id: "greet" }]).project).line).toBe(
    TEXT.replaceAll(/\bb\b/g, "bob"),
  );
});

test("search and replace touches the words within braces, and never their code", () => {
  const project = withArc(market, [say({ text: "gold {if gold > 1: gold | {gold, plural, other {# gold}}} \\{gold" })]);
  expect(search(project, { text: "other" })).toEqual([]);
  const after = replaced(project, { text: "gold" }, "{a|#}");
  expect(playedLines({ ...after, flags: ["gold = 1"] })).toEqual(["{a|#} 1 {a|#} {{a|#}"]);
});

test("format 1 goes on showing the braces that it showed, and its translations stay fresh", () => {
  const text = "{a} says {gold} or {x|y} \\{b} }";
  const old = withArc({ ...market, grammar: { hello: ["{sic} \\{ {b}"], unsaid: ["{giver}"] } }, [
    cardWith("c", { lines: [{ id: "l", text }] }),
    "greet ann bob",
  ]);
  const languages = { fr: { label: "fr", texts: { l: { source: text, text: "{a} dit {gold}" } } } };
  const project = readProject(JSON.stringify({ ...old, version: 1, languages }));
  expect([playedLines(project), playedLines(project, "fr")[0]]).toEqual([
    ["Ann says {gold} or {x|y} \\Bob }", "{sic} { Bob, Bob."],
    "Ann dit {gold}",
  ]);
  expect([problemsIn(project), project.grammar.unsaid]).toEqual([[], ["{giver}"]]);
});
