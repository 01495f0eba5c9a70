// How the time of `beatwright check` grows with the number of arcs.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { loadEngine } from "./engine.js";
import { median, node, round, sample, scratch } from "./measure.js";

const RUNS = 3;

/** A line's id has to be its own in the whole project. */
function copyOf(arc, n) {
  const copy = { ...structuredClone(arc), label: `${arc.label} ${n}`, order: n };
  for (const { lines = [] } of copy.beats.flatMap(({ cards }) => cards)) for (const line of lines) line.id += `-${n}`;
  return copy;
}

/** The project, with its arcs replaced by copies of `originals`, taken in turn. */
function withCopies(project, originals, count) {
  const arcs = Array.from({ length: count }, (_, n) => [`arc-${n}`, copyOf(originals[n % originals.length], n)]);
  return { ...project, arcs: Object.fromEntries(arcs) };
}

function msToCheck(path) {
  const { stdout, stderr, ms } = node("dist/cli/main.js", "check", path);
  if (!/\d+ errors?, \d+ warnings?\n$/.test(stdout)) throw new Error(`beatwright check: ${stderr}`);
  return ms;
}

export async function check() {
  const { compileWorld, completeArc } = await loadEngine();
  const bank = sample("bank");
  const world = compileWorld(bank);
  const cases = {
    complete: Object.entries(bank.arcs).map(([id, arc]) => completeArc(world, id, arc).arc),
    "with gaps": Object.values(bank.arcs),
    "every event misspelt": [JSON.parse(JSON.stringify(bank.arcs.heist).replaceAll('"event":"', '"event":"x'))],
  };
  function fileOf(originals, count) {
    const path = join(scratch, `${count}.story.json`);
    writeFileSync(path, JSON.stringify(withCopies(bank, originals, count), null, 2));
    return path;
  }
  const rows = Object.entries(cases).map(([arcs, originals]) => {
    const paths = [100, 1000].map((count) => fileOf(originals, count));
    // The sizes take turns, so that a change in the machine's load falls on both.
    const runs = Array.from({ length: RUNS }, () => paths.map(msToCheck));
    const few = median(runs.map(([ms]) => ms)) / 1000;
    const many = median(runs.map(([, ms]) => ms)) / 1000;
    return { arcs, "100 arcs, s": round(few, 2), "1,000 arcs, s": round(many, 2), ratio: round(many / few) };
  });
  console.table(rows);
}
