import { expect, test } from "vitest";
import { written } from "../../../test/typing";
import { compileWorld } from "../logic/compile";
import { flowOf } from "../story/flow";
import { readThrough } from "./read-through";

const SHOP = `Ann: Welcome. ~ gold = 5
== Hub
Ann: {Well|Still here}? You have {gold}.
* Haggle ~ gold += 1
    Ann: Fine. #sour
+ [if gold >= 8] Buy
    -> Wrap ->
    -> END Bought
+ [after 3] Wait
-> Hub

== Wrap
Ann: Paper?
[if met] Ann: For a friend.
Bob: Please.
<-`;

/** Moves are options by their words, or changes. */
function read({ project, arc }, moves = [], start = {}) {
  const exits = arc.beats.flatMap((beat) => beat.exits ?? []);
  const made = moves.map((move) =>
    typeof move === "string" ? { way: exits.find(({ choice }) => choice === move)?.id } : move,
  );
  const answer = readThrough(flowOf(compileWorld(project), "main", arc), start, made);
  return { ...answer, told: answer.entries.map(({ text }) => text), offered: answer.options.map(({ text }) => text) };
}

test("it plays up to each choice, with values, variations, once-only options and calls", () => {
  const shop = written(SHOP);
  expect(read(shop)).toMatchObject({
    told: ["Welcome.", "Well? You have 5."],
    offered: ["Haggle", "Wait"],
    standing: "choosing",
  });
  expect(read(shop, ["Haggle"])).toMatchObject({
    told: { 2: "Haggle", 3: "Fine.", 4: "Still here? You have 6." },
    entries: { 3: { name: "Ann", tags: ["sour"] } },
    options: [{ text: "Wait", after: 3, isDefault: true }],
    variables: [
      { key: "gold", first: 0, now: 6 },
      { key: "met", now: false },
    ],
  });
  const bought = read(shop, [{ key: "gold", value: 8 }, "Buy"]);
  expect(bought.told.slice(3)).toEqual(["Buy", "Paper?", "Please."]);
  expect(bought).toMatchObject({ standing: "over", ending: "bought" });
});

test("it starts at any line, in the state of the shortest route there, which can be changed", () => {
  const shop = written(SHOP);
  const { beat, card, line } = shop.typed.parts.find(({ statement }) => statement.text === "Fine.").origin;
  expect(read(shop, [], { place: { beat: beat.id, card: card.id, line: line.id } }).told).toEqual([
    "Fine.",
    expect.stringContaining("You have 6."),
  ]);
  const wrap = shop.arc.beats.at(-1);
  const place = { beat: wrap.id, card: wrap.cards[0].id, line: wrap.cards[0].lines[1].id };
  expect(read(shop, [], { place, values: { met: true } }).told).toEqual(["For a friend.", "Please."]);
  expect(read(shop, [], { place: { beat: shop.arc.beats[1].id, isAtWays: true } })).toMatchObject({
    told: [],
    offered: ["Haggle", "Wait"],
  });
});

test("after an edit, it keeps the moves that can still be made", () => {
  const shop = written(SHOP);
  expect(read(shop.replace("Fine.", "Oh, well."), ["Wait", "Haggle"])).toMatchObject({
    moves: 2,
    told: { 5: "Oh, well." },
  });
  expect(read(shop.replace("* Haggle", "* [if met] Haggle"), ["Wait", "Haggle"])).toMatchObject({
    moves: 1,
    offered: ["Wait"],
  });
});

test("it says where it is stuck or a need is unmet, and pauses in a loop that has no choice", () => {
  expect(read(written("== Top\n* Once -> Top"), ["Once"]).standing).toBe("stuck");
  expect(read(written("@ cheer(ann, bob)")).told).toEqual(["Ann cheers up Bob.", "Needs: they have met"]);
  const loop = written("== Top\nAgain.\n-> Top");
  expect([read(loop), read(loop, [{ goesOn: true }])].map(({ standing, told }) => [standing, told.length])).toEqual([
    ["paused", 100],
    ["paused", 200],
  ]);
});
