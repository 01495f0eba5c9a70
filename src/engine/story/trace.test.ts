import { expect, test } from "vitest";
import { bank, event, fact, heist, projectOf } from "../../../test/worlds";
import { readOutline } from "../../formats/outline/read-outline";
import { compileWorld } from "../logic/compile";
import { traceArc } from "./trace";

function traced(project, outline) {
  const world = compileWorld(project);
  return traceArc(world, "test", readOutline(outline, world));
}

test("a trace that reaches a plan has nothing to explain", () => {
  expect(traced(heist, "unlock(robber, door)").withoutPlan).toBeUndefined();
});

test("a trace that is cut off says so, and that Complete found the story another way", () => {
  const world = compileWorld(bank);
  const traces = Object.entries(bank.arcs).map(([id, arc]) => traceArc(world, id, arc));
  const stuck = traces.filter(({ entries }) => !entries.some(({ type }) => type === "complete"));
  expect(stuck.length).toBeGreaterThan(0);
  for (const { withoutPlan } of stuck) {
    expect(withoutPlan.why).toMatch(/^It (stopped at its limit of 600 choices|tried every choice)/);
    expect(withoutPlan.instead).toMatch(/^Complete (finds a story|proves)/);
  }
});

const shop = (effects) =>
  projectOf({
    facts: { coins: fact("there are {amount} coins", "", { counter: { least: 0, most: 9 } }) },
    events: { earn: event("Earn", "", [], effects), buy: event("Buy", "", ["coins >= 2"], []) },
  });

test("a trace that runs out of choices names its dead end", () => {
  expect(traced(shop(["coins += 1"]), "buy()").withoutPlan).toEqual({
    why: expect.stringMatching(/^It tried every choice/),
    deadEnd: expect.stringContaining("a number"),
    instead: expect.stringMatching(/^Complete finds a story with state-space search instead.* It adds 2 events\.$/),
  });
});

test("the trace of an impossible story gives Complete's proof", () => {
  expect(traced(shop([]), "buy()").withoutPlan.instead).toMatch(
    /^Complete proves that the story is impossible\. .*coins/,
  );
});
