import fc from "fast-check";
import { expect, test } from "vitest";
import { changed, furnished, locked, newWorld, place, twoRooms } from "../../../test/first-world";
import { prepare, randomStory } from "../../../test/random-stories";
import { completeOutline, event, fact } from "../../../test/worlds";
import { readOutline } from "../../formats/outline/read-outline";
import { removeRows } from "../editing/references";
import { compileWorld } from "../logic/compile";
import { Budget } from "../logic/grounding/budget";
import { completeArc } from "./complete";
import { fixesFor } from "./find-fixes";
import { withFix } from "./fix";
import { prospectsOf } from "./prospects";

const house = locked(furnished(newWorld("movement")));

function reasonFor(project, outline) {
  const { status, reason } = completeOutline(project, outline);
  expect(status).toBe("impossible");
  return reason;
}

test.each(["open(mara, chest)", "open(?, chest)", "until: open(chest)"])(
  "with no key, %s is stopped by the locked door",
  (outline) => {
    const reason = reasonFor(removeRows(house, [{ table: "objects", id: "key" }]).project, outline);
    expect(reason).toMatch(/door is locked/);
    expect(reason).toMatch(/there is no key in the world/);
  },
);

test("a key behind the door that it opens is named", () => {
  const reason = reasonFor(changed(house, "key", { position: [14, 4] }), "open(mara, chest)");
  expect(reason).toMatch(/door is locked.*Mara holds key.*Key is in the room 2/);
});

test("rooms that nothing joins are named", () => {
  const apart = place(place(twoRooms(newWorld("movement")), "Person", "Mara", [2, 2]), "Chest", "chest", [12, 3]);
  expect(reasonFor(apart, "open(mara, chest)")).toContain("No passage leads from the room to the room 2.");
});

test("where only the player could help, it says that the planner leaves them alone, and offers their part", () => {
  const base = place(place(furnished(newWorld("movement", "carrying")), "Lantern", "torch"), "Person", "Pia", [3, 3]);
  const project = {
    ...changed(base, "pia", { player: true, facts: ["holds(torch)"] }),
    facts: { ...base.facts, lit: fact("the cellar is lit") },
    events: { ...base.events, light: event("Light up", "actor:person", ["holds(actor, torch)"], ["lit"]) },
  };
  const world = compileWorld(project);
  const arc = readOutline("light(mara)", world);
  const answer = completeArc(world, "test", arc);
  expect(answer.reason).toContain("Pia is the player, and the planner leaves the player alone");
  expect(answer.reason).not.toMatch(/(nothing|no event) can/i);
  const [fix] = fixesFor(world, "test", arc, answer);
  expect(fix.label).toMatch(/^Give the player their part: “Pia /);
  const fixed = withFix({ ...project, arcs: { test: arc } }, "test", fix);
  expect(completeArc(compileWorld(fixed), "test", fixed.arcs.test).status).toBe("complete");
});

test("a fact that an explanation rules out can in truth not be reached", () => {
  let ruledOut = 0;
  fc.assert(
    fc.property(randomStory, fc.array(fc.boolean(), { minLength: 3, maxLength: 3 }), ({ project }, values) => {
      const wanted = ["red", "big", "owns"].map((id, i) => ({ id, value: values[i] }));
      const condition = ({ id, value }) => `${value ? "" : "not "}${id}(ann)`;
      const { world, script } = prepare({ project, outline: `until: ${wanted.map(condition).join(" and ")}` });
      const facts = prospectsOf(world, script, new Budget({}));
      const ann = world.entityById.get("ann").index;
      for (const each of facts ? wanted : []) {
        if (facts.may(world.predicateById.get(each.id), [ann], each.value)) continue;
        ruledOut++;
        expect(completeOutline(project, `until: ${condition(each)}`).status).toBe("impossible");
      }
    }),
    { seed: 1, numRuns: 80 },
  );
  expect(ruledOut).toBeGreaterThan(20);
});

test("the first fix for a barred way is to open it", () => {
  const world = compileWorld(removeRows(house, [{ table: "objects", id: "key" }]).project);
  const arc = readOutline("open(mara, chest)", world);
  const [fix] = fixesFor(world, "test", arc, completeArc(world, "test", arc));
  expect(fix.label).toMatch(/^Change the start, so that .*door is unlocked/);
  expect(fix.label).toMatch(/This changes the world, for every arc\.$/);
});
