import { describe, expect, it } from "vitest";
import {
  amountOf,
  counter,
  doing,
  hamlet,
  HOUR,
  live,
  loop,
  offer,
  pinAll,
  set,
  wait,
  worldOf,
} from "../../../../test/towns";
import { event, fact } from "../../../../test/worlds";
import { readProject } from "../../model/read-project";
import { writeProject } from "../../model/write-project";
import { unmetNeed } from "../../planner/validate";

const logs = (simulation) => amountOf(simulation, "logs", "ann");
const withRoomFor = (most, more) => hamlet({ facts: { logs: counter("who:person", most) }, ...more });
const asFormat1 = (project) => readProject(JSON.stringify({ ...JSON.parse(writeProject(project)), version: 1 }));

function after(hours, project, level) {
  const simulation = live(project);
  pinAll(simulation, { yard: level });
  simulation.advanceTo(hours * HOUR);
  return simulation;
}

describe.each([1, 3])("at the end of a range, at level %i", (level) => {
  it("nobody begins what would not fit", () => {
    const simulation = after(3, withRoomFor(25), level);
    expect([logs(simulation), doing(simulation, "ann")]).toEqual([20, []]);
  });

  it("a routine of format 1 goes on, and its number stops there", () => {
    const simulation = after(3.5, asFormat1(withRoomFor(25)), level);
    expect([logs(simulation), doing(simulation, "ann")]).toEqual([25, ["chop"]]);
  });
});

it("a step that would not fit fails, and changes nothing", () => {
  const tree = loop(10, wait(360), set("logs(who) += 4 and name(who) += 'x'"));
  const project = hamlet({
    facts: { logs: counter("who:person", 10), name: fact("{amount}", "who:person", { text: {} }) },
    affordances: { chop: offer("work", "block:block who:person", 3600, { needs: ["name(who) != 'xxx'"], tree }) },
  });
  const simulation = after(2, project, 3);
  const { predicateById, entityById } = simulation.world;
  expect([logs(simulation), simulation.state.read(predicateById.get("name"), [entityById.get("ann").index])]).toEqual([
    8,
    "xx",
  ]);
});

describe("the step from format 1", () => {
  const facts = { logs: counter("who:person", 10), gain: fact("{amount}", "", { counter: { least: -5, most: 50 } }) };

  it.each([
    ["logs(who) -= 0.5", "logs(who) = max(logs(who) - 0.5, 0)"],
    ["level 2: Logs(who)+=-1", "level 2: Logs(who) = max(Logs(who) + -1, 0)"],
    ["logs(who) += gain", "logs(who) = max(min(logs(who) + gain, 10), 0)"],
    ["logs(who) = 99 and gain = logs(who)", "logs(who) = min(99, 10) and gain = logs(who)"],
    ["if logs(who) = 99 then gain += 1", "if logs(who) = 99 then gain = min(gain + 1, 50)"],
    ["every p: person (logs(p) += 1)", "every p: person (logs(p) = min(logs(p) + 1, 10))"],
  ])("writes %s as %s", (before, written) => {
    const chop = offer("work", "block:block who:person", 60, { effects: [before] });
    expect(asFormat1(hamlet({ facts, affordances: { chop } })).affordances.chop.effects).toEqual([written]);
  });

  it("keeps a number called max apart from the arithmetic", () => {
    const events = { boast: event("Boast", "a:person b:person", ["max(a, b) >= 0"], ["max(b, a) += 1"]) };
    const project = asFormat1(hamlet({ facts: { max: counter("a:person b:person", 10) }, events }));
    expect([project.events.boast.needs, worldOf(project).problems]).toEqual([['"max"(a, b) >= 0'], []]);
  });

  it("gives the routines a copy of what stories use too, so that stories still refuse", () => {
    const call = (affordance) => ({ type: "call", affordance, cast: { block: "block", who: "who" } });
    const affordances = {
      chop: offer("work", "block:block who:person", 3600, { tree: call("stack") }),
      stack: offer(undefined, "block:block who:person", 3600, { label: "Stack", effects: ["logs(who) += 20"] }),
    };
    const events = { show: event("Show", "block:block who:person", [], [], { tree: call("chop") }) };
    const project = asFormat1(hamlet({ facts, affordances, events }));
    const world = worldOf(project);
    const cast = ["block", "ann"].map((id) => world.entityById.get(id).index);
    expect(Object.keys(project.affordances).sort()).toEqual(["chop", "chop-routine", "stack", "stack-routine"]);
    expect([world.problems, logs(after(1.5, project, 3))]).toEqual([[], 10]);
    expect(unmetNeed({ operator: world.operators.get("show"), cast }, world.start)).toBeDefined();
  });
});
