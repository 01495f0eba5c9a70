import fc from "fast-check";
import { expect, test } from "vitest";
import { COURIERS, couriersProblem } from "../../../test/couriers";
import { readOutline } from "../../formats/outline/read-outline";
import { eventJson, eventText } from "../../formats/outline/write-outline";
import { importPddl } from "../../formats/pddl/import-pddl";
import { readPair } from "../../formats/pddl/pair";
import { compileWorld } from "../logic/compile";
import { Budget } from "../logic/grounding/budget";
import { after, dependOnOrder, unmetNeed } from "../planner/validate";
import { background } from "../simulation/background";
import { insightOf } from "../simulation/insight";
import { ScriptSimulation } from "../simulation/script-simulation";
import { scriptOf } from "../story/arc-script";
import { viewingOf } from "./observability";
import { refineHistory } from "./refine-history";
import { operatorsAt } from "./operators-at";
import { strataOf } from "./strata";

const source = (text, name = "file") => ({ name, text });
const pairOf = (level, problem) => readPair(source(COURIERS[0]), source(COURIERS[level - 1]), source(problem));
function refine(level, problem, history) {
  const { abstract, detailed } = pairOf(level, problem);
  const answer = refineHistory(
    abstract,
    detailed,
    scriptOf(abstract, "", readOutline(history, abstract)),
    new Budget(),
  );
  return (
    answer.steps?.map((ticks) =>
      ticks.map((tick) => tick.map((move) => eventText(eventJson(detailed, move))).sort()),
    ) ?? answer.reason
  );
}

test("a joint action waits for both to arrive, and the one with less far to go idles", () => {
  const [[...ticks]] = refine(2, couriersProblem(4, []), "give(c1, c2, box)");
  const give = ticks.findIndex(([first]) => first.startsWith("give"));
  expect([ticks[give].length, ticks.slice(0, give).flat().length, ticks.flat().length]).toEqual([1, 3, 7]);
});

test("those who share something are refined together, and where there is too little of it, the step is named", () => {
  const steps = refine(
    3,
    couriersProblem(3, [1, 1]),
    "walk(c1, s0, s1)\nwalk(c1, s1, s0)\nwalk(c2, s2, s1)\nwalk(c2, s1, s2)",
  );
  expect(
    steps
      .flat(2)
      .filter((event) => event.startsWith("eat"))
      .map((event) => event.slice(4, 6)),
  ).toEqual(["c1", "c2"]);
  expect(
    refine(3, couriersProblem(3, [1]), "walk(c1, s0, s1) | walk(c2, s2, s1)\nwalk(c1, s1, s0) | walk(c2, s1, s2)"),
  ).toMatch(/step 2 .* however the steps before it/);
});

test.each([
  ["walk(c1, s1, s2)", /step 1: .* needs that/],
  ["walk(c1, s0, s1)\nwalk(c1, s1, s2) | give(c1, c2, box)", /step 2: .* same subject/],
  ["walk(c1, s0, ?)", /open slot/],
  ["walk(box, s0, s1)", /wrong type/],
  ["until: has(c1, box)", /no conditions/],
])("a history that cannot happen is refused: %s", (history, message) =>
  expect(() => refine(2, couriersProblem(3, []), history)).toThrow(message),
);

const eventsOf = (world) =>
  [...world.operators.values()].flatMap((operator) =>
    operator.roles
      .reduce((casts, { domain }) => casts.flatMap((cast) => domain.members.map((member) => [...cast, member])), [[]])
      .map((cast) => ({ operator, cast })),
  );
const keyOf = (world, state, ids = [...world.predicateById.keys()]) =>
  ids
    .flatMap((id) =>
      [...state.rows(world.predicateById.get(id))].map((args) => `${id} ${args.map((arg) => world.entities[arg].id)}`),
    )
    .sort()
    .join();

