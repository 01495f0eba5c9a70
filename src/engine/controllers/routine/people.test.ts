import { describe, expect, it } from "vitest";
import {
  amountOf,
  at,
  box,
  counter,
  doing,
  hamlet,
  HOUR,
  live,
  loop,
  mindOf,
  MINUTE,
  offer,
  personOf,
  pinAll,
  sequence,
  set,
  wait,
  whereIs,
  worldOf,
} from "../../../../test/towns";
import { fact } from "../../../../test/worlds";
import { checkProject } from "../../checks/check";
import { LIMITS } from "../../model/limits";
import { estimateAll } from "../../simulation/estimate";
import { viewingOf } from "../../detail/observability";
import { compare, effectsOf } from "./observations";
import { lifeOptionsOf } from "../../model/life-options";

const achieve = (intention) => ({ type: "achieve", intention });
const problemsOf = (project) =>
  checkProject(project, worldOf(project)).map(({ place, message }) => `${place}: ${message}`);
const logs = (simulation) => amountOf(simulation, "logs", "ann");

describe("a schedule", () => {
  it.each([1, 3])("gives an intention that lasts for its hours, at level %i", (detail) => {
    const simulation = live(hamlet(), { detail });
    simulation.advanceTo(HOUR / 2);
    expect(doing(simulation, "ann")).toEqual(["chop"]);
    simulation.advanceTo(20 * HOUR);
    expect([doing(simulation, "ann"), logs(simulation)]).toEqual([[], 40]);
    simulation.advanceTo(44 * HOUR);
    expect(logs(simulation)).toBe(80);
  });

  it("finds someone in the middle of their day", () => {
    const simulation = live(hamlet({ lighting: { hour: 11.5 } }), { detail: 3 });
    expect(mindOf(simulation, "ann").aims[0].branch.taken.share).toBe(0.5);
    simulation.advanceTo(HOUR);
    expect(logs(simulation)).toBe(5);
  });

  it("costs one entry on the calendar for a task that nobody sees", () => {
    const simulation = live(hamlet());
    simulation.advanceTo(4 * HOUR);
    expect(simulation.calendar.handled).toBe(4);
  });
});

describe("a change of level", () => {
  it("commits the part of a task that is done, and goes on from the middle", () => {
    const simulation = live(hamlet());
    simulation.advanceTo(24 * MINUTE);
    expect(logs(simulation)).toBe(0);
    pinAll(simulation, { yard: 3 });
    expect(logs(simulation)).toBe(4);
    simulation.advanceTo(31 * MINUTE);
    expect(logs(simulation)).toBe(5);
  });

  it("neither loses nor doubles anything, however often it happens", () => {
    const simulation = live(hamlet());
    for (let turn = 1; turn * 7.3 < 240; turn++) {
      simulation.advanceTo(turn * 7.3 * MINUTE);
      pinAll(simulation, { yard: turn % 2 ? 3 : 1 });
    }
    simulation.advanceTo(5 * HOUR);
    expect(logs(simulation)).toBeCloseTo(40, 0);
  });
});

describe("choosing", () => {
  const choices = (more) =>
    hamlet({
      kinds: { saw: { label: "Saw" } },
      facts: { sharp: fact("{saw} is sharp", "saw:saw") },
      objects: {
        near: { label: "the near saw", kind: "saw", position: [2, 4] },
        far: { label: "the far saw", kind: "saw", position: [2, 7], facts: ["sharp"] },
        ...more?.objects,
      },
      affordances: {
        saw: offer("work", "saw:saw who:person", 600, { suitability: "10 - distance(who, saw)", ...more?.saw }),
      },
    });
  const weighed = (simulation, who = "ann") =>
    mindOf(simulation, who).aims[0].branch.options.map(({ with: [thing], score, fate }) => [thing, score, fate]);

  it("takes the most suitable, and remembers what else was weighed", () => {
    expect(weighed(live(choices()))).toEqual([
      ["the near saw", 8, "taken"],
      ["the far saw", 5, "spare"],
      ["the block", 0, "spare"],
    ]);
  });

  it("takes the next when one fails", () => {
    const simulation = live(choices({ saw: { tree: sequence({ type: "condition", test: "sharp(saw)" }, wait(600)) } }));
    expect(weighed(simulation).map(([, , fate]) => fate)).toEqual(["failed", "taken", "spare"]);
  });

  it("leaves out what someone else is using", () => {
    const simulation = live(choices({ objects: { bob: { label: "Bob", kind: "person", position: [2, 2] } } }));
    expect([weighed(simulation)[0][0], weighed(simulation, "bob")[0][0]]).toEqual(["the near saw", "the far saw"]);
  });
});

