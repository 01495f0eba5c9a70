import { expect, test } from "vitest";
import { host, inn, play, told, withStories } from "./inns";
import { arcOf } from "./playing";
import { bears } from "./worlds";

const world = inn(
  [
    ["ann", 0],
    ["ben", 0],
    ["cat", 0],
    ["you", 0, { player: true, facts: ["holds(key-1)"] }],
  ],
  { things: { "key-1": 0 } },
);
const ROWS = { a: "cheer ann", b: "cheer ben", c: "cheer cat", d: "yawn ann", e: "yawn ben", x: "yawn cat" };

/** A beat for each letter, which is its id. */
function story(letters) {
  const arc = arcOf(
    world,
    [...letters].map((letter) => ROWS[letter]),
    { trigger: "" },
  );
  const beats = arc.beats.map(({ cards }, i) => ({
    id: letters[i],
    cards: [{ ...cards[0], id: `card-${letters[i]}` }],
  }));
  return { ...world, arcs: { main: { ...arc, beats } } };
}

const lettersIn = (happened) =>
  told(happened, "event")
    .map((text) =>
      Object.keys(ROWS).find((key) => `${ROWS[key].split(" ").toReversed().join(" ")}s.` === text.toLowerCase()),
    )
    .join("");

test.each([
  ["a beat added ahead plays", "abcdxe", "cdxe"],
  ["one added just ahead plays", "abcxde", "cxde"],
  ["one added at the end plays", "abcdex", "cdex"],
  ["one added behind does not", "axbcde", "cde"],
  ["one cut ahead does not play", "abce", "ce"],
  ["one cut behind changes nothing", "bcde", "cde"],
  ["the one under way is cut", "abde", "de"],
  ["one moved from behind to ahead is not played twice", "bcdae", "cde"],
  ["those ahead play in their new order", "abced", "ced"],
])("after a patch, %s", (_, patched, rest) => {
  const game = host(story("abcde"));
  expect(lettersIn(play(game, 5))).toBe("ab");
  expect(lettersIn(play(host(story(patched), { saved: game.save() }), 30))).toBe(rest);
});

test("a save's size follows the world, and not the orders or the time played", { tags: ["slow"] }, () => {
  const project = withStories(
    inn(
      [
        ["ann", 0, { kind: "local" }],
        ["you", 0, { player: true }],
      ],
      { things: { "block-1": 1, "well-1": 2 } },
    ),
    {
      parched: [["cheer ann"], { trigger: "thirst(ann) >= 40", repeats: true }],
    },
  );
  const game = host(project);
  const sizes = [1, 2, 3].map(() => {
    for (let frame = 0; frame < 12_000; frame++) {
      game.send({ type: "walk", to: [1 + (frame % 22), 4] });
      play(game, 1, 1);
    }
    return game.save().length;
  });
  expect(sizes[2]).toBeLessThan(sizes[1] * 1.05);
  expect(sizes[2]).toBeLessThan(60_000);
  expect(host(project, { saved: game.save() }).things()).toEqual(game.things());
});

test("a save keeps the arc that the game was started with, the observers, and what was dropped", () => {
  const project = withStories(world, {
    first: [["cheer ann"]],
    second: [["yawn ben", "yawn cat"], { trigger: "opened" }],
  });
  const game = host(project, { arc: "second", observers: [] });
  game.placePlayer([13, 2]);
  game.set("not holds(you, key-1) and at(key-1, room-1)");
  play(game, 1);
  const loaded = host(project, { saved: game.save() });
  expect(loaded.things({ all: true })).toEqual(game.things({ all: true }));
  const happened = play(loaded, 20);
  expect([told(happened, "event"), told(happened, "action")]).toEqual([["Ben yawns.", "Cat yawns."], []]);
});

test("another project's save is refused, and a renamed project's opens", () => {
  const saved = host(story("abc")).save();
  expect(() => host(bears, { saved })).toThrow(/saved from another project, “Test”/);
  expect(() => host({ ...bears, name: "Test" }, { saved })).toThrow(/another project/);
  expect(host({ ...story("abc"), name: "Renamed" }, { saved }).status().type).toBe("playing");
});
