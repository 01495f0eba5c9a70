import { expect, test } from "vitest";
import { amountOf, box, hamlet, HOUR, live, offer } from "../../../test/towns";
import { fact } from "../../../test/worlds";
import { compileWorld } from "../logic/compile";
import { readProject } from "./read-project";

/** Ann is in the kitchen of the inn with a mug in her hand, and Bo is in its taproom. She works while `need` holds. */
function inn(need, { sharesLevel, ...more } = {}) {
  return hamlet({
    kinds: { place: { label: "Place" }, guest: { label: "Guest", character: true }, mug: { label: "Mug" } },
    facts: {
      at: fact("{it} is in {where}", "it where:place", { builtIn: "location", single: "where" }),
      near: fact("{a} is with {b}", "a b", { builtIn: "together" }),
      holds: fact("{who} holds {it}", "who:person it:mug", { builtIn: "carrying", single: "who" }),
      indoors: fact("{who} is indoors", "who", { means: "at(who, inn)" }),
    },
    areas: {
      yard: { label: "the yard", kind: "place", outline: box(20, 0, 9, 9) },
      inn: { label: "the inn", kind: "place", outline: box(0, 0, 20, 10), sharesLevel },
      kitchen: { label: "the kitchen", kind: "place", parent: "inn", outline: box(0, 0, 10, 10) },
      taproom: { label: "the taproom", kind: "place", parent: "inn", outline: box(10, 0, 10, 10) },
    },
    objects: {
      ann: { label: "Ann", kind: "person", position: [2, 2], facts: ["holds(mug)"] },
      bo: { label: "Bo", kind: "guest", position: [15, 2] },
      mug: { label: "the mug", kind: "mug" },
    },
    affordances: { chop: offer("work", "block:block who:person", 600, { needs: [need], effects: ["logs(who) += 1"] }) },
    ...more,
  });
}
const opened = (project, version = 1) => readProject(JSON.stringify({ ...project, version }));
function works(project) {
  expect(compileWorld(project).problems).toEqual([]);
  const simulation = live(project, { detail: "full" });
  simulation.advanceTo(HOUR);
  return amountOf(simulation, "logs", "ann") > 0;
}

test.each([
  ["at(who, inn)", {}],
  ["indoors(who)", {}],
  ["some p: place (at(who, p) and at(bo, p))", {}],
  ["at(mug, kitchen)", {}],
  ["AT(mug, inn)", {}],
  ["near(block, mug) and near(mug, who)", {}],
  ["near(who, bo)", { sharesLevel: true }],
])("a routine of format 1 that needs %s still runs, as one of today would not", (need, more) => {
  expect(works(opened(inn(need, more)))).toBe(true);
  expect(works(opened(inn(need, more), 2))).toBe(false);
});

test.each(["at(who, taproom)", "at(mug, yard)", "near(who, bo)", "near(mug, bo)", "not (at(who, inn))"])(
  "one that needs %s still does not",
  (need) => expect(works(opened(inn(need)))).toBe(false),
);

test("desires, suitabilities, trees and the tests in effects are reworded, and what an effect sets is not", () => {
  const project = inn("true");
  project.kinds.person.desires[0].when = "at(who, inn)";
  Object.assign(project.affordances.chop, {
    suitability: "1 + at(who, inn)",
    effects: ["if at(who, inn) then at(block, taproom)"],
    tree: { type: "sequence", children: [{ type: "condition", test: "at(who, inn)" }] },
  });
  const { kinds, affordances } = opened(project);
  const within = '"at-carried"(who, inn)';
  expect(kinds.person.desires[0].when).toBe(within);
  expect(affordances.chop).toMatchObject({
    suitability: `1 + ${within}`,
    effects: [`if ${within} then at(block, taproom)`],
    tree: { children: [{ test: within }] },
  });
});

test("stories keep their own meaning, and a project whose routines read no place gains no fact", () => {
  const project = inn("indoors(who)");
  project.affordances.chop.byPlayer = "who";
  const { affordances, facts } = opened(project);
  expect([affordances.chop.needs, facts.indoors.means]).toEqual([["indoors(who)"], "at(who, inn)"]);
  expect(affordances["chop-routine"].needs).toEqual(['"indoors-routine"(who)']);
  expect(opened(inn("logs(who) < 5")).facts).toEqual(project.facts);
});
