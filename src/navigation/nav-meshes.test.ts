import { describe, expect, test } from "vitest";
import { bank, samples } from "../../test/worlds";
import { detailOf } from "../engine/detail/observability";
import { compileWorld } from "../engine/logic/compile";
import { holderOf, placeOf } from "../engine/logic/whereabouts";
import { background } from "../engine/simulation/background";
import { FLAG, frameOf, POSE, STRIDE } from "../engine/simulation/frame";
import { ScriptSimulation } from "../engine/simulation/script-simulation";
import { contains, crosses, distance } from "../engine/space/geometry";
import { occludersOf } from "../engine/space/sight";
import { placeAt } from "../engine/space/space";
import { completeArc } from "../engine/story/complete";
import { playedScript } from "../engine/story/routes";
import { Blocking } from "../engine/staging/blocking";
import { footprintsIn, navigatorFor } from "./nav-meshes";

const stories = samples.flatMap((project) => {
  const world = compileWorld(project);
  return Object.entries(project.arcs).map(([id, arc]) => ({
    id,
    world,
    script: playedScript(world, id, completeArc(world, id, arc).arc),
  }));
});

/** Watches every drawn position, thirty times a second, and counts what should not be seen. */
function watch({ world, script }, navigator) {
  const simulation = new ScriptSimulation(world, script, {
    background,
    observers: bank.observers,
    settings: detailOf({}),
    detail: "full",
    navigator,
  });
  const footprints = footprintsIn(world);
  const people = world.entities.filter(({ character }) => character);
  const seen = { strides: 0, throughWalls: 0, inFurniture: 0, collisions: 0, misplaced: 0 };
  const blocking = new Blocking(world, simulation.running.bodies);
  const seats = footprints.flatMap(({ entity }) => blocking.spotsAt(entity, true, blocking.bodies.areaOf(entity)));
  const isAtSeat = (point) => seats.some(({ position }) => distance(position, point) < 0.3);
  let before = [];
  let finished = 0;
  while (simulation.status === "running") {
    const shut = occludersOf(world.space, simulation.running.openDoorways());
    simulation.advanceTo(simulation.time + 33);
    const { poses, open } = frameOf(simulation);
    const read = (entity, field) => poses[entity * STRIDE + POSE[field]];
    const now = people.map(({ index }) => [read(index, "x"), read(index, "z")]);
    for (const [i, { index }] of people.entries()) {
      if (
        finished < simulation.finished.size &&
        ![...simulation.running.executor.planned.values()].some(({ plan }) =>
          plan.journeys.some(({ who }) => who === index),
        )
      ) {
        seen.misplaced += Number(placeAt(world.space, now[i]) !== placeOf(world, simulation.state, index));
      }
      if (!before[i] || distance(before[i], now[i]) === 0) continue;
      const isBlockedBy = (walls) => walls.some((wall) => crosses([before[i], now[i]], wall));
      seen.strides++;
      seen.throughWalls += Number(isBlockedBy(shut) && isBlockedBy(occludersOf(world.space, open)));
      seen.inFurniture += Number(footprints.some(({ outline }) => contains(outline, now[i])) && !isAtSeat(now[i]));
      seen.collisions += Number(
        now.some(
          (other, j) => j !== i && read(people[j].index, "flags") & FLAG.present && distance(other, now[i]) < 0.35,
        ),
      );
    }
    if (finished < simulation.finished.size) {
      const changing = [...simulation.running.executor.planned.values()].flatMap(({ plan: { transfers } }) =>
        transfers.map(({ item }) => item),
      );
      for (const item of (world.builtIn.carrying?.domains[1].members ?? []).filter(
        (each) => !changing.includes(each),
      )) {
        const holder = holderOf(world, simulation.state, item) ?? -1;
        const isThere =
          holder >= 0 ||
          (simulation.running.bodies.all[item].position && placeAt(world.space, [read(item, "x"), read(item, "z")])) ===
            placeOf(world, simulation.state, item);
        seen.misplaced += Number(read(item, "holder") !== holder || !isThere);
      }
    }
    before = now;
    finished = simulation.finished.size;
  }
  return seen;
}

describe.each(stories)("in $id", (story) => {
  test(
    "nobody walks through a wall, a closed door or furniture, and each event leaves everyone and everything where the facts say",
    { tags: ["slow"] },
    () => {
      const seen = watch(story, navigatorFor(story.world));
      expect(seen).toMatchObject({ throughWalls: 0, inFurniture: 0, misplaced: 0 });
      expect(seen.strides).toBeGreaterThan(100);
      expect(seen.collisions / seen.strides).toBeLessThan(0.01);
    },
  );
});

test("in straight lines, the same people would cross furniture and each other", { tags: ["slow"] }, () => {
  const story = stories.find(({ id }) => id === "driven-out");
  const straight = watch(story, undefined);
  const steered = watch(story, navigatorFor(story.world));
  expect([straight.inFurniture > 0, straight.collisions > 0, steered.collisions]).toEqual([true, true, 0]);
});
