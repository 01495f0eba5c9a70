import fc from "fast-check";
import { expect, test } from "vitest";
import { generated, questsOf, tilesOf } from "../../../test/generating";
import { edited } from "../../../test/story-edits";
import { series } from "../../../test/world-edits";
import { frontier } from "../../../test/worlds";
import { checkProject } from "../checks/check";
import { addObject, hangDoor } from "../editing/kinds";
import { removeRows, renameRows } from "../editing/references";
import { compileWorld } from "../logic/compile";
import { cardsOf } from "../model/arcs";
import { readProject } from "../model/read-project";
import { addRow, entityRef, refsIn, rowAt, withRow, withRows } from "../model/tables";
import { writeProject } from "../model/write-project";
import { reviewArc } from "../story/review";
import { cleared, regenerated, rerolled } from "./regenerate";
import { questSamples } from "./samples";
import { isPristine } from "./statements";
import { withBackstories } from "./survey";

const made = generated(frontier, 3, 5, { first: "dragon" });
const world = { ...made, generation: { ...made.generation, first: undefined } };
const [[questId, quest]] = questsOf(world);
const { town } = quest.quest.cast;

const things = (project, tables = ["areas", "objects"]) =>
  refsIn(project, tables).filter((ref) => rowAt(project, ref).generated);
const plots = (project) => things(project, ["areas"]).filter(({ id }) => !project.areas[id].tile);
const anyPassage = (project, one) => one(Object.keys(project.passages).sort());
const withFields = (project, ref, fields) => withRow(project, ref.table, ref.id, { ...rowAt(project, ref), ...fields });

/** Each makes an edit, and adds to `promises` what must be so ever after. */
const EDITS = {
  rename(project, one, promises) {
    const ref = one(things(project));
    promises.set(`label ${ref.id}`, [ref, (next) => rowAt(next, ref)?.label === "By hand"]);
    return withFields(project, ref, { label: "By hand" });
  },
  door(project, one, promises) {
    const id = anyPassage(project, one);
    const ref = { table: "passages", id };
    const next = hangDoor(withFields(project, ref, { width: 1.25 }), id);
    const { door } = next.passages[id];
    promises.set(`door ${id}`, [
      ref,
      ({ passages, objects }) => passages[id]?.width === 1.25 && passages[id].door === door && door in objects,
    ]);
    return next;
  },
  passage(project, one, promises) {
    const { id } = one(plots(project));
    const row = { between: [id, project.areas[id].parent], position: project.areas[id].outline[0] };
    const {
      project: next,
      refs: [ref],
    } = addRow(project, "passages", "back way", row);
    promises.set(`passage ${ref.id}`, [ref, (later) => rowAt(later, ref) !== undefined]);
    return next;
  },
  pin(project, one, promises) {
    const ref = one(things(project, ["areas"]));
    promises.set(`pin ${ref.id}`, [ref, ({ detail, areas }) => detail?.pins?.[ref.id] === 3 && ref.id in areas]);
    return { ...project, detail: { ...project.detail, pins: { ...project.detail?.pins, [ref.id]: 3 } } };
  },
  rule(project, one, promises) {
    const ref = one(things(project, ["objects"]));
    const { label } = rowAt(project, ref);
    const rule = { label: "Keep out of it", avoid: [Object.keys(project.events)[0]], by: ref.id };
    const { project: next, id } = addRow(project, "rules", "keep out", rule);
    promises.set(`rule ${id}`, [
      ref,
      ({ rules, objects }) => rules[id]?.by === ref.id && [label, "By hand"].includes(objects[ref.id].label),
    ]);
    return next;
  },
  place(project, one, promises) {
    const ref = one(plots(project));
    const { outline } = rowAt(project, ref);
    const { project: next, id } = addObject(project, "pine", [outline[0][0] + 1, outline[0][1] + 1]);
    promises.set(`place ${id}`, [
      ref,
      ({ objects, areas }) => id in objects && `${areas[ref.id]?.outline}` === `${outline}`,
    ]);
    return next;
  },
  note(project, one, promises) {
    const [id, arc] = one(questsOf(project));
    const next = structuredClone(arc);
    one(cardsOf(next)).note = "By hand";
    promises.set(`note ${id}`, [
      { table: "arcs", id },
      ({ arcs }) => id in arcs && cardsOf(arcs[id]).some(({ note }) => note),
    ]);
    return withRow(project, "arcs", id, next);
  },
  removeFact(project, one, promises) {
    const ref = one(things(project).filter((each) => rowAt(project, each).facts?.length));
    const { facts } = rowAt(project, ref);
    const fact = one(facts);
    promises.set(`fact ${ref.id} ${fact}`, [ref, (next) => !rowAt(next, ref)?.facts?.includes(fact)]);
    return withFields(project, ref, { facts: facts.filter((each) => each !== fact) });
  },
  remove(project, one, promises) {
    const ref = one([
      ...things(project, ["objects", "arcs"]),
      ...plots(project),
      ...refsIn(project, ["passages"]).slice(0, 9),
    ]);
    const next = removeRows(project, [ref]).project;
    // What the author then deletes is no longer owed to them.
    for (const [name, [, holds]] of promises) if (!holds(next) && !name.startsWith("remove")) promises.delete(name);
    promises.set(`remove ${ref.id}`, [
      ref,
      (later) => rowAt(later, ref) === undefined || ref.id.startsWith("back-way"),
    ]);
    return next;
  },
};

