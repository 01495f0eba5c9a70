import { describe, expect, test } from "vitest";
import { faultsIn, generated, questsOf, tilesOf } from "../../../test/generating";
import { begin } from "../../../test/playing";
import { frontier } from "../../../test/worlds";
import { importPredicates } from "../../formats/predicates/read-predicates";
import { writePredicates } from "../../formats/predicates/write-predicates";
import { checkProject } from "../checks/check";
import { renameRows } from "../editing/references";
import { compileWorld } from "../logic/compile";
import { cardsOf } from "../model/arcs";
import { readProject } from "../model/read-project";
import { withRow } from "../model/tables";
import { writeProject } from "../model/write-project";
import { promptsOf } from "../play/offers";
import { completeArc } from "../story/complete";
import { Generator } from "./generator";
import { cleared, regenerated, rerolled, routeOf } from "./regenerate";
import { rehearsalOf } from "./rehearsal";
import { survey, withBackstories } from "./survey";
import { answerTo, Storyteller } from "./why";

const TEMPLATES = Object.keys(frontier.arcs);
const dragon = generated(frontier, 3, 12, { first: "dragon" });
const [[dragonId, dragonQuest]] = questsOf(dragon).filter(([, { quest }]) => quest.template === "dragon");
const { cast } = dragonQuest.quest;
const withTemplates = (...ids) => ({ ...frontier, arcs: Object.fromEntries(ids.map((id) => [id, frontier.arcs[id]])) });
function entering(project, cell) {
  const generator = new Generator(project);
  generator.enter(cell);
  return generator.finish();
}

test("the sample has no problems, and each template can be completed among its stand-ins", () => {
  expect(checkProject(frontier, compileWorld(frontier))).toEqual([]);
  for (const id of TEMPLATES)
    expect([id, completeArc(compileWorld(rehearsalOf(frontier, id)), id, frontier.arcs[id]).status]).toEqual([
      id,
      "complete",
    ]);
});

test("over 200 seeds nothing is wrong, and every template is used", { tags: ["soak"] }, () => {
  const used = new Set();
  for (let seed = 1; seed <= 200; seed++) {
    const world = generated(frontier, seed, 5);
    expect([seed, faultsIn(world), routeOf(world).length]).toEqual([seed, [], 5]);
    for (const [, { quest }] of questsOf(world)) used.add(quest.template);
  }
  expect([...used].sort()).toEqual(TEMPLATES.toSorted());
});

test("those checks notice a bad neighbour, a lost cause and a quest that cannot be finished", () => {
  const [beside] = tilesOf(dragon).find(([, { tile }]) => `${tile.at}` === "1,0");
  const broken = [
    { ...dragon, generation: { apart: [[dragon.areas[beside].kind, dragon.areas[cast.village].kind]] } },
    { ...dragon, causes: {} },
    withRow(dragon, "objects", cast.blade, { ...dragon.objects[cast.blade], kind: "key" }),
  ];
  expect(broken.map((each) => faultsIn(each).join())).toEqual(
    [/adjacency/, /has no cause/, /cannot be finished/].map((words) => expect.stringMatching(words)),
  );
});

test(
  "a seed and a route give the same bytes, whether at once or an area at a time through a saved file",
  { tags: ["slow"] },
  () => {
    const route = routeOf(generated(frontier, 7, 14));
    const start = { ...frontier, generation: { ...frontier.generation, seed: 7 } };
    const atOnce = new Generator({ ...frontier, generation: { ...frontier.generation, seed: 7 } });
    for (const cell of route) atOnce.enter(cell);
    const stepwise = route.reduce((project, cell) => readProject(writeProject(entering(project, cell))), start);
    expect(questsOf(stepwise).length).toBeGreaterThan(1);
    expect(writeProject(stepwise)).toBe(writeProject(atOnce.finish()));
    expect(writeProject(regenerated(stepwise))).toBe(writeProject(stepwise));
    expect(writeProject(generated(frontier, 8, 14))).not.toBe(writeProject(generated(frontier, 7, 14)));
  },
);

