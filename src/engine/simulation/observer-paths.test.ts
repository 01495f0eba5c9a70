import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { rovers, samples } from "../../../test/worlds";
import { viewingOf } from "../detail/observability";
import { compileWorld } from "../logic/compile";
import { atomKey } from "../logic/formula";
import { validate } from "../planner/validate";
import { playedScript } from "../story/routes";
import { completeArc } from "../story/complete";
import { background } from "./background";
import { ScriptSimulation } from "./script-simulation";
import { start, factsAt, failuresIn, patchwork, stranding } from "../../../test/simulating";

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
])("on any path of the observers, with %s", { tags: ["soak"] }, (_, project) => {
  const check = (property) =>
    fc.assert(fc.property(path, fc.nat(), property), { seed: 6, numRuns: 40, endOnFailure: true });

  test("abstracting a refined state gives the abstract one, or else the log says why not", () => {
    let raises = 0;
    check((moves, seed) => {
      const simulation = start(project, { seed });
      for (const [ms, observers] of moves) {
        simulation.advanceTo(simulation.time + ms);
        const lowest = Math.min(3, ...simulation.agents.histories.parties.map(({ level }) => level));
        const before = factsAt(simulation, lowest);
        const failures = failuresIn(simulation).length;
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
      const { world, strata } = simulation.running;
      const { atoms } = simulation.agents.histories.refiner.ladder.task;
      const look = () => ({
        acting: [...simulation.running.executor.planned.values()].filter(({ announcement }) => announcement > 0),
        values: atoms.map(({ predicate, args }) => {
          const where = predicate === world.builtIn.location ? args[1] : args[0];
          const level =
            world.entities[where].area || simulation.running.bodies.all[where].position
              ? simulation.running.levelAt(where)
              : 1;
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
            ({ plan: { event, end } }) => end <= simulation.time && args.every((each) => event.cast.includes(each)),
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
        return [factsAt(simulation, 3), simulation.levelKeeper.log.entries];
      });
      expect(runs[1]).toEqual(runs[0]);
    }));
});

describe.each(samples.flatMap((project) => Object.keys(project.arcs).map((id) => [project.name, id, project])))(
  "%s: %s",
  (_, id, project) => {
    test("is the same story in full detail, in the lowest, and on any path of the observers", () => {
      const world = compileWorld(project);
      const script = playedScript(world, id, completeArc(world, id, project.arcs[id]).arc);
      function play(detail, moves = []) {
        const simulation = new ScriptSimulation(world, script, {
          background,
          ...viewingOf(project, world.space),
          detail,
        });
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
      const { simulation: whole, ...full } = play("full");
      const { simulation: least, ...lowest } = play("lowest");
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
