/** What a writer who knows ink runs into in a first conversation. */
import { Compiler } from "inkjs/full";
import { expect, test } from "vitest";
import { loadProject, startGame } from "../src/engine";
import { checkDeadEnds } from "../src/engine/checks/arcs";
import { checkProject } from "../src/engine/checks/check";
import { compileWorld } from "../src/engine/logic/compile";
import { completeArc } from "../src/engine/story/complete";
import { fixesFor } from "../src/engine/story/find-fixes";
import { lineScript } from "../src/engine/story/routes";
import { exportProject } from "../src/exports/export";
import { readOutline } from "../src/formats/outline/read-outline";
import { writeOutline } from "../src/formats/outline/write-outline";
import { written } from "./typing";
import { event, fact } from "./worlds";
import { market } from "./writing";

const amounts = [{ id: "price", usual: 1 }];
const pay = event("Pay", "a:person", ["gold >= price"], ["gold -= price"], { sentence: "{a} pays {price}", amounts });
const shop = { ...market, events: { pay } };

function open(text, start = shop) {
  const { project, arc } = written(text, start);
  const world = compileWorld(project);
  const problems = [...checkDeadEnds(project, world), ...checkProject(project, world)];
  const fixes = () => fixesFor(world, "main", arc, completeArc(world, "main", arc)).map(({ label }) => label);
  const about = /^(arcs|events|facts\.gold)/;
  return {
    project,
    world,
    arc,
    fixes,
    messages: problems.filter(({ place }) => about.test(place)).map(({ message }) => message),
  };
}

test("an option that would take a number out of its range is not offered, in the game or in ink", async () => {
  const capped = {
    ...market,
    facts: { ...market.facts, gold: fact("gold is {amount}", "", { counter: { most: 9999 } }) },
  };
  const { project, messages } = open("== Hub\nAnn: {gold}\n+ Earn ~ gold += 4000\n+ Leave -> END Out\n-> Hub", capped);
  const game = startGame(loadProject(JSON.stringify(project)));
  const story = new Compiler((await exportProject(project, { format: "ink" }, {})).contents).Compile();
  const offered = [0, 1, 2].map(() => {
    for (let i = 0; i < 10; i++) for (const { type, id } of game.step(1)) if (type === "action") game.report(id, true);
    story.ContinueMaximally();
    const labels = game.prompts().map(({ label }) => label);
    expect(story.currentChoices.map(({ text }) => text)).toEqual(labels);
    game.send(game.prompts()[0].order);
    story.ChooseChoiceIndex(0);
    return labels.join();
  });
  expect([messages, offered]).toEqual([[], ["Earn,Leave", "Earn,Leave", "Leave"]]);
});

test("what a script sets counts as produced", () => {
  expect(open("~ gold = 5\n@ pay(ann)").messages).toEqual([]);
  expect(open("* Find it ~ gold = 5\n@ pay(ann)").messages).toEqual([]);
  expect(open("Ann: Mine. ~ gold = 5\n@ pay(ann)").messages).toEqual([]);
  expect(open("Ann: Hello.").messages.join()).toMatch(/can never happen/);
});

test("the fixes for a dead end speak of its own condition, and leave no card unplayed", () => {
  const { fixes } = open(`~ gold = 9999
== Hub
* Grumble
    Ann: Hm.
* Buy a lamp ~ gold -= 300
* Row
    @ pay(ann, price = 9900)
    -> END Across
+ Give up -> END Ashore
-> Hub`);
  expect(fixes()[0]).toBe("Offer “Row” only if there is at least 9900 gold");
  expect(fixes().join()).not.toMatch(/the count|to the end/);
});

test("a hub that is used up is offered an end", () => {
  expect(open("== Hub\n* One\n    Ann: 1\n* Two\n    Ann: 2\n-> Hub").fixes()[0]).toBe(
    "End the arc when no way is open",
  );
});

test("a called part that does not come back is flagged, unless it says where the story ends", () => {
  const messagesWith = (rows) =>
    open(`-> Shop ->\nAnn: Back.\n-> Later\n== Shop\n${rows}\n== Later\nAnn: Later.\n-> END Home`, market).messages;
  expect(messagesWith("* Buy\n    Ann: Sold.\n* Nothing\n    <-").join()).toMatch(
    /runs on into “Later” and never returns/,
  );
  expect(messagesWith("Ann: Wares.").join()).toMatch(/“Shop” is called, and never returns/);
  expect(messagesWith("* Buy\n    Ann: Sold.\n* Nothing\n<-")).toEqual([]);
  expect(messagesWith("* Steal\n    -> END Jail\n* Nothing\n    <-")).toEqual([]);
});

test("an outline keeps a card's amounts and its failure, and reads them back", () => {
  const { world, arc } = open("[fails] @ pay(ann, price = 50)\n@ pay(bob)");
  const outlineOf = (own) => writeOutline(world, own, lineScript(world, "main", own));
  expect(outlineOf(arc)).toBe("[fails] pay(ann, price = 50)\npay(bob)\n");
  expect(outlineOf(readOutline(outlineOf(arc), world))).toBe(outlineOf(arc));
  expect(() => readOutline("pay(ann, cost = 5)", world)).toThrow(/no amount called "cost"/);
  expect(() => readOutline("pay(ann, price = lots)", world)).toThrow(/Expected a number/);
});

test.each([
  ["VAR gold = 5", "~ gold = 5"],
  ["* {gold > 9} Bribe", "* [if gold > 9] Bribe"],
  ["* [Ask why]", "* Ask why"],
  ["- Ann: Gathered.", "Ann: Gathered."],
])("ink's %s is pointed out, and mended", (row, mended) => {
  const { from, to, insert } = written(row, market).remarks.find(({ severity }) => severity === "warning").fixes[0];
  expect(row.slice(0, from) + insert + row.slice(to)).toBe(mended);
});

test("a condition that the player would be shown is pointed out, and ordinary words are not", () => {
  expect(written("* Go [if gold > 5]", market).remarks[0].message).toMatch(/goes before the words/);
  expect(open("Ann: {gold > 3: Rich|Poor}.", market).messages.join()).toMatch(/Write \{if gold > 3: this/);
  const plain = "Ann: [if only] I knew.\n- and then silence.\n* [if met] [once more] Go\nAnn: {Note: this|that}";
  expect([written(plain, market).remarks, open(plain, market).messages.filter((text) => /Write/.test(text))]).toEqual([
    [],
    [],
  ]);
});
