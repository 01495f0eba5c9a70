import { expect, test } from "vitest";
import { bank, castle, event, starterPacks } from "../../../test/worlds";
import { comparePack, mergePack } from "../editing/packs";
import { detailOf } from "../detail/observability";
import { compileWorld } from "../logic/compile";
import { GESTURES } from "../model/look";
import { distance, headingTo, turnBetween } from "../space/geometry";
import { background } from "./background";
import { FLAG, frameOf, pointOf, POSE, read as readFrom, STRIDE } from "./frame";
import { ScriptSimulation } from "./script-simulation";
import { trialOf } from "./trial";

function tryOut(project, id, detail = "full", cast = {}) {
  const world = compileWorld(project);
  const trial = trialOf(world, { table: "events", id }, cast);
  const simulation = new ScriptSimulation(world, trial.script, {
    background,
    observers: castle.observers,
    settings: detailOf({}),
    detail,
    start: trial.start,
  });
  const read = (name, field) => frameOf(simulation).poses[world.entityById.get(name).index * STRIDE + POSE[field]];
  return { world, trial, simulation, read };
}

const withEvent = (roles, tree, base = castle) => ({
  ...base,
  events: { x: event("X", roles, [], [], { tree, duration: 20 }) },
});

test.each(["full", "lowest"])("what a tree hides and tints stays so after it, at %s detail", (detail) => {
  const { simulation, read } = tryOut(castle, "inhabit", detail, { haunt: "painting" });
  expect([read("ghost", "flags") & FLAG.present, read("painting", "tint")]).toEqual([1, -1]);
  simulation.advanceTo(60_000);
  expect([read("ghost", "flags") & FLAG.present, read("painting", "tint")]).toEqual([0, 0x6fe8b4]);
});

test("users go to an object's spots, turned as it is, and stay seated", () => {
  const tree = {
    type: "sequence",
    children: [
      { type: "go-to", who: "a", to: "table" },
      { type: "sit", who: "a", to: "chair-2" },
    ],
  };
  const objects = { ...castle.objects, scientist: { ...castle.objects.scientist, position: [3, 4] } };
  const { simulation, read } = tryOut(withEvent("a:scientist", tree, { ...castle, objects }), "x");
  const seen = new Set();
  for (let time = 0; time < 21_000; time += 5) {
    simulation.advanceTo(time);
    seen.add(["x", "z"].map((axis) => read("scientist", axis).toFixed(1)).join());
  }
  expect([...seen].some((at) => /^-?0\.0,3\.[56]$/.test(at))).toBe(true);
  expect(["x", "z", "seat"].map((field) => read("scientist", field))).toEqual(
    [1.35, 2.6, 0.48].map((value) => expect.closeTo(value, 3)),
  );
});

test("picking up and handing over change who carries it", () => {
  const base = mergePack(castle, comparePack(castle, starterPacks.carrying)).project;
  const objects = { ...base.objects, lamp: { label: "the lamp", kind: "item", position: [1, 9] } };
  const children = [
    { type: "pick-up", who: "a", item: "lamp" },
    { type: "hand-over", who: "a", item: "lamp", to: "caretaker" },
  ];
  const { world, trial, simulation, read } = tryOut(
    withEvent("a:scientist", { type: "sequence", children }, { ...base, objects }),
    "x",
  );
  simulation.advanceTo(60_000);
  expect([trial.arranged, read("lamp", "holder")]).toEqual([[], world.entityById.get("caretaker").index]);
});

/** The frames of a trial, a twentieth of a second apart. */
function framesOf({ simulation }) {
  const frames = [];
  for (let time = 0; !simulation.isOver; time += 50) {
    simulation.advanceTo(time);
    frames.push(frameOf(simulation));
  }
  return frames;
}

