/** PDDL written briefly, and planned as `beatwright plan` does it. */
import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { Budget } from "../src/engine/logic/grounding/budget";
import { solveDirectly } from "../src/engine/planner/solve-directly";
import { goalOf, worldOfImport } from "../src/formats/pddl/compile-import";
import { importPddl } from "../src/formats/pddl/import-pddl";
import { refuseIfOverlapCouldHelp } from "../src/formats/pddl/overlap";
import { readPddl } from "../src/formats/pddl/read-pddl";
import { refuting } from "../src/engine/planner/refute";
import { finish } from "../src/engine/structures/work";

export const sources = (domain, problem) => [
  { name: "d.pddl", text: `(define (domain d)\n${domain})` },
  { name: "p.pddl", text: `(define (problem p)\n${problem})` },
];

export const faultSources = (name) =>
  ["domain", "problem"].map((half) => ({
    name: `${half}.pddl`,
    text: readFileSync(`test/fixtures/faults/${name}/${half}.pddl`, "utf8"),
  }));

export const imported = (domain, problem) => importPddl(sources(domain, problem));

/** The plan, which has to be the same whether or not costs are counted. */
export function planOf(files) {
  const plans = [readPddl(files, true), importPddl(files)].map((read) => {
    const world = worldOfImport(read, files);
    const events = solveDirectly(world, goalOf(world, read.project), new Budget());
    if (!events) refuseIfOverlapCouldHelp(read, new Budget());
    const steps = events?.map(({ operator, cast }) => {
      const named = cast.slice(0, read.parameterCounts.get(operator.id)).map((entity) => world.entities[entity].id);
      return `(${[operator.id, ...named].join(" ")})`;
    });
    return steps?.join(" ") ?? "impossible";
  });
  expect(plans[1]).toBe(plans[0]);
  return plans[0];
}

export const plan = (domain, problem) => planOf(sources(domain, problem));

export const refute = (...given) => finish(refuting(...given)) !== undefined;
