import fc from "fast-check";
import { expect, test } from "vitest";
import { inn, withStories } from "../../../test/inns";
import { arcOf, begin, bookOf, interact, lines, until } from "../../../test/playing";
import { bank, bears } from "../../../test/worlds";
import { analyse } from "../interaction/analysis";
import { background } from "../simulation/background";
import { placeAt } from "../space/space";
import { offersOf, promptsOf } from "./offers";
import { playOnce, playtest } from "./playtest";
import { replayOf } from "./replay";
import { readSavedGame } from "./saved-game";
import { restoreGame, saveGame } from "./saving";

const BALL = { ball: "beach-ball" };
const withArcs = (arcs, more = {}) => ({ ...bears, ...more, arcs: { ...bears.arcs, ...arcs } });
const responding = (response, arcs = {}) =>
  withArcs({ catch: { ...bears.arcs.catch, responses: [response] }, ...arcs });

function answer(game) {
  while (promptsOf(game).length === 0) game.advanceTo(game.time + 100);
  game.send(promptsOf(game)[0].offers[0].order);
}

/** Bo has just been given the ball. */
function playing(project = bears, options = {}) {
  const game = begin(project, options);
  answer(game);
  until(game, "gives the beach ball to Bo");
  return game;
}

const steal = (game) => interact(game, "snatch", { bear: "bo", ...BALL });

test("steal the ball, and they ask for it back", () => {
  const game = playing();
  steal(game);
  expect(until(game, "But “Bo throws").steps).toEqual([
    "Bo asks the visitor for the beach ball",
    "The visitor gives the beach ball to Bo",
  ]);
  answer(game);
  until(game, "Max throws the beach ball to Bo");
});

test("never give it, and a bear gets money and buys one", () => {
  const game = begin(bears);
  // The planning is spread over the next few frames.
  const late = until(game, "waited in vain").time - (8000 + 20_000);
  expect(late >= 0 && late < 500).toBe(true);
  until(game, "Bo buys the football");
  until(game, "Max gives the football to Luna");
  expect(until(game, "Love in the meadow").type).toBe("ending");
});

test("what the player has done early is skipped, and so is the asking", () => {
  const game = begin(bears);
  interact(game, "give-ball", { bear: "bo", ...BALL });
  until(game, "Bo throws");
  expect(lines(game, "skip")).toHaveLength(2);
  expect(lines(game, "event").filter((line) => line.includes("asks the visitor"))).toEqual([]);
});

test("giving in at last cuts the shopping short", () => {
  const game = begin(bears);
  until(game, "waited in vain");
  interact(game, "give-ball", { bear: "bo", ...BALL });
  until(game, "Max throws");
  expect(lines(game, "event").filter((line) => line.includes("buys"))).toEqual([]);
});

test("a higher arc halts a lower one with none of its effects, and the lower is repaired and goes on", () => {
  const game = playing();
  game.send({ type: "walk", to: [-9, 2] });
  until(game, "Bo throws");
  interact(game, "kick-hive", { hive: "hive" });
  until(game, "“A game of catch” gives way to “Bees”");
  const { world, state, executor } = game.simulation.running;
  expect([...executor.planned.keys()].map(({ operator }) => operator.id)).toEqual(["swarm"]);
  expect(
    state.has(
      world.builtIn.carrying,
      ["max", "beach-ball"].map((id) => world.entityById.get(id).index),
    ),
  ).toBe(true);
  answer(game);
  until(game, "“A game of catch” goes on");
  until(game, "Max throws");
});

test("the bees interrupt the honey, and arcs with nobody in common run together", () => {
  const game = begin(bears);
  interact(game, "open-honey", { pot: "honeypot" });
  until(game, "gives way to “Honey”");
  const aside = arcOf(bears, ["forage luna berries"], { trigger: "", priority: 9, label: "Aside" });
  const both = begin(withArcs({ aside }));
  expect(
    [...both.simulation.running.executor.planned.keys()]
      .map(({ cast }) => bookOf(bears).world.entities[cast[0]].id)
      .sort(),
  ).toEqual(["bo", "luna"]);
  interact(game, "kick-hive", { hive: "hive" });
  until(game, "“Honey” gives way to “Bees”");
  expect(until(game, "A honey feast").type).toBe("ending");
});

test("the bears remember how you treated them", () => {
  const kind = playing();
  const unkind = begin(bears);
  interact(unkind, "kick-hive", { hive: "hive" });
  for (const game of [kind, unkind]) game.advanceTo(600_000);
  expect([kind.standing.ending, unkind.standing.ending]).toEqual(["friends", "shunned"]);
});

