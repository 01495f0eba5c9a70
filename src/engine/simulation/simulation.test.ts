import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { bank, completeOutline } from "../../../test/worlds";
import { detailOf } from "../detail/observability";
import { compileWorld } from "../logic/compile";
import { placeOf } from "../logic/whereabouts";
import { validate } from "../planner/validate";
import { crosses } from "../space/geometry";
import { occludersOf } from "../space/sight";
import { scriptOf } from "../story/arc-script";
import { playedScript } from "../story/routes";
import { completeArc } from "../story/complete";
import { placeOfBody } from "../world/event-effects";
import { background } from "./background";
import { atRest } from "../world/body";
import { frameOf } from "./frame";
import { reelOf } from "./reel";
import { scheduleOf } from "./schedule";
import { ScriptSimulation } from "./script-simulation";

const world = compileWorld(bank);
const start = (script, options = {}) =>
  new ScriptSimulation(world, script, { background, observers: bank.observers, settings: detailOf(bank), ...options });
const finished = (simulation) => (simulation.advanceTo(Infinity), simulation);
const people = world.domainById.get("person").members;
const area = (id) => world.entityById.get(id).index;

describe.each(Object.keys(bank.arcs))("the bank's %s", (id) => {
  const script = playedScript(world, id, completeArc(world, id, bank.arcs[id]).arc);
  const full = finished(start(script, { detail: "full" }));

  test("ends as the validator says it should, and sooner on the calendar when nobody looks", () => {
    const lowest = finished(start(script, { detail: "lowest" }));
    expect([full.status, lowest.status, lowest.time]).toEqual(["success", "success", full.time]);
    for (const { state } of [full, lowest])
      expect(state.changesSince(validate(world, script).state, world.predicates)).toEqual([]);
    expect(lowest.story.counts.seen).toBe(0);
    expect(lowest.calendar.handled).toBeLessThanOrEqual(lowest.finished.size);
    expect(full.calendar.handled).toBeGreaterThan(lowest.calendar.handled * 2);
  });

  test("looks the same after seeking to a time as after playing up to it", () => {
    const options = { background, observers: bank.observers, settings: detailOf(bank) };
    const seeker = reelOf(world, script, options);
    const { length, spans } = scheduleOf(world, script, options);
    const times = fc.sample(fc.nat(length), { seed: 2, numRuns: 12 });
    const played = new Map();
    const player = start(script);
    for (const time of times.toSorted((a, b) => a - b)) {
      while (player.time + 41 < time) player.advanceTo(player.time + 41);
      player.advanceTo(time);
      played.set(time, frameOf(player));
    }
    for (const time of times) {
      expect(frameOf(seeker.at(time))).toEqual(played.get(time));
      const scheduled = spans.filter((span) => span.start <= time && time < span.end);
      expect(scheduled.map(({ caption }) => caption).sort()).toEqual(
        played
          .get(time)
          .running.map(({ caption }) => caption)
          .sort(),
      );
    }
  });

  test("is the same story wherever the observer goes, with everyone in the area that they are at", () => {
    const move = fc.tuple(
      fc.nat(9000),
      fc.integer({ min: -35, max: 35 }),
      fc.integer({ min: -35, max: 35 }),
      fc.nat(359),
    );
    fc.assert(
      fc.property(fc.array(move, { minLength: 10, maxLength: 30 }), (moves) => {
        const simulation = start(script);
        for (const [ms, x, z, heading] of moves) {
          simulation.advanceTo(simulation.time + ms);
          simulation.watch({ observers: [{ position: [x, z], heading }] });
        }
        finished(simulation);
        expect([[...simulation.finished], simulation.time]).toEqual([[...full.finished], full.time]);
        expect(simulation.state.changesSince(full.state, world.predicates)).toEqual([]);
        for (const person of people)
          expect(placeOfBody(simulation.running, person)).toBe(placeOf(world, simulation.state, person));
      }),
      { seed: 1, numRuns: 12 },
    );
  });

  test("has nobody walk through a wall or a closed door, and looks the same at any speed", () => {
    const simulation = start(script, { detail: "full" });
    const positions = () =>
      people.map((person) => atRest(simulation.running.bodies.all[person], simulation.time).position);
    let strides = 0;
    while (simulation.status === "running") {
      const before = positions();
      const occluders = occludersOf(world.space, simulation.running.openDoorways());
      simulation.advanceTo(simulation.time + 40);
      const moved = positions()
        .map((to, i) => [before[i], to])
        .filter(([from, to]) => `${from}` !== `${to}`);
      strides += moved.length;
      const blocked = moved.filter((stride) => occluders.some((wall) => crosses(stride, wall)));
      // A door that opens in this very step may be passed in it.
      const stillShut = occludersOf(world.space, simulation.running.openDoorways());
      expect(blocked.filter((stride) => stillShut.some((wall) => crosses(stride, wall)))).toEqual([]);
    }
    expect(strides).toBeGreaterThan(100);
    expect(frameOf(simulation).poses).toEqual(frameOf(full).poses);
  });
});

test("a termination edge ends a long event with a short one, and its effects still apply", () => {
  const { arc } = completeOutline(bank, "chat(baker, chef) | put-on-mask(boss)");
  const timed = () => finished(start(scriptOf(world, "test", arc)));
  expect(timed().time).toBe(6000);
  arc.beats[0].cards[0] = { ...arc.beats[0].cards[0], endsWith: "card-2" };
  expect(timed().time).toBe(2000);
  expect([...timed().state.rows(world.predicateById.get("acquainted"))]).toHaveLength(2);
});

test("an event whose needs do not hold fails the story, and halts its beat with no effect", () => {
  const cards = [
    { id: "a", event: "put-on-mask", cast: { actor: "boss" } },
    { id: "b", event: "unlock-door", cast: { actor: "chef", door: "back-door" } },
  ];
  const simulation = finished(start(scriptOf(world, "test", { beats: [{ id: "beat", cards }] })));
  expect([simulation.status, simulation.state.changesSince(world.start, world.predicates)]).toEqual(["failure", []]);
});

test("walls and closed doors hide an area, and distance lowers its level", () => {
  const from = (position, heading) => start({ beats: [] }, { observers: [{ position, heading }] });
  expect(from([3, -5], 90).focus.switchers[0].observability[area("vault")].visibility).toBe(0);
  expect(from([4, 0.5], 90).focus.switchers[0].observability[area("office")].visibility).toBeGreaterThan(0);
  expect(from([4, 0.5], 270).focus.switchers[0].observability[area("office")].visibility).toBe(0);
  expect(
    [
      [8, -5],
      [3, -5],
      [-11, 11],
    ].map((position) => from(position, 90).levels[area("vault")]),
  ).toEqual([3, 2, 1]);
});
