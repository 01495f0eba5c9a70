import { expect, test } from "vitest";
import { generated } from "../../../test/generating";
import { arcOf, bookOf } from "../../../test/playing";
import { event, fact, frontier, projectOf } from "../../../test/worlds";
import { playtest } from "./playtest";

const square = (x) => [
  [x, 0],
  [x + 6, 0],
  [x + 6, 6],
  [x, 6],
];

/** Only the player can ring a bell, and there is no way into the tower. */
const chapel = projectOf({
  kinds: {
    person: { label: "Person", character: true },
    ringer: { label: "Ringer", character: true },
    bell: { label: "Bell" },
  },
  facts: {
    at: fact("{who} is in {place}", "who place", { builtIn: "location", single: "place" }),
    rung: fact("{bell} has rung", "bell:bell"),
  },
  areas: { nave: { label: "the nave", outline: square(0) }, tower: { label: "the tower", outline: square(10) } },
  objects: {
    ada: { label: "Ada", kind: "ringer", player: true, position: [1, 1] },
    ben: { label: "Ben", kind: "person", position: [2, 2] },
    low: { label: "the low bell", kind: "bell", position: [3, 3] },
    high: { label: "the high bell", kind: "bell", position: [13, 3] },
  },
  events: {
    ring: event("Ring", "actor:ringer bell:bell", [], ["rung(bell)"], { sentence: "{actor} rings {bell}" }),
    pray: event("Pray", "actor:person bell:bell", ["rung(bell)"], []),
    nod: event("Nod", "actor:person", [], []),
  },
  endings: { done: { label: "Done" }, other: { label: "The other way" } },
});

function tested(rows, patience) {
  const project = { ...chapel, play: { patience }, arcs: { arc: arcOf(chapel, rows) } };
  const { stuck, stuckRuns, endings } = playtest(bookOf(project), 8);
  return { stuck, why: stuckRuns.map(({ text }) => text), endings: endings.map(({ id }) => id).sort() };
}

const FORK = [
  {
    exits: [
      { to: "b1", choice: "One" },
      { to: "b2", choice: "Other" },
    ],
  },
  { ending: "done" },
  { ending: "other" },
];

test.each([20, 86_400])("a story that waits for a deed is not stuck, with a patience of %i s", (patience) => {
  expect(tested(["ring ada low", { ending: "done" }], patience)).toEqual({ stuck: 0, why: [], endings: ["done"] });
});

test("nor is one that waits for a choice", () => {
  expect(tested(FORK, 86_400)).toEqual({ stuck: 0, why: [], endings: ["done", "other"] });
});

test("nor a loop that a player can leave, though it goes round for one who never chooses", () => {
  const exits = [
    { to: "b0", choice: "Again" },
    { to: "b2", choice: "Leave" },
  ];
  expect(tested(["nod ben", { exits }, { ending: "done" }], 20)).toEqual({ stuck: 0, why: [], endings: ["done"] });
});

test("nor a loop that is left only by not choosing", () => {
  const exits = [
    { to: "b0", choice: "Again" },
    { to: "b2", after: 3600 },
  ];
  expect(tested(["nod ben", { exits }, { ending: "done" }], 3600)).toEqual({ stuck: 0, why: [], endings: ["done"] });
});

test("a deed that the player cannot get to is stuck, and is named", () => {
  const rows = ["ring ada high", "pray ben high", { ending: "done" }];
  expect(tested(rows, 20)).toMatchObject({
    stuck: 8,
    why: [expect.stringContaining("“Ada rings the high bell”. No way was found to go on without the player")],
  });
  expect(tested(rows, 86_400)).toMatchObject({
    stuck: 8,
    why: ["“Arc” waits for “Ada rings the high bell”, which the player cannot do."],
  });
});

test("and so is a loop with choices and no way out", () => {
  expect(tested(["nod ben", { exits: [{ to: "b0", choice: "Again" }] }], 86_400)).toMatchObject({
    stuck: 8,
    why: ["“Arc” goes round and round, whatever the player does."],
  });
});

test("the quests of a generated frontier wait for the player, and are then played through", () => {
  expect(playtest(bookOf(generated(frontier, 7, 20)), 8)).toMatchObject({ stuck: 0, finished: 8 });
});