test("a sabotage that is repeated past the limit fails with a line", () => {
  const game = playing(withArcs({}, { play: { repeats: 2, refusal: "Enough!" } }));
  for (let time = 0; time < 2; time++) {
    steal(game);
    until(game, "But “Bo throws");
    answer(game);
    until(game, "gives the beach ball to Bo");
  }
  steal(game);
  expect(until(game, "“Enough!”").text).toContain("2 times");
  until(game, "Bo throws the beach ball");
});

test("a player who has let the story wait, and steals the last ball, is asked for it", () => {
  const game = begin(bears);
  until(game, "Bo buys the football");
  interact(game, "snatch", { bear: "bo", ball: "football" });
  expect(until(game, "But “Bo throws the football").steps).toContain("The visitor gives the football to Bo");
  answer(game);
  until(game, "Max throws the football");
});

test("what cannot be repaired fails, such as throwing away the only key", () => {
  const people = [
    ["ben", 0],
    ["you", 0, { player: true, facts: ["holds(key-1)"] }],
  ];
  const game = begin(
    withStories(inn(people, { things: { "key-1": 0 } }), { main: [["greet you ben", "open you key-1"]] }),
  );
  interact(game, "toss", { i: "key-1" });
  expect(until(game, "“Not now!”").type).toBe("refusal");
});

test.each([0, 3000, 6000, 9000])(
  "the author's line holds at %i ms, wherever the player has walked for the deed",
  (time) => {
    const game = begin(responding({ interaction: "give-ball", cast: { bear: "luna" }, line: "That is for Bo!" }));
    game.advanceTo(time);
    interact(game, "give-ball", { bear: "luna", ...BALL });
    expect(until(game, "“That is for Bo!”").type).toBe("refusal");
  },
);

test("the author may interfere, go to an ending, or have their own repair played", () => {
  const refused = playing(responding({ interaction: "snatch", line: "Mine." }));
  steal(refused);
  until(refused, "“Mine.”");
  expect(refused.simulation.running.bodies.all[refused.playbook.world.entityById.get("bo").index].speech.text).toBe(
    "Mine.",
  );
  const ended = playing(responding({ interaction: "snatch", ending: "shunned" }));
  steal(ended);
  until(ended, "So: Shunned");

  const { arc } = analyse(bookOf(bears))[0].conflicts.find(({ interaction }) => interaction === "snatch").repair;
  const scolding = arcOf(bears, ["scold max visitor"]).beats;
  const repaired = responding(
    { interaction: "snatch", repair: "mend" },
    { mend: { ...arc, label: "Mend", beats: [...scolding, ...arc.beats] } },
  );
  for (const givesIn of [true, false]) {
    const game = playing(repaired);
    steal(game);
    until(game, "Max sends the visitor away");
    if (givesIn) answer(game);
    until(game, givesIn ? "Max throws the beach ball" : "Max throws the football");
  }
});

test("the player walks the observer, and is offered what a thing affords", () => {
  const game = begin(bears, { detail: "auto" });
  const { world } = game.playbook;
  const [shop, pot] = ["shop", "honeypot"].map((id) => world.entityById.get(id).index);
  const before = game.simulation.focus.switchers[0].observability[shop].total;
  game.send({ type: "walk", to: [8, 2] });
  game.advanceTo(5000);
  expect(placeAt(world.space, game.player.position)).toBe(shop);
  expect(game.simulation.focus.switchers[0].observability[shop].total).toBeGreaterThan(before);
  expect(offersOf(game, pot).map(({ label }) => label)).toEqual(["The visitor opens the honeypot"]);
});

test("a game that is loaded under other observers has its own go back to the player", () => {
  const game = begin(bears, { detail: "auto" });
  game.send({ type: "walk", to: [8, 2] });
  game.advanceTo(5000);
  const elsewhere = { ...game.options, observers: [{ position: [-300, -300], heading: 0 }] };
  const { game: loaded } = restoreGame(game.playbook, saveGame(game), elsewhere, true);
  expect(loaded.simulation.focus.viewing.observers).toMatchObject([{ position: [8, 2] }]);
});

/** All of a saved game that the level of detail has no say in. */
function story(game) {
  const { world, counts, ...rest } = saveGame(game);
  const facts = world.copies[0].state.facts;
  return JSON.parse(
    JSON.stringify({ ...rest, facts }, (key, value) =>
      key === "progress" ? value?.plan && [value.plan.start, value.plan.end] : value,
    ),
  );
}

