// Stories that turn on large numbers, as whole processes, beside the least that a process can do.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { median, node, round } from "./measure.js";

const FOLDER = "test/fixtures/faults/counters";
const RUNS = 5;
const REPORT_MEMORY = "data:text/javascript,process.on('exit', () => console.error(process.resourceUsage().maxRSS))";

function measure(...args) {
  const { status, stdout, stderr, ms } = node("--import", REPORT_MEMORY, "dist/cli/main.js", ...args);
  if (status !== 0) throw new Error(`beatwright ${args.join(" ")}: ${stderr}`);
  return { stdout, ms, megabytes: Number(stderr.trim().split("\n").at(-1)) / 1024 };
}

export function counters() {
  const rows = readdirSync(FOLDER).map((file) => {
    // They take turns, so that a change in the machine's load falls on both.
    const runs = Array.from({ length: RUNS }, () => [
      measure("complete", join(FOLDER, file), "--json"),
      measure("--version"),
    ]);
    const ms = median(runs.map(([run]) => run.ms));
    return {
      file,
      events: JSON.parse(runs[0][0].stdout).beats.flat().length,
      "whole process, ms": round(ms, 0),
      "/ --version": round(ms / median(runs.map(([, idle]) => idle.ms))),
      "peak MB": round(Math.max(...runs.map(([run]) => run.megabytes)), 0),
    };
  });
  console.table(rows);
}
