import fc from "fast-check";
import { expect, test } from "vitest";
import { completeOutline, event, fact, projectOf } from "../../../test/worlds";
import { readOutline } from "../../formats/outline/read-outline";
import { importPddl } from "../../formats/pddl/import-pddl";
import { writePddl } from "../../formats/pddl/write-pddl";
import { cardsOf } from "../model/arcs";
import { scriptOf } from "../story/arc-script";
import { completeArc } from "../story/complete";
import { compileWorld } from "./compile";
import { valueIn } from "./counters";
import { describeEffects, describeFormula } from "./describe";
import { holds, outcomeOf } from "./evaluate";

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
    reason: expect.stringContaining("the alarm is at less than 3"),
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

test("they survive export as PDDL", () => {
  const world = compileWorld(market);
  const { domain, problem } = writePddl(
    world,
    scriptOf(world, "test", readOutline("buy(ann, bob, horse)", world)),
    "Market",
  );
  const { project } = importPddl([{ name: "market.pddl", text: domain + problem }]);
  const { arc } = completeArc(compileWorld(project), "goal", project.arcs.goal);
  expect(cardsOf(arc).map(({ event: id }) => id)).toEqual(["work", "work", "beat-1"]);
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
  ["gold(a) += 30", '"gold" goes in steps of 100, and 30 is not one of them.'],
  ["gold(a) = 2000", '"gold" stays between 0 and 1000.'],
  ["gold(a)", '"gold" is a counter, so it goes with a sign and a number.'],
  ["gold(a) >= 100", 'A counter is changed with "+=", "-=" or "=".'],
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
              ask: event("Ask", "", [`x ${sign} ${isNumber ? n : "y()"}`], []),
              set: event("Set", "", [], [`x ${change} ${isNumber ? y : "y()"}`]),
            },
          }),
        );
        const isPossible = (id) => world.operators.get(id).needs.every((need) => holds(need, [], world.start));
        expect(isPossible("ask")).toBe(SIGNS[sign](x, isNumber ? n : y));
        const result = CHANGES[change](x, y);
        expect(isPossible("set")).toBe(result >= range.least && result <= range.most);
        const after = world.start.copy().apply(outcomeOf(world.operators.get("set").effects, [], world.start));
        const counter = world.counterById.get("x");
        if (isPossible("set"))
          expect([valueIn(after, counter, []), counter.marks.filter((mark) => after.has(mark, [])).length]).toEqual([
            result,
            (result + 4) / 2,
          ]);
      },
    ),
    { seed: 3, numRuns: 1500 },
  );
});
