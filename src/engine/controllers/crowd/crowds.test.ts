import fc from "fast-check";
import { expect, test } from "vitest";
import { bank, castle, completeOutline, event } from "../../../../test/worlds";
import { checkProject } from "../../checks/check";
import { addGroup, ambientIdeas, groupsIn, setMembers, setWeight } from "../../editing/groups";
import { removeRows, renameRows } from "../../editing/references";
import { detailOf } from "../../detail/observability";
import { compileWorld } from "../../logic/compile";
import { addRow } from "../../model/tables";
import { distance } from "../../space/geometry";
import { scriptOf } from "../../story/arc-script";
import { background } from "../../simulation/background";
import { frameOf, pointOf, read } from "../../simulation/frame";
import { ScriptSimulation } from "../../simulation/script-simulation";

const withMix = (mix, project = bank) => ({
  ...project,
  objects: { ...project.objects, customers: { ...project.objects.customers, mix } },
});

function live(project, options = {}, outline = "") {
  const world = compileWorld(project);
  const script = outline ? scriptOf(world, "test", completeOutline(project, outline).arc) : { beats: [] };
  const settings = { observers: bank.observers, settings: detailOf({}), detail: "full", isEndless: true, ...options };
  const simulation = new ScriptSimulation(world, script, { background, ...settings });
  const index = (id) => world.entityById.get(id).index;
  const counts = (group = "customers") => frameOf(simulation).ambient[group];
  const total = (group) => Object.values(counts(group)).reduce((sum, count) => sum + count, 0);
  return { world, simulation, index, counts, total, doing: (id) => simulation.crowds.activities.get(index(id)) };
}

test(
  "ambient events happen in proportion to their weights, however scarce the things that they use",
  { tags: ["slow"] },
  () => {
    const ids = Object.keys(bank.objects.customers.mix);
    const weights = fc.array(fc.integer({ min: 1, max: 20 }), { minLength: ids.length, maxLength: ids.length });
    fc.assert(
      fc.property(weights, fc.nat(), (some, seed) => {
        const { world, simulation, counts, total } = live(
          withMix(Object.fromEntries(ids.map((id, i) => [id, some[i]]))),
          { seed },
        );
        simulation.advanceTo(1_200_000);
        const begun = total();
        const sum = some.reduce((a, b) => a + b);
        expect(begun).toBeGreaterThan(300);
        for (const [i, id] of ids.entries()) expect(Math.abs(counts()[id] / begun - some[i] / sum)).toBeLessThan(0.02);
        expect(simulation.state.changesSince(world.start, world.predicates)).toEqual([]);
      }),
      { seed: 5, numRuns: 6 },
    );
  },
);

test("an event that nobody can do holds nothing up, and leaves the others in proportion", () => {
  const events = { ...bank.events, loot: event("Loot", "actor:person", ["crook(actor)"], []) };
  const { simulation, counts } = live(withMix({ loot: 50, "small-talk": 3, "write-slip": 1 }, { ...bank, events }));
  simulation.advanceTo(600_000);
  expect([counts().loot, counts()["small-talk"] / counts()["write-slip"]]).toEqual([0, expect.closeTo(3, 0.5)]);
});

test("a seed gives the same life every time, and another seed another", () => {
  const after = (seed) => {
    const { simulation } = live(bank, { seed });
    simulation.advanceTo(30_000);
    return frameOf(simulation).poses;
  };
  expect(after(1)).toEqual(after(1));
  expect(after(2)).not.toEqual(after(1));
});

test("people queue in a line, and are served in the order that they came", () => {
  const objects = { ...bank.objects };
  delete objects["second-counter"];
  const { simulation, world, index } = live(withMix({ queue: 1 }, { ...bank, objects }));
  const came = [];
  const served = [];
  const counter = bank.objects["first-counter"].position;
  const seen = new Set();
  let longest = 0;
  for (let time = 0; time < 120_000; time += 100) {
    simulation.advanceTo(time);
    const frame = frameOf(simulation);
    const standing = [...simulation.crowds.activities.keys()].filter((who) => read(frame, who, "gait") < 0);
    longest = Math.max(longest, standing.filter((who) => Math.abs(pointOf(frame, who)[1] - counter[1]) < 0.1).length);
    for (const activity of simulation.crowds.activities.values()) {
      if (!seen.has(activity)) came.push(activity);
      seen.add(activity);
      if (read(frame, activity.actor, "gesture") < 0 || served.includes(activity)) continue;
      served.push(activity);
      expect(distance(pointOf(frame, activity.actor), counter)).toBeCloseTo(0.85, 1);
      expect(world.entities[read(frame, activity.actor, "focus")].index).toBe(index("first-counter"));
    }
  }
  expect(served.length).toBeGreaterThan(8);
  expect(served.map((activity) => came.indexOf(activity))).toEqual([...served.keys()]);
  expect(longest).toBeGreaterThanOrEqual(4);
});

