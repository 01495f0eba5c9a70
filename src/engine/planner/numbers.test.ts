import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { fewestInsertions, prepare } from "../../../test/random-stories";
import { randomValueStory, worldWith } from "../../../test/random-values";
import { completeOutline, event, fact } from "../../../test/worlds";
import { compileWorld } from "../logic/compile";
import { describeEvent } from "../logic/describe";
import { Budget } from "../logic/grounding/budget";
import { ground } from "../logic/grounding/ground";
import { narrow } from "../logic/grounding/narrow";
import { writtenOut } from "../logic/repetition";
import { eventsIn } from "../logic/script";
import { cardsOf } from "../model/arcs";
import { readProject } from "../model/read-project";
import { scriptOf } from "../story/arc-script";
import { completeArc } from "../story/complete";
import { rowsOf } from "../story/pack";
import { finish } from "../structures/work";
import { RelaxedPlanner } from "./relaxed-plan";
import { improve, search } from "./search";
import { Stepper } from "./stepper";
import { validate } from "./validate";
import { withoutNumbers } from "./without-numbers";
import { refute } from "../../../test/planning";

describe("on random worlds with values", () => {
  const cases = fc
    .sample(randomValueStory, { seed: 5, numRuns: 500 })
    .map(prepare)
    .map(({ world, arc, script }) => ({
      world,
      arc,
      script,
      task: narrow(ground(world, script, world.start, new Budget())),
      fewest: fewestInsertions(world, script, 150),
    }));
  const possible = cases.filter(({ fewest }) => fewest < Infinity);
  const impossible = cases.filter(({ fewest }) => fewest === Infinity);
  const endless = cases.filter(({ fewest }) => fewest === undefined);
  const isRefuted = ({ task }, how) =>
    !new RelaxedPlanner(task).estimate(new Stepper(task).start()) ||
    refute(new RelaxedPlanner(task), new Budget(), how);

  test("the cases are of every sort", () => {
    expect(cases.flatMap(({ world }) => world.problems)).toEqual([]);
    expect(possible.filter(({ fewest }) => fewest >= 2).length).toBeGreaterThan(30);
    expect([impossible.length > 50, endless.length > 30]).toEqual([true, true]);
  });

  test("the search finds a valid story exactly when brute force does, and improves it to the shortest", () => {
    for (const { task } of impossible)
      expect(finish(search(new RelaxedPlanner(task), new Budget())).status).toBe("exhausted");
    for (const { world, script, task, fewest } of possible) {
      const { plan } = finish(search(new RelaxedPlanner(task), new Budget(), 1e7));
      const shortest = finish(improve(new RelaxedPlanner(task), plan, new Budget(), Infinity));
      for (const each of [plan, shortest])
        expect(validate(world, { ...script, beats: rowsOf(script, { task, plan: each }) }).fault).toBeUndefined();
      expect(shortest.length - task.stages.length).toBe(fewest);
    }
  });

  test("no proof refutes a possible story, however far its numbers can go", () => {
    for (const how of ["quickly", "thoroughly"])
      expect(possible.filter((each) => isRefuted(each, how))).toHaveLength(0);
    for (const finite of possible.flatMap(({ task }) => withoutNumbers(task) ?? []))
      expect(finish(search(new RelaxedPlanner(finite), new Budget())).status).toBe("found");
    const refuted = endless.filter((each) => isRefuted(each, "thoroughly"));
    expect(refuted.length / endless.length).toBeGreaterThan(0.4);
    for (const { world, script } of refuted) expect(fewestInsertions(world, script, 500) ?? Infinity).toBe(Infinity);
  });

  test("Complete gives brute force's answer, in a story from which no event can be taken", () => {
    for (const { world, arc } of impossible.slice(0, 40))
      expect(completeArc(world, "test", arc).status).toBe("impossible");
    for (const { world, arc } of possible.filter(({ fewest }) => fewest > 0)) {
      const beats = writtenOut(scriptOf(world, "test", completeArc(world, "test", arc).arc).beats);
      expect(validate(world, { beats }).fault).toBeUndefined();
      for (const gone of eventsIn(beats).filter(({ inserted }) => inserted)) {
        const at = beats.findIndex(({ events }) => events.includes(gone));
        const rest = beats.with(at, { ...beats[at], events: beats[at].events.filter((other) => other !== gone) });
        expect(validate(world, { beats: rest }).fault).toBeDefined();
      }
    }
  });
});

