import fc from "fast-check";
import { expect, test } from "vitest";
import { randomArc, randomJunk, randomText, world } from "../../../test/random-arcs";
import { writerOn, written } from "../../../test/typing";
import { talk } from "../../../test/writing";
import { removeRows, renameRows } from "../editing/references";
import { instanceOf } from "../generation/instance";
import { compileWorld } from "../logic/compile";
import { mergeProjects } from "../merging/merge";
import { changedArc } from "../model/arc-copy";
import { addEndingAt } from "../model/branch-edits";
import { duplicateCards, removeBeat } from "../model/card-edits";
import { emptyProject } from "../model/project";
import { withRow } from "../model/tables";
import { withLabel } from "../model/visits";
import { completeArc } from "../story/complete";
import { replaced } from "../writing/search";
import { textOf } from "./arc-text";
import { changesBetween, withChanges } from "./changes";

const SCENE =
  "== Hub\nAnn: What do you want?\nBob: Only to talk.\n* The key\n    Ann: It is gone.\n* The door\n    Ann: It is locked.\n-> Hub\n";

/** The scene as the board would have it, with fields that the text does not show. */
function decorated() {
  const { project, arc } = written(SCENE);
  const card = (own) => ({
    ...own,
    status: "final",
    shot: "wide",
    lines: own.lines.map((line) => ({ ...line, seconds: 2 })),
  });
  const beats = arc.beats.map((beat) => ({ ...beat, unknown: 1, cards: beat.cards.map(card) }));
  return writerOn(withRow(project, "arcs", "main", { ...arc, beats, responses: [{ id: "r", at: [beats[1].id] }] }));
}

const byText = (lines) => Object.fromEntries(lines.map(({ text, ...rest }) => [text, rest]));

test("rewording a line changes that line alone", () => {
  const writer = decorated();
  const { arc, lines } = writer;
  writer.replace("Ann: It is gone.", "Bob: Quite other words");
  expect(writer.lines[2]).toEqual({ ...lines[2], who: "bob", text: "Quite other words" });
  expect(writer.arc.beats.map((beat, row) => beat === arc.beats[row])).toEqual([true, false, true, true]);
  expect(writer.arc).toMatchObject({
    responses: arc.responses,
    beats: { 1: { id: arc.beats[1].id, unknown: 1, cards: [{ shot: "wide" }] } },
  });
});

test("a line that is moved, indented and reworded at once is still itself", () => {
  const writer = decorated();
  const before = byText(writer.lines);
  const cards = writer.cards.map(({ id }) => id);
  writer.type(
    SCENE.replace("Bob: Only to talk.\n", "").replace("* The door\n", "* The door\n    Bob: Only to talk, really.\n"),
  );
  expect(byText(writer.lines)["Only to talk, really."]).toEqual(before["Only to talk."]);
  expect(writer.cards.map(({ id }) => id)).toEqual(cards);
});

test("what is cut and later pasted comes back whole, and a copy gets ids of its own", () => {
  const writer = decorated();
  const { beats } = writer.arc;
  const option = "* The key\n    Ann: It is gone.\n";
  writer.replace(option, "").replace("Only", "Just");
  expect(writer.lines).toHaveLength(3);
  writer.replace("-> Hub", `${option}-> Hub`);
  expect(writer.arc.beats[2]).toMatchObject({ id: beats[1].id, cards: beats[1].cards });
  expect(writer.arc.beats[0].exits.map(({ id }) => id)).toEqual(beats[0].exits.map(({ id }) => id).reverse());
  writer.replace("-> Hub", `${option}-> Hub`);
  expect(new Set(writer.lines.map(({ id }) => id)).size).toBe(5);
});

test("two cards that are joined and parted again are as they were", () => {
  const { project, arc } = written("A\n\nB\n");
  const beats = arc.beats.map((beat, row) => ({
    ...beat,
    cards: [{ ...beat.cards[0], shot: ["wide", "close"][row] }],
  }));
  const writer = writerOn(withRow(project, "arcs", "main", { ...arc, beats }));
  expect(writer.type("A\nB\n").cards).toHaveLength(1);
  expect(writer.type("A\n\nB\n").arc.beats).toEqual(beats);
});