test.each(TEMPLATES)("story first: a world is found that fits %s", (first) => {
  const world = generated(frontier, 11, 4, { first });
  expect(world.arcs[`${first}-e0s0`].quest.template).toBe(first);
  expect(faultsIn(world)).toEqual([]);
});

describe("the dragon", () => {
  test("is promised a den under the fog, which has its caves once it is entered", () => {
    const begun = entering({ ...frontier, generation: { ...frontier.generation, seed: 3, first: "dragon" } }, [0, 0]);
    const { lair } = begun.arcs["dragon-e0s0"].quest.cast;
    expect(begun.areas[lair]).toMatchObject({ kind: "mountain", tile: { at: expect.anything() } });
    expect([begun.areas[lair].tile.entered, begun.areas[lair].facts]).toEqual([undefined, undefined]);
    expect(entering(begun, begun.areas[lair].tile.at).areas[lair].facts).toContain("hollow");
  });

  test("has walls built against it, by reasoning backwards, and is talked about", () => {
    const chain = [`walled(${cast.town})`];
    while (chain.length < 3) chain.push(answerTo(dragon, chain.at(-1)).because[0]);
    expect(chain.slice(1)).toEqual([`afraid(${cast.town}, ${cast.wyrm})`, `threatens(${cast.wyrm}, ${cast.town})`]);
    expect(Object.values(dragon.causes).some(({ hint }) => hint?.text.includes(dragon.objects[cast.wyrm].label))).toBe(
      true,
    );
  });

  test("has deeper causes on demand, which change no earlier answer and nothing in the world", () => {
    const statement = `threatens(${cast.wyrm}, ${cast.town})`;
    const { id, cause } = new Storyteller(dragon).deepen(statement);
    const told = withRow(dragon, "causes", id, cause);
    const whole = withBackstories(dragon);
    expect(answerTo(told, statement).reasons).toEqual([
      ...answerTo(dragon, statement).reasons,
      expect.stringContaining(dragon.areas[cast.town].label),
    ]);
    expect(new Storyteller(told).deepen(statement)).toBeUndefined();
    expect(answerTo(whole, statement)).toEqual(answerTo(told, statement));
    expect(answerTo(whole, `wronged(${cast.wyrm}, ${cast.town})`).because).toEqual([`starved(${cast.town})`]);
    expect({ ...whole, causes: {} }).toEqual({ ...dragon, causes: {} });
  });

  test("is played to its end by a player who does what is asked", () => {
    const game = begin({ ...dragon, arcs: { [dragonId]: dragonQuest } });
    for (let turn = 0; turn < 400 && game.standing.type === "playing"; turn++) {
      const offer = promptsOf(game).at(0)?.offers[0];
      if (offer && !game.player.errand) game.send(offer.order);
      game.advanceTo(game.time + 3000);
    }
    expect(game.board.journal.entries.map(({ text }) => text).join(" ")).toMatch(
      /puts out.*fights.*no more danger.*is over/,
    );
  });

  test("gains its tale when a town with a pub is entered later", { tags: ["slow"] }, () => {
    const found = Array.from(
      { length: 12 },
      (_, seed) => generated(withTemplates("dragon"), seed, 14, { first: "dragon" }).arcs["dragon-e0s0"],
    );
    const later = found.filter(({ quest }) => quest.cast.inn && quest.cast.inn !== quest.cast.village);
    expect(later.length).toBeGreaterThan(0);
    for (const arc of later)
      expect(cardsOf(arc).find(({ event }) => event === "hear-the-tale")).toMatchObject({
        cast: { teller: arc.quest.cast.teller },
      });
    for (const arc of found.filter(({ quest }) => !quest.cast.inn))
      expect(cardsOf(arc).find(({ event }) => event === "hear-the-tale").origin).toBe("planner");
  });
});

