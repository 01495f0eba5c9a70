import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { rovers, samples } from "../../../test/worlds";
import { viewingOf } from "../lod/observability";
import { KEPT_STEPS } from "../lod/party";
import { compileWorld } from "../logic/compile";
import { atomKey } from "../logic/formula";
import { validate } from "../planner/validate";
import { scriptOf } from "../story/arc-script";
import { completeArc } from "../story/complete";
import { frameOf, read } from "./frame";
import { insightOf } from "./insight";
import { Simulation } from "./simulation";

const NO_STORY = { beats: [] };
const STEP = 3000;
const [NEAR, FAR] = [
  { position: [9, 13], heading: 180 },
  { position: [-90, 0], heading: 0 },
];
const WAYPOINTS = Array.from({ length: 9 }, (_, i) => `w${i + 1}`);

function start(project, options = {}, script = () => NO_STORY) {
  const world = compileWorld(project);
  return new Simulation(world, script(world), { ...viewingOf(project, world.space), isEndless: true, ...options });
}
const pin = (simulation, pins) =>
  simulation.watch({ settings: { ...viewingOf(rovers, simulation.world.space).settings, pins } });
const indexOf = (simulation, id) => simulation.world.entityById.get(id).index;
const levelOf = (simulation, id) => simulation.levels[indexOf(simulation, id)];
const atomsOf = ({ world, state }) =>
  world.predicates.flatMap((predicate) => [...state.rows(predicate)].map((args) => ({ predicate, args })));
const factsAt = (simulation, level) =>
  atomsOf(simulation)
    .filter((atom) => simulation.strata.ofAtom(atom) <= level)
    .map(atomKey)
    .sort();
const failuresIn = ({ log }) => log.entries.flatMap(({ steps }) => steps.flatMap(({ failures }) => failures));
const without = (table, id) => Object.fromEntries(Object.entries(table).filter(([other]) => other !== id));

/** Each waypoint has a level of its own. */
const patchwork = { ...rovers, areas: { ...rovers.areas, plateau: { ...rovers.areas.plateau, sharesLevel: false } } };
const stranding = { ...patchwork, events: without(rovers.events, "trickle") };

