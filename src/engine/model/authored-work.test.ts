import fc from "fast-check";
import { expect, test } from "vitest";
import { completeOutline, heist } from "../../../test/worlds";
import { compileWorld } from "../logic/compile";
import { alternativesFor } from "../story/alternatives";
import { completeArc } from "../story/complete";
import { authoredPart, cardsOf } from "./arcs";
import { withActsOf } from "./authored-work";

const { arc: completed, world } = completeOutline(heist, "force(robber, guard, door)");
const actsOf = ({ beats }) => beats.flatMap(({ act }) => act ?? []);
const headed = (flags) => ({
  ...completed,
  beats: completed.beats.map((beat, row) => (flags[row] ? { ...beat, act: `Act ${row}` } : beat)),
});
const headings = fc.array(fc.boolean(), { minLength: completed.beats.length, maxLength: completed.beats.length });
const withObject = (id, facts) =>
  compileWorld({ ...heist, objects: { ...heist.objects, [id]: { ...heist.objects[id], facts } } });

test("every act outlives the planner's beats, in its order, whatever the planner does next", () => {
  const worlds = [withObject("door", []), withObject("robber", ["armed", "has-key"])];
  fc.assert(
    fc.property(headings, (flags) => {
      const arc = headed(flags);
      const outcomes = [
        ...worlds.map((each) => completeArc(each, "test", arc).arc),
        ...alternativesFor(world, "test", arc),
        withActsOf(arc, authoredPart(arc)),
      ];
      for (const outcome of outcomes) expect(actsOf(outcome)).toEqual(actsOf(arc));
      expect(completeArc(world, "test", arc).arc).toEqual(arc);
    }),
    { seed: 1, numRuns: 12 },
  );
});

test("an inserted card that has the author's words stays, even when it is not needed", () => {
  const aside = { id: "aside", event: "demand-key", cast: { a: "robber", b: "guard" }, origin: "planner" };
  const eventsAfter = (card) => {
    const arc = { ...completed, beats: [{ id: "first", cards: [card] }, authoredPart(completed).beats[0]] };
    return cardsOf(completeArc(withObject("door", []), "test", arc).arc).map(({ event }) => event);
  };
  expect([eventsAfter(aside), eventsAfter({ ...aside, note: "Mine" })]).toEqual([["force"], ["demand-key", "force"]]);
});
