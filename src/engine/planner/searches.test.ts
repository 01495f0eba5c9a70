/** Each search, and each proof, on its own against brute force. */
import fc from "fast-check";
import { expect, test } from "vitest";
import { fewestInsertions, prepare, randomStory } from "../../../test/random-stories";
import { Budget } from "../logic/grounding/budget";
import { ground, surveying } from "../logic/grounding/ground";
import { narrow } from "../logic/grounding/narrow";
import { rowsOf } from "../story/pack";
import { refinePlans } from "./plan-space/refine";
import { finish } from "../structures/work";
import { RelaxedPlanner } from "./relaxed-plan";
import { improve, search } from "./search";
import { validate } from "./validate";
import { refute } from "../../../test/planning";

const cases = fc
  .sample(randomStory, { seed: 2, numRuns: 700 })
  .map(prepare)
  .map(({ world, script }) => {
    const task = narrow(ground(world, script, world.start, new Budget()));
    const faultIn = (plan) => validate(world, { ...script, beats: rowsOf(script, { task, plan }) }).fault;
    return { world, script, task, faultIn, fewest: fewestInsertions(world, script) };
  })
  .filter(({ fewest }) => fewest !== undefined);
const possible = cases.filter(({ fewest }) => fewest < Infinity);
const impossible = cases.filter(({ fewest }) => fewest === Infinity);

test("the cases are of every sort", () => {
  expect(possible.filter(({ fewest }) => fewest >= 2).length).toBeGreaterThan(50);
  expect(impossible.length).toBeGreaterThan(50);
});

test("state-space search finds a valid story exactly when there is one, and improves it to the shortest", () => {
  for (const { task } of impossible)
    expect(finish(search(new RelaxedPlanner(task), new Budget())).status).toBe("exhausted");
  for (const { task, faultIn, fewest } of possible) {
    const { plan } = finish(search(new RelaxedPlanner(task), new Budget()));
    const shortest = finish(improve(new RelaxedPlanner(task), plan, new Budget(), Infinity));
    expect([faultIn(plan), faultIn(shortest)]).toEqual([undefined, undefined]);
    expect(shortest.length - task.stages.length).toBe(fewest);
  }
});

test("a story is called hopeless before its ops are built only when it is impossible, and mostly then", () => {
  const isHopeless = ({ world, script }) =>
    finish(surveying(world, script, world.start, new Budget(), { isForSearch: true }, 0)).whenStuck !== undefined;
  expect(possible.filter(isHopeless)).toEqual([]);
  expect(impossible.filter(isHopeless).length).toBeGreaterThan(impossible.length / 2);
});

test("plan-space search finds only valid stories, and nearly all the short ones", () => {
  const refine = (task, nodes) => refinePlans(new RelaxedPlanner(task), new Budget(), { nodes, slack: 3 });
  for (const { task } of impossible) expect(refine(task, 300)).toBeUndefined();
  const answers = possible
    .filter(({ fewest }) => fewest <= 3)
    .map((each) => ({ ...each, plan: refine(each.task, 5000) }));
  const found = answers.filter(({ plan }) => plan);
  for (const { plan, faultIn } of found) expect(faultIn(plan)).toBeUndefined();
  // It leaves rules, the absence of routes and order within a beat to its final replay, so it can miss a few.
  expect(found.length / answers.length).toBeGreaterThan(0.95);
});

test("a proof never refutes a possible story, and pairs prove more than single facts do", () => {
  const proved = (list, how) => list.filter(({ task }) => refute(new RelaxedPlanner(task), new Budget(), how)).length;
  expect([proved(possible, "quickly"), proved(possible, "thoroughly")]).toEqual([0, 0]);
  expect(proved(impossible, "thoroughly")).toBeGreaterThan(proved(impossible, "quickly"));
  expect(proved(impossible, "thoroughly") / impossible.length).toBeGreaterThan(0.75);
});