test("with no tree, two people meet halfway, face each other, and only then does the gift change hands", () => {
  const events = { x: event("X", "a:person b:person c:item", ["holds(a, c)"], ["holds(b, c)"], { duration: 8 }) };
  const trial = tryOut({ ...bank, events, rules: {} }, "x", "full", { a: "lobby-guard", b: "tourist", c: "sidearm" });
  const [a, b, gun] = ["lobby-guard", "tourist", "sidearm"].map((id) => trial.world.entityById.get(id).index);
  const frames = framesOf(trial);
  const passing = frames.find(({ passes }) => passes.some(({ share }) => share > 0 && share < 1));
  expect(passing.passes).toMatchObject([{ entity: gun, from: a }]);
  expect([a, b].map((who) => GESTURES[readFrom(passing, who, "gesture")])).toEqual(["give", "take"]);
  for (const [who, other] of [
    [a, b],
    [b, a],
  ]) {
    const here = pointOf(passing, who);
    const there = pointOf(passing, other);
    expect(distance(here, pointOf(frames[0], who))).toBeGreaterThan(2);
    expect(distance(here, there)).toBeLessThan(1.8);
    expect(turnBetween(readFrom(passing, who, "heading"), headingTo(here, there))).toBeCloseTo(0);
  }
  expect(passing.time).toBeLessThan(7000);
});

test("a thrown thing takes longer to cross a room than a handed one does to cross a gap", () => {
  const flight = (children) => {
    const events = {
      x: event("X", "a:person b:person c:item", ["holds(a, c)"], ["holds(b, c)"], {
        duration: 9,
        tree: { type: "sequence", children },
      }),
    };
    const trial = tryOut({ ...bank, events, rules: {} }, "x", "full", { a: "lobby-guard", b: "tourist", c: "sidearm" });
    return framesOf(trial).filter(({ passes }) => passes.some(({ share }) => share > 0 && share < 1)).length;
  };
  const gesture = (name) => ({ type: "gesture", who: "a", gesture: name, seconds: 1 });
  expect(flight([gesture("throw")])).toBeGreaterThan(
    flight([{ type: "go-to", who: "a", to: "b" }, gesture("give")]) * 2,
  );
});

test("a blow is seen to fell its victim before the event ends, and they stay down", () => {
  const trial = tryOut(bank, "incapacitate-stealthily", "full", { actor: "lobby-guard", target: "farmer" });
  const farmer = trial.world.entityById.get("farmer").index;
  const shown = framesOf(trial).map(
    (frame) => GESTURES[Math.max(readFrom(frame, farmer, "gesture"), readFrom(frame, farmer, "posture"))],
  );
  expect(shown.filter((name, i) => i === 0 || name !== shown[i - 1])).toEqual([undefined, "fall", "lie"]);
  expect(shown.filter((name) => name === "lie").length).toBeGreaterThan(10);
});

test("a trial arranges what its event needs, and reports each step as it runs", () => {
  const { trial, simulation } = tryOut(castle, "spook", "full", { victim: "scientist", haunt: "painting" });
  expect(trial.arranged).toEqual(["the scientist is studying the painting", "the ghost inhabits the painting"]);
  simulation.advanceTo(1000);
  expect(frameOf(simulation).nodes).toMatchObject({ "0": "running", "0.0": "success", "0.3": "running" });
  expect(frameOf(simulation).nodes["0.4"]).toBeUndefined();
});

test("an event whose tree would fail partway leaves the state and the scene as they were", () => {
  const children = [
    { type: "set", effect: "fled(a)" },
    { type: "hide", who: "a" },
    { type: "condition", test: "knows-legend(a)" },
  ];
  const world = compileWorld(withEvent("a:scientist", { type: "sequence", children }));
  const events = [{ operator: world.operators.get("x"), cast: [world.entityById.get("scientist").index], chosen: [] }];
  const simulation = new ScriptSimulation(
    world,
    { beats: [{ events }] },
    { background, observers: castle.observers, settings: detailOf({}), detail: "full" },
  );
  simulation.advanceTo(60_000);
  expect([
    simulation.status,
    simulation.state.changesSince(world.start, world.predicates),
    simulation.running.bodies.all.filter(({ look }) => look).length,
  ]).toEqual(["failure", [], 0]);
});
