/** Values, amounts and series, as a game meets them. */
import { expect, test } from "vitest";
import { loadProject, startGame } from "../src/engine";
import { readSavedGame } from "../src/engine/play/saved-game";
import { restoreGame, saveGame } from "../src/engine/play/saving";
import { begin, bookOf } from "./playing";
import { worldWith } from "./random-values";
import { event } from "./worlds";

const gesture = { type: "gesture", who: "a", gesture: "dig", seconds: 1 };
const shop = worldWith(
  [{}, {}, { least: 0 }],
  {
    work: event("Work", "a:person", [], ["gold(a) += 0.1"], { duration: 1, tree: gesture }),
    pay: event("Pay", "a:person", [], ["gold(a) -= price", "mood = 'paid ' + price"], {
      sentence: "{a} pays {price}",
      amounts: [{ id: "price", usual: 1 }],
    }),
  },
  {
    objects: { ann: { label: "Ann", kind: "person", position: [0, 0], facts: ["gold = 1"] } },
    arcs: {
      main: {
        label: "Main",
        order: 1,
        beats: [{ id: "b", cards: [{ id: "c", event: "pay", cast: { a: "ann" }, amounts: { price: 2.95 } }] }],
      },
    },
  },
);

const start = (options) => startGame(loadProject(JSON.stringify(shop)), options);

function run(game, seconds) {
  return Array.from({ length: seconds * 2 }).flatMap(() => {
    const happened = game.step(0.5);
    for (const { type, id } of happened) if (type === "action") game.report(id, true);
    return happened;
  });
}

test.each([0, 5, 21])("the story earns what the card's amount takes, through a save at %i s", (seconds) => {
  const first = start();
  run(first, seconds);
  const game = start({ saved: first.save() });
  const told = run(game, 40).flatMap(({ type, text }) => (type === "event" ? text : []));
  expect([game.value("gold(ann)"), game.value("mood"), game.value("gold(ann) * 100 + lit")]).toEqual([
    0.05,
    "paid 2.95",
    5,
  ]);
  expect(told.at(-1)).toMatch(/^Ann pays 2.95/);
});

test("a game sets a value within its range, and is refused beyond it", () => {
  const game = start();
  game.set("gold(ann) += 2 and mood = 'rich'");
  expect(() => game.set("gold(ann) -= 4")).toThrow("out of its range. It needs this: Ann has at least 4 gold.");
  expect(() => game.value("gold(ann) +")).toThrow("column 12");
  const again = start({ saved: game.save() });
  expect([again.value("gold(ann)"), again.holds("mood = 'rich'")]).toEqual([3, true]);
});

test("tallies are saved by their keys", () => {
  const game = begin(shop);
  const { tallies } = game.simulation.world;
  game.simulation.state.apply([{ predicate: tallies.predicate, args: [tallies.numberOf("some key", "it")], value: 4 }]);
  const saved = readSavedGame(JSON.stringify(saveGame(game)));
  const book = bookOf(shop);
  const { predicate } = book.world.tallies;
  const numbers = ["another key", "some key"].map((key) => book.world.tallies.numberOf(key, key));
  const { state } = restoreGame(book, saved).game.simulation;
  expect([saved.world.copies[0].state.facts.length, numbers.map((number) => state.read(predicate, [number]))]).toEqual([
    1,
    [0, 4],
  ]);
});
