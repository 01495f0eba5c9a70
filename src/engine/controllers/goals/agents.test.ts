import fc from "fast-check";
import { expect, test } from "vitest";
import { rovers } from "../../../../test/worlds";
import { viewingOf } from "../../detail/observability";
import { KEPT_STEPS } from "../../detail/party";
import { compileWorld } from "../../logic/compile";
import { scriptOf } from "../../story/arc-script";
import { completeArc } from "../../story/complete";
import { background } from "../../simulation/background";
import { frameOf, read } from "../../simulation/frame";
import { insightOf } from "../../simulation/insight";
import { ScriptSimulation } from "../../simulation/script-simulation";
import {
  STEP,
  WAYPOINTS,
  start,
  pin,
  indexOf,
  levelOf,
  factsAt,
  failuresIn,
  patchwork,
  stranding,
  NEAR,
  FAR,
} from "../../../../test/simulating";

test("the walk-through: 6 to 8 becomes 6, 3, 4, 8, the other rover idles, and the boulder takes the batteries away", () => {
  const simulation = start(rovers);
  const gauge = () => read(frameOf(simulation), indexOf(simulation, "r1"), "gauge");
  const barriers = () => frameOf(simulation).markings.filter(({ marking }) => marking === "barrier").length;
  simulation.advanceTo(3 * STEP + 500);
  expect([levelOf(simulation, "w6"), gauge(), barriers()]).toEqual([1, -1, 0]);

  simulation.watch({ observers: [{ position: [9, 13], heading: 0 }] });
  expect([levelOf(simulation, "w6"), gauge(), barriers()]).toEqual([2, -1, 4]);
  const { steps } = simulation.levelKeeper.log.entries.find((entry) => entry.steps.length > 0);
  const told = (acts) =>
    acts
      .map(({ subject, way }) => [subject, ...way].map((each) => simulation.world.entities[each].id).join(" "))
      .sort();
  expect(steps.map(({ acts }) => told(acts))).toEqual([
    ["r1 w1 w2", "r2 w1 w3"],
    ["r1 w2 w6", "r2 w3 w5"],
    ["r1 w6 w8", "r2 w5 w4"],
  ]);
  expect(steps[2].ticks.map(told)).toEqual([["r1 w6 w3"], ["r1 w3 w4"], ["r1 w4 w8", "r2 w5 w4"]]);

  simulation.watch({ observers: [NEAR] });
  simulation.advanceTo(6 * STEP);
  expect(levelOf(simulation, "w6")).toBe(3);
  expect(gauge()).toBeGreaterThanOrEqual(0);
  simulation.watch({ occluders: [{ position: [9, 10.7], size: 3.2 }] });
  expect([levelOf(simulation, "w6"), gauge(), barriers()]).toEqual([2, -1, 4]);
  expect(failuresIn(simulation)).toEqual([]);
});

test("an agent leaves alone what the story still needs, and takes it once the story is done", () => {
  const arc = {
    label: "",
    order: 1,
    beats: [
      { id: "a", cards: [{ id: "a", event: "photograph", cast: { rover: "r1", objective: "crater" } }] },
      { id: "b", cards: [{ id: "b", event: "collect", cast: { rover: "r1", sample: "s1" } }] },
    ],
  };
  const greedy = { ...rovers.objects.r2, autonomy: "free", position: [14.5, 5] };
  const project = {
    ...rovers,
    objects: { ...rovers.objects, r2: greedy },
    rules: { alone: { label: "", arc: "x", avoid: Object.keys(rovers.events), by: "r2" } },
  };
  const world = compileWorld(project);
  const script = { ...scriptOf(world, "x", completeArc(world, "x", arc).arc), arc: undefined };
  for (let seed = 0; seed < 8; seed++) {
    const simulation = new ScriptSimulation(world, script, {
      background,
      ...viewingOf(project, world.space),
      seed,
      detail: seed % 2 ? "full" : "auto",
    });
    simulation.advanceTo(Infinity);
    expect([simulation.status, simulation.agents.counts.made > 5]).toEqual(["success", true]);
  }
});