test("the story takes a member from the crowd, keeps them between its events, and gives them back", () => {
  const outline = "keep-watch(boss)\nchat(baker, chef)\nkeep-watch(lookout)\nargue(baker, nurse)\nkeep-watch(boss)";
  const { simulation, doing } = live(bank, {}, outline);
  const busyBetween = (from, to) => {
    const busy = new Set();
    for (let time = from; time < to; time += 250) {
      simulation.advanceTo(time);
      for (const id of ["baker", "chef"]) if (doing(id)) busy.add(id);
    }
    return [...busy].sort();
  };
  expect(busyBetween(0, 20_000)).toEqual(["baker", "chef"]);
  expect(busyBetween(20_000, 26_000)).toEqual([]);
  expect(busyBetween(26_000, 52_000)).toEqual(["chef"]);
  expect(busyBetween(52_000, 90_000)).toEqual(["baker", "chef"]);
});

test("life stops when the story makes its needs false", () => {
  const { simulation, total } = live(bank, {}, "keep-watch(boss)\nwarning-shot(lobby-guard, customers)");
  simulation.advanceTo(19_000);
  expect(simulation.crowds.activities.size).toBeGreaterThan(5);
  simulation.advanceTo(20_001);
  const begun = total();
  simulation.advanceTo(100_000);
  expect([simulation.crowds.activities.size, total()]).toEqual([0, begun]);
});

test("an event of the story's can bring someone into a group, and take them out", () => {
  const events = {
    ...bank.events,
    swap: event("Swap", "a:person b:person", [], ["in-crowd(a, customers)", "not in-crowd(b, customers)"]),
  };
  const { simulation, doing } = live({ ...bank, events }, {}, "swap(lobby-guard, baker)");
  const busy = new Set();
  for (let time = 3001; time < 60_000; time += 500) {
    simulation.advanceTo(time);
    for (const id of ["lobby-guard", "baker"]) if (doing(id)) busy.add(id);
  }
  expect([...busy]).toEqual(["lobby-guard"]);
});

test("an unseen crowd costs nothing, and comes to life when the observer returns", () => {
  const { simulation, total } = live(bank, { detail: "auto" });
  simulation.advanceTo(10_000);
  simulation.watch({ observers: [{ position: [200, 200], heading: 0 }] });
  simulation.advanceTo(15_000);
  const begun = total();
  const entries = simulation.calendar.handled;
  simulation.advanceTo(10_000_000);
  expect([total(), simulation.calendar.handled, simulation.crowds.activities.size]).toEqual([begun, entries, 0]);
  simulation.watch({ observers: bank.observers });
  simulation.advanceTo(10_010_000);
  expect(total()).toBeGreaterThan(begun + 5);
});

test("an event with effects is reported and never run, even if only its tree has them", () => {
  const project = withMix({ "buy-drink": 1, gone: 1, rest: 1 });
  const { world, simulation, counts } = live(project);
  expect(checkProject(project, world).filter(({ severity }) => severity === "error")).toMatchObject([
    { place: "objects.customers.mix.buy-drink", message: expect.stringMatching(/would change the story.*has a drink/) },
    { place: "objects.customers.mix.gone", message: 'There is no event called "gone".' },
  ]);
  simulation.advanceTo(20_000);
  expect(Object.keys(counts())).toEqual(["rest"]);
});

test("a mix follows its events when they are renamed or deleted", () => {
  const renamed = renameRows(withMix({ queue: 2, rest: 1 }), [[{ table: "events", id: "queue" }, "line-up"]]);
  const { project } = removeRows(renamed, [{ table: "events", id: "rest" }]);
  expect(project.objects.customers.mix).toEqual({ "line-up": 2 });
});

test("a world without groups is given one, whose members do every ready-made event", () => {
  let { project } = addGroup(castle);
  project = { ...project, objects: { ...project.objects } };
  for (const [id, position] of [
    ["scientist", [3, 4]],
    ["caretaker", [-3, 4]],
  ])
    project.objects[id] = { ...project.objects[id], position };
  project = setMembers(project, compileWorld(project), "group", ["scientist", "caretaker"], true);
  const ideas = ambientIdeas(project).filter(({ label }) => /time of day|Look about|chair|table/.test(label));
  for (const idea of ideas) {
    const made = addRow(project, "events", idea.label, idea);
    project = setWeight(made.project, "group", made.id, 1);
  }
  const { world, simulation, counts } = live(project);
  simulation.advanceTo(300_000);
  expect([world.problems, [...groupsIn(world)]]).toEqual([[], [["group", ["caretaker", "scientist"]]]]);
  expect(Object.values(counts("group")).map((count) => count > 3)).toEqual([true, true, true, true]);
});
