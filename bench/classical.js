import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beatwright, geometricMean, lamaFirst, round } from "./measure.js";

/** PROBLEMS names a folder whose problems.tsv has a heading, and then a domain and a problem file on each line. */
export function classical() {
  const folder = process.env.PROBLEMS;
  if (!folder || !process.env.FAST_DOWNWARD) return console.log("Skipped. Set PROBLEMS and FAST_DOWNWARD to run it.");
  const lines = readFileSync(join(folder, "problems.tsv"), "utf8").trim().split("\n").slice(1);
  const ratios = lines.map((line) => {
    const files = line
      .split("\t")
      .slice(0, 2)
      .map((name) => join(folder, name));
    const ours = beatwright("plan", ...files, "--stats", "--time-limit", "20");
    const { nodes, phasesBeganAtMs: began } = JSON.parse(ours.stderr.trim().split("\n").at(-1));
    const peer = lamaFirst(...files);
    return {
      whole: ours.ms / peer.ms,
      search: (began.Validating - began.Searching) / peer.searchMs,
      states: nodes / peer.states,
    };
  });
  const summary = (values) => ({
    "geometric mean": round(geometricMean(values), 2),
    worst: round(Math.max(...values), 2),
  });
  console.log(`${ratios.length} problems solved. Ours / lama-first's:`);
  console.table({
    "whole process": summary(ratios.map(({ whole }) => whole)),
    "search alone": summary(ratios.map(({ search }) => search)),
    "states estimated": summary(ratios.map(({ states }) => states)),
  });
}
