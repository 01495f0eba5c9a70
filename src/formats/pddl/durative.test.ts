import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { faultSources, imported, plan, planOf, sources } from "../../../test/planning";
import { compileWorld } from "../../engine/logic/compile";
import { holds, outcomeOf } from "../../engine/logic/evaluate";
import { importPddl } from "./import-pddl";
import { readPair } from "./pair";
import { readPddl } from "./read-pddl";

const action = (name, condition, effect, duration = "(= ?duration 2)", parameters = "") =>
  `(:durative-action ${name} :parameters (${parameters}) :duration ${duration} :condition (and ${condition}) :effect (and ${effect}))`;

test("a durative action is an event of so many seconds", () => {
  const { project, notes } = importPddl(faultSources("pddl-durative"));
  expect(project.events.bake).toMatchObject({ duration: 5, needs: ["dough"], effects: ["not dough", "bread"] });
  expect([planOf(faultSources("pddl-durative")), notes]).toEqual(["(bake)", []]);
});

test("any action needs and does what its start, its middle and its end do in turn", () => {
  const ATOMS = ["(p a)", "(p b)", "(q a)", "(q b)"];
  const literal = fc.record({
    name: fc.constantFrom("p", "q"),
    term: fc.constantFrom("?x", "?y", "a"),
    value: fc.boolean(),
  });
  const bound = fc.record({ atLeast: fc.integer({ min: 0, max: 3 }) });
  const needs = fc.array(fc.oneof(literal, literal, bound), { maxLength: 1 });
  const change = fc.record({ verb: fc.constantFrom("increase", "assign"), by: fc.constantFrom("1", "(n)") });
  const effects = fc
    .tuple(fc.array(literal, { maxLength: 3 }), fc.array(change, { maxLength: 1 }))
    .map((both) => both.flat());
  function text({ name, term, value, atLeast, verb, by }) {
    if (!name) return verb ? `(${verb} (n) ${by})` : `(>= (n) ${atLeast})`;
    return value ? `(${name} ${term})` : `(not (${name} ${term}))`;
  }
  const at = (moment, parts) => `(${moment} (and ${parts.map(text).join(" ")}))`;

  function compare(first, during, last, opening, closing, start) {
    const domain = `(:constants a b) (:predicates (p ?o) (q ?o)) (:functions (n)) ${action(
      "act",
      `${at("at start", first)} ${at("over all", during)} ${at("at end", last)}`,
      `${at("at start", opening)} ${at("at end", closing)}`,
      undefined,
      "?x ?y",
    )}`;
    const world = compileWorld(
      readPddl(sources(domain, `(:init ${start.join(" ")} (= (n) 2)) (:goal (> (n) 0))`)).project,
    );
    const operator = world.operators.get("act");
    const indexOf = (id) => world.entityById.get(id).index;
    for (const cast of ["aa", "ab", "ba", "bb"]) {
      const facts = new Set(start);
      let n = 2;
      const atomOf = ({ name, term }) => `(${name} ${{ "?x": cast[0], "?y": cast[1] }[term] ?? term})`;
      const allHold = (parts) =>
        parts.every((part) => (part.name ? facts.has(atomOf(part)) === part.value : n >= part.atLeast));
      function apply(parts) {
        for (const part of parts) if (part.value === false) facts.delete(atomOf(part));
        for (const part of parts) if (part.value) facts.add(atomOf(part));
        for (const { verb, by } of parts) if (verb) n = (verb === "increase" ? n : 0) + (by === "1" ? 1 : n);
      }
      const canStart = allHold(first);
      apply(opening);
      const isPossible = canStart && allHold([...during, ...last]);
      apply(closing);

      const env = [...cast].map(indexOf);
      expect(operator.needs.every((need) => holds(need, env, world.start))).toBe(isPossible);
      if (!isPossible) continue;
      const state = world.start.copy().apply(outcomeOf(operator.effects, env, world.start));
      const has = (atom) => state.has(world.predicateById.get(atom[1]), [indexOf(atom[3])]);
      expect([ATOMS.filter(has), state.read(world.predicateById.get("n"), [])]).toEqual([
        ATOMS.filter((atom) => facts.has(atom)),
        n,
      ]);
    }
  }
  fc.assert(fc.property(needs, needs, needs, effects, effects, fc.subarray(ATOMS), compare), { seed: 1, numRuns: 400 });
});

