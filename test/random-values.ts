/** Small random worlds with numbers and a text, some of them without bounds. */
import fc from "fast-check";
import { event, fact, projectOf } from "./worlds";

const number = fc.constantFrom("x", "y", "gold(a)", "gold(b)");
const small = fc.constantFrom(0, 1, 1, 2, 3, 0.5, -1);
const sign = fc.constantFrom(">=", ">=", ">", "=", "!=", "<", "<=");
const spaced = (...parts) =>
  fc
    .tuple(...parts.map((part) => (typeof part === "string" ? fc.constant(part) : part)))
    .map((words) => words.join(" "));

export const randomAmount = fc.oneof(
  { weight: 6, arbitrary: small },
  { weight: 2, arbitrary: number.map((name) => (name.length === 1 ? `${name}()` : name)) },
  spaced(number, fc.constantFrom("+", "-", "*", "/", "%"), fc.oneof(small, number)),
  spaced(fc.constantFrom("min(", "max("), number, "+ 1,", small, ")"),
  fc.constantFrom("lit + open", "(if lit then 2 else x)", "2 * gold(a) - x"),
);

export const randomTest = fc.oneof(
  { weight: 4, arbitrary: spaced(number, sign, randomAmount) },
  spaced(
    randomAmount,
    sign,
    number.map((name) => (name.length === 1 ? `${name}()` : name)),
  ),
  spaced(number, sign, small, "or", fc.constantFrom("lit", "not open", "y > 1")),
  {
    weight: 2,
    arbitrary: fc.constantFrom(
      "lit",
      "open",
      "not lit",
      "mood = 'glad'",
      "mood != ''",
      "some p: person (gold(p) >= 2)",
    ),
  },
);

const change = spaced(number, fc.constantFrom("+=", "+=", "-="), randomAmount);
export const randomEffect = fc.oneof(
  { weight: 5, arbitrary: change },
  spaced(number, "=", fc.constantFrom(0, 1, "x + 1", "y * 2", "gold(a)")),
  spaced("if", randomTest, "then", fc.oneof(change, fc.constantFrom("lit", "not open"))),
  {
    weight: 3,
    arbitrary: fc.constantFrom("lit", "open", "not lit", "mood = 'glad'", "mood = 'sad'", "mood = 'gl' + 'ad'"),
  },
  fc.constantFrom("gold(a) -= 1 and gold(b) += 1", "every p: person (gold(p) += 1)", "every p: person (y += gold(p))"),
);

const range = fc.constantFrom(
  { least: 0, most: 3 },
  { least: -1, most: 2, initial: 0 },
  { least: 0, most: 6 },
  { least: 0 },
  {},
);

export const worldWith = ([x, y, gold], events, more = {}) =>
  projectOf({
    kinds: { person: { label: "Person", character: true } },
    facts: {
      x: fact("x is {amount}", "", { counter: x }),
      y: fact("y is {amount}", "", { counter: y }),
      gold: fact("{a} has {amount} gold", "a:person", { counter: gold }),
      mood: fact("the mood is {amount}", "", { text: {} }),
      lit: fact("it is lit"),
      open: fact("it is open"),
    },
    objects: { ann: { label: "Ann", kind: "person", facts: ["gold = 1"] }, bob: { label: "Bob", kind: "person" } },
    events,
    ...more,
  });

export const randomRanges = fc.tuple(range, range, range);

const card = fc
  .tuple(fc.integer({ min: 0, max: 3 }), fc.constantFrom("ann, bob", "bob, ann", "?, ?"))
  .map(([n, cast]) => `e${n}(${cast})`);
const goal = randomTest.map((test) => `until: ${test.replaceAll("(a)", "(ann)").replaceAll("(b)", "(bob)")}`);

export const randomValueStory = fc
  .record({
    ranges: randomRanges,
    events: fc.array(
      fc.tuple(fc.array(randomTest, { maxLength: 1 }), fc.array(randomEffect, { minLength: 1, maxLength: 2 })),
      { minLength: 4, maxLength: 4 },
    ),
    lines: fc.array(fc.oneof(card, goal), { minLength: 1, maxLength: 3 }),
    rule: fc.constantFrom("true", "true", "true", "x != 2", "x + y <= 4"),
  })
  .map(({ ranges, events, lines, rule }) => ({
    outline: lines.join("\n"),
    project: worldWith(
      ranges,
      Object.fromEntries(
        events.map(([needs, effects], n) => [`e${n}`, event(`E${n}`, "a:person b:person", needs, effects)]),
      ),
      { rules: { rule: { label: "rule", always: rule } } },
    ),
  }));
