import { expect, test } from "vitest";
import { mayRun } from "./shortcut-rules";

const PLACES = ["dialog", "field", "text", "writing", "form", "workspace"];

test.each([
  ["backspace", ["workspace"]],
  ["delete", ["workspace"]],
  ["n", ["form", "workspace"]],
  ["mod+z", ["field", "writing", "form", "workspace"]],
  ["mod+s", PLACES],
])("%s is a command only in %j", (keys, places) => {
  expect(PLACES.filter((place) => mayRun(keys, place))).toEqual(places);
});
