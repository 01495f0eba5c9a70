// Refining the rovers' histories, against the plain breadth-first search of the paper, and returning after an absence.

import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { loadEngine } from "./engine.js";
import { median, round, sample, timed, warm } from "./measure.js";

const HISTORIES = 40;
const STEPS = 5;
const RETURNS = 21;
const project = sample("rovers");
const sum = (values) => values.reduce((a, b) => a + b, 0);

/** Each step by itself, from where the last one ended, trying every action of every rover. */
function breadthFirst({ StatePool }, ladder, level, start, goals) {
  const { stepper } = ladder;
  const { moves } = ladder.repertoireOf(level);
  const state = start.slice();
  const next = stepper.blank();
  let expanded = 0;
  let events = 0;
  for (const { target, exact } of goals) {
    const pool = new StatePool(stepper.width);
    const depths = [0];
    const isGoal = (packed) => packed.every((word, i) => ((word ^ target[i]) & exact[i]) === 0);
    let found = isGoal(state) ? 0 : -1;
    pool.intern(state);
    for (let id = 0; found < 0; id++) {
      if (id === pool.count) throw new Error("The breadth-first search was stranded.");
      pool.read(id, state);
      for (const move of moves) {
        if (found >= 0 || !stepper.step(move, state, next)) continue;
        expanded++;
        const reached = pool.intern(next);
        depths[reached] ??= depths[id] + 1;
        if (isGoal(next)) found = reached;
      }
    }
    pool.read(found, state);
    events += depths[found];
  }
  return { expanded, events };
}

/** Level-1 steps in which each rover does something. `choose` picks among the moves that a rover has. */
function historyOf({ flipped }, ladder, rovers, length, choose) {
  let state = ladder.stepper.start();
  return Array.from({ length }, (_, step) => {
    const flips = rovers.map((rover, i) => {
      const before = state;
      const possible = ladder.repertoireOf(1, [rover]).moves.filter((move) => ladder.after(move, state));
      state = ladder.after(choose(possible, i, step), state);
      return [rover, flipped(before, state)];
    });
    return { flips: new Map(flips), exact: ladder.maskAt(1) };
  });
}

export async function refinement() {
  const engine = await loadEngine();
  const world = engine.compileWorld(project);
  const indexOf = (id) => world.entityById.get(id).index;
  const rovers = ["r1", "r2"].map(indexOf);
  const streams = new engine.Streams(1);
  const grounding = warm(() => new engine.Ladder(world, new engine.Budget()));
  const ladder = new engine.Ladder(world, new engine.Budget());
  const { strata } = ladder;
  const start = ladder.stepper.start();
  const WAYS = [
    ["w2", "w6", "w8"],
    ["w3", "w5", "w4"],
  ];
  const sets = {
    "the walk-through": [
      historyOf(engine, ladder, rovers, 3, (moves, rover, step) =>
        moves.find(({ operator, cast }) => operator.id === "move" && cast[2] === indexOf(WAYS[rover][step])),
      ),
    ],
    [`${HISTORIES} random histories`]: Array.from({ length: HISTORIES }, () =>
      historyOf(engine, ladder, rovers, STEPS, (moves) => moves[Math.floor(streams.draw("") * moves.length)]),
    ),
  };

  console.table(
    [1, 2, 3].map((level) => {
      const existing = (entities) => entities.filter((entity) => strata.entityLevels[entity] <= level).length;
      const facts = world.predicates.filter(({ index }) => strata.factLevels[index] <= level);
      const relations = sum(
        facts.map(({ domains }) => domains.reduce((count, { members }) => count * existing(members), 1)),
      );
      return {
        level,
        entities: existing([...world.entities.keys()]),
        relations,
        "state space": (2 ** relations).toExponential(1),
        actions: ladder.repertoireOf(level).moves.length,
      };
    }),
  );
  for (const [name, histories] of Object.entries(sets)) {
    const steps = sum(histories.map(({ length }) => length));
    const rows = [1, 2, 3].map((level) => {
      // A new refiner each time, so that nothing comes from its cache.
      const ours = (history) => {
        const effort = { budget: new engine.Budget(), mostStates: Infinity, expanded: 0 };
        const { plans } = engine.finish(new engine.Refiner(ladder).refine(level, start, history, effort));
        if (plans.length < history.length) throw new Error("A history was not refined.");
        return { expanded: effort.expanded, events: plans.flat().length };
      };
      const plain = (history) => breadthFirst(engine, ladder, level, start, engine.subgoalsOf(start, history));
      const [own, theirs] = [ours, plain].map((refine) => {
        const results = histories.map(refine);
        const times = histories.map((history) => warm(() => refine(history)));
        return {
          expanded: sum(results.map(({ expanded }) => expanded)),
          events: sum(results.map(({ events }) => events)),
          ms: sum(times) / steps,
          worst: Math.max(...times.map((ms, i) => ms / histories[i].length)),
        };
      });
      return {
        level,
        expanded: own.expanded,
        "breadth-first": theirs.expanded,
        ratio: round(own.expanded / theirs.expanded, 3),
        "ms a step": round(own.ms, 2),
        "in the worst history": round(own.worst, 2),
        "breadth-first ms": round(theirs.ms, 2),
        events: `${own.events} against ${theirs.events}`,
      };
    });
    console.log(name);
    console.table(rows);
  }
  console.log(`Grounding all three levels, once for each world: ${round(grounding)} ms`);
}

export async function absence() {
  const engine = await loadEngine();
  setFlagsFromString("--expose-gc");
  // Otherwise the code of the bundler is dropped in the middle of a measurement.
  setFlagsFromString("--no-flush-bytecode");
  const collect = runInNewContext("gc");
  const heap = () => (collect(), collect(), process.memoryUsage().heapUsed + process.memoryUsage().arrayBuffers);
  const world = engine.compileWorld(project);
  const script = { beats: [] };
  const viewing = engine.viewingOf(project, world.space);
  const plateau = world.entityById.get("plateau").index;
  // Every simulation is kept, so that letting go of an earlier one is not taken off a later one's memory.
  const kept = [];
  function measure(steps) {
    const before = heap();
    const simulations = Array.from({ length: RETURNS }, (_, seed) => {
      const simulation = new engine.ScriptSimulation(world, script, {
        ...viewing,
        background: engine.background,
        seed,
        isEndless: true,
      });
      simulation.advanceTo(steps * project.events.move.duration * 1000);
      return simulation;
    });
    kept.push(simulations);
    const held = heap() - before;
    const times = simulations.map(
      (simulation) =>
        timed(() => {
          simulation.watch({ observers: [{ position: [9, 13], heading: 180 }] });
          while (simulation.levels[plateau] < 3) simulation.advanceTo(simulation.time + 50);
        }).ms,
    );
    return { ms: median(times), away: held / RETURNS / 1024, back: (heap() - before) / simulations.length / 1024 };
  }
  for (let turn = 0; turn < 3; turn++) measure(100);
  const [short, long] = [100, 10_000].map(measure);
  const row = (steps, { ms, away, back }) => ({
    "unseen steps": steps,
    "ms to return": round(ms, 2),
    "kB held while away": round(away, 2),
    "kB after returning": round(back, 2),
  });
  console.table([
    row(100, short),
    row(10_000, long),
    row("ratio", { ms: long.ms / short.ms, away: long.away / short.away, back: long.back / short.back }),
  ]);
}
