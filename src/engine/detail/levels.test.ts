import { expect, test } from "vitest";
import { bank, rovers } from "../../../test/worlds";
import { checkProject } from "../checks/check";
import { renameRows } from "../editing/references";
import { compileWorld } from "../logic/compile";
import { Budget } from "../logic/grounding/budget";
import { parseCondition } from "../logic/parse";
import { checkLevels } from "./consistency";
import { Levels } from "./levels";
import { operatorsAt } from "./operators-at";
import { strataOf } from "./strata";

const withEvent = (project, id, fields) => ({
  ...project,
  events: { ...project.events, [id]: { ...project.events[id], ...fields } },
});
const eventAt = (project, id, level) => operatorsAt(strataOf(compileWorld(project)), level).get(id)?.event;

test("a need or an effect exists from the level of the finest thing that it mentions", () => {
  const [one, two, three] = [1, 2, 3].map((level) => eventAt(rovers, "move", level));
  expect(one.needs).toEqual(["at(rover, origin)", "connected(origin, target)"]);
  expect([two.needs.at(-1), two.effects]).toEqual(["not obstacle(origin, target)", ["at(rover, target)"]]);
  expect(three).toBe(rovers.events.move);
  expect([2, 3].map((level) => eventAt(rovers, "charge", level)?.label)).toEqual([undefined, "Charge"]);
});

test("a single need can be given a level of its own, which renaming keeps", () => {
  const marked = withEvent(rovers, "collect", {
    needs: ["at(rover, place) and battery(rover) > 1", "level 2: empty(rover)"],
  });
  expect([1, 2].map((level) => eventAt(marked, "collect", level).needs)).toEqual([
    ["at(rover, place)"],
    ["at(rover, place)", "level 2: empty(rover)"],
  ]);
  expect(renameRows(marked, [[{ table: "facts", id: "empty" }, "idle"]]).events.collect.needs[1]).toBe(
    "level 2: idle(rover)",
  );
  expect(() => parseCondition("level 2: a b")).toThrow("column 12");
});

test("a role of a finer kind is left out, with the steps that name it", () => {
  const [two, three] = [2, 3].map((level) => eventAt(bank, "refresh", level));
  expect([two, three].map(({ roles }) => roles.map(({ id }) => id))).toEqual([
    ["actor", "machine"],
    ["actor", "machine", "bin"],
  ]);
  expect([two, three].map(({ tree }) => JSON.stringify(tree).includes('"bin"'))).toEqual([false, true]);
});

test("kinds hand their level down to their heirs, to facts about them, and to shorthands", () => {
  const levels = new Levels({
    ...rovers,
    kinds: { ...rovers.kinds, mast: { label: "Mast", parents: ["charger"] } },
    facts: {
      ...rovers.facts,
      up: { sentence: "up", roles: [{ id: "m", kind: "mast" }] },
      any: { sentence: "any", means: "obstacle(w1, w2)" },
      loop: { sentence: "", means: "loop" },
    },
  });
  expect(["up", "any", "loop"].map((id) => levels.of({ table: "facts", id }))).toEqual([3, 2, 1]);
});

test("a pin follows its area's id, and a level that nothing reaches is a problem", () => {
  const pinned = { ...rovers, detail: { thresholds: [0.5], pins: { w3: 2 } } };
  expect(renameRows(pinned, [[{ table: "areas", id: "w3" }, "hub"]]).detail.pins).toEqual({ hub: 2 });
  expect(checkProject(pinned, compileWorld(pinned)).map(({ place }) => place)).toContain("detail.thresholds");
});

const verdicts = (project, bound = 300) => checkLevels(compileWorld(project), bound, new Budget());

test("the check finds no fault with the rovers, and says how far it looked", () => {
  expect(verdicts(rovers)).toEqual([1, 2].map((level) => ({ level, states: 300, status: "bounded" })));
  const alone = { ...rovers, objects: { r1: rovers.objects.r1 } };
  expect(verdicts(alone)).toEqual([
    { level: 1, states: 9, status: "consistent" },
    { level: 2, states: expect.any(Number), status: "consistent" },
  ]);
});

test("without trickle charging, the check shows a rover stranded in the shade", () => {
  const { trickle, ...events } = rovers.events;
  const [, { status, counterexample }] = verdicts({ ...rovers, events });
  expect([trickle.level, status]).toEqual([3, "inconsistent"]);
  expect(counterexample.path).toHaveLength(2);
  expect(counterexample.step).toMatch(/^Rover 1 /);
  expect(counterexample.unmet).toMatch(/charge/);
});