test("a partly ordered template visits the nearer site first, as far as its lines allow", { tags: ["slow"] }, () => {
  const orders = new Set();
  for (let seed = 0; seed < 24; seed++) {
    const arc = structuredClone(frontier.arcs.treasure);
    arc.beats.unshift(...arc.beats.splice(2, 1));
    const [[, quest]] = questsOf(generated({ ...frontier, arcs: { treasure: arc } }, seed, 3, { first: "treasure" }));
    orders.add(
      cardsOf(quest)
        .map(({ id }) => id.slice(-1))
        .join(""),
    );
  }
  expect([...orders].sort()).toEqual(["1234", "1324"]);
});

test("a quest is not offered where the planner cannot prove it, or where it would ruin an open one", () => {
  const noSword = structuredClone(withTemplates("wolves"));
  noSword.arcs.wolves.template.sites[0].makes = [];
  expect(() => generated(noSword, 1, 3, { first: "wolves" })).toThrow(/arcs.wolves: .*planner found no way/);

  const quest = (event) => ({
    label: event,
    order: 1,
    beats: [{ id: "beat", cards: [{ id: "card", event, cast: { actor: "hero" } }] }],
    template: { sites: [{ id: "start" }, { id: "far", promised: true, within: 8 }] },
  });
  const deed = (needs, effects) => ({ label: "Deed", roles: [{ id: "actor", kind: "hero" }], needs, effects });
  const vowing = (effects) => ({
    ...frontier,
    facts: { ...frontier.facts, sworn: { sentence: "the vow is taken" } },
    events: { ...frontier.events, swear: deed(["not sworn"], effects) },
    arcs: { vow: quest("swear") },
  });
  const count = (project) =>
    questsOf(
      [
        [0, 0],
        [1, 0],
        [2, 0],
      ].reduce(entering, { ...project, generation: { seed: 1, questChance: 1 } }),
    ).length;
  expect([count(vowing([])), count(vowing(["sworn"]))]).toEqual([3, 1]);
});

describe("regenerating", () => {
  const reseeded = (project) =>
    regenerated({ ...project, generation: { ...project.generation, seed: 99, first: undefined } });

  test("a reroll changes one area and what rested on it, and leaves the world sound", { tags: ["slow"] }, () => {
    for (const [id, { tile }] of tilesOf(dragon).slice(0, 8)) {
      const next = rerolled({ ...dragon, generation: { ...dragon.generation, first: undefined } }, id);
      expect([id, faultsIn(next, false), routeOf(next)]).toEqual([id, [], routeOf(dragon)]);
      expect(next.areas[id].tile.roll).toBe((tile.roll ?? 0) + 1);
      for (const [other, { kind }] of tilesOf(dragon).filter(([each]) => each !== id))
        expect(next.areas[other].kind).toBe(kind);
    }
  });

  test("a hand edit, a locked area and their quests survive a new seed", () => {
    const edited = withRow(dragon, "objects", cast.wyrm, { ...dragon.objects[cast.wyrm], label: "Old Smoky" });
    const [id, area] = tilesOf(dragon).find(([, { tile }]) => tile.entered === 5);
    const next = reseeded(withRow(edited, "areas", id, { ...area, tile: { ...area.tile, locked: true } }));
    expect(next.objects[cast.wyrm].label).toBe("Old Smoky");
    expect(next.arcs[dragonId].beats).toEqual(dragonQuest.beats);
    for (const { gives } of Object.values(dragon.causes).filter((cause) => cause.area === id))
      for (const [thing] of gives.map((each) => each.split(" is ")).filter((parts) => parts.length > 1))
        expect((next.objects[thing] ?? next.areas[thing]).label).toBe(
          (dragon.objects[thing] ?? dragon.areas[thing]).label,
        );
    expect(faultsIn(next, false)).toEqual([]);
    expect(tilesOf(next).map(([, { label }]) => label)).not.toEqual(tilesOf(dragon).map(([, { label }]) => label));
  });

  test("clearing leaves what the project began with", () => {
    expect(
      writeProject({
        ...cleared(withBackstories(dragon)),
        generation: frontier.generation,
        objects: { ...cleared(dragon).objects, hero: frontier.objects.hero },
      }),
    ).toBe(writeProject(frontier));
  });

  test("a kind or a fact can be given another id, in rules, templates and causes alike", () => {
    const renamed = renameRows(frontier, [
      [{ table: "facts", id: "threatens" }, "menaces"],
      [{ table: "kinds", id: "town" }, "borough"],
    ]);
    expect(faultsIn(generated(renamed, 3, 4, { first: "dragon" }))).toEqual([]);
  });
});

