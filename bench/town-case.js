// One measurement of the villages, in a process of its own so that its memory is its own. It prints JSON.

import { sample, timed } from "./measure.js";

const [engine, name, ...numbers] = process.argv.slice(2);
const { background, censusOf, compileWorld, lifeOptionsOf, ScriptSimulation, viewingOf } = await import(engine);
const project = sample("villages");
const world = compileWorld(project);
const viewing = viewingOf(project, world.space);
const SECOND = 1000;
const HOUR = 3_600_000;
const DAY = 86_400_000;

function start(population, { hour = project.lighting.hour, ...options } = {}) {
  const life = { ...lifeOptionsOf(project), population, hour };
  return new ScriptSimulation(world, { beats: [] }, { ...viewing, background, life, isEndless: true, ...options });
}

/** The point so many metres along a closed path. */
function along(corners, metres) {
  for (let i = 0, left = metres; ; i++) {
    const from = corners[i % corners.length];
    const to = corners[(i + 1) % corners.length];
    const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
    if (left < length) return from.map((value, axis) => value + ((to[axis] - value) * left) / length);
    left -= length;
  }
}

/** Into the pub, along the street, down past the mines and back. */
const ROUND = [
  [50, 14],
  [51, 20],
  [90, 20],
  [48, 20],
  [48, 42],
  [5, 42],
  [90, 42],
  [48, 42],
  [48, 20],
  [5, 20],
  [51, 20],
];

/** Moves the observer and runs one second of town time, over and over. Returns each tick's milliseconds. */
function ticks(simulation, corners, metresASecond, count) {
  return Array.from({ length: count }, (_, tick) => {
    const observers = [{ position: along(corners, tick * metresASecond), heading: 0 }];
    return timed(() => [simulation.watch({ observers }), simulation.advanceTo(simulation.time + SECOND)]).ms;
  });
}

/** The share of the time that goes on deciding levels, and on all that follows at once from changing them. */
function managing(simulation, run) {
  let ms = 0;
  let depth = 0;
  for (const method of ["look", "show"]) {
    const own = simulation.focus[method].bind(simulation.focus);
    simulation.focus[method] = (...args) => {
      depth++;
      const { result, ms: taken } = timed(() => own(...args));
      if (--depth === 0) ms += taken;
      return result;
    };
  }
  const all = timed(run).ms;
  return ms / all;
}

const CASES = {
  /** A whole day with the sample's own observer, who stands in a pub, or with one level everywhere. */
  day(population, level) {
    const { result: simulation, ms: loadMs } = timed(() => start(population, { detail: level || "auto" }));
    let msAnHour;
    const managed = managing(simulation, () => (msAnHour = timed(() => simulation.advanceTo(DAY)).ms / 24));
    const peak = process.resourceUsage().maxRSS / 1000;
    globalThis.gc();
    const { heapUsed, arrayBuffers } = process.memoryUsage();
    return { loadMs, msAnHour, managed, peak, heap: (heapUsed + arrayBuffers) / 1e6, people: simulation.life.size };
  },
  /** Six stretches, four hours apart. */
  full(population, seconds) {
    const times = [0.5, 4.5, 8.5, 12.5, 16.5, 20.5].map((hour) => {
      const simulation = start(population, { detail: "full", hour });
      globalThis.gc();
      return timed(() => simulation.advanceTo(seconds * SECOND)).ms;
    });
    return { msAnHour: (times.reduce((sum, ms) => sum + ms) / (times.length * seconds)) * 3600 };
  },
  walk(population) {
    const simulation = start(population, { hour: 17 });
    return { managed: managing(simulation, () => ticks(simulation, ROUND, 1.4, 7200)) };
  },
  /** To and fro across the whole map, as the miners go to the pub. */
  sweep(population, isAllOrNothing) {
    const { thresholds } = viewing.settings;
    const settings = {
      ...viewing.settings,
      ...(isAllOrNothing && { thresholds: thresholds.map(() => thresholds[0]), spare: 0 }),
    };
    const simulation = start(population, { hour: 17, settings });
    const [[west, north], [east, south]] = simulation.focus.tiling.extent;
    const corners = [
      [west, north + 14],
      [east, north + 14],
      [west, south],
      [east, south - 16],
    ];
    const sorted = ticks(simulation, corners, 5, 5000).sort((a, b) => a - b);
    return { median: sorted[2500], p99: sorted[4950], worst: sorted.at(-1) };
  },
  /** Level 0 has an observer who walks round for the whole week. */
  week(level) {
    const simulation = start(100, { detail: level || "auto" });
    for (let time = 0; time <= 7 * DAY; time += 30 * SECOND) {
      if (!level) simulation.watch({ observers: [{ position: along(ROUND, time / SECOND), heading: 0 }] });
      simulation.advanceTo(time);
    }
    return censusOf(simulation.life).totals;
  },
};

// The compiler settles first, on every level.
for (const hour of [8, 17, 21]) ticks(start(100, { hour }), ROUND, 3, 600);
for (const detail of [1, 4]) start(100, { detail }).advanceTo(3 * DAY);
start(100, { detail: "full" }).advanceTo(HOUR / 4);
console.log(JSON.stringify(CASES[name](...numbers.map(Number))));
