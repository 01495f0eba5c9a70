import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { bank, completeOutline } from "../../../test/worlds";
import { compileWorld } from "../../engine/logic/compile";
import { readProject } from "../../engine/model/read-project";
import { writeProject } from "../../engine/model/write-project";
import { scriptOf } from "../../engine/story/arc-script";
import { completeArc } from "../../engine/story/complete";
import { readOutline } from "../outline/read-outline";
import { importPddl } from "./import-pddl";
import { writePddl } from "./write-pddl";

const read = (domain, problem) =>
  importPddl([
    { name: "d.pddl", text: domain },
    { name: "p.pddl", text: problem },
  ]);
const pair = (domain, problem) => read(`(define (domain d)\n${domain})`, `(define (problem p)\n${problem})`);

/** The plan for the goal, after a trip through a project file, or else the status. */
function planFor({ project }, limits) {
  const saved = readProject(writeProject(project));
  const answer = completeOutline(saved, `until: ${saved.arcs.goal.beats[0].until}`, limits);
  return answer.status === "complete" ? answer.lines.slice(0, -1).join(" ") : (answer.reason ?? answer.status);
}

const SET = "(:action set :parameters (?x) :effect (p ?x))";

test.each([
  [
    "mixed case and brackets in comments",
    "(:PREDICATES (P ?x)) ; :-) (\n(:Action Set :parameters (?X) :effect (p ?x))",
    "(:domain D) (:objects A) (:goal (P a))",
    "set(a)",
  ],
  [
    "digits, no space and commas",
    "(:predicates (p?x)) (:action 1st :parameters (?x) :effect (p?x))",
    "(:objects 2a,3b) (:goal (p 3b))",
    "1st(3b)",
  ],
  [
    "sections out of order, empty or missing",
    `${SET} (:action idle :effect ()) (:constants) (:predicates (p ?x))`,
    "(:goal (p a)) (:init) (:requirements :adl) (:objects a)",
    "set(a)",
  ],
  [
    "a when inside a when",
    "(:action go :effect (when (a) (when (b) (c)))) (:action b :effect (b))",
    "(:init (a)) (:goal (c))",
    "b() go()",
  ],
  [
    "odd types",
    "(:types object u - ghost u - v) (:action set :parameters (?x - v ?y - ghost) :effect (p ?x))",
    "(:objects u - u u - u) (:goal (p u))",
    "set(u, u)",
  ],
  [
    "a dash from a word processor",
    "(:types t) (:action set :parameters (?x – t) :effect (p ?x))",
    "(:objects a — t) (:goal (p a))",
    "set(a)",
  ],
  [
    "a b - t",
    "(:types t) (:action set :parameters (?x - t) :effect (p ?x))",
    "(:objects a b - t) (:goal (p a))",
    "set(a)",
  ],
  [
    "either",
    "(:types s t u) (:action set :parameters (?x - (either s t)) :effect (p ?x))",
    "(:objects a - t b - u) (:goal (exists (?x) (p ?x)))",
    "set(a)",
  ],
  [
    "overloaded and constant predicates",
    `(:types s t) (:predicates (p ?x - s) (p ?x - t) (q c)) ${SET}`,
    "(:objects a - t c) (:init (q c)) (:goal (and (p a) (q c)))",
    "set(a)",
  ],
  [
    "a problem's object in the domain, named like a variable",
    "(:action set :parameters (?a) :precondition (not (= ?a a)) :effect (p a))",
    "(:objects a b) (:goal (p a))",
    "set(b)",
  ],
  ["add beats delete", "(:action flick :effect (and (p) (not (p))))", "(:goal (p))", "flick()"],
  [
    "atoms that only look alike",
    "(:action set :parameters (?x ?y) :effect (p ?x ?y))",
    "(:objects o aob oa ob) (:init (p o aob)) (:goal (p oa ob))",
    "set(oa, ob)",
  ],
  ["imply and forall", `${SET}`, "(:objects a b) (:init (q b)) (:goal (forall (?x) (imply (q ?x) (p ?x))))", "set(b)"],
  [
    "names that are our keywords or JavaScript's",
    "(:action constructor :parameters (?is) :effect (some ?is))",
    "(:objects then __proto__) (:goal (some then))",
    "constructor(then)",
  ],
  [
    "a derived predicate",
    `(:predicates (p ?x) (any)) (:derived (any) (exists (?x) (p ?x))) ${SET}`,
    "(:objects a) (:goal (any))",
    "set(a)",
  ],
  [
    "action costs",
    "(:functions (total-cost) (toll ?x)) (:action fly :effect (and (p) (increase (total-cost) 9))) " +
      "(:action drive :parameters (?x) :effect (and (p) (increase (total-cost) (toll ?x))))",
    "(:objects a b) (:init (= (toll a) 20) (= (toll b) 2)) (:goal (p)) (:metric minimize (total-cost))",
    "drive(b)",
  ],
])("reads %s", (_, domain, problem, plan) => {
  expect(planFor(pair(domain, problem))).toBe(plan);
});

