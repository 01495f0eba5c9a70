import { describe, expect, test } from "vitest";
import { faultSources, imported, plan, planOf, sources } from "../../../test/planning";
import { readPair } from "./pair";

test("tokens are earned before they are spent", () => {
  expect(planOf(faultSources("pddl-numeric"))).toBe("(sweep) (sweep) (ride)");
});

const once = (effect, needs = "") =>
  `(:predicates (done) (p ?o)) (:functions (x) (y) (z) (f ?o) - number)
   (:action go :precondition (and (not (done)) ${needs}) :effect (and (done) ${effect}))`;
const ending = (goal = "") =>
  `(:objects a b) (:init (= (x) 6) (= (y) -1.5) (= (f a) 2) (p a)) (:goal (and (done) ${goal}))`;

test.each([
  ["(assign (x) (+ (x) (y) 1))", "(= (x) 5.5)"],
  ["(assign x (- y))", "(= x 1.5)"],
  ["(decrease (x) (* 2 (y) (f a)))", "(= 12 (x))"],
  ["(scale-up (x) .5) (scale-down (y) 3)", "(= (x) 3) (= (y) -0.5)"],
  ["(assign (x) (y)) (assign (y) (x))", "(= (x) -1.5) (= (y) 6)"],
  ["(increase (x) 1) (increase (x) (- 10 (- (x) 1)))", "(= (x) 12)"],
  ["(assign (x) (/ 12 (/ (x) 2)))", "(= (x) 4) (not (= (x) (y)))"],
  ["(forall (?o) (when (p ?o) (increase (x) (f ?o))))", "(= (x) 8)"],
  ["(assign (z) 0) (assign (f b) 1e2)", "(= (z) 0) (> (f b) (f a))"],
])("%s comes to %s, and to nothing else", (effect, goal) => {
  expect(plan(once(effect), ending(goal))).toBe("(go)");
  expect(plan(once(effect), ending(`(not (and ${goal}))`))).toBe("impossible");
});

describe("what has no value", () => {
  test.each([
    ["", "(>= (z) 0)"],
    ["", "(not (> (z) 0))"],
    ["", "(imply (> (z) 0) (done))"],
    ["", "(forall (?o) (>= (f ?o) 0))"],
    ["", "(= (/ (x) (- (x) 6)) 0)"],
    ["(increase (z) 1)", ""],
    ["(scale-up (f b) 2)", ""],
    ["(assign (x) (z))", ""],
    ["(scale-down (x) 0)", ""],
    ["(when (> (z) 0) (p b))", ""],
    ["(forall (?o) (increase (f ?o) 1))", ""],
  ])("stops an action that reads it: %s%s", (effect, needs) => {
    expect(plan(once(effect, needs), ending())).toBe("impossible");
  });

  test.each([
    ["", "(or (p a) (> (z) 0))"],
    ["", "(forall (?o) (imply (p ?o) (> (f ?o) 0)))"],
    ["(when (p b) (increase (z) 1))", ""],
    ["(forall (?o) (when (and (p ?o) (> (f ?o) 0)) (p b)))", ""],
  ])("does not stop one that has no need to: %s%s", (effect, needs) => {
    expect(plan(once(effect, needs), ending())).toBe("(go)");
  });

  test("can be read once it is assigned", () => {
    const domain = `${once("", "(= (f b) 0)")} (:action clear :parameters (?o) :effect (assign (f ?o) 0))`;
    expect(plan(domain, ending())).toBe("(clear b) (go)");
  });

  test("adds no fact where everything has one", () => {
    const { project, notes } = imported(once("(increase (x) (f a))"), ending());
    expect([Object.keys(project.facts), project.events.go.needs, notes]).toEqual([
      ["done", "p", "x", "f"],
      ["not done"],
      [],
    ]);
  });
});

test("a function may share its name with a predicate, an object or a variable", () => {
  const domain = `(:predicates (fuel) (assign ?a ?b)) (:functions (fuel) (tank))
    (:action fill :parameters (?tank) :precondition (= (tank) 1) :effect (and (fuel) (assign (fuel) 3) (assign ?tank ?tank)))`;
  expect(
    plan(domain, "(:objects fuel) (:init (= (tank) 1)) (:goal (and (fuel) (= (fuel) 3) (assign fuel fuel)))"),
  ).toBe("(fill fuel)");
});

test("the total cost is a value where something reads it", () => {
  const domain = `(:functions (total-cost)) (:action fly :effect (and (there) (increase (total-cost) 9)))
    (:action walk :precondition (not (there)) :effect (and (there) (increase (total-cost) 2)))`;
  expect(plan(domain, "(:init (= (total-cost) 0)) (:goal (and (there) (< (total-cost) 5)))")).toBe("(walk)");
});

test.each([
  [once(""), `${ending()} (:metric maximize (x))`, /line 2, .* this metric/],
  [`${once("(increase (total-cost) (* 2 (x)))")}`, ending(), /line 3, .* this cost/],
  [`${once("(increase (x) 1) (increase (total-cost) (x))")}`, ending(), /line 3, .* this cost/],
  [once("(increase (x) 0.12345678)"), ending(), /taken as 0.123457/],
])("what is not carried over is listed (%#)", (domain, problem, note) => {
  expect(plan(domain, problem)).toBe("(go)");
  expect(imported(domain, problem).notes).toEqual([expect.stringMatching(note)]);
});

test.each([
  ["(increase (x) 1e30)", "A number may be at most"],
  ["(increase (f) 1)", '"f" takes 1 arguments, not 0.'],
  ["(increase (x))", '"increase" takes 2 parts, not 1.'],
  ["(increase (x) (/ 1))", '"/" takes 2 parts, not 1.'],
  ["(increase (+ (x) 1) 1)", '"increase" changes a function.'],
  ["(increase 3 1)", '"increase" changes a function.'],
  ["(increase (x) ?o)", "Expected a number or a function, but found ?o."],
  ["(> (x) 1)", '">" is not allowed here.'],
])("%s is refused with its place", (effect, message) => {
  expect(() => imported(once(effect), ending())).toThrow(/^d.pddl, line 3, column \d+: /);
  expect(() => imported(once(effect), ending())).toThrow(message);
});

test("both domains of a refinement start with the problem's values", () => {
  const [domain, problem] = sources(once("(increase x 1)"), "(:init (= x 6))");
  const { abstract, detailed } = readPair(domain, domain, problem);
  expect([abstract.source.flags, detailed.source.flags]).toEqual([["x = 6"], ["x = 6"]]);
});