test("an option takes its translation to another fork", () => {
  const { project, arc } = written("+ Stay\n+ Go\nAnn: So.\n+ Left\n+ Right\n");
  const keyOf = ({ beats }) =>
    beats.flatMap(({ id, exits = [] }) =>
      exits.flatMap((exit) => (exit.choice === "Go" ? `arcs.main.${id}.${exit.id}` : [])),
    )[0];
  const translation = { source: "Go", text: "Va" };
  const writer = writerOn({ ...project, languages: { fr: { label: "French", texts: { [keyOf(arc)]: translation } } } });
  writer.type("+ Stay\nAnn: So.\n+ Left\n+ Go\n+ Right\n");
  expect(keyOf(writer.arc)).not.toBe(keyOf(arc));
  expect(writer.project.languages.fr.texts).toEqual({ [keyOf(writer.arc)]: translation });
});

test("a planner's card stays the planner's until it is edited", () => {
  const card = {
    id: "c",
    event: "greet",
    cast: { a: "ann" },
    chosen: { b: "bob" },
    origin: "planner",
    moves: [{ event: "cheer", cast: {} }],
  };
  const writer = writerOn(withRow(talk, "arcs", "main", { label: "", order: 1, beats: [{ id: "b", cards: [card] }] }));
  expect(writer.printed).toBe("[added] @ greet(ann, ?bob)\n");
  expect(writer.type(`Ann: First.\n${writer.typed.text}`).cards[1]).toBe(card);
  expect(writer.replace("(ann, ?bob)", "(bob, ?bob)").cards[1]).toEqual({
    id: "c",
    event: "greet",
    cast: { a: "bob" },
  });
});

test("in any arc, a line that is added leaves every other line and option its id and its hidden fields", () => {
  const kept = ({ arc, lines }) =>
    [...lines, ...arc.beats.flatMap(({ exits = [] }) => exits.filter(({ choice }) => choice))].map(
      ({ id, text, choice, seconds }) => JSON.stringify([id, text, choice, seconds]),
    );
  fc.assert(
    fc.property(randomArc, fc.nat(), (arc, place) => {
      const steered = arc.beats.map((beat) =>
        beat.ending || beat.calls || beat.returns ? { ...beat, exits: undefined } : beat,
      );
      const writer = writerOn(withRow(world, "arcs", "main", { ...arc, beats: steered }));
      const before = kept(writer);
      const rows = writer.typed.text.split("\n");
      writer.type(rows.toSpliced(place % rows.length, 0, "Bob: Something new.").join("\n"));
      expect(kept(writer)).toEqual(expect.arrayContaining(before));
    }),
    { seed: 1, numRuns: 200 },
  );
});

test("typing letter by letter leaves only the names that were meant", () => {
  const text = "Old Mara: Pay. ~ gold -= 3\n~ met_mara\n~ title = 'Sir'\n~ trust(old-mara) += 1\n-> END Broke at last";
  const writer = writerOn(emptyProject("Blank"));
  for (let length = 1; length <= text.length; length++) writer.type(text.slice(0, length));
  const { objects, facts, endings } = writer.project;
  expect(objects).toEqual({ "old-mara": { label: "Old Mara", kind: "person" } });
  expect(endings).toEqual({ "broke-at-last": { label: "Broke at last" } });
  expect(facts).toEqual({
    gold: { sentence: "gold is {amount}", counter: {} },
    met_mara: { sentence: "met mara" },
    title: { sentence: "title is {amount}", text: {} },
    trust: { sentence: "{who}'s trust is {amount}", roles: [{ id: "who" }], counter: {} },
  });
  expect(writer.lines).toHaveLength(1);
});

test("a new name stays once it has been edited, or is used elsewhere", () => {
  const writer = written("Cy: A\nDi: B\nEd: C\n~ seen\n[if seen] D");
  writer.project = withRow(writer.project, "objects", "cy", { ...writer.project.objects.cy, position: [1, 1] });
  const beats = [{ id: "b", cards: [{ id: "c", cast: {}, lines: [{ id: "l", who: "di", text: "Hi" }] }] }];
  writer.project = withRow(writer.project, "arcs", "other", { label: "Other", order: 2, beats });
  const { objects, facts } = writer.type("[if seen] D").project;
  expect(Object.keys(objects)).toEqual(["ann", "bob", "cy", "di"]);
  expect(facts.seen).toBeDefined();
});

