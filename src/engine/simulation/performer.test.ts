import { describe, expect, test } from "vitest";
import { rovers } from "../../../test/worlds";
import { scriptOf } from "../story/arc-script";
import { completeArc } from "../story/complete";
import { STEP, start, indexOf, factsAt, NEAR, FAR } from "../../../test/simulating";
import { interrupt } from "./reel";

describe("a performer", () => {
  function hosted(options = {}, script = undefined) {
    const asked = [];
    const performer = {
      perform: (activity, level, { executor }) =>
        asked.push({ activity, level, report: (succeeded) => executor.report(activity, succeeded) }),
      halt: (activity) =>
        asked.splice(
          asked.findIndex((each) => each.activity === activity),
          1,
        ),
    };
    return { asked, simulation: start(rovers, { detail: "full", performer, ...options }, script) };
  }

  test("is waited for, and a failed action leaves the facts as they were", () => {
    const { asked, simulation } = hosted();
    const before = factsAt(simulation, 3);
    simulation.advanceTo(60_000);
    expect([asked.map(({ level }) => level), factsAt(simulation, 3)]).toEqual([[3, 3], before]);
    const [first, second] = asked;
    first.report(false);
    simulation.advanceTo(60_001);
    expect([asked, factsAt(simulation, 3)]).toEqual([[second], before]);
    second.report(true);
    simulation.advanceTo(61_000);
    expect(factsAt(simulation, 3)).not.toEqual(before);
    expect(asked.map(({ activity }) => activity.cast)).toContainEqual(first.activity.cast);
  });

  test("that fails a story's event stops the story, and one that is no longer watched is not waited for", () => {
    const story = (world) => scriptOf(world, "survey", completeArc(world, "survey", rovers.arcs.survey).arc);
    const failing = hosted({}, story);
    failing.asked[0].report(false);
    failing.simulation.advanceTo(10);
    expect([failing.simulation.status, failing.simulation.finished.size]).toEqual(["failure", 0]);

    const { simulation } = hosted({ detail: "auto", observers: [NEAR] }, story);
    simulation.advanceTo(60_000);
    expect(simulation.finished.size).toBe(0);
    simulation.watch({ observers: [FAR] });
    simulation.advanceTo(300_000);
    expect(simulation.status).toBe("success");
  });

  test("may report at once, and an interruption puts the body back", () => {
    const prompt = { perform: (activity, _, { executor }) => executor.report(activity, true), halt: () => undefined };
    const [staged, bare] = [undefined, prompt].map((performer) => start(rovers, { detail: "full", performer }));
    for (const each of [staged, bare]) each.advanceTo(20 * STEP);
    expect(factsAt(bare, 3)).toEqual(factsAt(staged, 3));

    const simulation = start(rovers, { detail: "full" });
    const r1 = indexOf(simulation, "r1");
    const before = factsAt(simulation, 3);
    simulation.advanceTo(1000);
    const { firstBodies } = [...simulation.running.executor.planned.values()].find(({ cast }) => cast[0] === r1);
    interrupt(simulation, r1);
    expect([factsAt(simulation, 3), simulation.running.bodies.all[r1].position]).toEqual([
      before,
      new Map(firstBodies).get(r1).position,
    ]);
  });
});
