import { expect, test } from "vitest";
import { locator } from "./locator";

const locate = locator('{"arcs": {\n  "a": {"beats": [\n1,\n    {"until": ""}]},\n  "0": 1}}');

test.each([
  ["arcs", 1, 10],
  ["arcs.a.beats[0]", 3, 1],
  ["arcs.a.beats[1].until, column 3", 4, 15],
  ["arcs.0", 5, 8],
  ["arcs.a.beats[2].until", 2, 18],
  ["arcs.a.beats.length", 2, 18],
  ["arcs[0]", 1, 10],
  ["constructor", 1, 1],
])("%s is found as far as the file has it", (place, line, column) => {
  expect(locate(place)).toEqual({ line, column });
});
