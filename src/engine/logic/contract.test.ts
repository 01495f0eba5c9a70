import fc from "fast-check";
import { expect, test } from "vitest";
import { event, fact, projectOf } from "../../../test/worlds";
import { tick } from "../behavior/tree";
import { nextWake } from "../behavior/runs";
import { compileWorld } from "./compile";
import { holds, outcomeOf } from "./evaluate";

const parts = {
  kinds: { person: { label: "Person", character: true } },
  facts: {
    p: fact("p"),
    q: fact("{a} q", "a:person"),
    with: fact("{a} with {b}", "a:person b:person", { single: "b" }),
    n: fact("{a} has {amount}", "a:person", { counter: { least: 0, most: 3 } }),
    either: fact("either {a}", "a:person", { means: "p or some x: person (with(x, a))" }),
  },
  objects: { ann: { label: "Ann", kind: "person" }, bob: { label: "Bob", kind: "person" } },
};

const who = fc.constantFrom("a", "b", "ann");
const atom = fc.oneof(
  fc.constant("p"),
  who.map((a) => `q(${a})`),
  fc.tuple(who, who).map(([a, b]) => `with(${a}, ${b})`),
);
const literal = fc.tuple(fc.constantFrom("", "not "), atom).map((words) => words.join(""));
const tests = fc.oneof(
  literal,
  literal,
  who.map((a) => `either(${a})`),
  who.map((a) => `n(${a}) >= 2`),
  fc.constant("every x: person (q(x))"),
);
const effects = fc.oneof(
  literal,
  literal,
  fc.tuple(who, fc.constantFrom("+= 1", "-= 1", "= 2")).map(([a, change]) => `n(${a}) ${change}`),
  fc.tuple(tests, literal).map(([when, then]) => `if ${when} then ${then}`),
  fc.constant("every x: person (not q(x))"),
);

const trees = (isTimed) =>
  fc.letrec((tie) => {
    const children = fc.array(tie("node"), { maxLength: 4 });
    const timed = [
      fc.record({ type: fc.constant("parallel"), until: fc.constantFrom("all", "any"), children }),
      fc.record({ type: fc.constant("loop"), until: fc.constantFrom("forever", "success"), child: tie("node") }),
      fc.record({ type: fc.constant("wait"), seconds: fc.integer({ min: 1, max: 3 }) }),
    ];
    return {
      node: fc.oneof(
        { maxDepth: 3, depthSize: "xlarge" },
        fc.oneof(
          effects.map((effect) => ({ type: "set", effect })),
          tests.map((text) => ({ type: "condition", test: text })),
        ),
        { weight: 3, arbitrary: fc.record({ type: fc.constantFrom("sequence", "selector"), children }) },
        fc.record({ type: fc.constant("loop"), until: fc.constant(2), child: tie("node") }),
        ...(isTimed ? timed : []),
      ),
    };
  }).node;

const startingFacts = fc.subarray(["q", "with(ann)", "with(bob)", "n = 1", "n = 3"]);
const starts = fc.record({
  ann: startingFacts,
  bob: startingFacts,
  flags: fc.subarray(["p"]),
  cast: fc.array(fc.nat(1), { minLength: 2, maxLength: 2 }),
});

/** Runs the tree itself, and its contract beside it. */
function play(tree, { ann, bob, flags, cast }) {
  const objects = { ann: { ...parts.objects.ann, facts: ann }, bob: { ...parts.objects.bob, facts: bob } };
  const events = { x: event("X", "a:person b:person", [], [], { tree, overlappingRoles: true }) };
  const world = compileWorld(projectOf({ ...parts, objects, flags, events }));
  const { routine, needs, effects: promised } = world.operators.get("x");
  const state = world.start.copy();
  const host = {
    now: 0,
    holds: (formula) => holds(formula, [...cast], state),
    start: (leaf) => (state.apply(outcomeOf(leaf.effects, [...cast], state)), "success"),
    halt() {},
  };
  const run = {};
  let status = tick(routine, run, host);
  while (status === "running" && nextWake(run) < 200_000) {
    host.now = nextWake(run);
    status = tick(routine, run, host);
  }
  const outcome = outcomeOf(promised, [...cast], world.start);
  return { world, state, status, outcome, isPossible: needs.every((need) => holds(need, [...cast], world.start)) };
}

test("without races, an event's needs and effects are exactly what running its tree does", { tags: ["slow"] }, () => {
  fc.assert(
    fc.property(trees(false), starts, (tree, start) => {
      const { world, state, status, outcome, isPossible } = play(tree, start);
      expect(isPossible).toBe(status === "success");
      if (isPossible) expect(world.start.copy().apply(outcome).changesSince(state, world.predicates)).toEqual([]);
    }),
    { seed: 4, numRuns: 2500 },
  );
});

test(
  "with races and endless loops, a tree whose needs hold never fails, and every promised change happens",
  { tags: ["slow"] },
  () => {
    let promises = 0;
    fc.assert(
      fc.property(trees(true), starts, (tree, start) => {
        const { world, state, status, outcome, isPossible } = play(tree, start);
        if (!isPossible) return;
        expect(status).not.toBe("failure");
        const changes = world.start.copy().apply(outcome).changesSince(world.start, world.predicates);
        promises += changes.length;
        expect(changes.filter(({ predicate, args, value }) => state.valueAt(predicate, args) !== value)).toEqual([]);
      }),
      { seed: 5, numRuns: 2500 },
    );
    expect(promises).toBeGreaterThan(200);
  },
);