test("the walk-through: 6 to 8 becomes 6, 3, 4, 8, the other rover idles, and the boulder takes the batteries away", () => {
  const simulation = start(rovers);
  const gauge = () => read(frameOf(simulation), indexOf(simulation, "r1"), "gauge");
  const barriers = () => frameOf(simulation).markings.filter(({ marking }) => marking === "barrier").length;
  simulation.advanceTo(3 * STEP + 500);
  expect([levelOf(simulation, "w6"), gauge(), barriers()]).toEqual([1, -1, 0]);

  simulation.watch({ observers: [{ position: [9, 13], heading: 0 }] });
  expect([levelOf(simulation, "w6"), gauge(), barriers()]).toEqual([2, -1, 4]);
  const { steps } = simulation.log.entries.find((entry) => entry.steps.length > 0);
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

const pause = fc.integer({ min: 1, max: 14_000 });
const observer = fc.record({
  position: fc.oneof(
    fc.tuple(fc.integer({ min: -30, max: 40 }), fc.integer({ min: -25, max: 25 })),
    fc.tuple(fc.integer({ min: 0, max: 20 }), fc.integer({ min: -6, max: 6 })),
  ),
  heading: fc.integer({ min: 0, max: 359 }),
});
const path = fc.array(fc.tuple(pause, fc.array(observer, { minLength: 1, maxLength: 2 })), {
  minLength: 4,
  maxLength: 14,
});
const shortSighted = (project) => ({ ...project, detail: { ...project.detail, range: 9 } });

describe.each([
  ["one level for the plateau", rovers],
  ["a level for each waypoint", shortSighted(patchwork)],
  ["rovers that can be stranded", shortSighted(stranding)],
])("on any path of the observers, with %s", (_, project) => {
  const check = (property) =>
    fc.assert(fc.property(path, fc.nat(), property), { seed: 6, numRuns: 40, endOnFailure: true });

  test("abstracting a refined state gives the abstract one, or else the log says why not", () => {
    let raises = 0;
    check((moves, seed) => {
      const simulation = start(project, { seed });
      for (const [ms, observers] of moves) {
        simulation.advanceTo(simulation.time + ms);
        const lowest = Math.min(3, ...simulation.agents.histories.parties.map(({ level }) => level));
        const [before, failures] = [factsAt(simulation, lowest), failuresIn(simulation).length];
        const { delayed } = simulation.agents.histories;
        simulation.watch({ observers });
        raises += Number(simulation.agents.histories.delayed !== delayed);
        if (failuresIn(simulation).length === failures) expect(factsAt(simulation, lowest)).toEqual(before);
      }
      if (project === rovers) expect(failuresIn(simulation)).toEqual([]);
    });
    expect(raises).toBeGreaterThan(20);
  });

  test("nothing seen is contradicted: what is in view changes only by an action that was acted out", () => {
    let sightings = 0;
    check((moves, seed) => {
      const simulation = start(project, { seed });
      const { world, strata } = simulation;
      const { atoms } = simulation.agents.histories.refiner.ladder.task;
      const look = () => ({
        acting: [...simulation.tasks.running.values()].filter(({ isStaged }) => isStaged),
        values: atoms.map(({ predicate, args }) => {
          const where = predicate === world.builtIn.location ? args[1] : args[0];
          const level = world.entities[where].area || simulation.bodies[where].position ? simulation.levelAt(where) : 1;
          return level >= Math.max(2, strata.ofAtom({ predicate, args }))
            ? simulation.state.has(predicate, args)
            : undefined;
        }),
      });
      let last = look();
      function compare() {
        const now = look();
        for (const [i, { predicate, args }] of atoms.entries()) {
          if (last.values[i] === undefined || now.values[i] === undefined || last.values[i] === now.values[i]) continue;
          sightings++;
          const isActed = last.acting.some(
            ({ event, end }) => end <= simulation.time && args.every((each) => event.cast.includes(each)),
          );
          expect(isActed, `${predicate.id}(${args.map((each) => world.entities[each].id)}) at ${simulation.time}`).toBe(
            true,
          );
        }
        last = now;
      }
      for (const [ms, observers] of moves) {
        for (const end = simulation.time + ms; simulation.time < end; compare())
          simulation.advanceTo(Math.min(end, simulation.time + 1000));
        simulation.watch({ observers });
        compare();
      }
    });
    expect(sightings).toBeGreaterThan(100);
  });

  test("the same inputs give the same run, however it is stepped, and the packed facts stay those of the world", () =>
    check((moves, seed) => {
      const runs = [Infinity, 777].map((stride) => {
        const simulation = start(project, { seed });
        for (const [ms, observers] of moves) {
          for (const end = simulation.time + ms; simulation.time < end;)
            simulation.advanceTo(Math.min(end, simulation.time + stride));
          simulation.watch({ observers });
        }
        simulation.catchUp();
        const { state, histories } = simulation.agents;
        expect(histories.refiner.ladder.literalsOf(state, state).map(atomKey).sort()).toEqual(factsAt(simulation, 3));
        expect(histories.delayed).toBe(0);
        return [factsAt(simulation, 3), simulation.log.entries];
      });
      expect(runs[1]).toEqual(runs[0]);
    }));
});

describe.each(samples.flatMap((project) => Object.keys(project.arcs).map((id) => [project.name, id, project])))(
  "%s: %s",
  (_, id, project) => {
    test("is the same story in full detail, in the lowest, and on any path of the observers", () => {
      const world = compileWorld(project);
      const script = scriptOf(world, id, completeArc(world, id, project.arcs[id]).arc);
      function play(detail, moves = []) {
        const simulation = new Simulation(world, script, { ...viewingOf(project, world.space), detail });
        for (const [ms, observers] of moves) {
          simulation.advanceTo(simulation.time + ms);
          simulation.watch({ observers });
        }
        simulation.advanceTo(Infinity);
        const times = script.beats.flatMap(({ events }) =>
          events.map((event) => simulation.finished.get(event)).map(({ start, end }) => [start, end]),
        );
        return { status: simulation.status, times, simulation };
      }
      const [{ simulation: whole, ...full }, { simulation: least, ...lowest }] = [play("full"), play("lowest")];
      expect([full.status, lowest]).toEqual(["success", full]);
      if (!whole.agents)
        expect(factsAt(least, 9)).toEqual(factsAt({ ...whole, state: validate(world, script).state }, 9));
      fc.assert(
        fc.property(path, (moves) => void expect(play("auto", moves).times).toEqual(full.times)),
        { seed: 2, numRuns: 3 },
      );
    });
  },
);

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
    const simulation = new Simulation(world, script, {
      ...viewingOf(project, world.space),
      seed,
      detail: seed % 2 ? "full" : "auto",
    });
    simulation.advanceTo(Infinity);
    expect([simulation.status, simulation.agents.counts.made > 5]).toEqual(["success", true]);
  }
});

test("an observer who jitters on a threshold does not thrash", () =>
  fc.assert(
    fc.property(fc.array(fc.double({ min: -1, max: 1, noNaN: true }), { minLength: 100, maxLength: 100 }), (jitter) => {
      function switchesWith(metres) {
        // With its back turned, 6.67 m from the plateau, it is exactly on the threshold of level 2.
        const simulation = start(rovers, { observers: [FAR] });
        let [switches, last] = [0, 1];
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
  expect([...simulation.tasks.running.values()].map(({ isStaged }) => isStaged).sort()).toEqual([false, true]);
});

test("a long absence keeps no more history than a short one, and its details count as avoided", () => {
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
});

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
  expect([levelOf(simulation, "plateau"), simulation.tasks.running.size > 0, counts.computed > 0]).toEqual([
    3,
    true,
    true,
  ]);
  expect(simulation.log.entries.filter(({ steps }) => steps.length > 0)).toHaveLength(1);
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
    const [r1, before] = [indexOf(simulation, "r1"), factsAt(simulation, 3)];
    simulation.advanceTo(1000);
    const { firstBodies } = [...simulation.tasks.running.values()].find(({ event }) => event.cast[0] === r1);
    simulation.interrupt(r1);
    expect([factsAt(simulation, 3), simulation.bodies[r1].position]).toEqual([
      before,
      new Map(firstBodies).get(r1).position,
    ]);
  });
});
