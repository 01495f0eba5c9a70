import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import {
  amountOf,
  at,
  doing,
  homeOf,
  HOUR,
  live,
  MINUTE,
  NOWHERE,
  observerAt,
  personOf,
  pinAll,
  villages,
  whereIs,
  worldOf,
} from "../../../../test/towns";
import { checkProject } from "../../checks/check";
import { comparePack, mergePack } from "../../editing/packs";
import { readDocument } from "../../model/read-project";
import { FLAG, frameOf, read } from "../../simulation/frame";
import { isInside } from "../../space/space";
import { censusOf } from "./census";

const world = worldOf(villages);
const { places, doorways } = world.space;
const ofKind = (kind) => world.domainById.get(kind).members;
const IN_THE_PUB = [46, 12];
const OUTSIDE = [47, 27];
const CAN = "ashby-home-3-can";
const startingAt = (hour) => ({ ...villages, lighting: { hour } });
const morning = startingAt(9);

function expectShaped({ focus: { switchers, membrane } }) {
  for (const { levels } of switchers) {
    const exists = (area) => levels[area] >= membrane.existsAt[area];
    const orphans = places.filter(
      ({ parent }, area) => parent >= 0 && exists(area) !== (exists(parent) && membrane.isOpen(levels, parent)),
    );
    const steps = doorways.filter(({ sides: [a, b] }) => Math.abs(levels[a] - levels[b]) > 1);
    expect([...orphans, ...steps].map(({ id }) => id)).toEqual([]);
  }
}

function expectWhole({ life, world: { entities, domainById } }) {
  expect(censusOf(life).people.reduce((sum, count) => sum + count)).toBe(life.size);
  const glasses = domainById.get("glass");
  for (const { running, people } of life.homes) {
    const { bodies, executor, calendar } = running;
    expect(entities.filter(({ index }) => bodies.all[index].isStocked && !glasses.has.has(index))).toEqual([]);
    expect(glasses.members.filter((glass) => bodies.areaOf(glass) < 0)).toEqual([]);
    const claims = people.flatMap(({ aims }) =>
      aims.flatMap(({ activity }) =>
        activity.chain.flatMap(({ claims: all }) => all.flatMap((each, i) => (i % 2 ? [] : [[each, all[i + 1]]]))),
      ),
    );
    expect(new Set(claims.map(String)).size).toBe(claims.length);
    const taken = entities.map(() => 0);
    for (const [entity, spot] of claims) taken[entity] |= 1 << spot;
    expect(entities.filter(({ index }) => taken[index] !== running.pacing.spots.taken[index])).toEqual([]);
    const suffix = running.copy > 0 ? ` ${running.copy}` : "";
    const booked = new Set(calendar.entries.map(({ agenda, subject }) => `${agenda.name} ${subject}`));
    const isBooked = ({ entity, aims }) =>
      booked.has(`routine${suffix} ${entity}`) || booked.has(`activity${suffix} ${aims.at(-1)?.activity.id}`);
    expect(people.filter((person) => person.keeper === undefined && !isBooked(person))).toEqual([]);
    expect([...executor.activities.values()].filter(({ choice }) => choice).length).toBe(
      people.flatMap(({ aims }) => aims).length,
    );
  }
}

/** By person: their table and their seat. */
const seating = (simulation) =>
  Object.fromEntries(
    homeOf(simulation).people.flatMap(({ entity, aims }) => {
      const task = aims
        .flatMap(({ activity }) => activity.chain)
        .find(({ operator }) => operator.id === "keep-a-table");
      const isInAshby = task && simulation.world.entities[task.cast[0]].id.startsWith("ashby");
      return isInAshby
        ? [[simulation.world.entities[entity].id, `${simulation.world.entities[task.cast[0]].id} ${task.claims[1]}`]]
        : [];
    }),
  );

const metres = (least, most) => fc.integer({ min: least, max: most });
const stop = fc.record({
  position: fc.oneof(
    fc.tuple(metres(35, 60), metres(5, 25)),
    fc.tuple(metres(0, 96), metres(0, 60)),
    fc.tuple(metres(-50, 500), metres(-50, 200)),
  ),
  ms: fc.oneof(metres(0, 20_000), metres(0, 40 * MINUTE)),
});
const path = fc.array(stop, { minLength: 4, maxLength: 14 });

function walk(simulation, stops, check = () => undefined) {
  for (const { position, ms } of stops) {
    simulation.watch(observerAt(position));
    check(simulation);
    simulation.advanceTo(simulation.time + ms);
    check(simulation);
  }
}

