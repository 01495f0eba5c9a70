import fc from "fast-check";
import { expect, test } from "vitest";
import { arcsInOrder } from "../model/arcs";
import { emptyProject, type Project } from "../model/project";
import { foldersOf, moveArcBeside, renameFolder } from "./arc-folders";

function projectWith(arcs: [order: number, folder?: string][]): Project {
  const project = emptyProject("Test");
  arcs.forEach(([order, folder], i) => (project.arcs[`a${i}`] = { label: `Arc ${i}`, order, folder, beats: [] }));
  return project;
}

const listed = (project: Project) =>
  foldersOf(project, (a, b) => a.length - b.length).map(({ name, arcs }) => [name, ...arcs.map(({ id }) => id)]);

test("folders follow the loose arcs, by name, and one that takes another's name joins it", () => {
  const project = projectWith([[1, "Act 10"], [2, "Act 2"], [3, " "], [4]]);
  expect(listed(project)).toEqual([
    [undefined, "a2", "a3"],
    ["Act 2", "a1"],
    ["Act 10", "a0"],
  ]);
  renameFolder(project, "Act 10", "Act 2");
  expect(listed(project)).toEqual([
    [undefined, "a2", "a3"],
    ["Act 2", "a0", "a1"],
  ]);
});

test("a moved arc lands beside its neighbour and the rest keep their order, even where their numbers are equal", () => {
  const orders = fc.array(fc.integer({ min: 0, max: 4 }), { minLength: 2, maxLength: 7 });
  fc.assert(
    fc.property(orders, fc.nat(), fc.constantFrom("before" as const, "after" as const), (numbers, choice, side) => {
      const project = projectWith(numbers.map((order, i) => [order, `Folder ${i}`]));
      const others = arcsInOrder(project).flatMap(([id]) => (id === "a0" ? [] : id));
      const at = choice % others.length;
      moveArcBeside(project, "a0", others[at], side);
      expect(arcsInOrder(project).map(([id]) => id)).toEqual(others.toSpliced(at + Number(side === "after"), 0, "a0"));
      expect(project.arcs.a0.folder).toBe(project.arcs[others[at]].folder);
    }),
  );
});
