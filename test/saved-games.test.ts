import fc from "fast-check";
import { expect, test } from "vitest";
import { InputError, startGame } from "../src/engine";
import { background } from "../src/engine/background";
import { host, inn, load, play, randomInn, told, withStories } from "./inns";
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

function* placesIn(json, path = []) {
  for (const [key, value] of Object.entries(json)) {
    yield [...path, key];
    if (value && typeof value === "object") yield* placesIn(value, [...path, key]);
  }
}

test("a damaged save is refused with its place, or else plays", { tags: ["slow"] }, () => {
  const games = [3, 8, 21].map((seed) => {
    const project = load(randomInn(seed));
    const game = startGame(project, { background });
    game.send(game.offers().at(-1).order);
    play(game, 2 + seed);
    return { project, text: game.save(), places: [...placesIn(JSON.parse(game.save()))] };
  });
  const damage = fc.constantFrom(undefined, null, -1, 0, 1, 2, 7, 30, 0.5, 1e9, "", "ann", "key-2", true, [], {});
  let refused = 0;
  const check = (which, at, value) => {
    const { project, text, places } = games[which];
    const path = places[at % places.length];
    const json = JSON.parse(text);
    path.slice(0, -1).reduce((part, key) => part[key], json)[path.at(-1)] = value;
    let game;
    try {
      game = startGame(project, { background, saved: JSON.stringify(json) });
    } catch (error) {
      if (!(error instanceof InputError)) throw new Error(path.join("."), { cause: error });
      return void refused++;
    }
    play(game, 20, 1);
    expect(
      game
        .things({ all: true })
        .flatMap(({ position }) => position)
        .every(Number.isFinite),
    ).toBe(true);
  };
  fc.assert(fc.property(fc.nat(2), fc.noBias(fc.nat(1e6)), damage, check), {
    seed: 19,
    numRuns: 600,
    endOnFailure: true,
  });
  expect(refused).toBeGreaterThan(300);
});
