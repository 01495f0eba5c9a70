// The villages at four populations, against the same villages in full detail.
import { buildEngine } from "./engine.js";
import { node, round } from "./measure.js";

/** With the seconds of town time in each stretch of full detail. */
const POPULATIONS = [
  [100, 3600],
  [1000, 600],
  [10_000, 120],
  [100_000, 30],
];
const HOUR = 3_600_000;

/** Left alone, V8 lets garbage pile up to several times the live heap before it collects. */
const SMALL_HEAP = ["--max-old-space-size=180", "--max-semi-space-size=8"];

async function measurer(flags = []) {
  const engine = await buildEngine();
  return (...args) => {
    const { status, stdout, stderr } = node("--expose-gc", ...flags, "bench/town-case.js", engine, ...args.map(String));
    if (status !== 0) throw new Error(stderr);
    return JSON.parse(stdout);
  };
}

const percent = (share) => `${round(share * 100)}%`;

export async function population() {
  const measure = await measurer();
  const rows = POPULATIONS.map(([people, seconds]) => {
    const watched = measure("day", people, 0);
    const below = measure("day", people, 4);
    const full = measure("full", people, seconds);
    return {
      people,
      "load ms": Math.round(watched.loadMs),
      "× real time": Math.round(HOUR / watched.msAnHour),
      "µs a person-hour": round((watched.msAnHour * 1000) / people),
      "heap MB": Math.round(watched.heap),
      "peak MB": Math.round(watched.peak),
      "full: × real time": round(HOUR / full.msAnHour),
      "full / watched": Math.round(full.msAnHour / watched.msAnHour),
      "full / level 4": Math.round(full.msAnHour / below.msAnHour),
      managing: percent(watched.managed),
    };
  });
  console.table(rows);
  const inSmallHeap = await measurer(SMALL_HEAP);
  try {
    const { msAnHour, peak } = inSmallHeap("day", POPULATIONS.at(-1)[0], 0);
    console.log(
      `The largest, in a small heap: ${Math.round(HOUR / msAnHour)} × real time, ${Math.round(peak)} MB at peak`,
    );
  } catch (error) {
    if (!/out of memory/.test(error.message)) throw error;
    console.log("The largest does not fit in a small heap.");
  }
}

export async function sweep() {
  const measure = await measurer();
  const rows = POPULATIONS.map(([people]) => {
    const gradual = measure("sweep", people, 0);
    const abrupt = measure("sweep", people, 1);
    return {
      people,
      "managing, on a walk": percent(measure("walk", people).managed),
      "median ms": round(gradual.median, 2),
      "99% ms": round(gradual.p99, 2),
      "worst ms": round(gradual.worst),
      "all or nothing: 99%": round(abrupt.p99, 2),
      worst: round(abrupt.worst),
    };
  });
  console.table(rows);
}

export async function fidelity() {
  const measure = await measurer();
  const full = measure("week", 5);
  const rows = [5, 4, 3, 2, 1, 0].map((level) => {
    const totals = level === 5 ? full : measure("week", level);
    const cells = ["drunk", "ore", "slept"].map((id) => [
      id,
      `${Math.round(totals[id])} (${percent(totals[id] / full[id] - 1)})`,
    ]);
    return { level: level || "a walking observer", ...Object.fromEntries(cells) };
  });
  console.table(rows);
}
