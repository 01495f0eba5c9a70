/** Play keeps what analysis says. */
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { loadProject, startGame } from "../src/engine";
import { analyse } from "../src/engine/interaction/analysis";
import { readProject } from "../src/engine/model/read-project";
import { host, inn, play, told, withStories } from "./inns";
import { bookOf } from "./playing";

const fault = (path) => readFileSync(`test/fixtures/faults/${path}`, "utf8");
const offer = (game, words) => game.offers().find(({ label }) => words.test(label)).order;

/** Does whatever the story asks, with the first choice that it has not yet made, until something is so. */
function oblige(game, isDone = () => false) {
  const happened = [];
  const made = new Set();
  while (!isDone(happened) && game.status().type === "playing" && game.status().time < 1800) {
    const prompts = game.prompts();
    const { label, order } = prompts.find((each) => !made.has(each.label)) ?? prompts.at(0) ?? {};
    if (order) game.send(order);
    made.add(label);
    happened.push(...play(game, order?.type === "act" ? 15 : 0.5));
  }
  return happened;
}

test("the player's own walk is part of the story", () => {
  const game = startGame(loadProject(fault("player-left-behind/story.json")));
  oblige(game);
  expect([game.status().ending, game.holds("at(mara, vault) and done")]).toEqual(["end", true]);
});

test("when the keycard is thrown away, analysis and play agree, and the spare is fetched", { tags: ["slow"] }, () => {
  const text = fault("museum/toss-softlock.story.json");
  const tosses = analyse(bookOf(readProject(text)))[0].conflicts.filter(({ interaction }) => interaction === "toss");
  expect(tosses.length).toBeGreaterThan(0);
  const game = startGame(loadProject(text));
  oblige(game, () => game.holds("holds(mara, keycard)"));
  game.send(offer(game, /keycard.*(away|bin)|(throws|tosses).*keycard/i));
  const happened = [...play(game, 10), ...oblige(game)];
  expect(tosses.filter(({ refusal, cast }) => refusal && cast.card === "keycard")).toEqual([]);
  expect(told(happened, "refusal", "stuck")).toEqual([]);
  expect(game.holds("binned(keycard) and swapped")).toBe(true);
  expect(told(happened, "event").join(" ")).toContain("spare");
  expect(game.status().type).toBe("ended");
});

test("a rule binds the player, with the author's line, before anything is announced", () => {
  const game = startGame(loadProject(fault("museum/kill-rule.story.json")));
  game.send({ type: "interact", interaction: "kill", cast: { victim: "pike" } });
  const happened = play(game, 40);
  expect(happened.filter(({ event }) => event === "kill")).toEqual([]);
  expect(happened.find(({ type }) => type === "refusal")).toMatchObject({
    line: "Nobody dies tonight.",
    speaker: "pike",
    reason: "it goes against the rule “Nobody dies”",
  });
  expect(game.holds("dead(pike)")).toBe(false);
});

test("with two friends beside him, a knocked-out Ivo is revived", { tags: ["slow"] }, () => {
  const game = startGame(loadProject(fault("museum/toss-softlock.story.json")));
  oblige(game, () => game.holds("joined(ivo)"));
  game.send({ type: "interact", interaction: "punch", cast: { victim: "ivo" } });
  const happened = [...play(game, 20), ...oblige(game)];
  expect(told(happened, "refusal", "stuck")).toEqual([]);
  expect(happened.filter(({ event }) => event === "revive").map(({ cast }) => cast.target)).toEqual(["ivo"]);
  expect(game.status().type).toBe("ended");
});

test.each([
  [false, ["Ben greets cat."]],
  [true, ["Ben takes key-1.", "Ben greets cat."]],
])("once the player has opened the chest, what only served that is skipped, unless needed is %s", (needed, events) => {
  const people = [
    ["ben", 0],
    ["cat", 0],
    ["you", 0, { player: true, facts: ["holds(key-2)"] }],
  ];
  const project = withStories(inn(people, { things: { "key-1": 0, "key-2": 0 } }), {
    main: [["greet you cat", "take ben key-1", "open ben key-1", "greet ben cat"]],
  });
  if (needed) project.arcs.main.beats[1].cards[0].needed = true;
  const game = host(project);
  game.send(offer(game, /opens the chest/));
  play(game, 5);
  expect(told(oblige(game), "event").slice(1)).toEqual(events);
});

test.each([
  [{ "key-1": 0 }, true],
  [{ "key-1": 0, "key-2": 1 }, false],
])("with %j, throwing away what a later arc needs is refused: %s", (things, isRefused) => {
  const people = [
    ["ben", 0],
    ["you", 0, { player: true, facts: ["holds(key-1)"] }],
  ];
  const project = withStories(inn(people, { things }), {
    first: [["greet you ben"]],
    later: [["open you ?", { ending: "end" }], { trigger: "greeted(ben)" }],
  });
  project.arcs.later.beats[0].cards[0].chosen = { i: "key-1" };
  const toss = analyse(bookOf(project))[1].conflicts.find(({ interaction }) => interaction === "toss");
  const game = host(project);
  game.send(offer(game, /^Toss/));
  const refusals = told([...play(game, 5), ...oblige(game)], "refusal");
  expect([toss.refusal !== undefined, refusals.length > 0]).toEqual([isRefused, isRefused]);
  expect(game.status().ending).toBe("end");
});

test("after an ending the clock stops, and nothing is offered", () => {
  const game = host(
    withStories(
      inn([
        ["ann", 0, { kind: "local" }],
        ["you", 0, { player: true }],
      ]),
      { main: [["cheer ann", { ending: "end" }]] },
    ),
  );
  expect(game.offers()).not.toEqual([]);
  play(game, 5);
  const status = game.status();
  expect([status.type, play(game, 60), game.offers(), game.prompts()]).toEqual(["ended", [], [], []]);
  expect(game.status()).toEqual(status);
});
