import fc from "fast-check";
import { expect, test } from "vitest";
import { LIMITS } from "./limits";
import { parseJson } from "./parse-json";
import { InputError, OutOfReach } from "./problem";

const PADDING = " ".repeat(20_000);

test.each([
  ['{\n  // why\n  "a": 1}', "line 2, column 3: JSON allows no comments."],
  ["[1 /* why */]", "line 1, column 4: JSON allows no comments."],
  ['{"a": 1,}', "line 1, column 9: JSON allows no comma before }."],
  ["[1,]", "line 1, column 4: JSON allows no comma before ]."],
  ["{'a': 1}", "line 1, column 2: Expected a name in double quotation marks."],
  ['{"a" 1}', "line 1, column 6: Expected a colon after the name."],
  ['{"a": True}', 'line 1, column 7: Expected a value, but found "True".'],
  ['{"a": [1}', "line 1, column 9: Expected a comma or ]."],
  ['["one\\n C:\\dos"]', "line 1, column 11: A backslash in text must be written twice."],
  ['["one\n]', "line 1, column 6: This text has no closing quotation mark on its line."],
  ["{} {}", "line 1, column 4: There is more text after the end of the project."],
  ['{"a": {"a": 1}, "\\u0061": 2}', 'line 1, column 17: "a" is given twice.'],
  ['{"__proto__": 1}', 'line 1, column 2: "__proto__" cannot be used as a name.'],
  ['{"\\u005f_proto__": 1}', 'line 1, column 2: "__proto__" cannot be used as a name.'],
  ['{"a": "unfini', "line 1, column 14: The file stops before it is finished."],
  ['{"a": [1, ', "line 1, column 11: The file stops before it is finished."],
  [`[${PADDING}?]`, 'line 1, column 20002: Expected a value, but found "?".'],
])("a fault is given with its place and its cause (%#)", (text, message) => {
  expect(() => parseJson(text)).toThrow(message);
});

test("padding is allowed between values, and is kept within a text", () => {
  expect(parseJson(`["\\"${PADDING}\\\\",${PADDING}"a b"]${PADDING}`)).toEqual([`"${PADDING}\\`, "a b"]);
});

test("nesting is allowed up to its limit", () => {
  const nested = (depth) => "[".repeat(depth) + "]".repeat(depth);
  expect(parseJson(nested(LIMITS.nesting))).toHaveLength(1);
  expect(() => parseJson(nested(LIMITS.nesting + 1))).toThrow(OutOfReach);
});

function outcomeOf(parse, text, refusal) {
  try {
    return { value: parse(text) };
  } catch (error) {
    expect(error).toBeInstanceOf(refusal);
    return "refused";
  }
}

test("a damaged text is refused exactly when JSON.parse refuses it", () => {
  const sound = '{"first": [0, -2.5e+3, true, null, "x\\ny\\u00e9"],\n "second": {"third": {}, "fourth": []}}';
  const marks = fc.constantFrom("", ..."{}[],:\"'\\/*eu.+-01 \n\r\t\v\0\u00A0\u2028\uFEFF");
  const edit = fc.record({ at: fc.nat(sound.length), removed: fc.nat(2), mark: marks });
  const edited = (text, { at, removed, mark }) => text.slice(0, at) + mark + text.slice(at + removed);
  fc.assert(
    fc.property(fc.array(edit, { maxLength: 2 }), (edits) => {
      const text = edits.reduce(edited, sound);
      expect(outcomeOf(parseJson, text, InputError)).toEqual(outcomeOf(JSON.parse, text, SyntaxError));
    }),
    { numRuns: 2000 },
  );
});