test("an agent never sets out to have an accident", () => {
  function isPictured(happens) {
    const events = { ...rovers.events, photograph: { ...rovers.events.photograph, happens } };
    const simulation = start({ ...rovers, events }, { detail: "full" });
    simulation.advanceTo(200 * STEP);
    return [...simulation.state.rows(simulation.world.predicateById.get("pictured"))].length > 0;
  }
  expect([isPictured(undefined), isPictured("by-accident")]).toEqual([true, false]);
});

test("an observer who jitters on a threshold does not thrash", () =>
  fc.assert(
    fc.property(fc.array(fc.double({ min: -1, max: 1, noNaN: true }), { minLength: 100, maxLength: 100 }), (jitter) => {
      function switchesWith(metres) {
        // With its back turned, 6.67 m from the plateau, it is exactly on the threshold of level 2.
        const simulation = start(rovers, { observers: [FAR] });
        let switches = 0;
        let last = 1;
        for (const [i, offset] of jitter.entries()) {
          simulation.advanceTo(i * 100);
          simulation.watch({
            observers: [{ position: [9, 14.667 + (i % 2 ? 1 : -1) * Math.abs(offset) * metres], heading: 0 }],
          });
          switches += Number(levelOf(simulation, "plateau") !== last);
          last = levelOf(simulation, "plateau");
        }
        return switches;
      }
      expect(switchesWith(0.9)).toBe(1);
      // Beyond the hysteresis, each level that is gained is still kept for a second.
      expect(switchesWith(5)).toBeLessThanOrEqual(20);
    }),
    { seed: 3, numRuns: 10 },
  ));

test("a level that is kept by dwelling drops when the time is up, though the observer has stopped moving", () => {
  const simulation = start(rovers);
  simulation.advanceTo(100);
  simulation.watch({ observers: [NEAR] });
  simulation.advanceTo(200);
  simulation.watch({ observers: [FAR] });
  expect([1099, 1100].map((time) => (simulation.advanceTo(time), levelOf(simulation, "plateau")))).toEqual([3, 1]);
});

test("a detour never passes through an area that was being watched", () => {
  const simulation = start(patchwork, { observers: [FAR] });
  simulation.advanceTo(2 * STEP - 1);
  const everywhere = (level) => Object.fromEntries(WAYPOINTS.map((id) => [id, level]));
  pin(simulation, { w3: 1 });
  simulation.advanceTo(2 * STEP + 1);
  pin(simulation, { w3: 2 });
  simulation.advanceTo(3 * STEP + 1);
  pin(simulation, everywhere(2));
  // Every way round the obstacle leads through waypoint 3, so the unseen step is dropped, and the designer is told.
  const r1 = indexOf(simulation, "r1");
  expect(failuresIn(simulation)).toEqual([{ subject: r1, fate: "dropped", isUndecided: false }]);
  expect(simulation.state.has(simulation.world.builtIn.location, [r1, indexOf(simulation, "w6")])).toBe(true);
});

test("what was seen stands even where it has no refinement, and the designer is told", () => {
  const simulation = start(
    {
      ...stranding,
      areas: { ...stranding.areas, w1: { ...stranding.areas.w1, facts: ["connected(w2)", "connected(w3)"] } },
    },
    { observers: [FAR] },
  );
  pin(simulation, Object.fromEntries(WAYPOINTS.map((id) => [id, 2])));
  simulation.advanceTo(5 * STEP + 10);
  const seen = factsAt(simulation, 2);
  pin(simulation, Object.fromEntries(WAYPOINTS.map((id) => [id, 3])));
  expect(factsAt(simulation, 2)).toEqual(seen);
  expect(failuresIn(simulation).map(({ fate }) => fate)).toContain("forced");
});

