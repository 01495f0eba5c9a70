import fc from "fast-check";
import { expect, test } from "vitest";
import { randomEffect, randomRanges, randomTest, worldWith } from "../../../test/random-values";
import { completeOutline, event, fact, projectOf } from "../../../test/worlds";
import { readOutline } from "../../formats/outline/read-outline";
import { importPddl } from "../../formats/pddl/import-pddl";
import { writePddl } from "../../formats/pddl/write-pddl";
import { after, unmetNeed } from "../planner/validate";
import { scriptOf } from "../story/arc-script";
import { compileWorld } from "./compile";
import { changesFor, effectTexts, stateKey } from "./changes";
import { describeEffects, describeEvent, describeFormula, describeState } from "./describe";
import { evaluate, holds, outcomeOf } from "./evaluate";
import { operatorWith } from "./operators";
import { repeated } from "./repetition";
import { readCondition, readEffects, readExpression, reporting, scopeOf } from "./resolve";

const market = projectOf({
  kinds: { person: { label: "Person", character: true }, item: { label: "Item" } },
  facts: {
    gold: fact("{who} has {amount} gold", "who:person", { counter: { least: 0, most: 1000, step: 100 } }),
    price: fact("{item} costs {amount} gold", "item:item", { counter: { least: 0, most: 1000, step: 100 } }),
    alarm: fact("the alarm is at {amount}", "", { counter: { least: 0, most: 3 } }),
    owns: fact("{who} owns {item}", "who:person item:item", { single: "who" }),
    wed: fact("{a} is married to {b}", "a:person b:person", { single: "b", symmetric: true }),
  },
  objects: {
    ann: { label: "Ann", kind: "person", facts: ["gold = 500", "wed(cy)"] },
    bob: { label: "Bob", kind: "person", facts: ["owns(horse)", "owns(mule)"] },
    cy: { label: "Cy", kind: "person" },
    horse: { label: "the horse", kind: "item", facts: ["price = 700"] },
    mule: { label: "the mule", kind: "item", facts: ["price = 300"] },
  },
  events: {
    buy: event(
      "Buy",
      "a:person b:person i:item",
      ["owns(b, i)"],
      ["owns(a, i)", "gold(a) -= price(i)", "gold(b) += price(i)"],
    ),
    work: event("Work", "a:person", [], ["gold(a) += 100"]),
    shout: event("Shout", "a:person", [], ["alarm += 1"]),
    marry: event("Marry", "a:person b:person", [], ["wed(a, b)"]),
  },
});

test("the planner pays 300 of 500, and earns first what is lacking", () => {
  expect(completeOutline(market, "buy(ann, bob, mule)\nuntil: gold(ann) = 200 and gold(bob) = 300").lines).toHaveLength(
    2,
  );
  expect(completeOutline(market, "buy(ann, bob, horse)").lines).toEqual([
    "work(ann)",
    "work(ann)",
    "buy(ann, bob, horse)",
  ]);
});

test("the alarm is raised to 2, and never past its most", () => {
  expect(completeOutline(market, "until: alarm = 2").lines.join().match(/shout/g)).toHaveLength(2);
  expect(completeOutline(market, "shout(ann)\n".repeat(4))).toMatchObject({
    status: "impossible",
    reason: expect.stringContaining("the alarm is at most 2"),
  });
});

test("a symmetric tie holds both ways, and a new one parts the old partners on both sides", () => {
  const ending = "until: wed(bob, ann) and not wed(cy, ann) and not wed(ann, cy)";
  expect(completeOutline(market, "until: wed(cy, ann)").lines).toHaveLength(1);
  expect(completeOutline(market, ending).lines).toEqual([
    expect.stringMatching(/^marry\((ann, bob|bob, ann)\)/),
    ending,
  ]);
});

test("they are exported to PDDL as numeric fluents", () => {
  const world = compileWorld(market);
  const { domain, problem } = writePddl(
    world,
    scriptOf(world, "test", readOutline("buy(ann, bob, horse)", world)),
    "Market",
  );
  for (const part of [
    ":numeric-fluents",
    "(gold ?x0 - person) - number",
    "(>= (gold ?a) (price ?i))",
    "(decrease (gold ?a) (price ?i))",
  ])
    expect(domain).toContain(part);
  for (const part of ["(= (gold ann) 500)", "(= (gold cy) 0)", "(= (alarm) 0)"]) expect(problem).toContain(part);
});

