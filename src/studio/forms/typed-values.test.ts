import { expect, test } from "vitest";
import { faultInId, faultInNumber, readNumber } from "./typed-values";

test.each([
  ["-14", -14],
  [" 2,5 ", 2.5],
  [".5", 0.5],
  ["－１４", -14],
  ["-0", 0],
  ["", NaN],
  ["-", NaN],
  ["0x10", NaN],
  ["1,000", NaN],
])("%j is read as %s", (text, number) => expect(readNumber(text)).toBe(number));

test("a number out of range is refused with the range, and never cut to fit", () => {
  const range = { least: 1, most: 20, isWhole: true };
  for (const text of ["50", "0", "2.5", ""])
    expect(faultInNumber(text, range)).toBe("It has to be a whole number from 1 to 20.");
  expect(faultInNumber("20", range)).toBeUndefined();
});

test("an id needs something to be made of", () => {
  expect([faultInId(" !? "), faultInId("Back door")]).toEqual(["It needs a letter or a digit.", undefined]);
});
