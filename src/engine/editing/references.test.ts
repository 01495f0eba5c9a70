import fc from "fast-check";
import { expect, test } from "vitest";
import { changed, furnished, locked, newWorld } from "../../../test/first-world";
import {
  bank,
  bears,
  castle,
  completeOutline,
  event,
  fact,
  frontier,
  projectOf,
  rovers,
  heist,
} from "../../../test/worlds";
import { checkProject } from "../checks/check";
import { compileWorld } from "../logic/compile";
import { describeEffects, describeEvent, describeFormula, describeState } from "../logic/describe";
import { eventsIn } from "../logic/script";
import { emptyProject } from "../model/project";
import { refsIn, rolesOf, rowAt, TABLES } from "../model/tables";
import { nodesOf } from "../model/trees";
import { scriptOf } from "../story/arc-script";
import { comparePack, mergePack, packOf } from "./packs";
import { idFor, removeRows, renameRows } from "./references";
import { renameRole, roleIdFor } from "./role-names";
import { addRole, removeRole } from "./roles";
import { usagesOf } from "./usages";

const shop = changed(locked(furnished(newWorld("movement", "carrying", "talk", "conflict"))), "mara", {
  facts: ["coins = 200"],
});
const WORLDS = [shop, shop, castle, bank, rovers, bears, frontier];

/** Words that the samples' variables, roles, objects and sentences use, and so could capture. */
const NAMES = ["other", "amount", "self", "who", "here", "place", "actor", "item", "not", "key", "mara", "3", "дверь"];

const errorsIn = (project) =>
  checkProject(project, compileWorld(project))
    .filter(({ severity, message }) => severity === "error" && !message.startsWith("This breaks the rule"))
    .map(({ place, message }) => `${place}: ${message}`);

/** All that a world means, in words in which no id appears. */
function meaningOf(project) {
  const world = compileWorld(project);
  const actions = [...world.operators.values(), ...[...world.interactions.values()].map(({ operator }) => operator)];
  const operators = actions.map((operator) => {
    const names = operator.roles.map((_, slot) => `#${slot}`);
    const needs = operator.needs.map((need) => describeFormula(world, need, names));
    const sentence = describeEvent({ ...world, entities: names.map((label) => ({ label })) }, operator, [
      ...names.keys(),
    ]);
    return [operator.event.label, sentence, needs, describeEffects(world, operator.effects, names)].join(" | ");
  });
  const start = world.predicates.flatMap((predicate) =>
    predicate.definition ? [] : [...world.start.rows(predicate)].map((args) => ({ predicate, args, value: true })),
  );
  const cards = Object.entries(project.arcs).flatMap(([id, arc]) =>
    eventsIn(scriptOf(world, id, arc).beats).map(({ operator, cast }) =>
      [operator.event.label, ...cast.map((entity) => world.entities[entity]?.label)].join(),
    ),
  );
  const held = start.map(({ predicate, args }) => {
    const names = args.map((entity) => world.entities[entity].label);
    return predicate.fact.symmetric
      ? names.sort().join()
      : describeState(world, [{ predicate, args, value: true }], world.start).join();
  });
  return { operators: operators.sort(), start: held.sort(), cards: cards.sort(), errors: errorsIn(project).length };
}

const pickFrom = (options, number) => options[number % options.length];
const withRoles = (project) =>
  refsIn(project, ["facts", "events", "affordances"]).filter((ref) => rolesOf(rowAt(project, ref)).length > 0);
const choices = fc.array(fc.tuple(fc.nat(9973), fc.nat(97), fc.constantFrom(...NAMES)), {
  minLength: 12,
  maxLength: 12,
});

test("after any renames of rows and roles, the meaning is the same", { tags: ["slow"] }, () => {
  fc.assert(
    fc.property(fc.constantFrom(...WORLDS), choices, (start, renames) => {
      const end = renames.reduce((project, [row, number, name]) => {
        const ref = pickFrom(number % 3 ? withRoles(project) : refsIn(project), row);
        if (number % 3 === 0) return renameRows(project, [[ref, idFor(project, ref, name)]]);
        const role = pickFrom(rolesOf(rowAt(project, ref)), number).id;
        return renameRole(project, ref, role, roleIdFor(project, ref, name));
      }, start);
      expect(meaningOf(end)).toEqual(meaningOf(start));
    }),
    { seed: 1, numRuns: 14 },
  );
});

test("after any tidy deletions, nothing dangles", { tags: ["slow"] }, () => {
  fc.assert(
    fc.property(fc.constantFrom(...WORLDS), choices, (start, deletions) => {
      deletions.slice(0, 4).reduce((project, [row, table]) => {
        const ref = pickFrom(
          refsIn(project, [
            pickFrom(
              TABLES.filter((each) => refsIn(project, [each]).length > 0),
              table,
            ),
          ]),
          row,
        );
        const next = removeRows(project, [ref]).project;
        expect(errorsIn(next), `${ref.table}.${ref.id}`).toEqual([]);
        return next;
      }, start);
    }),
    { seed: 2, numRuns: 14 },
  );
});

const canBeReshaped = ({ builtIn, counter, serves, roles }) =>
  !builtIn && !counter?.perHour && !(serves && roles.length === 1);

