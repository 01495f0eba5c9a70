import { expect, test } from "vitest";
import { countedIds } from "../../../test/worlds";
import { addBranch, addEndingAt, addFork, addLoop, setResponse } from "./branch-edits";

const newId = countedIds();
const on = (arc) => ({ arc, events: {}, newId });
const chain = (...ids) => ({ label: "", order: 1, beats: ids.map((id) => ({ id, cards: [], until: id })) });

/** The named beats along every route that meets no beat twice. */
function routes({ beats }, row = 0, seen = []) {
  const beat = beats[row];
  if (!beat || seen.includes(beat))
    return [[...seen, ...(beat ? [beat] : [])].flatMap((each) => each.label ?? each.until ?? []).join(", ")];
  const onward = beat.exits?.map(({ to }) => beats.findIndex(({ id }) => id === to)) ?? [row + 1];
  return (onward.length > 0 ? onward : [beats.length]).flatMap((next) => routes({ beats }, next, [...seen, beat]));
}

test("the branches of a fork rejoin, and so does one that is added later", () => {
  const arc = chain("a", "z");
  addBranch(on(arc), addFork(on(arc), 1, true));
  expect(routes(arc)).toEqual(["A", "B", "C"].map((letter) => `a, Branch ${letter}, Together again, z`));
  expect(arc.beats[1].exits.map(({ choice }) => choice)).toEqual(["Choice 1", "Choice 2", "Choice 3"]);
});

test("a loop goes back to the top, or on", () => {
  const arc = chain("a", "z");
  addLoop(on(arc), 1);
  expect(routes(arc)).toEqual(["The top, a, Afterwards, z", "The top, a, The top"]);
});

test("a response keeps its scope when its answer changes, and leaves no trace when it is removed", () => {
  const arc = chain("a");
  setResponse(on(arc), undefined, { interaction: "steal", at: ["a"] }, { line: "No!" });
  setResponse(on(arc), 0, { interaction: "other" }, { ending: "lost" });
  expect(arc.responses).toEqual([{ id: expect.any(String), interaction: "steal", at: ["a"], ending: "lost" }]);
  setResponse(on(arc), 0, {});
  expect(arc).toEqual(chain("a"));
});

test("branches have names of their own, and ending each leaves nothing that cannot be reached", () => {
  const arc = { label: "", order: 1, beats: [] };
  addFork(on(arc), 0, true);
  const twice = structuredClone(arc);
  addFork(on(twice), 2, true);
  expect(new Set(twice.beats.flatMap(({ label }) => label ?? [])).size).toBe(6);
  addEndingAt(on(arc), 2, "one");
  addEndingAt(on(arc), 4, "other");
  expect(arc.beats.slice(1).map(({ label, ending }) => label ?? ending)).toEqual([
    "Branch A",
    "one",
    "Branch B",
    "other",
  ]);
});