function survive(numRuns) {
  const used = new Set();
  const rolls = fc.array(
    fc.oneof(
      fc.constant("again"),
      fc.nat(),
      fc.nat().map((seed) => ({ seed })),
    ),
    { minLength: 2, maxLength: 3 },
  );
  const property = fc.property(series(Object.keys(EDITS)), rolls, (steps, all) => {
    const promises = new Map();
    let project = edited(world, EDITS, steps.slice(0, 8), promises);
    for (const name of promises.keys()) used.add(name.split(" ")[0]);
    for (const roll of all) {
      const tiles = tilesOf(project).filter(([, { tile }]) => tile.entered);
      project =
        typeof roll === "number"
          ? rerolled(project, tiles[roll % tiles.length][0])
          : regenerated({ ...project, generation: { ...project.generation, ...(roll.seed && roll) } });
      project = readProject(writeProject(project));
      expect([...promises].flatMap(([name, [, holds]]) => (holds(project) ? [] : name))).toEqual([]);
    }
    const dangling = checkProject(project, compileWorld(project)).filter(({ message }) => /There is no/.test(message));
    expect(dangling).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns, endOnFailure: true });
  return used;
}

test("any hand edit survives any reroll", { tags: ["slow"] }, () =>
  expect(survive(8).size).toBe(Object.keys(EDITS).length),
);

test("any hand edit survives any reroll, over many more", { tags: ["soak"] }, () =>
  expect(survive(100).size).toBe(Object.keys(EDITS).length),
);

const byHand = (edit) => edited(world, { edit }, [["edit"]]);
const reseeded = (project) => regenerated({ ...project, generation: { ...project.generation, seed: 99 } });

test("an edited town keeps its quest", () => {
  const next = reseeded(byHand((project) => withFields(project, entityRef(project, town), { label: "Hearth" })));
  expect([next.areas[town].label, next.arcs[questId]]).toEqual(["Hearth", quest]);
});

test("a thing that is given another id stays under it, and its old self does not come back", () => {
  const [ref] = things(world, ["objects"]).filter(({ id }) => id.startsWith("pine"));
  const next = regenerated(byHand((project) => renameRows(project, [[ref, "old-pine"]])));
  expect([next.objects["old-pine"].position, next.objects[ref.id]]).toEqual([rowAt(world, ref).position, undefined]);
});

test("a terrain that keeps one edited thing does not get a second lot of them", () => {
  const plain = regenerated(world);
  const [ref] = things(plain, ["objects"]).filter(({ id }) => `${id}-3` in plain.objects && !plain.objects[id].facts);
  const count = ({ objects }) => Object.keys(objects).filter((id) => id.startsWith(ref.id)).length;
  expect(count(plain)).toBeGreaterThan(1);
  expect(count(regenerated(withFields(plain, ref, { label: "By hand" })))).toBe(count(plain));
});

test("renaming a fact is no edit to what was generated, and a removal follows the new name", () => {
  const ref = entityRef(world, town);
  const unwalled = byHand((project) =>
    withFields(project, ref, { facts: project.areas[town].facts.filter((each) => each !== "walled") }),
  );
  const renamed = edited(
    unwalled,
    {
      edit: (project) =>
        renameRows(project, [
          [{ table: "facts", id: "walled" }, "fortified"],
          [{ table: "facts", id: "threatens" }, "menaces"],
        ]),
    },
    [["edit"]],
  );
  expect(things(renamed).filter((each) => !isPristine(rowAt(renamed, each)))).toEqual([ref]);
  expect(renamed.removed).toEqual({ facts: [`fortified(${town})`] });
});

test("what was taken out of the file itself stays out too, and a world that was left alone notes nothing", () => {
  const plain = regenerated(world);
  const [thing] = things(plain, ["objects"]).filter(({ id }) => !plain.objects[id].facts);
  const [tile, { facts }] = tilesOf(plain).find(([, area]) => area.tile.entered && area.facts);
  const next = regenerated(
    withRows(withFields(plain, { table: "areas", id: tile }, { facts: facts.slice(1) }), [thing]),
  );
  expect([next.objects[thing.id], next.areas[tile].facts ?? []]).toEqual([undefined, facts.slice(1)]);
  expect([plain.removed, regenerated(withBackstories(generated(frontier, 5, 20))).removed]).toEqual([
    undefined,
    undefined,
  ]);
});

test("a quest that needs someone whom the author deleted is not offered again", () => {
  const start = regenerated({ ...world, generation: made.generation });
  const [[id, { quest: own }]] = questsOf(start);
  const next = regenerated(
    edited(start, { edit: (project) => removeRows(project, [entityRef(project, own.cast.wyrm)]).project }, [["edit"]]),
  );
  expect([next.objects[own.cast.wyrm], next.arcs[id], id in regenerated(start).arcs]).toEqual([
    undefined,
    undefined,
    true,
  ]);
  const compiled = compileWorld(next);
  expect(questsOf(next).filter(([each, arc]) => !reviewArc(compiled, each, arc).isPlayable)).toEqual([]);
  expect(cleared(next).removed).toBeUndefined();
});

test("a template's samples do not depend on what has been edited on the map", { tags: ["slow"] }, () => {
  const [[id]] = tilesOf(world).filter(([, { tile }]) => tile.entered === 1);
  const renamed = byHand((project) =>
    withFields(withFields(project, { table: "areas", id }, { label: "Home" }), entityRef(project, town), {
      label: "Hearth",
    }),
  );
  for (const template of Object.keys(frontier.arcs))
    expect(questSamples(renamed, template, 0)).toEqual(questSamples(world, template, 0));
});
