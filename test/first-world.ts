/** A world made as a newcomer makes one: from the starter packs and the library, with no event written. */
import { addObject, hangDoor, kindFor } from "../src/engine/editing/kinds";
import { addArea, addPassage, openingNear } from "../src/engine/editing/layout";
import { TEMPLATES } from "../src/engine/editing/library";
import { comparePack, mergePack } from "../src/engine/editing/packs";
import { emptyProject } from "../src/engine/model/project";
import { withRow } from "../src/engine/model/tables";
import { buildSpace } from "../src/engine/space/space";
import { starterPacks } from "./worlds";

export const withPacks = (start, ...ids) =>
  ids.reduce((project, id) => mergePack(project, comparePack(project, starterPacks[id])).project, start);

export const changed = (project, id, fields) => withRow(project, "objects", id, { ...project.objects[id], ...fields });

export function place(start, tile, name, position) {
  const template = TEMPLATES.find(({ label }) => label === tile);
  const { project, id } = kindFor(start, template);
  return addObject(project, id, position, name).project;
}

const room = (project, x) =>
  addArea(
    project,
    [
      [x, 0],
      [x + 8, 0],
      [x + 8, 6],
      [x, 6],
    ],
    true,
  ).project;

export const twoRooms = (start) => room(room(start, 0), 8);

/** Mara and a key in the first room, and a chest in the second, with a door between them. */
export function furnished(start) {
  const rooms = twoRooms(start);
  const passage = addPassage(rooms, openingNear(buildSpace(rooms), [8, 3], 1));
  const things = [
    ["Person", "Mara", [2, 2]],
    ["Key", "key", [5, 4]],
    ["Chest", "chest", [12, 3]],
  ];
  return things.reduce((project, thing) => place(project, ...thing), hangDoor(passage.project, passage.id));
}

export const doorOf = (project) => Object.values(project.passages)[0].door;
export const locked = (project) => changed(project, doorOf(project), { facts: ["locked"] });
export const newWorld = (...packs) => withPacks(emptyProject("Mine"), ...packs);
