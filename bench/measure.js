import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

export const scratch = mkdtempSync(join(tmpdir(), "beatwright-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
export const geometricMean = (values) =>
  Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
export const round = (value, digits = 1) => Number(value.toFixed(digits));

export function timed(work) {
  const start = performance.now();
  const result = work();
  return { result, ms: performance.now() - start };
}

/** The median of 31 runs, after 30 that let the compiler settle. Nothing is kept from one run to the next. */
export function warm(work) {
  return median(Array.from({ length: 61 }, () => timed(work).ms).slice(30));
}

function run(program, args, options) {
  const { result, ms } = timed(() => spawnSync(program, args, { encoding: "utf8", maxBuffer: 2 ** 28, ...options }));
  return { ...result, ms };
}

export const node = (...args) => run(process.execPath, args);

export const java = (...args) => run(process.env.JAVA ?? "java", args);

export function beatwright(...args) {
  const result = node("dist/cli/main.js", ...args);
  if (result.status !== 0) throw new Error(`beatwright ${args.join(" ")}: ${result.stderr}`);
  return result;
}

const PEER_SECONDS = 120;

/** Fast Downward's lama-first, if FAST_DOWNWARD names its driver. */
export function lamaFirst(domain, problem) {
  if (!process.env.FAST_DOWNWARD) return undefined;
  const args = ["--overall-time-limit", `${PEER_SECONDS}s`, "--alias", "lama-first", resolve(domain), resolve(problem)];
  const { status, stdout, ms } = run(resolve(process.env.FAST_DOWNWARD), args, { cwd: scratch });
  const searchMs = Number(/Total time: ([\d.]+)s/.exec(stdout)?.[1]) * 1000;
  return { isSolved: status === 0, ms, searchMs, states: Number(/Evaluated (\d+) state/.exec(stdout)?.[1]) };
}

/** A file leaves out its secrets where it has none. */
export const sample = (name) => ({
  secrets: {},
  ...JSON.parse(readFileSync(`public/examples/${name}.story.json`, "utf8")),
});
export const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) * share)];