test("it agrees with an exhaustive search, and its ticks hold in any order", { tags: ["slow"] }, () => {
  const tally = { refined: 0, impossible: 0, found: 0, fewest: 0 };
  const property = (stops, meals, choices) => {
    const { abstract, detailed } = pairOf(3, couriersProblem(stops, meals));
    const coarse = eventsOf(abstract);
    const fine = eventsOf(detailed);
    const words = [...abstract.predicateById.keys()];
    let state = abstract.start;
    const checkpoints = [];
    const beats = choices.map((choice) => {
      const possible = coarse.filter((event) => !unmetNeed(event, state));
      const event = possible[choice % possible.length];
      checkpoints.push(keyOf(abstract, (state = after(event, state))));
      return { events: [event] };
    });
    let fewest = 0;
    let layer = [[detailed.start, 0]];
    for (const seen = new Set(); layer.length > 0; fewest++) {
      const next = [];
      for (const [now, stage] of layer) {
        if (stage === beats.length || seen.size === seen.add(stage + keyOf(detailed, now)).size) continue;
        if (keyOf(detailed, now, words) === checkpoints[stage]) layer.push([now, stage + 1]);
        for (const event of fine) if (!unmetNeed(event, now)) next.push([after(event, now), stage]);
      }
      if (layer.some(([, stage]) => stage === beats.length)) break;
      layer = next;
    }

    const answer = refineHistory(abstract, detailed, { beats }, new Budget());
    expect(answer.status).toBe(layer.length > 0 ? "refined" : "impossible");
    tally[answer.status]++;
    if (answer.status !== "refined") return;
    let now = detailed.start;
    for (const [step, ticks] of answer.steps.entries()) {
      for (const tick of ticks) {
        expect(new Set(tick.map(({ cast }) => cast[0])).size).toBe(tick.length);
        expect(
          tick.some((a, i) => unmetNeed(a, now) || tick.slice(0, i).some((b) => dependOnOrder(detailed, a, b, now))),
        ).toBe(false);
        now = tick.reduce((so, move) => after(move, so), now);
      }
      expect(keyOf(detailed, now, words)).toBe(checkpoints[step]);
    }
    tally.found += answer.steps.flat(2).length;
    tally.fewest += fewest;
  };
  const small = (least, most) => fc.array(fc.nat(20), { minLength: least, maxLength: most });
  fc.assert(fc.property(fc.integer({ min: 2, max: 3 }), small(1, 5), small(2, 4), property), { seed: 4, numRuns: 60 });
  expect(Math.min(tally.refined, tally.impossible)).toBeGreaterThan(10);
  expect(tally.found / tally.fewest).toBeLessThanOrEqual(1.1);
});

const stack = (order, problem = couriersProblem(3, [1, 1])) =>
  importPddl([...order.map((level) => source(COURIERS[level - 1])), source(problem)]);

test("a stack of domains, in any order, becomes one world whose levels are those domains", () => {
  const { project, notes } = stack([2, 3, 1]);
  expect([notes, stack([1, 2, 3]).project]).toEqual([[], project]);
  const strata = strataOf(compileWorld(project));
  for (const [i, text] of COURIERS.entries()) {
    const own = readPair(source(text), source(text), source(couriersProblem(3, [1, 1]))).detailed;
    const told = (operators) =>
      [...operators.values()].map(({ id, event }) => [
        id,
        event.roles.map((role) => role.id),
        event.needs,
        event.effects,
      ]);
    expect(told(operatorsAt(strata, i + 1))).toEqual(told(own.operators));
  }
});

test("a need that only the finer domain has is marked, and one that only the coarser has is noted", () => {
  const stricter = COURIERS[0].replace("(has ?c ?p) (not", "(has ?c ?p) (not (has ?to ?p)) (not");
  expect(
    importPddl([stricter, COURIERS[0], couriersProblem(2, [])].map((text) => source(text))).project.events.give.needs,
  ).toContain("level 2: not has(to, p)");
  expect(importPddl([stricter, COURIERS[2], couriersProblem(2, [])].map((text) => source(text))).notes.join()).toMatch(
    /Not carried over: "not has\(to, p\)"/,
  );
});

test(
  "free agents who hand things to one another and compete for meals stay consistent at any mix of levels",
  { tags: ["slow"] },
  () => {
    const tally = { joined: 0, refined: 0, failed: 0 };
    const pins = fc.array(
      fc.tuple(
        fc.integer({ min: 1, max: 20_000 }),
        fc.array(fc.constantFrom(1, 1, 1, 2, 3), { minLength: 4, maxLength: 4 }),
      ),
      { minLength: 3, maxLength: 10 },
    );
    const property = (seed, changes) => {
      const { project } = stack(
        [1, 2, 3],
        couriersProblem(
          4,
          Array.from({ length: 8 }, (_, i) => i),
        ),
      );
      for (const id of ["c1", "c2"]) project.objects[id].autonomy = "free";
      project.events.give.duration = 5;
      const world = compileWorld(project);
      const viewing = { ...viewingOf(project, world.space), observers: [{ position: [900, 0], heading: 0 }] };
      const simulation = new ScriptSimulation(world, { beats: [] }, { background, ...viewing, seed, isEndless: true });
      const count = (id) => [...simulation.state.rows(world.predicateById.get(id))].length;
      let meals = count("served");
      for (const [ms, levels] of changes) {
        simulation.advanceTo(simulation.time + ms);
        tally.joined += Number(simulation.agents.histories.parties.length === 1);
        simulation.watch({
          settings: { ...viewing.settings, pins: Object.fromEntries(levels.map((level, i) => [`s${i}`, level])) },
        });
        expect([count("at"), count("has"), count("served") <= meals]).toEqual([2, 1, true]);
        meals = count("served");
        for (const event of simulation.running.executor.planned.keys())
          expect(unmetNeed(event, simulation.state)).toBeUndefined();
      }
      simulation.catchUp();
      expect([insightOf(simulation).counts.delayed, simulation.agents.histories.parties.length]).toEqual([0, 2]);
      for (const { failures } of simulation.levelKeeper.log.entries.flatMap(({ steps }) => steps))
        tally[failures.length > 0 ? "failed" : "refined"]++;
    };
    fc.assert(fc.property(fc.nat(), pins, property), { seed: 9, numRuns: 30 });
    expect(Math.min(...Object.values(tally))).toBeGreaterThan(10);
  },
);
