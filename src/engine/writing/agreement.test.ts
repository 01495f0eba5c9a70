import { expect, test } from "vitest";
import { bears } from "../../../test/worlds";
import { compileWorld } from "../logic/compile";
import { describeEvent, describeText, fill } from "../logic/describe";

const told = (template: string) =>
  fill(template, [{ id: "bees" }, { id: "bo" }], ["the bees", "Bo"], new Set(["the bees"]));

test.each([
  ["{bees} is in the garden", "the bees are in the garden"],
  ["{bees} isn't here", "the bees aren't here"],
  ["{bees} has been taken from its shelf", "the bees have been taken from their shelf"],
  ["{bees} puts the key in its box", "the bees put the key in its box"],
  ["{bees} does not know {bo}", "the bees do not know Bo"],
  ["{bees} always flies home", "the bees always fly home"],
  ["{bees} dies", "the bees die"],
  ["{bees} goes away, and hides itself", "the bees go away, and hide themselves"],
  ["{bees} searches {bo} and finds a key", "the bees search Bo and find a key"],
  ["{bees} sneaks up and stings {bo}", "the bees sneak up and sting Bo"],
  ["{bees} buzzes and passes", "the bees buzz and pass"],
  ["{bees} buys apples and pears", "the bees buy apples and pears"],
  ["{bees} distracts the cat while {bo} sits down and waits", "the bees distract the cat while Bo sits down and waits"],
  ["{bo} knows where {bees} lives", "Bo knows where the bees live"],
  ["it is not true that {bees} holds {amount} pints", "it is not true that the bees hold {amount} pints"],
  ["{bo} sees {bees} and runs away", "Bo sees the bees and runs away"],
  ["the way to {bees} is blocked", "the way to the bees is blocked"],
  ["{bees} swarm across the lawn", "the bees swarm across the lawn"],
  ["{bees} miss {bo}", "the bees miss Bo"],
])("“%s” is told as “%s”", (template, sentence) => expect(told(template)).toBe(sentence));

test("the bears' facts and events agree with their bees and flowers", () => {
  const world = compileWorld(bears);
  expect(
    ["at(bees, garden)", "not at(flowers, garden)", "at(bo, garden)", "hived(bees)"].map((text) =>
      describeText(world, text),
    ),
  ).toEqual([
    "the bees are in the garden",
    "the flowers are not in the garden",
    "Bo is in the garden",
    "the bees are in their hive",
  ]);
  const cast = ["bees", "wood"].map((id) => world.entityById.get(id).index);
  expect(describeEvent(world, world.operators.get("go"), cast)).toBe("the bees go to the wood");
});

test("another language's words are left as they are", () => {
  const facts = { ...bears.facts, at: { ...bears.facts.at, sentence: "{thing} dans {place}" } };
  expect(describeText(compileWorld({ ...bears, facts, writtenIn: "fr" }), "at(bees, garden)")).toBe(
    "the bees dans the garden",
  );
});