describe("wherever the observer goes", { tags: ["soak"] }, () => {
  it("the shaping rules hold, and nobody and nothing is lost or doubled", () => {
    const days = [6.5, 11.5, 17, 19.5, 21.5].map(startingAt);
    const holds = (project, stops, flag) => {
      const simulation = live(project, {
        population: 200,
        markers: flag ? [{ position: flag.position, level: 4 }] : [],
      });
      walk(simulation, stops, () => [expectShaped(simulation), expectWhole(simulation)]);
      expect(simulation.life.troubles).toEqual([]);
    };
    fc.assert(fc.property(fc.constantFrom(...days), path, fc.option(stop), holds), { seed: 7, numRuns: 20 });
  }, 60_000);

  it("the story is the same, and the watering can that it left in the pub is still there", () => {
    const told = live(villages, { arc: "news", detail: "lowest" });
    told.advanceTo(5 * MINUTE);
    expect(told.status).toBe("success");
    const holds = (stops) => {
      const simulation = live(villages, { arc: "news" });
      walk(simulation, [...stops, { position: NOWHERE, ms: 5 * MINUTE }]);
      const position = simulation.running.bodies.positionOf(at(simulation, CAN));
      walk(simulation, [{ position: NOWHERE, ms: 20 * HOUR }, ...stops, { position: IN_THE_PUB, ms: 0 }]);
      expect([...simulation.finished.values()]).toEqual([...told.finished.values()]);
      expect(whereIs(simulation, CAN)).toMatch(/^ashby-pub/);
      expect(simulation.running.bodies.positionOf(at(simulation, CAN))).toEqual(position);
      expect(read(frameOf(simulation), at(simulation, CAN), "flags") & FLAG.present).toBeTruthy();
    };
    fc.assert(fc.property(path, holds), { seed: 7, numRuns: 6 });
  }, 60_000);

  it("the miners are at the same tables after a short walk outside", () => {
    const stroll = fc.array(
      fc.record({ position: fc.tuple(metres(25, 70), metres(19, 38)), ms: metres(3000, 4 * MINUTE) }),
      { minLength: 1, maxLength: 6 },
    );
    const holds = (stops, spare, seed) => {
      const simulation = live(villages, { seed, settings: { ...live(villages).focus.settings, spare } });
      simulation.advanceTo(10 * MINUTE);
      const before = seating(simulation);
      walk(simulation, [...stops, { position: IN_THE_PUB, ms: 1000 }]);
      expect(Object.keys(before).length).toBeGreaterThan(15);
      expect(seating(simulation)).toEqual(before);
    };
    fc.assert(fc.property(stroll, fc.constantFrom(0, 100), fc.nat(99), holds), { seed: 7, numRuns: 15 });
  }, 60_000);
});

describe("the pub", () => {
  function evening(level) {
    const simulation = live(villages, { detail: level });
    simulation.advanceTo(HOUR);
    return simulation;
  }
  const existing = (simulation, kind) => ofKind(kind).filter((each) => simulation.running.exists(each)).length;
  const deepest = (simulation) => {
    const { operator, phase } = personOf(simulation, "hal").aims[0].activity.innermost;
    return `${operator.id}, ${phase}`;
  };

  it.each([
    [5, "sip-and-chat, open", 88, 20],
    [4, "sip-and-chat, atomic", 88, 20],
    [3, "keep-a-table, atomic", 0, 20],
    [2, "spend-the-evening, atomic", 0, 0],
  ])("at level %i has a miner in %s, with %i glasses and %i tables", (level, task, glasses, tables) => {
    const simulation = evening(level);
    expect([deepest(simulation), existing(simulation, "glass"), existing(simulation, "table")]).toEqual([
      task,
      glasses,
      tables,
    ]);
    expect(whereIs(simulation, "hal")).toMatch(/^ashby-pub/);
  });

  it(
    "has its barrel fall by about the same at every level",
    { tags: ["slow"] },
    () => {
      const drawn = [2, 3, 4, 5].map((level) => {
        const simulation = evening(level);
        simulation.advanceTo(5 * HOUR);
        return 200 - amountOf(simulation, "beer", "ashby-pub-barrel");
      });
      for (const pints of drawn) expect(Math.abs(pints / drawn[3] - 1)).toBeLessThan(0.1);
    },
    30_000,
  );

  it("seats everyone on a stool of their own, with a glass on the table", () => {
    const simulation = live(villages);
    const frame = frameOf(simulation);
    const { bodies } = simulation.running;
    const seated = Object.keys(seating(simulation))
      .map((id) => at(simulation, id))
      .filter((who) => read(frame, who, "seat") > 0);
    expect(new Set(seated.map((who) => String(bodies.positionOf(who)))).size).toBeGreaterThan(15);
    expect(
      ofKind("glass").filter((glass) => ofKind("table").includes(read(frame, glass, "support"))).length,
    ).toBeGreaterThan(12);
  });

  it("keeps only the number of its glasses while they do not exist, and sets them on the bar when they do", () => {
    const simulation = live(morning, observerAt(NOWHERE));
    const { bodies } = simulation.running;
    const stock = new Map();
    for (const { area, isStocked } of ofKind("glass").map((glass) => bodies.all[glass]))
      if (isStocked) stock.set(area, (stock.get(area) ?? 0) + 1);
    expect([...stock.values()]).toEqual([22, 22, 22, 22]);
    simulation.watch(observerAt(IN_THE_PUB));
    expect(
      ofKind("glass").filter((glass) => bodies.all[glass].support?.on === at(simulation, "ashby-pub-bar")),
    ).toHaveLength(22);
  });

  it("is lowered only when its room is needed", () => {
    const levelAfterLeaving = (spare) => {
      const simulation = live(villages, { settings: { ...live(villages).focus.settings, spare } });
      walk(simulation, [
        { position: IN_THE_PUB, ms: MINUTE },
        { position: OUTSIDE, ms: MINUTE },
      ]);
      return simulation.levels[at(simulation, "ashby-pub-room")];
    };
    expect([levelAfterLeaving(200), levelAfterLeaving(0)]).toEqual([5, 4]);
  });
});

