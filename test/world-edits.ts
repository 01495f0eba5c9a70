/** The builder's own edits, to be made at random. */
import { addGroup, setWeight } from "../src/engine/editing/groups";
import fc from "fast-check";
import { expect } from "vitest";
import { addAffordance, addEventFor, addEventRow } from "../src/engine/editing/actions";
import { moveThings, turnThings } from "../src/engine/editing/arrange";
import { addKind, addObject, hangDoor } from "../src/engine/editing/kinds";
import { addArea, addPassage, openingNear, reshapeArea } from "../src/engine/editing/layout";
import { comparePack, duplicateRows, mergePack, packOf } from "../src/engine/editing/packs";
import { addFitting, addProvider, canProvide } from "../src/engine/editing/provide";
import { idFor, removeRows, renameRows } from "../src/engine/editing/references";
import { renameRole, roleIdFor } from "../src/engine/editing/role-names";
import { factsToStartWith, setStartingFacts } from "../src/engine/editing/starting-facts";
import { compileWorld } from "../src/engine/logic/compile";
import { OPEN } from "../src/engine/logic/formula";
import { isWorkedOut } from "../src/engine/model/facts";
import { idFromLabel } from "../src/engine/model/ids";
import { keyOf, refsIn, rowAt, TABLES, withRow } from "../src/engine/model/tables";
import { insertNode, moveNode, nodesOf, replaceNode } from "../src/engine/model/trees";
import { buildSpace } from "../src/engine/space/space";
import { castle, starterPacks } from "./worlds";

const NAMES = ["actor", "not", "3", "constructor", "The Door", "дверь", "<b>", "ghost", "a-"];
const SCENE = ["areas", "objects", "passages"];

/** Each takes the project and a way to choose, and gives up by choosing from nothing. */
export const WORLD_EDITS = {
  draw(project, one) {
    const [x, z] = point(one);
    return addArea(
      project,
      [
        [x, z],
        [x + one([2, 8]), z],
        [x + 8, z + 6],
        [x, z + 6],
      ],
      one([true, false]),
    ).project;
  },
  reshape(project, one) {
    const { id } = one(refsIn(project, ["areas"]));
    return reshapeArea(
      project,
      id,
      project.areas[id].outline.map(([x, z]) => [x, z * 1.5]),
    );
  },
  door(project, one) {
    const made = addPassage(project, one([openingNear(buildSpace(project), point(one), 9)].filter(Boolean)));
    return hangDoor(made.project, made.id);
  },
  kind: (project, one) =>
    addKind(project, { label: one(NAMES), sort: one(["character", "item", "fixture"]), look: {} }).project,
  place: (project, one) => addObject(project, one(refsIn(project, ["kinds"])).id, point(one)).project,
  move: (project, one) => moveThings(project, [one(refsIn(project, SCENE))], point(one)),
  turn: (project, one) => turnThings(project, [one(refsIn(project, SCENE))], one([45, -90])),
  duplicate: (project, one) => duplicateRows(project, [one(refsIn(project, TABLES.slice(0, 7)))]).project,
  remove: (project, one) => removeRows(project, [one(refsIn(project, [one(TABLES)]))]).project,
  group: (project) => addGroup(project).project,
  weigh: (project, one) =>
    setWeight(
      project,
      one(refsIn(project, ["objects"])).id,
      one(refsIn(project, ["events"])).id,
      one([1, 2.5, undefined]),
    ),
  rename(project, one) {
    const ref = one(refsIn(project, [one(TABLES)]));
    return renameRows(project, [[ref, idFor(project, ref, idFromLabel(one(NAMES), "x"))]]);
  },
  role(project, one) {
    const ref = one(refsIn(project, ["events", "affordances", "facts"]));
    const id = roleIdFor(project, ref, idFromLabel(one(NAMES), "x"));
    return renameRole(
      project,
      ref,
      one(rowAt(project, ref).roles ?? []).id,
      ref.table === "facts" ? id : one([id, id, undefined]),
    );
  },
  action: (project, one) => one([addEventRow, addAffordance])(project).project,
  eventFor: (project, one) => addEventFor(project, one(refsIn(project, ["affordances"])).id).project,
  start(project, one) {
    const world = compileWorld(project);
    const predicate = one(world.predicates.filter(({ fact }) => !isWorkedOut(fact) && fact.builtIn !== "location"));
    const { range } = predicate;
    const values = !range ? [true, false] : range.type === "text" ? ["", "Sir"] : [range.initial, range.most ?? 7];
    const literal = { predicate, args: predicate.domains.map(({ members }) => one(members)), value: one(values) };
    const next = setStartingFacts(project, factsToStartWith(world, world.start, literal));
    expect(compileWorld(next).start.valueAt(predicate, literal.args)).toBe(literal.value);
    return next;
  },
  provide(project, one) {
    const world = compileWorld(project);
    const operator = one([...world.operators.values()]);
    return addProvider(
      project,
      world,
      operator,
      one(operator.needs.filter((need) => canProvide(world, operator, need))),
    ).project;
  },
  fit(project, one) {
    const world = compileWorld(project);
    const operator = one([...world.operators.values()]);
    return addFitting(
      project,
      world,
      operator,
      operator.roles.map(() => OPEN),
      one([...operator.roles.keys()]),
    ).project;
  },
  tree(project, one) {
    const { id } = one(refsIn(project, ["events"]).filter((ref) => rowAt(project, ref).tree));
    const { tree } = project.events[id];
    const from = one(nodesOf(tree)).name;
    const to = one(nodesOf(tree)).name;
    const next = one([
      moveNode(tree, from, to).tree,
      replaceNode(tree, from, []),
      insertNode(tree, to, { type: "wait", seconds: 1 }),
    ]);
    return withRow(project, "events", id, { ...project.events[id], tree: next });
  },
  pack(project, one) {
    const pack = one([
      ...Object.values(starterPacks),
      packOf(castle, [one(refsIn(castle, ["events", "objects", "areas"]))], ""),
    ]);
    const comparison = comparePack(project, pack);
    const choice = one(["mine", "theirs", "both"]);
    return mergePack(project, comparison, new Map(comparison.clashes.map((ref) => [keyOf(ref), choice]))).project;
  },
};

const point = (one) => [one([-11, -3, 0, 2.5, 11]), one([-8, -1.5, 0, 5])];
const NOTHING_TO_CHOOSE = new Error();

export function attempt(edit, project, numbers, ...more) {
  let turn = 0;
  const one = (options) => {
    if (options.length === 0) throw NOTHING_TO_CHOOSE;
    return options[numbers[turn++ % numbers.length] % options.length];
  };
  try {
    return edit(project, one, ...more);
  } catch (error) {
    if (error === NOTHING_TO_CHOOSE) return project;
    throw error;
  }
}

export const series = (names) =>
  fc.array(fc.tuple(fc.constantFrom(...names), fc.array(fc.nat(997), { minLength: 8, maxLength: 8 })), {
    minLength: 5,
    maxLength: 25,
    size: "max",
  });
