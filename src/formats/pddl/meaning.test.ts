/** Files that read without complaint, and could be taken to mean something else. */
import { describe, expect, test } from "vitest";
import { imported, plan, sources } from "../../../test/planning";
import { readPair } from "./pair";

describe("a derived predicate", () => {
  const praising = (rules) => `(:types cat dog - pet rock) (:predicates (fed ?x) (sad ?x) (happy ?x - pet) (done))
    ${rules} (:action praise :parameters (?x) :precondition (happy ?x) :effect (done))`;
  const pets = (init) => `(:objects tom - cat rex - dog flint - rock) (:init ${init}) (:goal (done))`;

  test.each([
    ["holds only for its rule's type", "(:derived (happy ?x - cat) (fed ?x))", "(fed rex)", "impossible"],
    ["does hold for that type", "(:derived (happy ?x - cat) (fed ?x))", "(fed rex) (fed tom)", "(praise tom)"],
    [
      "holds for no other type by a negation",
      "(:derived (happy ?x - pet) (not (sad ?x)))",
      "(sad tom) (sad rex)",
      "impossible",
    ],
    [
      "has a type for each rule",
      "(:derived (happy ?x - cat) (fed ?x)) (:derived (happy ?x - dog) (sad ?x))",
      "(fed rex) (sad tom)",
      "impossible",
    ],
    [
      "has its own variables in each rule",
      "(:derived (happy ?x) (fed ?x)) (:derived (happy ?y) (exists (?x - rock) (and (sad ?x) (sad ?y) (not (= ?x ?y)))))",
      "(sad flint) (sad rex)",
      "(praise rex)",
    ],
    ["may name an object in its head", "(:derived (happy rex) (fed tom))", "(fed tom)", "(praise rex)"],
    [
      "takes no object for a variable of another rule",
      "(:derived (happy ?tom) (fed ?tom)) (:derived (happy ?x - dog) (sad tom))",
      "(sad tom)",
      "(praise rex)",
    ],
  ])("%s", (_, rules, init, expected) => expect(plan(praising(rules), pets(init))).toBe(expected));

  test("may swap or repeat its variables", () => {
    const domain = `(:derived (near ?a ?b) (road ?a ?b)) (:derived (near ?b ?a) (rail ?a ?b)) (:derived (near ?a ?a) (town ?a))`;
    const holds = (goal) => plan(domain, `(:objects p q r) (:init (rail p q) (town r)) (:goal ${goal})`) === "";
    expect(["(near q p)", "(near p q)", "(near r r)", "(near r p)"].map(holds)).toEqual([true, false, true, false]);
  });

  test("is no starting fact, and that is said", () => {
    const { notes } = imported(praising("(:derived (happy ?x) (fed ?x))"), pets("(happy tom)"));
    expect(notes).toEqual([expect.stringContaining('"happy" is worked out')]);
  });
});

describe("a cost with no value", () => {
  const roads = `(:types place) (:predicates (in ?x - place)) (:functions (total-cost) (road ?a ?b - place))
    (:action go :parameters (?a ?b - place) :precondition (in ?a)
      :effect (and (not (in ?a)) (in ?b) (increase (total-cost) (road ?a ?b))))`;
  const trip = (values, metric = "(:metric minimize (total-cost))") =>
    `(:objects a b c - place) (:init (in a) ${values}) (:goal (in c)) ${metric}`;

  test("closes the way, with or without a metric, while a cost of 0 does not", () => {
    const values = "(= (road a b) 0) (= (road b c) 1)";
    expect([plan(roads, trip(values)), plan(roads, trip(values, ""))]).toEqual(Array(2).fill("(go a b) (go b c)"));
  });

  test("is pointed out where the action can never be taken", () => {
    expect(plan(roads, trip(""))).toBe("impossible");
    expect(imported(roads, trip("")).notes).toEqual([expect.stringContaining('gives "road" no value')]);
  });

  test("adds no need where every cast has a value", () => {
    const all = [..."abc"].flatMap((a) => [..."abc"].map((b) => `(= (road ${a} ${b}) 1)`)).join(" ");
    expect(imported(roads, trip(all)).project.events.go.needs).toEqual(["in(a)"]);
  });

  test("closes the same ways in both domains of a refinement", () => {
    const [domain, problem] = sources(roads, trip("(= (road a c) 1)"));
    const { abstract, detailed } = readPair(domain, domain, problem);
    for (const { source } of [abstract, detailed]) expect(source.objects.a.facts).toContain("road-has-a-value(c)");
  });

  test("and one with two values is refused", () => {
    expect(() => imported(roads, trip("(= (road a b) 1)\n(= (road a b) 2)"))).toThrow(
      "p.pddl, line 3, column 1: This was given the value 1 before.",
    );
  });
});