it("has gardeners choose among a can, a bucket and a hose", () => {
  const simulation = live(morning, { detail: 3 });
  simulation.advanceTo(2 * HOUR);
  const ways = ofKind("gardener").flatMap((who) => doing(simulation, world.entities[who].id).slice(1));
  expect(new Set(ways)).toEqual(new Set(["water-with-can", "water-with-bucket", "water-with-hose"]));
});

it("keeps several places in detail at once: observers, flags and the story", () => {
  const observers = [
    [130, 20],
    [10, 135],
  ].map((position) => ({ position, heading: 0 }));
  const simulation = live(villages, { arc: "news", observers, markers: [{ position: [172, 98], level: 5 }] });
  const levelOf = (id) => simulation.levels[at(simulation, id)];
  expect(
    ["birch-street-1", "combe-mine-1-gallery", "dene-pub-room", "ashby-home-3-garden", "ashby-mine-3-gallery"].map(
      levelOf,
    ),
  ).toEqual([5, 5, 5, 5, 2]);
});

it("lends people to the story, and has them go on with their day afterwards", () => {
  const simulation = live(villages, { arc: "news" });
  simulation.advanceTo(1000);
  expect([personOf(simulation, "cora").keeper, personOf(simulation, "ada").keeper]).toEqual(["story", undefined]);
  simulation.advanceTo(10 * MINUTE);
  expect([doing(simulation, "cora")[0], doing(simulation, "ada")[0]]).toEqual(["tend-a-garden", "mind-the-pub"]);
  expect(simulation.state.has(world.predicateById.get("has-news"), [at(simulation, "ada")])).toBe(true);
});

describe("an edit while it runs", () => {
  it("leaves everyone in the middle of what they were doing", () => {
    const earlier = live(villages);
    earlier.advanceTo(50 * MINUTE);
    const before = seating(earlier);
    const totals = censusOf(earlier.life).totals;
    const edited = {
      ...villages,
      objects: { "a-tree": { label: "a tree", kind: "tree", position: [1, 1] }, ...villages.objects },
    };
    const simulation = live(edited, { earlier, population: 300 });
    expect([simulation.time, seating(simulation)]).toEqual([50 * MINUTE, before]);
    expect(censusOf(simulation.life).totals.drunk).toBeCloseTo(totals.drunk);
    walk(
      simulation,
      [
        { position: OUTSIDE, ms: HOUR },
        { position: IN_THE_PUB, ms: 4 * HOUR },
      ],
      expectWhole,
    );
  });

  it("has a new pub used by people who never knew of it", () => {
    const afternoon = startingAt(16);
    const earlier = live(afternoon);
    earlier.advanceTo(HOUR);
    const { contents } = readDocument(
      readFileSync(new URL("../../../../public/packs/inn.pack.json", import.meta.url), "utf8"),
    ).pack;
    const comparison = comparePack(afternoon, contents);
    expect(comparison.clashes).toEqual([]);
    const simulation = live(mergePack(afternoon, comparison).project, { earlier });
    simulation.advanceTo(2.5 * HOUR);
    pinAll(simulation, { "inn-room": 5 });
    simulation.advanceTo(3.5 * HOUR);
    const guests = homeOf(simulation).people.filter(({ entity }) =>
      isInside(simulation.world.space, simulation.running.bodies.areaOf(entity), at(simulation, "inn")),
    );
    expect(guests.length).toBeGreaterThan(5);
    expect(amountOf(simulation, "beer", "inn-barrel")).toBeLessThan(190);
    expectWhole(simulation);
  });
});

it("has no problems, and lives the same life from the same seed", () => {
  expect(checkProject(villages, world)).toEqual([]);
  const totals = [1, 1, 2].map((seed) => {
    const simulation = live(villages, { seed });
    simulation.advanceTo(6 * HOUR);
    return censusOf(simulation.life).totals;
  });
  expect(totals[1]).toEqual(totals[0]);
  expect(totals[2]).not.toEqual(totals[0]);
});