test.each([
  ["bears", bears],
  ["bank", bank],
])(
  "a replay, at any level of detail, and a game saved at any moment, go on the same in the %s",
  { tags: ["soak"] },
  (_, project) => {
    const book = bookOf(project);
    let inRepair = 0;
    const check = (run, share) => {
      const { game } = playOnce(book, 7, run);
      const replay = replayOf(book, game.inputs, { background, detail: run % 8 === 3 ? "full" : "lowest", seed: 7 });
      const moment = Math.floor(game.time * share * 0.9);
      replay.advanceTo(moment);
      inRepair += Number(replay.board.threads.some(({ repair }) => repair));
      const { game: loaded, lost } = restoreGame(book, readSavedGame(JSON.stringify(saveGame(replay))), {
        background,
        detail: "lowest",
      });
      for (const { time, ...order } of replay.upcoming) {
        loaded.advanceTo(time);
        loaded.send(order);
      }
      for (const each of [replay, loaded]) each.advanceTo(game.time);
      expect(lost).toEqual([]);
      expect(story(replay)).toEqual(story(game));
      expect(story(loaded)).toEqual(story(game));
    };
    fc.assert(
      fc.property(
        fc.nat(1000),
        fc.nat(100).map((n) => n / 100),
        check,
      ),
      { seed: 3, numRuns: 80, endOnFailure: true },
    );
    expect(inRepair).toBeGreaterThan(5);
  },
);

test("a saved game opens in a story that has been added to, and says what it has lost", () => {
  const game = playing();
  steal(game);
  until(game, "But “Bo throws");
  const saved = saveGame(game);
  const grown = {
    ...bears,
    objects: { acorn: { label: "an acorn", kind: "scenery", position: [0, 0] }, ...bears.objects },
    facts: { aardvark: { sentence: "new" }, ...bears.facts },
  };
  const { game: loaded, lost } = restoreGame(bookOf(grown), saved);
  expect(lost).toEqual([]);
  answer(loaded);
  until(loaded, "Max throws the beach ball");
  const { catch: _, ...arcs } = bears.arcs;
  expect(restoreGame(bookOf({ ...bears, arcs }), saved).lost).toEqual(['The arc "catch" is no longer played.']);
  expect(() => readSavedGame(JSON.stringify({ ...saved, time: "noon" }))).toThrow(/^time: Expected number/);
  expect(() => readSavedGame(JSON.stringify({ ...saved, version: 3 }))).toThrow(/newer Beatwright/);
});

test.each([
  ["bears", bears],
  ["bank", bank],
])(
  "1,000 automatic runs of the %s reach every ending and every beat, and none is stuck",
  { tags: ["soak"] },
  (_, project) => {
    const book = bookOf(project);
    const report = playtest(book, 1000);
    expect(report).toMatchObject({ runs: 1000, stuck: 0, unreached: [], unseen: [], brokenRules: [] });
    expect(report.endings.map(({ id }) => id).sort()).toEqual(Object.keys(project.endings).sort());
    for (const { id, replay } of report.endings) {
      const game = replayOf(book, replay, { background, detail: "lowest" });
      game.advanceTo(3_600_000);
      expect(game.standing.ending).toBe(id);
    }
  },
);

test("a story that is broken on purpose is caught, with a shortest replay", { tags: ["soak"] }, () => {
  // Neither a bear nor the player can bring the bees home.
  const { "fetch-bees": _, ...others } = bears.events;
  const events = { ...others, lure: { ...bears.events.lure, needs: ["false"] } };
  // The player cannot break a rule, but can set off what does.
  const rules = { ...bears.rules, shut: { label: "The honey stays in its pot", always: "not spilt" } };
  const dripping = { sentence: "the honey drips", lasts: 1, afterwards: ["spilt"] };
  const facts = { ...bears.facts, dripping, spilt: { sentence: "the honey is spilt" } };
  const opening = bears.affordances["open-honey"];
  const affordances = { ...bears.affordances, "open-honey": { ...opening, effects: [...opening.effects, "dripping"] } };
  const never = arcOf(bears, ["admire luna bo"], { trigger: "loves(bo, max)" });
  const report = playtest(bookOf(withArcs({ never }, { events, rules, facts, affordances })), 120);
  expect(report.stuckRuns[0].text).toContain("No repair was found");
  expect(report.stuckRuns[0].replay).toMatchObject([{ interaction: "kick-hive" }]);
  expect(report.brokenRules).toMatchObject([{ id: "shut", replay: [{ interaction: "open-honey" }] }]);
  expect(report.unseen).toContainEqual({ arc: "never", beat: "b0" });
});

test("a loop that never ends, and one that takes no time, are stuck and do not hang", () => {
  const stuckIn = (rows) => playtest(bookOf({ ...bears, arcs: { arc: arcOf(bears, rows) } }), 1).stuckRuns[0].text;
  expect(stuckIn(["admire bo max", { exits: [{ to: "b0" }] }])).toContain("still going on");
  expect(stuckIn([{ label: "Top" }, { exits: [{ to: "b0" }] }])).toContain("without any time passing");
});