test.each([
  ["(:action a :effect (p ?y))", "", "d.pddl, line 2, column 23: The variable ?y is not a parameter."],
  ["(:process a)", "", "line 2, column 1: Processes (:process) are not supported."],
  ["(:functions (owner ?x) - object)", "", "line 2, column 26: Object fluents"],
  ["(:action a :parameters (?x) :effect (p (owner ?x)))", "", 'Object fluents, such as "owner"'],
  ["(:action a :effect (or (p) (q)))", "", '"or" is not allowed here'],
  [
    "(:derived (p) (q))\n(:derived (q) (not (p)))",
    "",
    'd.pddl, line 3, column 1: "q" is defined in terms of itself, by way of "p" under a "not"',
  ],
  ["(:predicates (p ?x))", "(:init (p))", 'p.pddl, line 2, column 8: "p" takes 1 arguments, not 0.'],
  ["(:action a :effect (p)\n(:action b)", "", "d.pddl, line 1, column 1: This bracket is never closed."],
  ["", `(:goal (and ${"(some-long-name) ".repeat(12_000)}))`, "p.pddl, line 2, column 1: "],
  ["", "(:init (at 10 (p)))", "Timed initial literals"],
  ["", `(:goal ${"(not ".repeat(100_000)}`, "nested more than 500 levels deep"],
])("refuses with the place and the cause (%#)", (domain, problem, message) => {
  expect(() => pair(domain, problem)).toThrow(message);
});

test("slips are accepted with a note", () => {
  const { notes } = pair(SET, "(:domain other) (:objects a a - t)");
  expect(notes.join("\n")).toMatch(
    /is for "other"[^]*type "t" is not declared[^]*listed twice[^]*"p" is not declared[^]*no goal/,
  );
});

test("an action with too many casts is refused by name, without listing them", () => {
  const objects = Array.from({ length: 100 }, (_, i) => `o${i}`).join(" ");
  const imported = pair(
    "(:action huge :parameters (?a ?b ?c ?d ?e ?f) :effect (p ?a ?b ?c ?d ?e ?f))",
    `(:objects ${objects}) (:goal (forall (?x) (p ?x ?x ?x ?x ?x ?x)))`,
  );
  expect(planFor(imported)).toBe(
    'The event "huge" can be cast in too many ways to list within the memory limit of 1024 MB.',
  );
});

test("a search that outgrows its memory limit is undecided", () => {
  const names = (prefix, count) => Array.from({ length: count }, (_, i) => `${prefix}${i}`).join(" ");
  const pigeons = pair(
    "(:types b h) (:action roost :parameters (?b - b ?h - h) :precondition (and (not (in ?b)) (not (full ?h))) :effect (and (in ?b) (full ?h)))",
    `(:objects ${names("b", 16)} - b ${names("h", 15)} - h) (:goal (forall (?b - b) (in ?b)))`,
  );
  expect(planFor(pigeons, { memoryBytes: 4 * 2 ** 20 })).toBe(
    "The search could not finish within the memory limit of 4 MB.",
  );
});

