import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { conditionIn, soundWorld, storyFor } from "../../../test/motives";
import { evaluate, holds } from "../../engine/logic/evaluate";
import { InputError } from "../../engine/model/problem";
import { readProject } from "../../engine/model/read-project";
import { writeProject } from "../../engine/model/write-project";
import { completeArc } from "../../engine/story/complete";
import { importProblem } from "../import-problem";
import { readSabre } from "./read-sabre";
import { writeExplainedStory } from "./write-story";
import { readFileSync } from "node:fs";

const ferry = readFileSync("test/ferry-sabre.txt", "utf8");
const source = (text) => ({ name: "ferry.txt", text });

const STORY = `callOut(Mara, Odo)
| row(Odo, FarBank, NearBank)
| | cross(Mara)
| | | goal(Mara, True)
| | goal(Odo, True)
| cross(Mara)
| | goal(Odo, True)
| goal(Mara, True)
row(Odo, FarBank, NearBank)
| cross(Mara)
| | goal(Mara, True)
| goal(Odo, True)
cross(Mara)
| goal(Mara, True)
| goal(Odo, True)
goal(True)
`;

test("a problem's story is printed in Sabre's notation, with its own names", () => {
  const imported = readSabre(source(ferry), 1);
  const world = soundWorld(imported.project);
  const text = writeExplainedStory(imported, world, storyFor(world, imported.project.arcs.goal.beats[0].until));
  expect(text).toBe(STORY);
});

test("an import is an ordinary project, which survives saving and completes to the same story", () => {
  const project = readProject(writeProject(importProblem([source(ferry)]).project));
  expect(Object.keys(project.areas)).toEqual(["far-bank", "near-bank"]);
  expect(project.objects.odo).toMatchObject({ goals: ["more coins(odo)"], mistakes: ["not at(mara, near-bank)"] });
  const { arc } = completeArc(soundWorld(project), "goal", project.arcs.goal);
  expect(arc.beats.flatMap(({ cards }) => cards.map(({ event }) => event))).toEqual(["call-out", "row", "cross"]);
});

describe("expressions mean what they do in Sabre", () => {
  const HEAD = `type place; entity X : place; entity Y : place; entity A : character; entity B : character;
    property at(c : character) : place; property p() : boolean; property q() : boolean; property n() : number;
    p(); n() = 2; at(A) = X; believes(B, n() = 5); believes(B, believes(A, at(A))) = ?;`;
  function scoreOf(expression) {
    const world = soundWorld(readSabre(source(`${HEAD} utility(A): ${expression};`)).project);
    return evaluate([...world.wants.values()][0][0].amount, [], world.start);
  }

  test.each([
    ["p() | q() & q()", 0],
    ["8 - 2 - 1", 7],
    ["2 * 3 + 1", 8],
    ["if(p()) 1 else 2 + 3", 1],
    ["if(p()) 1 else 2 + if(q()) 4 else 8", 9],
    ["if(q()) 1 elseif(p()) 2 else 3", 2],
    ["sum(c : character) if(at(c) == ?) 10 else 1", 11],
    ["product(c : character) n()", 4],
    ["!at(A) == Y & at(A) != at(B) & at(B) == ? & at(A) : place", 1],
    ["exists(c : character) at(c) == Y", 0],
    ["believes(B, n() + 1) - n()", 4],
    ["believes(B, at(A) == X & believes(A, at(A) == ?))", 1],
    ["p() != q()", 1],
  ])("%s is %d", (expression, value) => expect(scoreOf(expression)).toBe(value));

  test.each([0, 1, 2, 3, 4, 5, 6])("the ending holds just when the author's utility is at least %d", (least) => {
    const utility = "(if(p()) 2 else 0) + (if(q()) 3 else -1) + (if(at(B) == ?) n() else 0)";
    const { project } = readSabre(source(`${HEAD} utility(): ${utility};`), least);
    const world = soundWorld(project);
    expect(holds(conditionIn(world, project.arcs.goal.beats[0].until), [], world.start)).toBe(3 >= least);
  });
});

test.each([
  ["", "line 1, column 1", /nothing in it/],
  ["entity A : thing;", "line 1, column 12", /no type of entity called "thing"/],
  ["entity A : character;\nalive(A);", "line 2, column 1", /no property called "alive"/],
  ["property p() : boolean;\naction a() { effect: p() | p(); };", "line 2, column 22", /definitely/],
  ["property p() : boolean;\naction a() { effect: p(); }\naction b() {};", "line 3, column 1", /Expected ";"/],
  ["property n() : number;\nn() = ?;", "line 2, column 7", /not supported/],
  ["property p() : boolean;\nutility(): (p() &;", "line 2, column 12", /never closed/],
  ["/* open", "line 1, column 1", /comment/],
  [`property p() : boolean;\nutility(): ${"!".repeat(500)}p();`, "line 2", /too long or too deep/],
])("%j is refused with its place", (text, place, cause) => {
  expect(() => readSabre(source(text))).toThrow(`ferry.txt, ${place}`);
  expect(() => readSabre(source(text))).toThrow(cause);
});

test("a damaged file gives a project or an error, and never a crash", () => {
  const words = ferry.match(/\w+|\s+|./g);
  const damage = fc.array(fc.tuple(fc.nat(words.length - 1), fc.constantFrom("", ...new Set(words))), {
    minLength: 1,
    maxLength: 3,
  });
  let refused = 0;
  for (const edits of fc.sample(damage, { seed: 3, numRuns: 1500 })) {
    const text = edits.reduce((all, [at, word]) => all.with(at, word), words).join("");
    try {
      soundWorld(readProject(writeProject(importProblem([source(text)]).project)));
    } catch (error) {
      expect(error, text).toBeInstanceOf(InputError);
      refused++;
    }
  }
  expect(refused).toBeGreaterThan(500);
  expect(refused).toBeLessThan(1450);
}, 60_000);