test("their PDDL imports again, with the same stories possible", () => {
  const world = compileWorld(market);
  function roundTrip(outline) {
    const { domain, problem } = writePddl(world, scriptOf(world, "test", readOutline(outline, world)), "Market");
    const { project, notes } = importPddl([domain, problem].map((text) => ({ name: "market.pddl", text })));
    expect(notes).toEqual([]);
    const { lines, status } = completeOutline(project, `until: ${project.arcs.goal.beats[0].until}`);
    return status === "complete" ? lines.slice(0, -1) : status;
  }
  expect(roundTrip("buy(ann, bob, horse)")).toEqual(["work(ann)", "work(ann)", "beat-1()"]);
  expect(roundTrip("shout(ann)\n".repeat(4))).toBe("impossible");
});

test("they are told in the author's words", () => {
  const world = compileWorld(market);
  const { needs, effects } = world.operators.get("buy");
  expect(describeFormula(world, needs[1], ["A", "B", "it"])).toBe("A has at least N gold, where it costs N gold");
  expect(describeEffects(world, effects, ["A", "B", "it"])).toEqual([
    "A owns it",
    "A has N less gold, where it costs N gold",
    "B has N more gold, where it costs N gold",
  ]);
  expect(describeEffects(world, world.operators.get("marry").effects, ["A", "B"])).toEqual(["A is married to B"]);
});

test.each([
  ["gold(a) += 'much'", '"gold" is a number, and this is a text.'],
  ["gold(a) += 2 * 'much'", '"*" needs numbers. Texts can only be joined, with "+".'],
  ["gold(a) + 1 = 2", 'Only a number or a text of the world can stand before "=".'],
  ["wed(a, a) += 1", '"wed" is true or false, so it is set by its name, with or without "not".'],
  ["gold(a) = 5-3", 'There is no fact called "5-3". To subtract, put spaces around the minus.'],
  ["alarm = visits(hub)", '"visits" counts the visits to a beat, so only its own arc can read it.'],
  ["gold(a) = 2000", '"gold" stays between 0 and 1000.'],
  ["gold(a)", '"gold" is a number, so it goes with a sign and an amount.'],
  ["gold(a) >= 100", 'A value is changed with "+=", "-=" or "=".'],
])("the effect %s is refused", (effect, message) => {
  expect(compileWorld({ ...market, events: { x: event("X", "a:person", [], [effect]) } }).problems).toMatchObject([
    { message },
  ]);
});

test("comparisons and changes agree with arithmetic", () => {
  const range = { least: -4, most: 6, step: 2 };
  const value = fc.integer({ min: -2, max: 3 }).map((n) => n * 2);
  const SIGNS = {
    ">=": (a, b) => a >= b,
    ">": (a, b) => a > b,
    "=": (a, b) => a === b,
    "!=": (a, b) => a !== b,
    "<": (a, b) => a < b,
    "<=": (a, b) => a <= b,
  };
  const CHANGES = { "+=": (a, b) => a + b, "-=": (a, b) => a - b, "=": (_, b) => b };
  fc.assert(
    fc.property(
      value,
      value,
      fc.integer({ min: -7, max: 8 }),
      fc.boolean(),
      fc.constantFrom(...Object.keys(SIGNS)),
      fc.constantFrom(...Object.keys(CHANGES)),
      (x, y, n, isNumber, sign, change) => {
        const world = compileWorld(
          projectOf({
            facts: { x: fact("x", "", { counter: range }), y: fact("y", "", { counter: range }) },
            flags: [`x = ${x}`, `y = ${y}`],
            events: {
              ask: event("Ask", "", [`x ${sign} ${isNumber ? n : "y"}`], []),
              set: event("Set", "", [], [`x ${change} ${isNumber ? y : "y()"}`]),
            },
          }),
        );
        const isPossible = (id) => world.operators.get(id).needs.every((need) => holds(need, [], world.start));
        expect(isPossible("ask")).toBe(SIGNS[sign](x, isNumber ? n : y));
        const result = CHANGES[change](x, y);
        expect(isPossible("set")).toBe(result >= range.least && result <= range.most);
        const state = world.start.copy().apply(outcomeOf(world.operators.get("set").effects, [], world.start));
        expect(state.read(world.predicateById.get("x"), [])).toBe(Math.max(range.least, Math.min(range.most, result)));
      },
    ),
    { seed: 3, numRuns: 1500 },
  );
});