describe("a story world in Glaive's dialect", () => {
  const { project, notes } = pair(
    `(:types hero place gem) (:predicates (at ?x - object ?p - place) (has ?h - hero ?g - gem) (rich ?h - hero))
     (:action go :parameters (?to ?from - place ?h - hero) :precondition (at ?h ?from) :effect (and (not (at ?h ?from)) (at ?h ?to)) :agents (?h))
     (:action grab :parameters (?h - hero ?g - gem ?p - place ?e ?f - expression)
       :precondition (and (at ?h ?p) (at ?g ?p)) :effect (and (has ?h ?g) (intends ?h ?e)) :agents (?h))
     (:axiom :vars (?h - hero) :context (and (not (rich ?h)) (exists (?g - gem) (has ?h ?g))) :implies (rich ?h))
     (:axiom :vars (?h - hero) :context (and (rich ?h) (forall (?g - gem) (not (has ?h ?g)))) :implies (not (rich ?h)))`,
    "(:objects ann ghost - hero home cave - place ruby - gem) (:init (at ann home) (at ruby cave) (intends ann (rich ann))) (:goal (rich ann))",
  );

  test("keeps agents, goals and defining axioms, and lists the rest", () => {
    expect(project.events.go.roles.map(({ acts }) => acts)).toEqual([undefined, undefined, true]);
    expect([project.kinds.hero.character, project.objects.ann.goals]).toEqual([true, ["rich(ann)"]]);
    expect(notes).toEqual([
      expect.stringContaining("the parameter ?e"),
      expect.stringContaining("the parameter ?f"),
      expect.stringContaining('the effect "intends"'),
    ]);
    expect(planFor({ project })).toBe("go(cave, home, ann) grab(ann, ruby, cave)");
  });

  test("is laid out in areas without gaining a fact", () => {
    const { start, predicates, entities } = compileWorld(project);
    const facts = predicates.flatMap((predicate) =>
      [...start.rows(predicate)].map((args) => `${predicate.id} ${args.map((arg) => entities[arg].id)}`),
    );
    expect([Object.keys(project.areas), facts]).toEqual([
      ["cave", "home"],
      ["at ann,home", "at ruby,cave"],
    ]);
  });
});

describe("export", () => {
  const heist = read(...["domain", "problem"].map((half) => readFileSync(`test/heist-${half}.pddl`, "utf8"))).project;
  function roundTrip(project, outline) {
    const world = compileWorld(project);
    const { domain, problem } = writePddl(world, scriptOf(world, "test", readOutline(outline, world)), "Ünïcode 名前");
    return read(domain, problem);
  }

  test("compiles the beats in, so that a plan is a completion and an impossible story has none", () => {
    const ending = "force-to-press(robber, ?, ?, ?)";
    expect(planFor(roundTrip(heist, `unlock(robber, office-door)\n${ending}`))).toMatch(
      /^demand-key\(robber, guard\) beat-1\(\) beat-2\(guard, /,
    );
    const { project } = roundTrip(heist, `knock-out(robber, guard)\n${ending}`);
    expect(completeArc(compileWorld(project), "goal", project.arcs.goal).status).toBe("impossible");
  });

  test("carries routes, as a recursive predicate", () => {
    const events = { go: bank.events.go };
    const walks = (area) => planFor(roundTrip({ ...bank, events, rules: {} }, `until: at(boss, ${area})`));
    expect(walks("lobby")).toBe("go(boss, lobby) beat-1()");
    expect(walks("vault")).not.toContain("beat-1()");
  });

  test("carries rules, worked-out facts and single-valued facts", () => {
    const { "can-reach": route, ...facts } = bank.facts;
    const events = Object.fromEntries(["give", "coerce-into-dropping", "pick-up"].map((id) => [id, bank.events[id]]));
    const small = {
      ...bank,
      facts,
      events,
      rules: { stingy: { label: "Stingy", avoid: ["give"], when: "item is gun" } },
    };
    expect(planFor(roundTrip(small, "until: holds(boss, cosh) and not holds(safecracker, cosh)"))).toBe(
      "give(safecracker, boss, cosh) beat-1()",
    );
    expect(planFor(roundTrip(small, "until: has-gun(safecracker)"))).toMatch(
      /^coerce-into-dropping\S* .* pick-up\(safecracker/,
    );
  });
});