test("an effect that named an unknown fact before does not make it now", () => {
  const beats = [{ id: "b", cards: [{ id: "c", cast: {}, effects: ["deleted"] }] }];
  const writer = writerOn(withRow(talk, "arcs", "main", { label: "", order: 1, beats }));
  expect(writer.type(`Hi\n${writer.typed.text}`).project.facts).toBe(talk.facts);
});

test("a likely slip is pointed out, with its mending", () => {
  const { remarks } = written(
    "== Cellar\nAnm: A\nGuard 1: B\nGuard 2: C ~ mett\n+ D -> END Victory\n+ E -> END Victroy\n+ F -> Celar",
  );
  const doubts = remarks.filter(({ severity }) => severity !== "info");
  expect(doubts.map(({ row, fixes }) => [row, fixes[0].insert])).toEqual([
    [6, "Cellar"],
    [1, "Ann"],
    [3, "met"],
    [5, "Victory"],
  ]);
});

test("retyping a label retypes its jumps and visit counts, even by way of an empty name", () => {
  const writer = written("== Hub\n[if visits(hub) > 1] Ann: Again, {visits(hub)}?\n+ Stay -> hub\n+ Go -> Hub ->");
  for (const name of ["", "Y", "Yard 2"]) writer.replace(/^==.*/, `== ${name}`);
  expect(writer.typed.text).toBe(
    "== Yard 2\n[if visits(yard-2) > 1] Ann: Again, {visits(yard-2)}?\n+ Stay -> Yard 2\n+ Go -> Yard 2 ->",
  );
  expect(writer.remarks).toEqual([]);
});

test("renaming a label on the board keeps each count with its beat", () => {
  const { arc } = written("== One\nA ~ n = visits(one)\n== Two\n+ [if visits(two) > visits(one)] B");
  const [one, two] = arc.beats.map(({ id }) => id);
  const test = (id, label) => withLabel(arc, id, label).beats[1].exits[0].when;
  expect(test(one, "If")).toBe('visits(two) > visits("if")');
  expect(test(one, undefined)).toBe(`visits(two) > visits(${one})`);
  expect(test(one, "Two")).toBe(`visits(${two}) > visits(two)`);
  expect(test(two, "One")).toBe(`visits(${two}) > visits(one)`);
  expect(withLabel(arc, one, "Hall").beats[0].cards[0].lines[0].effects).toEqual(["n = visits(hall)"]);
});

test("the changes between two texts make one of the other, and leave shared rows alone", () => {
  fc.assert(
    fc.property(
      fc.oneof(randomText, randomJunk),
      randomText,
      (a, b) => void expect(withChanges(a, changesBetween(a, b))).toBe(b),
    ),
    { seed: 1 },
  );
  expect(changesBetween("A\nB\nC\n", "X\nA\n  B\nC\nY\n").every(({ from, to }) => from === to)).toBe(true);
});

const SETTING = `== Top
[if glad(ann)] Ann: Hi. ~ glad(bob)
~ met
@ cheer(ann, bob)
    [if glad(a)] b: Thanks. ~ glad(b)
    ~ not glad(a)
+ [if glad(bob) and visits(top) > 1] Go ~ glad(ann) ~ met -> Top
`;

test("renaming a fact or an object reaches the conditions and effects of lines, cards and ways", () => {
  const writer = written(SETTING);
  writer.project = renameRows(writer.project, [
    [{ table: "facts", id: "glad" }, "happy"],
    [{ table: "objects", id: "bob" }, "rob"],
  ]);
  expect(writer.printed).toBe(SETTING.replaceAll("glad", "happy").replaceAll("bob", "rob"));
});

test("deleting a fact takes only what names it, and a card that outlives its event names its cast", () => {
  const writer = written(SETTING);
  const { project } = writer;
  writer.project = removeRows(project, [{ table: "facts", id: "glad" }]).project;
  expect(writer.printed).toBe("== Top\nAnn: Hi.\n~ met\n@ cheer(ann, bob)\n    b: Thanks.\n+ Go ~ met -> Top\n");
  writer.project = removeRows(project, [{ table: "events", id: "cheer" }]).project;
  expect(writer.printed).toContain("\n[if glad(ann)] Bob: Thanks. ~ glad(bob)\n~ not glad(ann)\n");
});

