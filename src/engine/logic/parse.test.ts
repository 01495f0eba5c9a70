import fc from "fast-check";
import { expect, test } from "vitest";
import { parseCondition } from "./parse";
import { printCondition } from "./print";

const name = fc.constantFrom("a", "office-door", "not", "some", "3rd", "3", "дверь", "金庫", "constructor");
const fact = fc.oneof(name, fc.constantFrom("min", "hour", "else", "visits"));
const text = fc.string({ unit: fc.constantFrom("a", " ", "'", "’", "‘", '"', "(", ",", "é") });
const sign = fc.constantFrom(">=", ">", "=", "!=", "<", "<=", "+=", "-=");
const { condition } = fc.letrec((tie) => ({
  amount: fc.oneof(
    { maxDepth: 3 },
    fc.record({
      op: fc.constant("constant"),
      value: fc.oneof(
        fc.integer(),
        fc.integer().map((n) => n / 8),
        text,
      ),
    }),
    fc.record({ op: fc.constant("reading"), fact, args: fc.array(name, { maxLength: 2 }) }),
    fc.record({
      op: fc.constantFrom("+", "-", "*", "/", "%", "min", "max"),
      left: tie("amount"),
      right: tie("amount"),
    }),
    fc.record({ op: fc.constant("if"), when: tie("condition"), then: tie("amount"), otherwise: tie("amount") }),
  ),
  condition: fc.oneof(
    { maxDepth: 4 },
    fc.record({ op: fc.constant("atom"), fact: name, args: fc.array(name, { maxLength: 3 }) }),
    fc.record({ op: fc.constant("equal"), left: name, right: name }),
    fc.record({ op: fc.constant("compare"), left: tie("amount"), sign, right: tie("amount") }),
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
    { seed: 1, numRuns: 3000 },
  );
});

test("not binds tighter than and, and that tighter than or, in any letter case", () => {
  expect(parseCondition("NOT a AND b or c")).toEqual(parseCondition("((not a) and b) or c"));
});

test.each([
  ["holds(a b)", 'column 9: Expected ")", but found "b".'],
  ["a and", "column 6: Expected a fact, but the text ends."],
  ["name = 'Red", "column 8: This text has no closing quotation mark."],
  ["gold + 1", "column 9: Expected a sign, such as >= or =, but the text ends."],
  ["gold > 10000000000000000", "column 8: A number may be at most 1000000000000000 in size."],
  ["a & b", 'column 3: Expected "and" or "or", but found "&".'],
  ["(".repeat(100_000), "nested more than 500 levels"],
])("a fault is reported with its column (%#)", (text, message) => {
  expect(() => parseCondition(text)).toThrow(message);
});