test(":vars are roles that a plan does not name, and may be used in effects", () => {
  const domain = "(:action go :parameters (?y) :vars (?x) :precondition (p ?x ?y) :effect (q ?x))";
  expect(plan(domain, "(:objects a b) (:init (p a b)) (:goal (q a))")).toBe("(go b)");
});

test("timeless facts hold from the start", () => {
  expect(plan("(:timeless (p)) (:action go :precondition (p) :effect (q))", "(:goal (q))")).toBe("(go)");
});

describe("what is left out, or likely a slip, is listed with its place", () => {
  const lamps = (action = "") => `(:types lamp candle stone) (:predicates (lit ?x - (either lamp candle)) (done))
    (:action light :parameters (?x - (either lamp candle)) :effect (lit ?x) ${action})`;
  const shelf = (init = "", more = "") => `(:objects l - lamp s - stone)\n(:init ${init}) (:goal (lit l)) ${more}`;

  test.each([
    [lamps(":fail (done)"), shelf(), /^d.pddl, line 3, .* the :fail clause of "light"/],
    [lamps(), shelf("", "(:length (:serial 3))"), /^p.pddl, line 3, .* a plan's length/],
    [
      lamps(),
      shelf("(lit s)"),
      /^p.pddl, line 3, column 13: "s" is of the type "stone", but "lit" takes "candle or lamp"/,
    ],
    [lamps(":vars (?s - stone) :precondition (not (lit ?s))"), shelf(), /^d.pddl, line 3, .* "\?s" is of the type/],
    [lamps(), shelf("(lit owl)"), /^p.pddl, line 3, column 13: Left out: .* no object called "owl"/],
    [lamps(), shelf("(not (lit owl))"), /no object called "owl"/],
    [lamps(), shelf("(= (toll owl) 1)"), /no object called "owl"/],
  ])("%#", (domain, problem, note) => {
    expect(plan(domain, problem)).toBe("(light l)");
    expect(imported(domain, problem).notes).toEqual([expect.stringMatching(note)]);
  });

  test("but a variable of a wider type is no slip, and an unknown object in the goal is a fault", () => {
    expect(imported(lamps(":vars (?any) :precondition (not (lit ?any))"), shelf()).notes).toEqual([]);
    expect(() => imported(lamps(), "(:goal (lit owl))")).toThrow('There is no object called "owl".');
  });
});

test("labels follow the capitals in a name, while ids and plans ignore them", () => {
  const { project } = imported(
    `(:types MagicItem) (:predicates (isLit ?x) (hasKey ?x))
     (:action lightLamp :parameters (?oldLamp - magicitem ?by) :effect (ISLIT ?OLDLAMP))
     (:action CallNPC) (:action LOAD-TRUCK)`,
    "(:objects McCoyLamp NPC_Guard NPCCook redKey Tom BLOCK-A - MAGICITEM) (:goal (islit mccoylamp))",
  );
  const labels = (table) => Object.fromEntries(Object.entries(table).map(([id, { label }]) => [id, label]));
  expect(labels(project.events)).toEqual({ lightlamp: "Light lamp", callnpc: "Call NPC", "load-truck": "Load truck" });
  expect(labels(project.objects)).toEqual({
    mccoylamp: "McCoy Lamp",
    npc_guard: "NPC Guard",
    npccook: "NPC Cook",
    redkey: "red key",
    tom: "Tom",
    "block-a": "block a",
  });
  expect(project.kinds.magicitem.label).toBe("Magic item");
  expect(project.events.lightlamp.roles.map(({ label }) => label)).toEqual(["Old lamp", undefined]);
  expect([project.facts.islit.sentence, project.facts.haskey.sentence]).toEqual(["{x} is lit", "{x} has key"]);
});
