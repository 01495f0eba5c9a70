import { expect, test } from "vitest";
import { changed, doorOf, furnished, locked, newWorld, place, withPacks } from "../../../test/first-world";
import { completeOutline, starterPacks } from "../../../test/worlds";
import { checkProject } from "../checks/check";
import { compileWorld } from "../logic/compile";
import { ancestry } from "../model/kinds";
import { comparePack, mergePack } from "./packs";

const GENERAL = ["movement", "carrying", "talk", "conflict"];
const problemsIn = (project) => checkProject(project, compileWorld(project)).map(({ message }) => message);
const told = (project, outline) => completeOutline(project, outline).lines.map((line) => line.split("(")[0]);

test.each([...GENERAL.map((id) => [[id]]), [GENERAL]])("a new world with %s has no problems", (packs) => {
  expect(problemsIn(newWorld(...packs))).toEqual([]);
  expect(problemsIn(furnished(newWorld(...packs)))).toEqual([]);
});

test("an event that the author counts on is still checked", () => {
  const project = newWorld("movement");
  const events = { ...project.events, unlock: { ...project.events.unlock, optional: undefined } };
  expect(problemsIn({ ...project, events }).join()).toContain("The scene lacks a key");
});

test.each([
  ["the packs first", () => furnished(newWorld(...GENERAL))],
  ["the usual pack alone", () => furnished(newWorld("movement"))],
  ["the scene first", () => withPacks(furnished(newWorld()), "movement", "carrying")],
  ["the scene between two packs", () => withPacks(furnished(newWorld("talk")), "carrying", "movement")],
])("a locked door, a key and a chest complete with no event written: %s", (_, build) => {
  const project = locked(build());
  expect(problemsIn(project)).toEqual([]);
  expect(told(project, "open(mara, chest)")).toEqual(["pick-up", "unlock", "go", "open"]);
});

test("a key opens a chest too, and what was inside can be taken", () => {
  const project = place(changed(furnished(newWorld("movement")), "chest", { facts: ["locked"] }), "Book", "book");
  expect(told(changed(project, "book", { facts: ["inside(chest)"] }), "until: holds(mara, book)")).toEqual([
    "pick-up",
    "go",
    "unlock",
    "open",
    "take-out",
    "until: holds",
  ]);
});

test("once a key is said to fit a lock, it opens no other, and no other opens that one", () => {
  const project = place(locked(furnished(newWorld("movement"))), "Key", "spare", [3, 5]);
  const fitted = changed(project, "spare", { facts: [`fits(${doorOf(project)})`] });
  expect(completeOutline(fitted, "open(mara, chest)").lines[0]).toBe("pick-up(mara, spare)");
  const misfit = changed(locked(furnished(newWorld("movement"))), "key", { facts: ["fits(chest)"] });
  expect(completeOutline(misfit, "open(mara, chest)").status).toBe("impossible");
});

test.each(["Parcel", "Key", "Sword", "Book"])(
  "a %s that was placed before the pack for carrying is an item",
  (tile) => {
    const project = withPacks(place(newWorld(), tile, "thing", [1, 1]), "carrying");
    expect(ancestry(project.kinds, project.objects.thing.kind)).toContain("item");
  },
);

test("two facts that are both kept do not read alike", () => {
  const mine = { sentence: "{door} is locked", opposite: "{door} is unlocked", roles: [{ id: "door" }] };
  const project = { ...newWorld(), facts: { locked: mine } };
  const choices = new Map([["facts.locked", "both"]]);
  const { facts } = mergePack(project, comparePack(project, starterPacks.movement), choices).project;
  expect([facts.locked, facts["locked-2"]]).toMatchObject([
    mine,
    { sentence: "{thing} is locked (2)", opposite: "{thing} is unlocked (2)" },
  ]);
});