describe("an urgent need", () => {
  const hungry = (urgent) =>
    hamlet({
      intentions: ["eat"],
      facts: { hunger: counter("who:person", 100, { perHour: 100 }) },
      desires: [{ intention: "eat", drive: "hunger", above: 50, priority: 1, urgent }],
      affordances: { eat: offer("eat", "who:person", 600, { effects: ["hunger(who) = 0"] }) },
    });

  it.each([1, 3])("interrupts, and what it put aside goes on afterwards, at level %i", (detail) => {
    const simulation = live(hungry(true), { detail });
    simulation.advanceTo(35 * MINUTE);
    expect(mindOf(simulation, "ann").aims.map(({ branch, isAside }) => [branch.id, isAside])).toEqual([
      ["eat", false],
      ["work", true],
    ]);
    simulation.advanceTo(70 * MINUTE);
    expect(logs(simulation)).toBe(10);
  });

  it("waits its turn if it is not urgent", () => {
    const simulation = live(hungry(false));
    simulation.advanceTo(59 * MINUTE);
    expect(doing(simulation, "ann")).toEqual(["chop"]);
    simulation.advanceTo(61 * MINUTE);
    expect(doing(simulation, "ann")).toEqual(["eat"]);
  });
});

it("has a place's genius direct those who are in it, and nobody else", () => {
  const project = hamlet({
    intentions: ["bow"],
    kinds: {
      shrine: {
        label: "Shrine",
        desires: [{ intention: "bow", hours: [9, 10], priority: 1, urgent: true, once: true }],
      },
    },
    areas: {
      yard: { label: "the yard", kind: "shrine", outline: box(0, 0, 20, 20) },
      lane: { label: "the lane", outline: box(500, 0, 9, 9) },
    },
    objects: { bob: { label: "Bob", kind: "person", position: [502, 2] } },
    affordances: { bow: offer("bow", "who:person", 60) },
  });
  const simulation = live(project);
  simulation.advanceTo(HOUR + 30_000);
  expect(mindOf(simulation, "ann").aims[0]).toMatchObject({ genius: "the yard", branch: { id: "bow" } });
  expect(doing(simulation, "bob")).toEqual([]);
  simulation.advanceTo(HOUR + 5 * MINUTE);
  expect(doing(simulation, "ann")).toEqual(["chop"]);
});

it("unhooks the end of a task whose need another has done away with, and books another", () => {
  const project = hamlet({
    intentions: ["douse"],
    kinds: {
      stove: { label: "Stove" },
      warden: { label: "Warden", character: true, desires: [{ intention: "douse", hours: [8.25, 9], once: true }] },
    },
    facts: { hot: fact("{stove} is hot", "stove:stove"), loaves: counter("who:person", 100) },
    objects: {
      stove: { label: "the stove", kind: "stove", position: [2, 3], facts: ["hot"] },
      wat: { label: "Wat", kind: "warden", position: [2, 4] },
    },
    affordances: {
      bake: {
        ...offer("work", "stove:stove who:person", 3600, {
          needs: ["hot(stove)"],
          effects: ["loaves(who) += 20"],
          suitability: "1",
        }),
        roles: [
          { id: "stove", kind: "stove", shared: true },
          { id: "who", kind: "person" },
        ],
      },
      douse: offer("douse", "stove:stove who:warden", 900, { effects: ["not hot(stove)"] }),
    },
  });
  const simulation = live(project);
  simulation.advanceTo(31 * MINUTE);
  expect([doing(simulation, "ann"), amountOf(simulation, "loaves", "ann")]).toEqual([["chop"], 10]);
  simulation.advanceTo(91 * MINUTE);
  expect([amountOf(simulation, "loaves", "ann"), logs(simulation)]).toEqual([10, 10]);
});

describe("crossing into an area at another level", () => {
  function visit(kind) {
    const project = hamlet({
      kinds: { walker: { label: "Walker", parents: ["person"], ...kind } },
      areas: { wood: { label: "the wood", outline: box(20, 0, 20, 20) } },
      passages: { gap: { between: ["yard", "wood"], position: [20, 10] } },
      objects: {
        ann: { label: "Ann", kind: "walker", position: [2, 2] },
        block: { label: "the block", kind: "block", position: [30, 10] },
      },
      lighting: { hour: 7.99 },
      detail: { pins: { yard: 3 } },
    });
    const simulation = live(project);
    simulation.advanceTo(5 * MINUTE);
    return simulation;
  }
  const outcome = (simulation) => [
    whereIs(simulation, "ann"),
    simulation.running.exists(at(simulation, "ann")),
    simulation.levels[at(simulation, "wood")],
  ];

  it("is nothing special for someone who exists there", () => expect(outcome(visit({}))).toEqual(["wood", true, 1]));

  it("raises it for someone who has a view level", () =>
    expect(outcome(visit({ viewLevel: 3 }))).toEqual(["wood", true, 3]));

  it("ends someone who does not exist there, until it is raised", () => {
    const simulation = visit({ level: 2 });
    expect([...outcome(simulation), doing(simulation, "ann")]).toEqual(["wood", false, 1, []]);
    pinAll(simulation, { wood: 2 });
    simulation.advanceTo(6 * MINUTE);
    expect([...outcome(simulation), doing(simulation, "ann")]).toEqual(["wood", true, 2, ["chop"]]);
  });
});

