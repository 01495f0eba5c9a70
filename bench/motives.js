import { readFileSync } from "node:fs";
import { join } from "node:path";
import { geometricMean, java, node, round } from "./measure.js";

const SECONDS = 60;

/** "1m 2s 30ms" */
const msIn = (text) =>
  [...text.matchAll(/(\d+)(ms|s|m|h)/g)].reduce(
    (sum, [, n, unit]) => sum + n * { ms: 1, s: 1e3, m: 6e4, h: 36e5 }[unit],
    0,
  );

function sabre(problem, utility, [story, plans, beliefs]) {
  const limits = ["-atl", story, "-ctl", plans, "-el", beliefs, "-tl", String(SECONDS * 1000)];
  const { stdout, ms } = java(
    "-jar",
    process.env.SABRE_JAR,
    "-v",
    "-p",
    problem,
    "-g",
    utility,
    "-m",
    "ef",
    "-h",
    "hmax",
    ...limits,
  );
  const reached = Number(/utility achieved: +(\S+)/.exec(stdout)?.[1]);
  return reached >= Number(utility) ? { ms, search: Math.max(1, msIn(/\n +time: +(.*)/.exec(stdout)[1])) } : undefined;
}

function ours(problem, utility) {
  const { status, stderr, ms } = node(
    "dist/cli/main.js",
    "plan",
    problem,
    "--utility",
    utility,
    "--stats",
    "--time-limit",
    String(SECONDS),
  );
  if (status !== 0) return undefined;
  const { phaseMs } = JSON.parse(stderr.trim().split("\n").at(-1));
  const sumOf = (counts) => Object.entries(phaseMs).reduce((sum, [phase, each]) => sum + (counts(phase) ? each : 0), 0);
  return { ms, search: sumOf((phase) => !/^(Listing|Validating)/.test(phase)), planning: sumOf(() => true) };
}

/**
 * SABRE_PROBLEMS names the folder of problems. SABRE_TASKS names a table with a heading, and then on each line a task, its
 * problem, its utility and Sabre's three limits.
 */
export function motives() {
  const { SABRE_JAR, SABRE_PROBLEMS, SABRE_TASKS } = process.env;
  if (!SABRE_JAR || !SABRE_PROBLEMS || !SABRE_TASKS)
    return console.log("Skipped. Set SABRE_JAR, SABRE_PROBLEMS and SABRE_TASKS to run it.");
  const lines = readFileSync(SABRE_TASKS, "utf8").trim().split("\n").slice(1);
  const results = lines.map((line) => {
    const [task, name, utility, ...limits] = line.split("\t");
    const problem = join(SABRE_PROBLEMS, `${name}.txt`);
    return { task, own: ours(problem, utility), peer: sabre(problem, utility, limits) };
  });
  const shown = (ms) => (ms === undefined ? "unsolved" : round(ms, 0));
  console.table(
    Object.fromEntries(
      results.map(({ task, own, peer }) => [
        task,
        {
          "search ms": shown(own?.search),
          "Sabre's": shown(peer?.search),
          "process ms": shown(own?.ms),
          "Sabre's process": shown(peer?.ms),
        },
      ]),
    ),
  );
  const both = results.filter(({ own, peer }) => own && peer);
  const ratio = (of) => round(geometricMean(both.map(of)), 3);
  console.log(
    `Solved in ${SECONDS} s: ${results.filter(({ own }) => own).length}, and by Sabre ${results.filter(({ peer }) => peer).length}.`,
  );
  console.table({
    "search alone": ratio(({ own, peer }) => own.search / peer.search),
    "with our grounding and validation": ratio(({ own, peer }) => own.planning / peer.search),
    "whole process": ratio(({ own, peer }) => own.ms / peer.ms),
  });
}