describe("saving up", () => {
  function complete(name, limits) {
    const project = readProject(readFileSync(`test/fixtures/faults/counters/${name}.json`, "utf8"));
    const world = compileWorld(project);
    return { world, ...completeArc(world, "main", project.arcs.main, limits) };
  }
  const told = ({ world, arc }) =>
    eventsIn(scriptOf(world, "main", arc).beats).map(({ operator, cast }) => describeEvent(world, operator, cast));

  test.each([
    ["gold9999", ["Ann does work, 3 times", "Ann does buy"]],
    ["price", ["Ann does buy"]],
    ["people20", ["Ann does work, 3 times", "Ann does buy"]],
    ["people52", ["Ann does work, 3 times", "Ann does buy"]],
    ["save-up-900", ["Ann does work, 900 times", "Ann does buy"]],
  ])("%s completes within 16 MB and 2,000 states", (name, story) => {
    const answer = complete(name, { memoryBytes: 2 ** 24 });
    expect(told(answer)).toEqual(story);
    expect(answer.nodes).toBeLessThan(2000);
  });

  test("a series shrinks when less is needed", () => {
    const { world, arc } = complete("save-up-900");
    const { events } = world.source;
    const cheaper = compileWorld({
      ...world.source,
      events: { ...events, buy: { ...events.buy, effects: ["gold(actor) -= 40"] } },
    });
    expect(cardsOf(completeArc(cheaper, "main", arc).arc).map(({ times }) => times)).toEqual([40, undefined]);
  });

  test("the memory limit holds while the casts are listed", () => {
    const project = readProject(readFileSync("test/fixtures/faults/counters/people52.json", "utf8"));
    const tax = event("Tax", "a:person b:person", [], ["every p: person (gold(p) -= gold(a) - gold(b))"]);
    const world = compileWorld({ ...project, events: { tax } });
    expect(() =>
      ground(world, { beats: [] }, world.start, new Budget({ memoryBytes: 2 ** 23 }), {
        operators: [...world.operators.values()],
      }),
    ).toThrow("within the memory limit of 8 MB");
  });
});

const endlessWorld = (events) =>
  worldWith(
    [{}, {}, { least: 0 }],
    Object.fromEntries(
      Object.entries(events).map(([id, [needs, effects]]) => [id, event(id, "a:person", needs, effects)]),
    ),
  );

test.each([
  ["nothing raises it", { spend: [[], ["x -= 1"]] }, "until: x >= 5"],
  ["what raises it stops short", { work: [["x < 3"], ["x += 1"]], idle: [[], ["y += 1", "x -= y"]] }, "until: x >= 5"],
  ["it overshoots, and nothing lowers it", { leap: [[], ["x += 2"]] }, "until: x = 7"],
  ["it is spent first", { buy: [[], ["gold(a) -= 1"]], dig: [[], ["x += 1"]] }, "until: x > 2\nbuy(ann)\nbuy(ann)"],
  ["no event sets that text", { mope: [[], ["mood = 'sad'", "x += 1"]] }, "until: mood = 'glad' and x > 3"],
  [
    "the facts forbid it, whatever the numbers do",
    {
      work: [[], ["x += 1"]],
      rest: [[], ["x -= 1"]],
      light: [["x > 2", "not open"], ["lit"]],
      open: [["x < 0", "not lit"], ["open"]],
    },
    "until: lit and open",
  ],
  [
    "three things are wanted, and there are means for two",
    {
      work: [[], ["x += 1"]],
      first: [
        ["x > 1", "not spent(a)"],
        ["lit", "spent(a)"],
      ],
      second: [["not spent(a)"], ["open", "spent(a)"]],
      third: [["not spent(a)"], ["done", "spent(a)"]],
    },
    "until: lit and open and done",
  ],
])("a story is proved impossible though its numbers have no end: %s", (_, events, outline) => {
  const project = endlessWorld(events);
  Object.assign(project.facts, { spent: fact("{a} is spent", "a:person"), done: fact("it is done") });
  expect(completeOutline(project, outline, { memoryBytes: 2 ** 24 }).status).toBe("impossible");
});

test("one that has no short proof ends undecided at the memory limit", () => {
  const project = endlessWorld({ up: [[], ["x += 2"]], down: [[], ["x -= 2"]] });
  expect(completeOutline(project, "until: x = 1", { memoryBytes: 2 ** 20 }).status).toBe("undecided");
});

test("decimals, texts and growth by multiplying are planned for", () => {
  const project = endlessWorld({
    sip: [[], ["x += 0.1"]],
    hum: [[], ["mood += 'la'"]],
    seed: [[], ["y = 1"]],
    grow: [[], ["y = y * 2"]],
  });
  const count = (outline, id) => completeOutline(project, outline).lines.filter((line) => line.startsWith(id)).length;
  expect([
    count("until: x = 0.3", "sip"),
    count("until: mood = 'lalala'", "hum"),
    count("until: y >= 1000", "grow"),
  ]).toEqual([3, 3, 10]);
});

test("what one series uses up, another earns beforehand", () => {
  const project = endlessWorld({ work: [[], ["gold(a) += 1"]], buy: [[], ["gold(a) -= 50", "x += 1"]] });
  const { arc } = completeOutline(project, "until: x >= 20");
  expect(cardsOf(arc).map(({ event: id, times }) => `${id} ${times}`)).toEqual(["work 999", "buy 20"]);
});

test("so on down a chain of things made from others", () => {
  const project = endlessWorld({
    chop: [[], ["y += 1"]],
    saw: [["y >= 2"], ["y -= 2", "gold(a) += 3"]],
    make: [[], ["gold(a) -= 4", "x += 1"]],
  });
  const { arc } = completeOutline(project, "until: x >= 30");
  expect(cardsOf(arc).map(({ event: id, times }) => `${id} ${times}`)).toEqual(["chop 80", "saw 40", "make 30"]);
});

test("the quicker of two long ways is taken, and one that is too long to tell is undecided", () => {
  const project = endlessWorld({ beg: [[], ["x += 1"]], trade: [[], ["x += 40"]] });
  expect(cardsOf(completeOutline(project, "until: x >= 1000000").arc).map(({ times }) => times)).toEqual([
    10_000, 10_000, 5000,
  ]);
  expect(completeOutline(project, "until: x >= 1000000000000").reason).toMatch(/too many events/);
});