test.each([
  ["(= ?duration (* 2 1.5))", 3, 0],
  ["(and (>= ?duration 4) (<= ?duration 9))", 4, 0],
  ["(<= ?duration 9)", 9, 0],
  ["(= ?duration (n))", undefined, 1],
])("%s lasts %s", (duration, seconds, noteCount) => {
  const domain = `(:predicates (done)) (:functions (n)) ${action("act", "", "(at end (done))", duration)}`;
  const { project, notes } = imported(domain, "(:init (= (n) 7)) (:goal (done))");
  expect([project.events.act.duration, notes.length]).toEqual([seconds, noteCount]);
});

test("a duration is needed, and can be read by the effects", () => {
  const charge = action("charge", "", "(at end (increase (power) (* 2 ?duration)))", "(= ?duration (time ?at))", "?at");
  const problem = (goal) =>
    `(:objects sun shade cave) (:init (= (power) 0) (= (time sun) 3) (= (time cave) -1)) (:goal ${goal})`;
  expect(plan(charge, problem("(= (power) 12)"))).toBe("(charge sun) (charge sun)");
  expect(plan(charge, problem("(< (power) 0)"))).toBe("impossible");
});

describe("actions that could overlap", () => {
  const cellar = `${action("mend", "(over all (light)) (at start (fuse))", "(at end (mended))")}
    ${action("strike", "(at start (match))", "(at start (not (match))) (at start (light)) (at end (not (light)))")}`;
  const REFUSAL = "Durative actions that overlap are not supported";

  test("are refused by name where they have to", () => {
    expect(() => imported(cellar, "(:init (match) (fuse)) (:goal (mended))")).toThrow(`line 3, column 5: ${REFUSAL}`);
  });

  test("are refused where each uses up what the other needs to start", () => {
    const cross = (own, other) => action(own, `(at start (not (${other})))`, `(at end (${own}))`);
    expect(() => imported(cross("left", "right") + cross("right", "left"), "(:goal (and (left) (right)))")).toThrow(
      REFUSAL,
    );
  });

  test("are read where they need not", () => {
    expect(plan(cellar, "(:init (light) (match) (fuse)) (:goal (mended))")).toBe("(mend)");
  });

  test("are impossible only where overlapping would not help", () => {
    expect(plan(cellar, "(:init (match)) (:goal (mended))")).toBe("impossible");
    expect(plan(cellar, "(:init (fuse)) (:goal (mended))")).toBe("impossible");
  });
});

test.each([
  [action("a", "", "(increase (n) (* #t 2))"), "Continuous effects (#t) are not supported."],
  [action("a", "(p)", ""), 'this needs "at start", "over all" or "at end"'],
  [action("a", "", "(over all (p))"), 'An effect happens "at start" or "at end".'],
  [action("a", "", "(when (at end (p)) (at start (q)))"), "cannot depend on what holds later"],
  [
    action("a", "", "(at start (not (p))) (when (at start (p)) (at end (q)))"),
    "before the action's own start changed it",
  ],
  [action("a", "", "(at end (assign (n) ?duration))", "(<= ?duration 4)"), "A duration that the planner chooses"],
  [action("a", "", "", "(= (n) 4)"), "Expected a duration"],
  ["(:durative-action a)", "needs a :duration"],
])("is refused with the place and the cause (%#)", (domain, message) => {
  expect(() => imported(domain, "")).toThrow(/^d.pddl, line 2, column \d+: /);
  expect(() => imported(domain, "")).toThrow(message);
});

test("timed literals are refused in a refinement too", () => {
  const [domain, problem] = sources(action("a", "(at start (p))", ""), "(:init (at 10 (p)))");
  expect(() => readPair(domain, domain, problem)).toThrow("Timed initial literals are not supported.");
});
