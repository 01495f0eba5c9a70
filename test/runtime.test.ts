import { expect, test } from "vitest";
import { completeArc, InputError, loadProject, startGame } from "../src/engine";
import { background } from "../src/engine/background";
import { bank, bears, rovers } from "./worlds";
import { cardWith, talk, withArc } from "./writing";

const load = (project) => loadProject(JSON.stringify(project));
const actionsIn = (happened) => happened.filter(({ type }) => type === "action");
const chat = withArc(talk, ["greet ann bob", "cheer ann bob"]);

function play(game, seconds) {
  return Array.from({ length: seconds * 2 }).flatMap(() => {
    const happened = game.step(0.5);
    for (const { id } of actionsIn(happened)) game.report(id, true);
    return happened;
  });
}

test("completing gives a new project, or the reason why not", () => {
  const project = load(withArc(talk, ["cheer ann bob"]));
  expect(completeArc(project, "main").beats).toMatchObject([
    [{ event: "greet", origin: "planner" }],
    [{ text: "Ann cheers up Bob" }],
  ]);
  const { greet: _, ...events } = talk.events;
  expect(completeArc(load(withArc({ ...talk, events }, ["cheer ann bob"])), "main")).toMatchObject({
    status: "impossible",
    reason: expect.stringContaining("they have met"),
  });
  expect(completeArc(load(bank), "heist", { shouldStop: () => true }).status).toBe("undecided");
});

test("an action waits for the host's report, and is tried again if it fails", () => {
  const game = startGame(load(chat));
  const [first] = actionsIn(game.step(60));
  expect(first).toMatchObject({
    event: "greet",
    cast: { a: "ann", b: "bob" },
    lines: [{ id: "greeting", speaker: "ann" }],
  });
  expect(game.holds("met")).toBe(false);
  game.report(first.id, false);
  expect(game.holds("met")).toBe(false);
  expect(actionsIn(play(game, 20)).map(({ event }) => event)).toEqual(["greet", "cheer"]);
  expect(game.holds("glad(bob)")).toBe(true);
});

test("an action has only the line that its tree chooses", () => {
  const asking = actionsIn(play(startGame(load(bears)), 12)).find(({ event }) => event === "ask");
  expect(asking.lines.map(({ text }) => text)).toEqual(["Could we have the ball, please?"]);
});

test("the story repairs itself round a fact that the host changes", () => {
  const game = startGame(
    load(
      withArc(talk, [
        "greet ann bob",
        cardWith("d", { event: undefined, cast: {}, text: "Time passes." }),
        "cheer ann bob",
      ]),
    ),
  );
  while (!game.holds("met")) play(game, 0.5);
  game.set("not met");
  expect(
    actionsIn(play(game, 30))
      .map(({ event }) => event)
      .slice(-2),
  ).toEqual(["greet", "cheer"]);
});

test("what no observer sees still happens, without an action", () => {
  const seen = startGame(load(bank), { arc: "heist" });
  const unseen = startGame(load(bank), { arc: "heist" });
  unseen.moveObservers([{ position: [500, 500], heading: 0 }]);
  const near = play(seen, 300);
  const far = play(unseen, 300);
  const events = (happened) => happened.filter(({ type }) => type === "event").map(({ text }) => text);
  expect(events(far)).toEqual(events(near));
  expect(events(far).length).toBeGreaterThan(20);
  expect(actionsIn(far).length).toBeLessThan(actionsIn(near).length / 4);
});

test("a save opens in a story that has been added to", () => {
  const game = startGame(load(chat));
  while (!game.holds("met")) play(game, 0.5);
  const grown = { ...chat, objects: { abe: { label: "Abe", kind: "person" }, ...chat.objects } };
  const beats = [
    ...chat.arcs.main.beats,
    { id: "more", cards: [{ id: "new", event: "cheer", cast: { a: "bob", b: "abe" } }] },
  ];
  const later = startGame(load({ ...grown, arcs: { main: { ...chat.arcs.main, beats } } }), { saved: game.save() });
  expect(actionsIn(play(later, 20)).map(({ text }) => text)).toEqual(["Ann cheers up Bob", "Bob cheers up Abe"]);
});

test("agents act only when the background is given", () => {
  const project = load({ ...rovers, arcs: {} });
  expect(actionsIn(play(startGame(project), 30))).toEqual([]);
  expect(actionsIn(play(startGame(project, { background }), 30)).length).toBeGreaterThan(3);
});

test("things are where the story leaves them", () => {
  expect(startGame(load(bears)).things()).toContainEqual({
    id: "beach-ball",
    area: "meadow",
    holder: "visitor",
    position: bears.objects.visitor.position,
  });
});

test.each([
  [() => loadProject("{"), "cut short"],
  [() => startGame({}), "project: Expected what loadProject gave"],
  [() => startGame(load(chat), { sed: 1 }), "options.sed: There is no such field"],
  [() => startGame(load(chat), { language: "fr" }), 'no language called "fr"'],
  [() => startGame(load(chat)).step(NaN), "seconds: Expected number"],
  [() => startGame(load(chat)).report(9, true), "no action 9"],
  [
    () => startGame(load(bears)).send({ type: "interact", interaction: "fly", cast: {} }),
    'no interaction called "fly"',
  ],
  [() => startGame(load(chat)).holds("glad(cy)"), "cy"],
])("a bad argument is an InputError (%#)", (attempt, message) => {
  expect(attempt).toThrow(message);
  expect(attempt).toThrow(InputError);
});
