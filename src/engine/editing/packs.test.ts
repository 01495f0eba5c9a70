import { expect, test } from "vitest";
import { bank, castle, completeOutline, starterPacks } from "../../../test/worlds";
import { compileWorld } from "../logic/compile";
import { emptyProject } from "../model/project";
import { readDocument, readProject } from "../model/read-project";
import { refsIn } from "../model/tables";
import { writePack } from "../model/write-project";
import { addArea } from "./layout";
import { comparePack, duplicateRows, mergePack, packOf } from "./packs";
import { removeRows } from "./references";

const errorsIn = (project) => compileWorld(project).problems.filter(({ severity }) => severity === "error");

test("each of the bank's events makes a pack that stands alone, and survives saving", () => {
  for (const ref of refsIn(bank, ["events"])) {
    const pack = { contents: packOf(bank, [ref], "One event"), chosen: [ref] };
    expect(errorsIn(pack.contents)).toEqual([]);
    expect(readDocument(writePack(pack)).pack).toMatchObject(pack);
  }
  expect(() => readProject(writePack({ contents: castle, chosen: [] }))).toThrow("This is a pack");
});

function starterWorld() {
  let project = emptyProject("All");
  for (const pack of Object.values(starterPacks)) {
    const comparison = comparePack(project, pack);
    expect([comparison.clashes, errorsIn(pack)]).toEqual([[], []]);
    project = mergePack(project, comparison).project;
  }
  const objects = {
    ann: { label: "Ann", kind: "person", position: [1, 1], facts: ["coins = 200"] },
    bob: { label: "Bob", kind: "person", position: [2, 2], facts: ["holds(ring)", "knows(plot)", "strength = 1"] },
    ring: { label: "the ring", kind: "item", facts: ["price = 300"] },
    coin: { label: "the coin", kind: "item", position: [3, 3] },
    plot: { label: "the plot", kind: "secret" },
  };
  return addArea(
    { ...project, objects },
    [
      [0, 0],
      [9, 0],
      [9, 9],
      [0, 9],
    ],
    true,
  ).project;
}

test.each([
  ["until: holds(ann, ring)", ["work", "buy"]],
  ["give(ann, bob, coin)", ["pick-up", "give"]],
  ["until: knows(ann, plot)", ["greet", "win-trust", "confide"]],
  ["fight(ann, bob)", ["quarrel", "train", "train", "fight"]],
])("the starter packs go together, and tell %s", (outline, events) => {
  const { lines } = completeOutline(starterWorld(), outline);
  expect(
    lines
      .join()
      .match(/[a-z-]+(?=\()/g)
      .filter((name) => !["holds", "knows"].includes(name))
      .sort(),
  ).toEqual(events.toSorted());
});

test("a pack's built-in facts become the project's own, whatever they are called", () => {
  const { at, ...others } = castle.facts;
  const project = {
    ...emptyProject("Mine"),
    kinds: { place: castle.kinds.place },
    facts: { inside: at, at: others.fled },
  };
  const merged = mergePack(project, comparePack(project, starterPacks.movement)).project;
  expect([merged.events.go.effects, merged.facts.at]).toEqual([["inside(actor, place)"], others.fled]);
});

test("keeping both renames theirs, in all that comes with it", () => {
  const project = { ...emptyProject("Mine"), facts: { locked: { sentence: "the jury is locked" } } };
  const comparison = comparePack(project, starterPacks.movement);
  const { facts, events, kinds } = mergePack(project, comparison, new Map([["facts.locked", "both"]])).project;
  expect([facts.locked, events.unlock.effects, kinds.door.passable]).toEqual([
    project.facts.locked,
    ["not locked-2(lock)"],
    "not locked-2(self)",
  ]);
});

test("a duplicated room has copies of what is in it, and the originals stay put", () => {
  const { project, refs } = duplicateRows(castle, [{ table: "areas", id: "crypt" }]);
  expect(refs).toEqual([{ table: "areas", id: "crypt-2" }]);
  expect(project.objects).toMatchObject({
    ...castle.objects,
    "ghost-2": { label: "the ghost 2", position: [-15, -4.5] },
  });
  expect([project.areas.crypt, project.passages, errorsIn(project)]).toEqual([castle.areas.crypt, castle.passages, []]);
});

test("a model travels with its kind, and goes when the last thing that has it does", () => {
  const assets = { oak: { label: "Oak", type: "model", data: "" } };
  const project = { ...castle, assets, kinds: { ...castle.kinds, tree: { label: "Tree", look: { model: "oak" } } } };
  expect(packOf(project, [{ table: "objects", id: "tree" }], "").assets).toEqual(assets);
  expect(removeRows(project, [{ table: "objects", id: "tree" }]).project.assets).toEqual(assets);
  expect(removeRows(project, [{ table: "kinds", id: "tree" }]).project.assets).toEqual({});
});