test("an agent is refined before it crosses into a finer area", () => {
  const simulation = start(patchwork, { observers: [FAR] });
  pin(simulation, { w6: 3 });
  simulation.advanceTo(STEP + 100);
  const { histories } = simulation.agents;
  expect(["r1", "r2"].map((id) => histories.partyOf(indexOf(simulation, id)).level)).toEqual([Infinity, 1]);
  expect([...simulation.running.executor.planned.values()].map(({ announcement }) => announcement > 0).sort()).toEqual([
    false,
    true,
  ]);
});

test(
  "a long absence keeps no more history than a short one, and its details count as avoided",
  { tags: ["slow"] },
  () => {
    const simulation = start(rovers);
    simulation.advanceTo(2000 * STEP);
    const { counts } = insightOf(simulation);
    expect(Math.max(...simulation.agents.histories.parties.map(({ steps }) => steps.length))).toBe(KEPT_STEPS + 1);
    expect(counts).toEqual({
      computed: 0,
      delayed: 2 * KEPT_STEPS,
      avoided: simulation.agents.counts.made - 2 * KEPT_STEPS,
    });
    const before = factsAt(simulation, 1);
    simulation.watch({ observers: [NEAR] });
    simulation.advanceTo(simulation.time + 1000);
    expect([levelOf(simulation, "plateau"), factsAt(simulation, 1), failuresIn(simulation)]).toEqual([3, before, []]);
  },
);

test("a long refinement is spread over time, and the area keeps its level until it is done", () => {
  const crowd = Array.from({ length: 5 }, (_, i) => [`extra-${i}`, { ...rovers.objects.r1, autonomy: "free" }]);
  const simulation = start({ ...rovers, objects: { ...rovers.objects, ...Object.fromEntries(crowd) } });
  const { histories, counts } = simulation.agents;
  simulation.advanceTo(100 * STEP - 100);
  simulation.watch({ observers: [NEAR] });
  expect([levelOf(simulation, "plateau"), frameOf(simulation).isRefining]).toEqual([1, true]);
  let mostWork = 0;
  while (histories.isBusy) {
    const { work } = histories.budget;
    simulation.advanceTo(simulation.time + 50);
    mostWork = Math.max(mostWork, histories.budget.work - work);
  }
  expect(mostWork).toBeLessThan(histories.budget.work / 5);
  expect([levelOf(simulation, "plateau"), simulation.running.executor.planned.size > 0, counts.computed > 0]).toEqual([
    3,
    true,
    true,
  ]);
  expect(simulation.levelKeeper.log.entries.filter(({ steps }) => steps.length > 0)).toHaveLength(1);
});

test("an area is seen by whoever sees it best, and an object of a kind that blocks the view hides it", () => {
  const wall = { kinds: { ...rovers.kinds, wall: { label: "Wall", occludes: [12, 1] } } };
  const objects = { ...rovers.objects, wall: { label: "a wall", kind: "wall", position: [9, 11] } };
  const levelWith = (project, observers) => levelOf(start(project, { observers }), "plateau");
  expect([[FAR], [FAR, NEAR]].map((observers) => levelWith(rovers, observers))).toEqual([1, 3]);
  expect(levelWith({ ...rovers, ...wall, objects }, [NEAR])).toBe(2);
});

test("steps are refined against the facts as the story had left them at the time", () => {
  const project = {
    ...rovers,
    facts: { ...rovers.facts, storm: { sentence: "there is a storm" } },
    events: {
      ...rovers.events,
      move: { ...rovers.events.move, needs: [...rovers.events.move.needs, "not storm"] },
      blow: { label: "Blow", roles: [], effects: ["storm"], duration: 10 },
    },
  };
  const arc = { label: "", order: 1, beats: [{ id: "a", cards: [{ id: "a", event: "blow", cast: {} }] }] };
  const simulation = start(project, {}, (world) => scriptOf(world, "a", arc));
  simulation.advanceTo(20_000);
  const before = factsAt(simulation, 1);
  simulation.catchUp();
  expect([simulation.status, failuresIn(simulation), factsAt(simulation, 1)]).toEqual(["success", [], before]);
  expect(simulation.agents.counts.computed).toBeGreaterThan(7);
});
