/** The ink export and the runtime are played by the same choices. */
import fc from "fast-check";
import { Compiler } from "inkjs/full";
import { expect, test } from "vitest";
import { loadProject, startGame } from "../src/engine";
import { seeded } from "../src/engine/structures/random";
import { exportProject } from "../src/exports/export";
import { bank, bears, event, fact } from "./worlds";
import { talk, withArc } from "./writing";

const MOST_CHOICES = 12;

function playInk(story, random) {
  story.ResetState();
  const turns = [];
  let ending;
  for (;;) {
    while (story.canContinue) {
      story.Continue();
      ending ??= story.currentTags.find((tag) => tag.startsWith("ending:"))?.slice(7);
    }
    const offered = story.currentChoices.map(({ text }) => text);
    if (offered.length === 0 || turns.length === MOST_CHOICES) return { turns, ending };
    const index = Math.floor(random() * offered.length);
    turns.push({ offered, chosen: offered[index] });
    story.ChooseChoiceIndex(index);
  }
}

function playRuntime(project, turns) {
  const game = startGame(project);
  const asked = () => game.prompts().map(({ label }) => label);
  function stepUntil(isDone) {
    for (let i = 0; i < 4000 && game.status().type !== "ended"; i++) {
      const happened = game.step(0.25);
      for (const { type, id } of happened) if (type === "action") game.report(id, true);
      if (isDone(happened)) return;
    }
  }
  let walking;
  function isAsking() {
    // A hypertext has no walking, so a walk that a repair asks for is simply taken.
    const walk = game.prompts().find(({ label }) => / goes to /.test(label));
    if (walk && walk.label !== walking) game.send(walk.order);
    walking = walk?.label;
    return !walk && (asked().length > 0 || game.status().type !== "playing");
  }
  for (const { offered, chosen } of turns) {
    stepUntil(isAsking);
    expect(offered).toEqual(expect.arrayContaining(asked()));
    if (chosen === "Wait" || chosen === "Do nothing") {
      stepUntil(() => asked().length === 0);
      continue;
    }
    const open = [...game.prompts(), ...game.offers()];
    expect(
      open.map(({ label }) => label),
      `${turns.map((turn) => turn.chosen)}`,
    ).toContain(chosen);
    const { order } = open.find(({ label }) => label === chosen);
    game.send(order);
    if (order.type !== "choose")
      stepUntil((happened) => happened.some(({ type }) => type === "player" || type === "event"));
  }
  stepUntil(isAsking);
  return game.status().ending;
}

/** Answers with the endings that were reached. */
async function compare(source, runs) {
  const story = new Compiler((await exportProject(source, { format: "ink" }, {})).contents).Compile();
  const project = loadProject(JSON.stringify(source));
  const endings = new Set();
  const tried = new Set();
  for (let run = 0; run < runs; run++) {
    const { turns, ending } = playInk(story, seeded(run, "ink"));
    const route = turns.map(({ chosen }) => chosen).join(" > ");
    if (!tried.has(route)) expect(playRuntime(project, turns), route).toBe(ending);
    tried.add(route);
    endings.add(ending);
  }
  return [...endings].filter(Boolean).sort();
}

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