test("in a quest, a template's conversation is about whoever fills its roles", () => {
  const { project, arc } = written("Giver: Go. ~ glad(giver)\n+ [if glad(giver)] Yes ~ not glad(giver)\n");
  const template = { sites: [{ id: "home", roles: [{ id: "giver" }] }] };
  const quest = instanceOf(talk, arc, template, { cast: { giver: "bob" }, steps: {} });
  expect(textOf(project, quest).text).toBe("Bob: Go. ~ glad(bob)\n+ [if glad(bob)] Yes ~ not glad(bob)\n");
});

test("a merge brings back a beat that one side deleted and the other now calls", () => {
  const { project: base, arc } = written("A\n-> END\n\n== Shop\nB\n<-\n");
  const withBeats = (beats) => withRow(base, "arcs", "main", { ...arc, beats });
  const theirs = withBeats([{ id: "call", cards: [], calls: arc.beats[1].id }, ...arc.beats]);
  const { project } = mergeProjects(base, withBeats(arc.beats.slice(0, 1)), theirs);
  expect(textOf(project, project.arcs.main).text).toBe("-> Shop ->\nA\n-> END\n\n== Shop\nB\n<-\n");
});

test("search and replace reaches every note, and a label that it changes keeps its count", () => {
  const writer = written("// inn\n== Inn\nA\n// inn\n[if visits(inn) > 1] B\n// inn\n+ C -> Inn\n");
  writer.project = replaced(writer.project, { text: "inn" }, "Old mill");
  expect(writer.printed).toBe(
    "// Old mill\n== Old mill\nA\n// Old mill\n[if visits(old-mill) > 1] B\n// Old mill\n+ C -> Old mill\n",
  );
});

test("the board's edits leave calls and the rest as they should be", () => {
  const { project, arc, cards } = written(
    "-> Shop ->\n-> END\n\n== Shop\n-> Till ->\n\n== Till\n[once] Ann: Buy. ~ met #shop\n<-\n",
  );
  let count = 0;
  const after = (edit, start = arc) =>
    textOf(project, changedArc(start, (copy) => edit({ arc: copy, events: {}, newId: () => `made-${count++}` }))[0])
      .text;
  expect(after((board) => removeBeat(board, arc.beats[2].id))).toMatch(/^-> Till ->\n-> END\n\n== Till/);
  expect(after((board) => duplicateCards(board, [cards[0].id])).match(/\[once\] Ann: Buy. ~ met #shop/g)).toHaveLength(
    2,
  );
  expect(after((board) => duplicateCards(board, [cards[0].id]))).toMatch(/<-\n$/);
  const short = written("-> Shop ->\n== Shop\n<-").arc;
  expect(after((board) => addEndingAt(board, 1, "end"), short)).toBe("-> Shop ->\n-> END ^end\n\n== Shop\n<-\n");
});

test("what Complete adds to a conversation stands under the option that needs it", () => {
  const { project, arc } = written(
    "== Hub\nAnn: Well?\n* Comfort her\n    @ cheer(bob, ann)\n* Wait\n    Ann: So.\n+ Go -> END\n-> Hub\n",
  );
  const completed = completeArc(compileWorld(project), "main", arc).arc;
  expect(textOf(project, completed).text).toMatch(
    /^== Hub\nAnn: Well\?\n\* Comfort her\n {4}\[added\] @ greet\(.*\)\n {4}@ cheer\(bob, ann\)\n\* Wait\n {4}Ann: So.\n\+ Go -> END\n-> Hub\n$/,
  );
});

test("a card's copy comes before its beat's options, which keep the id that their translations go by", () => {
  const { project, arc, cards } = written("== Hub\nA\n+ B -> Hub\n");
  const ids = ["copy", "line", "cards", "beat"].values();
  const start = { ...arc, responses: [{ id: "r", at: [arc.beats[0].id] }] };
  const [next] = changedArc(start, (copy) =>
    duplicateCards({ arc: copy, events: {}, newId: () => ids.next().value }, [cards[0].id]),
  );
  expect(textOf(project, next).text).toBe("== Hub\nA\n\nA\n+ B -> Hub\n");
  expect(next.beats[2].id).toBe(arc.beats[0].id);
  expect(next.responses[0].at).toContain(next.beats[0].id);
});
