import { expect, test } from "vitest";
import { event, fact, heist, roles } from "../../../test/worlds";
import { compileWorld } from "./compile";
import { describeEffects, describeFormula } from "./describe";

const withParts = (parts) =>
  compileWorld({
    ...heist,
    ...Object.fromEntries(Object.entries(parts).map(([table, rows]) => [table, { ...heist[table], ...rows }])),
  });

test.each([
  [{ events: { x: event("X", "a:person", ["armd(a)"], []) } }, "events.x.needs[0]", 'There is no fact called "armd".'],
  [
    { events: { x: event("X", "a:person", ["armed(a, a)"], []) } },
    "events.x.needs[0]",
    '"armed" takes 1 participant, not 2.',
  ],
  [
    { events: { x: event("X", "a:constructor", [], []) } },
    "events.x.roles[0]",
    'There is no kind called "constructor".',
  ],
  [
    { events: { x: event("X", "a:person", [], ["armed(a) or down(a)"]) } },
    "events.x.effects[0]",
    "An effect must be definite",
  ],
  [
    { facts: { x: fact("x", "", { means: "y" }), y: fact("y", "", { means: "not x" }) } },
    "facts.y",
    "in terms of itself",
  ],
  [{ kinds: { x: { label: "X", parents: ["x"] } } }, "kinds.x.parents", "inherits from itself"],
  [
    { affordances: { x: { label: "X", roles: [], tree: { type: "call", affordance: "x", cast: {} } } } },
    "affordances.x.tree, node 0",
    "calls itself",
  ],
])("a fault is a problem with a place, and the rest of the world still works (%#)", (parts, place, message) => {
  const world = withParts(parts);
  expect(world.problems).toEqual([{ severity: "error", place, message: expect.stringContaining(message) }]);
  expect([...world.operators.keys()]).toEqual(Object.keys(heist.events).sort());
});

function contractOf(tree) {
  const world = withParts({
    affordances: {
      arm: { label: "Arm", roles: roles("self:person"), needs: ["not down(self)"], effects: ["armed(self)"] },
    },
    events: { x: event("X", "a:person", [], [], { tree }) },
  });
  const { needs, effects } = world.operators.get("x");
  return [needs.map((need) => describeFormula(world, need, ["A"])), describeEffects(world, effects, ["A"])];
}

const arm = { type: "call", affordance: "arm", cast: { self: "a" } };
const set = (effect) => ({ type: "set", effect });

test("an event takes on the needs and effects of its tree, less the needs that the tree meets itself", () => {
  const children = [arm, { type: "condition", test: "armed(a) and has-key(a)" }];
  expect(contractOf({ type: "sequence", children })).toEqual([["A is awake", "A holds the key"], ["A is armed"]]);
});

test("what only one branch of a choice sets is promised only for when that branch is taken", () => {
  expect(contractOf({ type: "selector", children: [arm, set("armed(a) and pressed")] })).toEqual([
    [],
    ["A is armed", "if A is out cold, the button is pressed"],
  ]);
});

test("of branches that race, only what they share is promised", () => {
  const children = [set("armed(a) and has-key(a)"), set("armed(a) and pressed")];
  expect(contractOf({ type: "parallel", until: "any", children })).toEqual([[], ["A is armed"]]);
});

test("what follows an endless loop is never promised", () => {
  const children = [arm, { type: "loop", until: "forever", child: { type: "wait", seconds: 1 } }, set("pressed")];
  expect(contractOf({ type: "sequence", children })).toEqual([["A is awake"], ["A is armed"]]);
});
