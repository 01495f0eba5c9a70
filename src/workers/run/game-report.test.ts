import { expect, test } from "vitest";
import { CUTTING, mill, withArc } from "../../../test/mill";
import { arcOf, begin } from "../../../test/playing";
import { blackboardOf } from "./blackboard";
import { gameReportOf } from "./game-report";

test("an arc that waits for time is not stuck, and one that has yet to have its turn is not interrupted", () => {
  const main = arcOf(mill, [...CUTTING, "flee bo"], { trigger: "", priority: 1 });
  const playthrough = begin({ ...mill, arcs: { main, side: arcOf(mill, ["wave bo"], { trigger: "", order: 2 }) } });
  playthrough.advanceTo(10_000);
  expect(gameReportOf({ playthrough }).arcs).toMatchObject([
    { arc: "main", state: "delayed", reason: "The story waits until the alarm rings." },
    { arc: "side", state: "queued" },
  ]);
});

test("the blackboard has the time that a fact has left, and whom a number is about", () => {
  const hunger = { ...mill.facts.hunger, sentence: "hunger" };
  const game = begin(withArc([...CUTTING, "flee bo"], {}, { ...mill, facts: { ...mill.facts, hunger } }));
  game.advanceTo(30_000);
  const facts = blackboardOf(game);
  expect(facts.filter(({ secondsLeft }) => secondsLeft)).toMatchObject([{ text: "The power is off", secondsLeft: 66 }]);
  expect(facts.map(({ text }) => text).filter((text) => /unger/.test(text))).toEqual(["Hunger: 1 (Ann)"]);
});

test("the blackboard shows a drive to one decimal", () => {
  const hunger = { ...mill.facts.hunger, sentence: "hunger", counter: { least: 0, most: 100, perHour: 777 } };
  const game = begin(withArc([...CUTTING, "flee bo"], {}, { ...mill, facts: { ...mill.facts, hunger } }));
  game.advanceTo(30_000);
  expect(blackboardOf(game).find(({ text }) => /unger/.test(text)).text).toMatch(/^Hunger: \d+\.\d \(/);
});
