import { expect, test } from "vitest";
import { faultsIn, generated, tilesOf } from "../../../test/generating";
import { frontier } from "../../../test/worlds";
import { checkProject } from "../checks/check";
import { withSymbolRenamed } from "../generation/grammar-syntax";
import { questSamples, ruleSamples } from "../generation/samples";
import { compileWorld } from "../logic/compile";
import { emptyProject } from "../model/project";
import { addBiome, faultInSymbol } from "./generation";
import { renameSymbol } from "./references";
import { renameRole } from "./role-names";

const problemsIn = (project) =>
  checkProject(project, compileWorld(project)).map(({ place, message }) => `${place}: ${message}`);
const labelsOf = ({ areas, objects }) => [areas, objects].flatMap(Object.values).map(({ label }) => label);

test("two new biomes are enough to generate from", () => {
  const project = ["Moor", "Salt flat"].reduce((sum, name) => addBiome(sum, name).project, emptyProject("New"));
  expect(problemsIn(project)).toEqual([]);
  expect(new Set(tilesOf(generated(project, 1, 6)).map(([, { kind }]) => kind))).toEqual(
    new Set(["moor", "salt-flat"]),
  );
});

test("a symbol is renamed wherever it is used, and nowhere else", () => {
  expect(withSymbolRenamed("a #a#a#a.s# [k:#a#,a] #[k:#ab#]a.a# \\#a\\#", "a", "z")).toBe(
    "a #z#a#z.s# [k:#z#,a] #[k:#ab#]z.a# \\#a\\#",
  );
  const renamed = renameSymbol(frontier, "name", "person");
  expect(problemsIn(renamed)).toEqual([]);
  expect(labelsOf(generated(renamed, 94, 2))).toEqual(labelsOf(generated(frontier, 94, 2)));
  expect(["", "__proto__", "a.b", "name", "constructor"].map((name) => Boolean(faultInSymbol(frontier, name)))).toEqual(
    [true, true, true, true, false],
  );
});

test("a role is renamed in its template's cards, needs, words and quests, and removed with what names it", () => {
  const world = renameRole(generated(frontier, 94, 2), { table: "arcs", id: "dragon" }, "wyrm", "beast");
  expect(JSON.stringify(world.arcs)).not.toMatch(/wyrm/);
  expect([faultsIn(world), problemsIn(world)]).toEqual([[], []]);
  const { marriage } = renameRole(frontier, { table: "history", id: "marriage" }, "house", undefined).history;
  expect(marriage).toMatchObject({
    roles: [{ id: "who" }],
    needs: [],
    effects: ["married(partner, who)"],
    makes: [{ in: undefined }],
  });
});

test("a fault in a terrain is found before anything is generated", () => {
  const grammar = { ...frontier.grammar, forest: ["new 2 pien;"], "desert-neighbour": ["dessert"] };
  expect(problemsIn({ ...frontier, grammar })).toEqual([
    expect.stringMatching(/^grammar.desert-neighbour: .*"dessert"/),
    expect.stringMatching(/^grammar.forest: .*"pien"/),
  ]);
});

test("samples show a rule's firings and a template's quests", () => {
  expect(ruleSamples(frontier, "town", 0).samples[0].title).toMatch(/^People settled in/);
  const never = { ...frontier.history, town: { ...frontier.history.town, chance: 0 } };
  expect(ruleSamples({ ...frontier, history: never }, "town", 0)).toEqual({
    summary: "It never fired in 64 areas.",
    samples: [],
  });
  const [{ title, lines }] = questSamples(frontier, "dragon", 0).samples;
  expect(title).toMatch(/^The dragon of/);
  expect(lines).toContainEqual({ text: expect.stringMatching(/picks up .* sword/), isInserted: true });
});
