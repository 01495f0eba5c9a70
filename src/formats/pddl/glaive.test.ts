import { expect, test } from "vitest";
import { completeOutline } from "../../../test/worlds";
import { readProject } from "../../engine/model/read-project";
import { writeProject } from "../../engine/model/write-project";
import { importPddl } from "./import-pddl";

const ACTIONS = {
  bake: "(:action bake :parameters (?p - cook) :effect (has-pie ?p) :agents (?p))",
  hand: `(:action hand :parameters (?a ?b - person) :precondition (has-pie ?a)
           :effect (and (not (has-pie ?a)) (has-pie ?b)) :agents (?a ?b))`,
  eat: `(:action eat :parameters (?p - person) :precondition (has-pie ?p)
          :effect (and (fed ?p) (not (has-pie ?p)) (not (slim ?p))) :agents (?p))`,
  smell: "(:action smell :parameters (?p - cook) :effect (intends ?p (fed ?p)))",
  sigh: "(:action sigh :parameters (?p - person) :precondition (intends ?p (fed ?p)) :effect (heard ?p))",
  ask: `(:action ask :parameters (?a - lord ?b - cook ?what - expression)
          :effect (and (intends ?b ?what) (delegated ?a ?what ?b)) :agents (?a))`,
};

function kitchen(actions, start, goal) {
  const domain = `(define (domain kitchen) (:types cook lord - person)
    (:predicates (has-pie ?p - person) (fed ?p - person) (slim ?p - person) (heard ?p - person))
    ${actions
      .split(" ")
      .map((name) => ACTIONS[name])
      .join("\n")})`;
  const problem = `(define (problem supper) (:objects cy - cook lu - lord) (:init ${start}) (:goal ${goal}))`;
  const { project, notes } = importPddl([
    { name: "d.pddl", text: domain },
    { name: "p.pddl", text: problem },
  ]);
  const saved = readProject(writeProject(project));
  const answer = completeOutline(saved, `until: ${saved.arcs.goal.beats[0].until}`);
  return { project, notes, story: answer.status === "complete" ? answer.lines.slice(0, -1).join(" ") : answer.status };
}

test("an agent with no intention is content, and does nothing", () => {
  const { project, story } = kitchen("bake eat", "", "(fed cy)");
  expect([project.objects.cy.goals, story]).toEqual([["true"], "impossible"]);
});

test("every agent of an action needs a reason for it", () => {
  const lord = "(intends lu (fed lu))";
  expect(kitchen("bake hand eat", lord, "(fed lu)").story).toBe("impossible");
  expect(kitchen("bake hand eat", `${lord} (intends cy (fed lu))`, "(fed lu)").story).toBe(
    "bake(cy) hand(cy, lu) eat(lu)",
  );
});

test("an intention that is met at the start does not stand in the way of another", () => {
  const { project, story } = kitchen("bake eat", "(slim cy) (intends cy (slim cy)) (intends cy (fed cy))", "(fed cy)");
  expect([project.objects.cy.goals, story]).toEqual([["fed(cy)", "slim(cy)"], "bake(cy) eat(cy)"]);
});

test("an action without agents is an accident, and may give an intention", () => {
  const { project, story, notes } = kitchen("bake eat smell", "", "(fed cy)");
  expect([project.events.smell.happens, project.events.bake.happens]).toEqual(["by-accident", undefined]);
  expect(project.objects.cy.goals).toEqual(["if intends-fed(cy, cy) then fed(cy)"]);
  expect([story, notes]).toEqual(["smell(cy) bake(cy) eat(cy)", []]);
});

test("a precondition can ask for an intention", () => {
  expect(kitchen("bake sigh", "(intends lu (fed lu))", "(heard lu)").story).toBe("sigh(lu)");
  expect(kitchen("bake sigh smell", "", "(heard cy)").story).toBe("smell(cy) sigh(cy)");
  expect(kitchen("bake sigh smell", "", "(heard lu)").story).toBe("impossible");
});

test("an order is an event for each fact worth ordering, and gives a reason", () => {
  const { project, notes } = kitchen("bake hand eat ask", "(intends lu (fed lu))", "(fed lu)");
  expect(Object.keys(project.events)).toEqual(["bake", "hand", "eat", "ask-has-pie", "ask-fed"]);
  expect(kitchen("hand ask", "(has-pie cy) (intends lu (has-pie lu))", "(has-pie lu)").story).toBe(
    "ask-has-pie(lu, cy, lu) hand(cy, lu)",
  );
  expect(notes).toEqual([expect.stringContaining('the effect "delegated"')]);
});

test("agents without a type need reasons too", () => {
  const read = (start) =>
    importPddl([
      {
        name: "d.pddl",
        text: "(define (domain d) (:predicates (up ?x)) (:action rise :parameters (?x) :effect (up ?x) :agents (?x)))",
      },
      { name: "p.pddl", text: `(define (problem p) (:objects ann) (:init ${start}) (:goal (up ann)))` },
    ]).project;
  const statuses = ["", "(intends ann (up ann))"].map((start) => completeOutline(read(start), "until: up(ann)").status);
  expect(statuses).toEqual(["impossible", "complete"]);
});
