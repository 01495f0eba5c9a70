import { describe, expect, test } from "vitest";
import { rovers } from "../../../test/worlds";
import { scriptOf } from "../story/arc-script";
import { completeArc } from "../story/complete";
import { STEP, start, indexOf, factsAt, NEAR, FAR } from "../../../test/simulating";

describe("a stage", () => {
  function hosted(options = {}, script = undefined) {
    const asked = [];
    const stage = {
      perform: (task, level, report) => asked.push({ task, level, report }),
      halt: (task) =>
        asked.splice(
          asked.findIndex((each) => each.task === task),
          1,
        ),
    };
    return { asked, simulation: start(rovers, { detail: "full", stage, ...options }, script) };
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
    expect(asked.map(({ task }) => task.event.cast)).toContainEqual(first.task.event.cast);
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

  test("may be none, and an interruption puts the body back", () => {
    const [staged, bare] = [undefined, "none"].map((stage) => start(rovers, { detail: "full", stage }));
    for (const each of [staged, bare]) each.advanceTo(20 * STEP);
    expect(factsAt(bare, 3)).toEqual(factsAt(staged, 3));

    const simulation = start(rovers, { detail: "full" });
    const r1 = indexOf(simulation, "r1");
    const before = factsAt(simulation, 3);
    simulation.advanceTo(1000);
    const { firstBodies } = [...simulation.tasks.running.values()].find(({ event }) => event.cast[0] === r1);
    simulation.interrupt(r1);
    expect([factsAt(simulation, 3), simulation.bodies[r1].position]).toEqual([
      before,
      new Map(firstBodies).get(r1).position,
    ]);
  });
});
