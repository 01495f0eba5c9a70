import { expect, test } from "vitest";
import { buildSpace } from "../../engine/space/space";
import { addressOf, nestedAreas } from "./area-list";

const area = (label, parent?) => ({
  label,
  parent,
  outline: [
    [0, 0],
    [1, 0],
    [1, 1],
  ],
});
const space = buildSpace({
  passages: {},
  areas: {
    a: area("the hall", "m"),
    b: area("Hall", "n"),
    c: area("the hall", "o"),
    d: area("the shed", "y"),
    e: area("the shed", "y"),
    m: area("house 1", "y"),
    n: area("house 1", "z"),
    o: area("the inn", "z"),
    y: area("Ashby"),
    z: area("Brill"),
  },
});
const lines = (areas?) =>
  nestedAreas(space, areas).map(
    ({ area: each, depth }) => `${"-".repeat(depth)}${space.places[each].area.label}: ${addressOf(space, each)}`,
  );

test("each area is under the one that it lies in, with just enough address to tell it from its namesakes", () => {
  expect(lines()).toEqual([
    "Ashby: ",
    "-the shed: Ashby, 1 of 2",
    "-the shed: Ashby, 2 of 2",
    "-house 1: Ashby",
    "--the hall: house 1, Ashby",
    "Brill: ",
    "-house 1: Brill",
    "--Hall: house 1, Brill",
    "-the inn: ",
    "--the hall: the inn",
  ]);
});

test("an area is indented only under those that are listed too", () => {
  expect(lines([0, 2, 9])).toEqual(["the hall: house 1, Ashby", "Brill: ", "-the hall: the inn"]);
});
