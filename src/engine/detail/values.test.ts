import { expect, test } from "vitest";
import { worldWith } from "../../../test/random-values";
import { event } from "../../../test/worlds";
import { readOutline } from "../../formats/outline/read-outline";
import { compileWorld } from "../logic/compile";
import { Budget } from "../logic/grounding/budget";
import { scriptOf } from "../story/arc-script";
import { refineHistory } from "./refine-history";

const worldOf = (events) => compileWorld(worldWith([{}, {}, {}], events));
const abstract = worldOf({ haul: event("Haul", "a:person", [], ["x += 1.5", "gold(a) += 6", "mood = 'tired'"]) });
const detailed = {
  light: event("Light", "a:person", [], ["lit"]),
  carry: event("Carry", "a:person", ["lit"], ["x += 0.5", "gold(a) += 2", "mood = 'tired'"]),
  dim: event("Dim", "a:person", [], ["not lit"]),
};

function refined(events, outline) {
  const history = scriptOf(abstract, "history", readOutline(outline, abstract));
  return refineHistory(abstract, worldOf(events), history, new Budget({ memoryBytes: 2 ** 24 }));
}

test("steps that change one number with no bounds are refined into just enough smaller changes", () => {
  const { steps } = refined(detailed, "haul(ann) | haul(bob)\nhaul(ann)");
  const carriers = steps.map((ticks) =>
    ticks.flat().flatMap(({ operator, subject }) => (operator.id === "carry" ? subject : [])),
  );
  expect(carriers.map((subjects) => subjects.sort().join(""))).toEqual(["000111", "000"]);
});

test("one that nothing finer can make has no refinement", () => {
  const carry = { ...detailed.carry, effects: ["x -= 0.5", "gold(a) += 2", "mood = 'tired'"] };
  expect(refined({ ...detailed, carry }, "haul(ann)").status).toBe("impossible");
});
