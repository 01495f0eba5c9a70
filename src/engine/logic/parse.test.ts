import fc from "fast-check";
import { expect, test } from "vitest";
import { parseCondition } from "./parse";
import { printCondition } from "./print";

const name = fc.constantFrom("a", "office-door", "not", "some", "3rd", "3", "дверь", "金庫", "constructor");
const reading = fc.record({ fact: name, args: fc.array(name, { maxLength: 2 }) });
const sign = fc.constantFrom(">=", ">", "=", "!=", "<", "<=", "+=", "-=");
const { condition } = fc.letrec((tie) => ({
  condition: fc.oneof(
    { maxDepth: 4 },
    fc.record({ op: fc.constant("atom"), fact: name, args: fc.array(name, { maxLength: 3 }) }),
    fc.record({ op: fc.constant("equal"), left: name, right: name }),
    fc.record({ op: fc.constant("count"), counter: reading, sign, amount: fc.oneof(fc.integer(), reading) }),
    fc.record({ op: fc.constant("is"), term: name, kind: name }),
    fc.record({ op: fc.constant("not"), of: tie("condition") }),
    fc.record({
      op: fc.constantFrom("and", "or"),
      parts: fc.array(tie("condition"), { maxLength: 3 }).filter(({ length }) => length !== 1),
    }),
    fc.record({ op: fc.constant("if"), when: tie("condition"), then: tie("condition") }),
    fc.record({ op: fc.constantFrom("some", "every"), name, kind: name, of: tie("condition") }),
  ),
}));

test("whatever is printed is read back the same", () => {
  fc.assert(
    fc.property(condition, (each) => void expect(parseCondition(printCondition(each))).toEqual(each)),
    { seed: 1, numRuns: 1000 },
  );
});

test("not binds tighter than and, and that tighter than or, in any letter case", () => {
  expect(parseCondition("NOT a AND b or c")).toEqual(parseCondition("((not a) and b) or c"));
});

test.each([
  ["holds(a b)", 'column 9: Expected ")", but found "b".'],
  ["a and", "column 6: Expected a fact, but the text ends."],
  ["a & b", 'column 3: Expected "and" or "or", but found "&".'],
  ["(".repeat(100_000), "nested more than 500 levels"],
])("a fault is reported with its column (%#)", (text, message) => {
  expect(() => parseCondition(text)).toThrow(message);
});
