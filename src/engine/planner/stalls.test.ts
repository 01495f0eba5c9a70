/** Problems on which a greedy search spoils something early, and then stalls. Budgets count states. */
import { expect, test } from "vitest";
import { sources } from "../../../test/planning";
import { goalOf } from "../../formats/pddl/compile-import";
import { readPddl } from "../../formats/pddl/read-pddl";
import { compileWorld } from "../logic/compile";
import { Budget } from "../logic/grounding/budget";
import { ground } from "../logic/grounding/ground";
import { narrow } from "../logic/grounding/narrow";
import { invert } from "../structures/int-list";
import { seeded } from "../structures/random";
import { goalOrders } from "./goal-orders";
import { pairsIn } from "./refute";
import { RelaxedPlanner } from "./relaxed-plan";
import { solveDirectly } from "./solve-directly";

function prepared(domain, problem) {
  const { project } = readPddl(sources(domain, problem));
  const world = compileWorld(project);
  return [world, goalOf(world, project)];
}

const within = (states) => new Budget({ onProgress: ({ nodes }) => nodes > states });

const upTo = (count) => [...Array(count).keys()];
const each = (count, text) => upTo(count).map(text).join(" ");

const YARDS = `(:types box floor - base yard cart)
  (:action roll :parameters (?c - cart ?a ?b - yard) :precondition (at ?c ?a) :effect (and (not (at ?c ?a)) (at ?c ?b)))
  (:action raise :parameters (?x - box ?z - base ?y - yard) :precondition (and (idle ?y) (at ?x ?y) (on ?x ?z) (bare ?x))
    :effect (and (hangs ?x ?y) (bare ?z) (not (idle ?y)) (not (at ?x ?y)) (not (on ?x ?z)) (not (bare ?x))))
  (:action lower :parameters (?x - box ?z - base ?y - yard) :precondition (and (hangs ?x ?y) (at ?z ?y) (bare ?z))
    :effect (and (idle ?y) (at ?x ?y) (on ?x ?z) (bare ?x) (not (hangs ?x ?y)) (not (bare ?z))))
  (:action stow :parameters (?x - box ?c - cart ?y - yard) :precondition (and (hangs ?x ?y) (at ?c ?y))
    :effect (and (in ?x ?c) (idle ?y) (not (hangs ?x ?y))))
  (:action unstow :parameters (?x - box ?c - cart ?y - yard) :precondition (and (in ?x ?c) (idle ?y) (at ?c ?y))
    :effect (and (hangs ?x ?y) (not (idle ?y)) (not (in ?x ?c))))`;

test("a tower is known to be built from the bottom, though a covered box could seem to come by cart", () => {
  const boxes = 5;
  const problem = `(:objects ${each(boxes, (i) => `b${i}`)} - box ${each(boxes + 1, (i) => `f${i}`)} - floor
      ${each(boxes + 1, (i) => `y${i}`)} - yard c0 c1 c2 - cart)
    (:init ${each(3, (i) => `(at c${i} y${i})`)} ${each(boxes + 1, (i) => `(idle y${i}) (at f${i} y${i})`)} (bare f${boxes})
      ${each(boxes, (i) => `(at b${i} y${i}) (on b${i} f${i}) (bare b${i})`)})
    (:goal (and (on b${boxes - 1} f${boxes}) ${each(boxes - 1, (i) => `(on b${i} b${i + 1})`)}))`;
  const [world, script] = prepared(YARDS, problem);
  const relaxed = new RelaxedPlanner(narrow(ground(world, script, world.start, new Budget())));
  const { task, graph } = relaxed;
  const achievers = invert(graph.effects, graph.propositions);
  const topOf = (goal) => world.entities[task.atoms[goal >> 1].args[0]].id;
  const ordersWith = (pairs) =>
    goalOrders(task, graph, achievers, task.ops[task.stages[0].ops[0]].needs, pairs).map((pair) =>
      pair.map(topOf).join(" < "),
    );
  expect(ordersWith(undefined)).toEqual([]);
  expect(ordersWith(pairsIn(relaxed, new Budget())).sort()).toEqual(["b1 < b0", "b2 < b1", "b3 < b2", "b4 < b3"]);
  expect(solveDirectly(world, script, within(10_000))).toBeDefined();
});

const ROUNDS = `(:types town parcel level)
  (:action ride :parameters (?a ?b - town ?before ?after - level) :precondition (and (in ?a) (road ?a ?b) (oats ?before) (less ?before ?after))
    :effect (and (not (in ?a)) (in ?b) (not (oats ?before)) (oats ?after)))
  (:action take :parameters (?p - parcel ?a - town) :precondition (and (in ?a) (at ?p ?a)) :effect (and (not (at ?p ?a)) (held ?p)))
  (:action leave :parameters (?p - parcel ?a - town) :precondition (and (in ?a) (held ?p)) :effect (and (at ?p ?a) (not (held ?p))))`;

test.each([3, 4, 5, 6])("parcels are delivered round a ring with no oats to waste (%#)", (seed) => {
  const towns = 12;
  const random = seeded(seed, "parcels");
  const trips = upTo(12).map(() => upTo(2).map(() => Math.floor(random() * towns)));
  const oats = towns * 2 - 3;
  const problem = `(:objects ${each(towns, (i) => `t${i}`)} - town ${each(trips.length, (i) => `p${i}`)} - parcel ${each(oats + 1, (i) => `l${i}`)} - level)
    (:init (in t0) (oats l${oats}) ${each(oats, (i) => `(less l${i + 1} l${i})`)} ${each(trips.length, (i) => `(at p${i} t${trips[i][0]})`)}
      ${each(towns, (i) => `(road t${i} t${(i + 1) % towns}) (road t${(i + 1) % towns} t${i})`)})
    (:goal (and ${each(trips.length, (i) => `(at p${i} t${trips[i][1]})`)}))`;
  expect(solveDirectly(...prepared(ROUNDS, problem), within(10_000))).toBeDefined();
});
