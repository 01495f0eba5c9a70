/** An event that is given to the player, and a card that is needed, through the checks and every edit. */
import { expect, test } from "vitest";
import { checkProject } from "../src/engine/checks/check";
import { runsOf } from "../src/engine/dialogue/said";
import { idFor, removeRows, renameRows } from "../src/engine/editing/references";
import { renameRole } from "../src/engine/editing/role-names";
import { usagesOf } from "../src/engine/editing/usages";
import { playersDeeds } from "../src/engine/interaction/players-deeds";
import { compileWorld } from "../src/engine/logic/compile";
import { withWrittenCardsAdopted } from "../src/engine/model/authored-work";
import { translatable } from "../src/engine/writing/translation";
import { arcOf, begin, interact, until } from "./playing";
import { box } from "./towns";
import { event, fact, projectOf } from "./worlds";

const saying = { type: "say", id: "hup", who: "who", text: "Hup!", seconds: 1 };
const bare = projectOf({
  kinds: { person: { label: "Person", character: true }, vase: { label: "Vase" } },
  facts: { whole: fact("{it} is whole", "it:vase") },
  areas: { hall: { label: "the hall", outline: box(0, 0, 9, 9) } },
  objects: {
    me: { label: "Me", kind: "person", position: [1, 1], player: true },
    ann: { label: "Ann", kind: "person", position: [2, 2] },
    vase: { label: "the vase", kind: "vase", position: [3, 3], facts: ["whole"] },
  },
  events: {
    smash: event("Smash", "who:person it:vase", ["whole(it)"], ["not whole(it)"], { byPlayer: "who", tree: saying }),
    admire: event("Admire", "who:person it:vase", ["whole(it)"], [], { duration: 60 }),
  },
});
const response = { id: "no", interaction: "smash", cast: { it: "vase" }, line: "Hands off!" };
const hall = {
  ...bare,
  arcs: { main: arcOf(bare, ["admire ann vase", "admire ann vase"], { responses: [response] }) },
};
const smash = { table: "events", id: "smash" };
const withSmash = (fields) => ({ ...hall, events: { ...hall.events, smash: { ...hall.events.smash, ...fields } } });
const withAffordance = (id, more) => ({ ...hall, affordances: { [id]: event("Pat", "who:person", [], [], more) } });
const problemsOf = (project) =>
  checkProject(project, compileWorld(project)).map(({ place, message }) => `${place}: ${message}`);

test("a response may answer an event, and play gives that answer", () => {
  expect(problemsOf(hall)).toEqual([]);
  const game = begin(hall);
  interact(game, "smash", { who: "me", it: "vase" });
  expect(until(game, "Hands off!").type).toBe("refusal");
});

test.each([
  [
    "a role that the player does not fit",
    withSmash({ byPlayer: "it" }),
    /^events.smash.byPlayer: .*does not fit its role “it”/,
  ],
  ["a role that it lacks", withSmash({ byPlayer: "thief" }), /^events.smash.byPlayer: It has no role called "thief"/],
  [
    "no player",
    { ...hall, objects: { ...hall.objects, me: { ...hall.objects.me, player: undefined } } },
    /^events.smash.byPlayer: .*no character is the player/,
  ],
  [
    "an id that the player has twice",
    withAffordance("smash", { byPlayer: "who" }),
    /^events.smash.byPlayer: An affordance called/,
  ],
  [
    "a response to what the player cannot do",
    withSmash({ byPlayer: undefined }),
    /^arcs.main.responses\[0\]: .*cannot do “Smash”/,
  ],
])("%s is a problem", (_, project, problem) => {
  expect(problemsOf(project)).toEqual([expect.stringMatching(problem)]);
});

test("responses follow the event when it or its role is renamed, and go when it does", () => {
  const responsesOf = (project) => project.arcs.main.responses;
  expect(usagesOf(hall, [smash])).toEqual([{ table: "arcs", id: "main" }]);
  expect(responsesOf(renameRows(hall, [[smash, "break"]]))).toMatchObject([{ interaction: "break" }]);
  expect(responsesOf(renameRole(hall, smash, "it", "thing"))[0].cast).toEqual({ thing: "vase" });
  expect(renameRole(hall, smash, "who", "vandal").events.smash.byPlayer).toBe("vandal");
  expect(responsesOf(removeRows(hall, [smash]).project)).toEqual([]);
});

test("an affordance of the same id that is not the player's has nothing to do with them", () => {
  const affordance = { table: "affordances", id: "smash" };
  const project = withAffordance("smash");
  expect(problemsOf(project)).toEqual([]);
  expect(renameRows(project, [[affordance, "pat"]]).arcs).toEqual(hall.arcs);
  expect(removeRows(project, [affordance]).project.arcs).toEqual(hall.arcs);
});

test("a rename does not give the player one id twice", () => {
  const project = withAffordance("pat", { byPlayer: "who" });
  expect(idFor(project, smash, "pat")).not.toBe("pat");
  expect(idFor(project, { table: "affordances", id: "pat" }, "smash")).not.toBe("smash");
  expect(idFor(project, { table: "events", id: "admire" }, "pat")).toBe("pat");
});

test.each([
  ["events", hall],
  ["affordances", { ...bare, events: {}, affordances: { smash: bare.events.smash } }],
])("what the player says in one of the %s has the id that is translated", (table, project) => {
  const world = compileWorld(project);
  const id = `${table}.smash.say.hup`;
  expect(translatable(project).map((text) => text.id)).toContain(id);
  for (const operator of [world.interactions.get("smash").operator, playersDeeds(world).get("smash")])
    expect(runsOf(world, { operator, cast: [world.player, world.entityById.get("vase").index] })[0][0].line.id).toBe(
      id,
    );
});

test("a planner's card that is marked as needed is the author's", () => {
  const card = { id: "c", event: "admire", cast: {}, needed: true };
  const arc = { label: "Arc", order: 1, beats: [{ id: "b", cards: [{ ...card, origin: "planner" }] }] };
  expect(withWrittenCardsAdopted(arc).beats[0].cards).toEqual([card]);
});
