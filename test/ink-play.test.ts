/** The ink export and the runtime are played by the same choices. */
import fc from "fast-check";
import { Compiler } from "inkjs/full";
import { expect, test } from "vitest";
import { loadProject, startGame } from "../src/engine";
import { compileWorld } from "../src/engine/logic/compile";
import { completeArc } from "../src/engine/story/complete";
import { seeded } from "../src/engine/structures/random";
import { exportProject } from "../src/exports/export";
import { compare, MOST_CHOICES } from "./ink-playing";
import { conversationFor, entry, randomConversation, toldUntilAsked } from "./random-conversations";
import { bank, bears, event, fact } from "./worlds";
import { talk, withArc } from "./writing";

test("the bears reach the same endings by the same choices", { tags: ["slow"] }, async () => {
  expect(await compare(bears, 80)).toEqual(Object.keys(bears.endings).sort());
});

test("so does the bank", async () => {
  expect(await compare(bank, 30)).toEqual(Object.keys(bank.endings).sort());
});

const condition = fc.constantFrom(
  undefined,
  "met",
  "not met",
  "glad(bob)",
  "coins >= 2",
  "met and coins = 1",
  "some p: person (glad(p))",
  "leads(ann)",
);
const effect = fc.constantFrom(
  "met",
  "not met",
  "if met then glad(bob)",
  "not glad(bob)",
  "if coins < 3 then coins += 1",
  "coins = 1",
  "leads(ann)",
  "if met then leads(bob)",
  "if met then not met",
  "every p: person (if met then glad(p))",
);
const stage = fc.record({
  effects: fc
    .uniqueArray(effect, { minLength: 1, maxLength: 2 })
    .filter((all) => all.filter((each) => each.includes("coins")).length < 2),
  when: condition,
  ways: fc.array(fc.record({ skip: fc.nat(3), when: condition, isChoice: fc.boolean() }), { maxLength: 3 }),
});

test("so do random stories with conditions, counters and branches", { tags: ["soak"] }, async () => {
  let varied = 0;
  const property = fc.asyncProperty(fc.array(stage, { minLength: 4, maxLength: 6 }), async (stages) => {
    const count = stages.length;
    const target = (n) => (n < count ? `s${n}` : `end${n - count}`);
    const endings = ["e0", "e1", "e2", "e3"];
    const world = {
      ...talk,
      facts: {
        ...talk.facts,
        leads: fact("leads", "a:person", { single: "a" }),
        coins: fact("coins", "", { counter: { least: 0, most: 3 } }),
      },
      events: Object.fromEntries(
        stages.map(({ effects }, n) => [`v${n}`, event(`v${n}`, "a:person", [], effects, { duration: 1 })]),
      ),
      endings: Object.fromEntries(endings.map((id) => [id, { label: id }])),
    };
    const rows = stages.flatMap(({ when, ways }, n) => [
      { id: `s${n}`, when, cards: [{ id: `c${n}`, event: `v${n}`, cast: { a: "ann" } }] },
      { cards: [{ id: `d${n}`, text: "A pause.", cast: {} }] },
      {
        exits: [
          ...ways.map((way, i) => ({
            to: target(n + 1 + way.skip),
            when: way.when,
            choice: way.isChoice ? `Way ${n}.${i}` : undefined,
            after: way.isChoice ? undefined : 2,
          })),
          { to: target(n + 1), after: 2 },
        ],
      },
    ]);
    const reached = await compare(
      withArc(world, [...rows, ...endings.map((ending, n) => ({ id: `end${n}`, ending }))]),
      8,
    );
    if (reached.length > 1) varied++;
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
  expect(varied).toBeGreaterThan(8);
});

/** Ink looks ahead after each line, so a silent loop that the runtime has not yet met has to be broken off. */
function inkTold(story, most) {
  const told = [];
  let ending;
  while (story.canContinue && told.length < most) {
    story.ContinueAsync(2000);
    if (!story.asyncContinueComplete) break;
    ending ??= story.currentTags.find((tag) => tag.startsWith("ending:"))?.slice(7);
    if (ending === undefined && story.currentText.trim()) told.push(entry(story.currentText, story.currentTags));
  }
  return { told, ending };
}

const isTimed = ({ tags }) => tags?.some((tag) => tag.startsWith("after:"));

function playSideBySide(story, game, random, counts) {
  story.ResetState();
  let pending = [];
  for (let turn = 0; turn < MOST_CHOICES; turn++) {
    const { told, isCut } = toldUntilAsked(game, pending);
    // The last line before a silent loop never comes out of ink.
    if (isCut) return expect(inkTold(story, told.length - 1).told).toEqual(told.slice(0, -1));
    expect(inkTold(story, Infinity)).toEqual({ told, ending: game.status().ending });
    counts.lines += told.length;
    const choices = story.currentChoices;
    const offers = game.prompts();
    const shown = choices.filter(({ text }) => text.trim() !== "Wait");
    expect(
      shown.map(({ text, tags }) =>
        entry(
          text,
          tags?.filter((tag) => !tag.startsWith("after:")),
        ),
      ),
    ).toEqual(offers.map(({ label, tags }) => entry(label, tags)));
    if (offers.length === 0) return void counts.ends++;
    const timed = choices.find(isTimed);
    pending = [];
    if (random() < 0.3) {
      for (let i = 0; i < 6 && pending.length === 0; i++) pending = game.step(0.5);
      expect(pending.length > 0).toBe(timed !== undefined);
    }
    const index = Math.floor(random() * offers.length);
    if (pending.length === 0) game.send(offers[index].order);
    story.ChooseChoiceIndex((pending.length > 0 ? timed : shown[index]).index);
    counts[pending.length > 0 ? "waits" : "choices"]++;
  }
}

async function compareConversations(seed, numRuns) {
  const counts = { stories: 0, inserted: 0, lines: 0, choices: 0, waits: 0, ends: 0 };
  const property = fc.asyncProperty(randomConversation, async (conversation) => {
    const written = conversationFor(conversation);
    const answer = completeArc(compileWorld(written), "arc", written.arcs.arc);
    expect(answer.problems ?? []).toEqual([]);
    fc.pre(answer.status === "complete");
    const source = { ...written, arcs: { arc: answer.arc } };
    const compiler = new Compiler((await exportProject(source, { format: "ink" }, {})).contents);
    const story = compiler.Compile();
    expect([...compiler.errors, ...compiler.warnings]).toEqual([]);
    const project = loadProject(JSON.stringify(source));
    counts.stories++;
    counts.inserted += Number(JSON.stringify(answer.arc).includes('"planner"'));
    for (let run = 0; run < 3; run++) playSideBySide(story, startGame(project), seeded(run, "ink"), counts);
  });
  await fc.assert(property, { seed, numRuns, endOnFailure: true });
  return counts;
}

test("random conversations have the same text, options and ending in the runtime and in ink", async () => {
  expect(Math.min(...Object.values(await compareConversations(1, 10)))).toBeGreaterThan(0);
});

test("so do many more", { tags: ["soak"] }, async () => {
  expect(Math.min(...Object.values(await compareConversations(2, 200)))).toBeGreaterThan(20);
});