const plain = compileWorld(worldWith([{}, {}, {}], {}, { flags: ["x = 7", "lit", "mood = 'Ann's ''best'''"] }));
const scope = () => scopeOf(plain, []);
const made = (effects, state = plain.start) => state.copy().apply(outcomeOf(readEffects(effects, scope()), [], state));
const valueOf = (text, state = plain.start) => evaluate(readExpression(text, scope()), [], state);

test.each([
  ["0.1 + 0.2", 0.3],
  ["x / 2", 3.5],
  ["1 / 3", 0.333333],
  ["x / 0", 0],
  ["x % 0", 0],
  ["-x % 4", -3],
  ["0.3 % 0.1", 0],
  ["2 + 3 * x -1", 22],
  ["max(x, 10) - min(x, 10)", 3],
  ["lit + open + lit", 2],
  ["1000000000 * 1000000000", 1e15],
  ["-1 * 0", 0],
  ["if x > 5 and lit then 'big' else 'small'", "big"],
  ["mood + ‘ No. ’ + x", "Ann's 'best' No. 7"],
])("%s comes to %s", (text, value) => expect(valueOf(text)).toBe(value));

test("every amount reads the state before, and changes to one value are made in order", () => {
  const state = made("x = y and y = x and gold(ann) += 2 and gold(ann) -= x and gold(bob) = 5 and gold(bob) += x");
  expect(effectTexts(plain, state.changesSince(plain.start, plain.predicates), state)).toEqual([
    "gold(ann) = -4",
    "gold(bob) = 12",
    "x = 0",
    "y = 7",
  ]);
});

test("states differ by their values, and what is written of a change makes it again", () => {
  const states = ["x += 1", "x += 2", "x += 3 and x -= 2", "mood = 'it''s, ''so'' '"].map((effects) => made(effects));
  expect(new Set(states.map((state) => stateKey(plain, state))).size).toBe(3);
  for (const state of states) {
    const again = made(effectTexts(plain, state.changesSince(plain.start, plain.predicates), state).join(" and "));
    expect(stateKey(plain, again)).toBe(stateKey(plain, state));
  }
});

test.each(["x < 2", "2 * x + y = 3", "gold(bob) > gold(ann)", "mood = 'glad'", "not x = 7"])(
  "a change is found that makes %s hold",
  (text) => {
    const formula = readCondition(text, scope());
    expect(holds(formula, [], plain.start.copy().apply(changesFor(plain, formula, true, [], plain.start)))).toBe(true);
  },
);

test("a tally is read through visits, is told by its meaning, and is none of the world's facts", () => {
  const { predicate } = plain.tallies;
  const args = [plain.tallies.numberOf("main hub", "the number of visits to “Hub”")];
  const formula = readCondition("visits(hub) > 1", { ...scope(), visits: () => ({ op: "value", predicate, args }) });
  const state = plain.start.copy().apply([{ predicate, args, value: 2 }]);
  const changes = state.changesSince(plain.start, plain.predicates);
  expect([holds(formula, [], plain.start), holds(formula, [], state)]).toEqual([false, true]);
  expect(describeFormula(plain, formula, [])).toBe("the number of visits to “Hub” is more than 1");
  expect([changes.length, describeState(plain, changes), effectTexts(plain, changes, state)]).toEqual([1, [], []]);
});