describe("what cannot go on", () => {
  it.each([
    ["a loop of steps that take no time", { tree: loop("forever", set("logs(who) += 0")) }],
    ["a task that takes no time", { duration: 0 }],
    ["an intention that breaks down into itself", { tree: achieve("work") }],
  ])("is stopped and named: %s", (_, fields) => {
    const spin = { ...offer("work", "who:person", 60, { suitability: "5", ...fields }), label: "Spin" };
    const simulation = live(hamlet({ affordances: { spin } }));
    simulation.advanceTo(2 * HOUR);
    expect(simulation.life.troubles).toEqual([
      "“Spin” (affordances.spin) loops without time passing, so it has been stopped.",
    ]);
    expect(doing(simulation, "ann")).toContain("chop");
  });

  it("includes a population past the limit", () => {
    expect(() => live(hamlet(), { population: LIMITS.population + 1 })).toThrow(`at most ${LIMITS.population} people`);
  });

  it("is reported with its place, while the rest goes on", () => {
    const project = hamlet({
      intentions: ["nap"],
      desires: [{ intention: "nap" }, { intention: "fly" }],
      affordances: { bad: offer("work", "who:person", 60, { suitability: "2 * wit(who)" }) },
    });
    expect(problemsOf(project)).toEqual([
      expect.stringMatching(/^affordances.bad.suitability.*wit/),
      'kinds.person.desires[2]: There is no intention called "fly".',
      "kinds.person.desires[1]: Nothing serves “nap”.",
    ]);
    expect(doing(live(project), "ann")).toEqual(["chop"]);
  });
});

describe("an estimate from full detail", () => {
  function estimate(atomic, duration = 3600) {
    const tree = sequence(loop(6, wait(300), set("logs(who) += 2")), set("tired(who)"));
    const chop = offer("work", "block:block who:person", duration, { atomic: { below: 3, effects: atomic }, tree });
    const project = hamlet({ facts: { tired: fact("{who} is tired", "who:person") }, affordances: { chop } });
    const world = worldOf(project);
    const seen = estimateAll(world, { ...viewingOf(project, world.space), life: lifeOptionsOf(project) }).chop;
    const effects = effectsOf(seen, project.facts);
    return {
      seen,
      effects,
      drifted: compare(chop, seen, project.facts).flatMap(({ what, hasDrifted }) => (hasDrifted ? what : [])),
    };
  }

  it("proposes the duration and the effects that the tree has, and flags what is written otherwise", () => {
    const { seen, effects, drifted } = estimate(["logs(who) += 10"]);
    expect([seen.runs, seen.duration, effects]).toEqual([
      16,
      1800,
      ["logs(who) = min(logs(who) + 12, 1000)", "tired(who)"],
    ]);
    expect(drifted).toEqual(["duration", "logs(who)", "tired(who)"]);
  });

  it("passes what is within a tenth", () => {
    expect(estimate(["logs(who) = min(logs(who) + 13, 1000)", "tired(who)"], 1900).drifted).toEqual([]);
    expect(estimate(["logs(who) += 13 and tired(who)"], 1900).drifted).toEqual([]);
  });
});

it("gives each copy of a world people of its own, and the last only as many as are left", () => {
  const simulation = live(hamlet({ objects: { bob: { label: "Bob", kind: "person", position: [5, 5] } } }), {
    population: 5,
  });
  expect(simulation.life.homes.map(({ people }) => people.filter(Boolean).length)).toEqual([2, 2, 1]);
  expect(personOf(simulation, "ann")).not.toBe(simulation.life.homes[1].personOf(at(simulation, "ann")));
});

it.each([
  [20, 3600, 20 * 60],
  [1800, 40, 17],
])("a drive that rises by %i an hour is heeded after %i s, and at most %i s late", (perHour, due, most) => {
  const town = live(
    hamlet({
      facts: { thirst: counter("who:person", 100, { perHour }) },
      intentions: ["drink"],
      desires: [{ intention: "drink", drive: "thirst", above: 20 }],
      affordances: { sip: offer("drink", "who:person", 600, { effects: ["thirst(who) -= 20"] }) },
      lighting: { hour: 13 },
      life: { spread: 20 },
    }),
    { detail: "full" },
  );
  const [{ label, until }] = mindOf(town, "ann").putOff;
  expect(label).toBe("drink");
  expect(until / 1000).toBeGreaterThan(due);
  expect(until / 1000).toBeLessThanOrEqual(due + most);
  town.advanceTo(until + 1000);
  expect(doing(town, "ann")).toEqual(["sip"]);
  expect(mindOf(town, "ann").putOff).toEqual([]);
});