test.each([
  [
    "endless recursion",
    { grammar: { ...frontier.grammar, biome: ["forest"], forest: ["#forest# new tree;"] } },
    /^grammar.forest: .*goes on expanding/,
  ],
  [
    "a runaway rule",
    {
      history: {
        breed: { label: "Breed", stage: "history", roles: [{ id: "one" }], makes: [{ id: "more", kind: "bush" }] },
      },
    },
    /^history.breed: The rules fired 300 times/,
  ],
  [
    "too wide a rule",
    {
      history: {
        wide: {
          label: "Wide",
          stage: "history",
          roles: [..."abcdefghij"].map((id) => ({ id })),
          needs: ["j is dragon"],
        },
      },
    },
    /^history.wide: More than/,
  ],
  [
    "biomes that cannot meet",
    { generation: { apart: [["land", "land"]] } },
    /^generation.apart\[0\]: No biome may lie/,
  ],
  [
    "a site that no terrain fits",
    { generation: { first: "dragon" }, grammar: { ...frontier.grammar, "maybe-caves": [""] } },
    /^arcs.dragon.template.sites\[\d\]: No world was found/,
  ],
  [
    "a terrain that cannot be read",
    { grammar: { ...frontier.grammar, biome: ["forest"], forest: ["lots of trees;"] } },
    /^grammar.forest: “lots of trees” is neither/,
  ],
])("%s ends with the rule named, and changes nothing", (_, parts, message) => {
  const project = { ...frontier, ...parts };
  const before = writeProject(project);
  expect(() => generated(project, 1, 5)).toThrow(message);
  expect(writeProject(project)).toBe(before);
});

test("a survey shows the rules that never fire", () => {
  const never = { label: "Never", stage: "history", needs: ["false"], makes: [{ id: "thing", kind: "bush" }] };
  const { rules, biomes } = survey(withRow(frontier, "history", "never", never), 6, 10);
  expect([
    rules.never,
    rules.town > 0,
    rules.custom > 0,
    Object.values(biomes).reduce((sum, count) => sum + count),
  ]).toEqual([0, true, true, 60]);
});

test("facts in predicate form come back as they went out, and a stranger's are taken in", () => {
  const text = writePredicates(dragon);
  expect(text).toContain(`hasBiome(${cast.lair}, mountain);\n`);
  const lines = (written) =>
    written
      .split("\n")
      .filter((line) => !line.includes("hero"))
      .sort();
  expect(lines(writePredicates(importPredicates(frontier, text)))).toEqual(lines(text));

  const foreign = importPredicates(
    frontier,
    "ISAREA(Glen); hasbiome(Glen, forest); % home\r\nhasBiome(Moor, heath); isUndefined(Moor); isConnected(Glen, Moor);\n" +
      "isInn(Inn0); contains(Glen, Inn0); famousFor(Inn0, pies);",
  );
  expect(compileWorld(foreign).problems).toEqual([]);
  expect(foreign).toMatchObject({
    areas: { glen: { tile: { entered: 1 } }, moor: { kind: "heath" } },
    objects: { inn0: { kind: "inn", facts: ["famous-for(pies)"] } },
  });
  expect(entering(foreign, foreign.areas.moor.tile.at).areas.moor.tile.entered).toBe(2);
  expect(() => importPredicates(frontier, "isArea(a);\nwalled(a, b);")).toThrow(
    "line 2, column 1: It takes 1 participant, not 2.",
  );
});