test("a card's amount takes the place of the usual one, in needs, effects, the tree and the sentence", () => {
  const pay = event("Pay", "a:person b:person", ["cost > 0"], ["gold(a) -= cost"], {
    sentence: "{a} pays {b} {cost}",
    amounts: [{ id: "cost", usual: 100 }],
    tree: { type: "set", effect: "gold(b) += cost" },
  });
  const world = compileWorld({ ...market, events: { pay } });
  const usual = world.operators.get("pay");
  const cast = ["ann", "bob"].map((id) => world.entityById.get(id).index);
  const withCost = (cost) => ({ operator: operatorWith(world, usual, { cost }), cast });
  const state = after(withCost(300), world.start);
  expect(describeState(world, state.changesSince(world.start, world.predicates))).toEqual([
    "Ann has 200 gold",
    "Bob has 300 gold",
  ]);
  expect(describeEvent(world, withCost(300).operator, cast)).toBe("Ann pays Bob 300");
  expect([500, 501, 0].map((cost) => !unmetNeed(withCost(cost), world.start))).toEqual([true, false, false]);
  expect([withCost(100).operator === usual, withCost(300).operator === withCost(300).operator]).toEqual([true, true]);
  expect(() => operatorWith(world, usual, { fee: 1 })).toThrow('The event "pay" has no amount called "fee".');
});

const cast = ["ann", "bob"].map((id) => plain.entityById.get(id).index);

/** Undefined if one of them cannot happen. */
const inTurn = (operators, start) =>
  operators.reduce(
    (state, operator) =>
      state && !unmetNeed({ operator, cast }, state) ? after({ operator, cast }, state) : undefined,
    start,
  );

const step = fc.tuple(
  fc.oneof(fc.constant("true"), randomTest),
  fc.array(randomEffect, { minLength: 1, maxLength: 2 }),
);

test("an event can happen just when its values end within their ranges", () => {
  fc.assert(
    fc.property(randomRanges, fc.array(randomEffect, { minLength: 1, maxLength: 3 }), (ranges, effects) => {
      const [world, endless] = [ranges, [{}, {}, {}]].map((each) =>
        compileWorld(worldWith(each, { e: event("E", "a:person b:person", [], effects) })),
      );
      const operator = world.operators.get("e");
      const fits = outcomeOf(endless.operators.get("e").effects, [...cast], endless.start).every(
        ({ predicate, value }) => {
          const { least, most } = world.predicateById.get(predicate.id).range ?? {};
          return !(value < least || value > most);
        },
      );
      expect(!unmetNeed({ operator, cast }, world.start)).toBe(fits);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test("a tree's steps come to the same as so many events, each seeing the changes before it", () => {
  fc.assert(
    fc.property(randomRanges, fc.array(step, { minLength: 2, maxLength: 4 }), (ranges, steps) => {
      const children = steps.flatMap(([test, effects]) => [
        { type: "condition", test },
        { type: "set", effect: effects.map((effect) => `(${effect})`).join(" and ") },
      ]);
      const events = steps.map(([need, effects], n) => [`e${n}`, event("E", "a:person b:person", [need], effects)]);
      const all = event("All", "a:person b:person", [], [], { tree: { type: "sequence", children } });
      const world = compileWorld(worldWith(ranges, { ...Object.fromEntries(events), all }));
      const keyOf = (ids) => {
        const state = inTurn(
          ids.map((id) => world.operators.get(id)),
          world.start,
        );
        return state && stateKey(world, state);
      };
      expect(keyOf(["all"])).toBe(keyOf(events.map(([id]) => id)));
    }),
    { seed: 1, numRuns: 800 },
  );
});

test("an event that is repeated as one comes to the same as so many events", () => {
  let folded = 0;
  fc.assert(
    fc.property(randomRanges, step, fc.integer({ min: 2, max: 5 }), (ranges, [need, effects], times) => {
      const world = compileWorld(worldWith(ranges, { e: event("E", "a:person b:person", [need], effects) }));
      const once = world.operators.get("e");
      const series = reporting([], "", () => repeated(once, times));
      if (!series) return;
      folded++;
      const [one, many] = [[series], Array(times).fill(once)].map((operators) => inTurn(operators, world.start));
      expect(one && stateKey(world, one)).toBe(many && stateKey(world, many));
    }),
    { seed: 1, numRuns: 1000 },
  );
  expect(folded).toBeGreaterThan(300);
});