test("after any role is added or removed, nothing dangles", { tags: ["slow"] }, () => {
  fc.assert(
    fc.property(fc.constantFrom(...WORLDS), choices, (start, edits) => {
      edits.slice(0, 3).reduce((project, [row, number, name]) => {
        const ref = pickFrom(
          withRoles(project).filter((each) => canBeReshaped(rowAt(project, each))),
          row,
        );
        const { kind } = pickFrom(Object.values(project.objects), number);
        const next =
          number % 2
            ? addRole(project, ref, { id: roleIdFor(project, ref, name), kind })
            : removeRole(project, ref, pickFrom(rolesOf(rowAt(project, ref)), number).id);
        expect(errorsIn(next), `${number % 2 ? "add to" : "remove from"} ${ref.table}.${ref.id}`).toEqual([]);
        return next;
      }, start);
    }),
    { seed: 3, numRuns: 14 },
  );
});

test.each([
  ["a staged fact", shop, { table: "facts", id: "holds" }, "item", "A fact that is staged has two roles"],
  [
    "a routine's last",
    frontier,
    { table: "affordances", id: "raise-a-toast" },
    "who",
    "needs a role for whoever uses it",
  ],
])("%s role cannot be removed, and it says why", (_, project, ref, role, why) => {
  expect(() => removeRole(project, ref, role)).toThrow(why);
});

test("an event leaves the crowd's mix only when no character is left to do it", () => {
  const mixWithout = (id) => Object.keys(removeRole(bank, { table: "events", id }, "actor").objects.customers.mix);
  expect(mixWithout("queue")).not.toContain("queue");
  expect(mixWithout("small-talk")).toEqual(Object.keys(bank.objects.customers.mix));
});

test("an affordance that only daily life can read goes with its intention", () => {
  const { project, deleted } = removeRows(frontier, [{ table: "intentions", id: "garden" }]);
  expect(deleted).toContainEqual({ table: "affordances", id: "tend-a-garden" });
  expect(errorsIn(project)).toEqual([]);
});

test("an area whose kind is deleted is still a place", () => {
  const kinds = { ...shop.kinds, cellar: { label: "Cellar", parents: ["place"] } };
  const project = { ...shop, kinds, areas: { ...shop.areas, room: { ...shop.areas.room, kind: "cellar" } } };
  expect(removeRows(project, [{ table: "kinds", id: "cellar" }]).project.areas.room).toEqual(shop.areas.room);
});

test("a variable gives way to a role that takes its name", () => {
  const ref = { table: "events", id: "pick-up" };
  const { needs } = renameRole(shop, ref, "item", roleIdFor(shop, ref, "other")).events["pick-up"];
  expect(needs).toContain("every other-2: person (not holds(other-2, other))");
});

test("a counter's role cannot take the name of its amount", () => {
  expect(roleIdFor(shop, { table: "facts", id: "coins" }, "amount")).toBe("amount-2");
});

test("a story is told as before when a fact gains a role, and when it loses it again", () => {
  const ref = { table: "facts", id: "locked" };
  const wider = addRole(shop, ref, { id: "against", kind: "person" });
  const narrower = removeRole(wider, ref, "against");
  const { lines } = completeOutline(shop, "open(mara, chest)");
  for (const project of [wider, narrower]) {
    expect(errorsIn(project)).toEqual([]);
    expect(completeOutline(project, "open(mara, chest)").lines).toEqual(lines);
  }
  expect(narrower.events.unlock).toEqual(shop.events.unlock);
});

const stepsOf = (project) =>
  [...Object.values(project.events), ...Object.values(project.affordances)].flatMap(({ tree }) =>
    tree ? nodesOf(tree).map(({ node }) => node.type) : [],
  );

test.each([
  ["facts", "holds"],
  ["kinds", "item"],
])("a Hand over step relies on %s.%s, and goes with it", (table, id) => {
  const project = projectOf({
    kinds: { person: { label: "Person", character: true }, item: { label: "Item" } },
    facts: { holds: fact("{a} holds {b}", "a:person b:item", { builtIn: "carrying", single: "a" }) },
    events: {
      pass: event("Pass", "a:person b:person thing", [], [], {
        tree: { type: "hand-over", who: "a", item: "thing", to: "b" },
      }),
    },
  });
  const removal = removeRows(project, [{ table, id }]);
  expect(removal.changed).toContainEqual({ table: "events", id: "pass" });
  expect([stepsOf(removal.project), errorsIn(removal.project)]).toEqual([[], []]);
  expect(usagesOf(project, [{ table: "facts", id: "holds" }])).toEqual([{ table: "events", id: "pass" }]);
});

test.each([shop, castle, bears])("in a pack, each event of $name needs and does all that it did", (project) => {
  for (const ref of refsIn(project, ["events"])) {
    const blank = emptyProject("Blank");
    const arrived = mergePack(blank, comparePack(blank, packOf(project, [ref], "One"))).project;
    const own = (all) => all.filter((told) => told.startsWith(`${project.events[ref.id].label} | `));
    // A condition is simplified by who there is to meet it.
    const { operators } = meaningOf({ ...project, objects: arrived.objects, areas: arrived.areas, arcs: {} });
    expect(own(meaningOf(arrived).operators)).toEqual(own(operators));
  }
});

test("a role that is added and removed again leaves a fact and its uses as they were", () => {
  const fact = { table: "facts", id: "has-key" };
  const again = removeRole(addRole(heist, fact, { id: "lock", kind: "door" }), fact, "lock");
  expect([again.facts, again.events]).toEqual([heist.facts, heist.events]);
});
