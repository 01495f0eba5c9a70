import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { compileWorld } from "../src/engine/logic/compile";
import { describeFormula } from "../src/engine/logic/describe";
import { holds } from "../src/engine/logic/evaluate";
import { parseCondition } from "../src/engine/logic/parse";
import { printCondition } from "../src/engine/logic/print";
import { renameRows } from "../src/engine/editing/references";
import { after } from "../src/engine/planner/validate";
import { Analysis } from "../src/engine/story/analysis";
import { flowOf } from "../src/engine/story/flow";
import { applySteps } from "../src/engine/story/play-through";
import { conditionIn, deedIn, inn, innWith, randomMotives, soundWorld } from "./motives";
import { event, fact } from "./worlds";

/** Those of some conditions that hold after some events. */
function holding(project, steps, ...conditions) {
  const world = soundWorld(project);
  const formulas = conditions.map((text) => conditionIn(world, text));
  const state = steps.reduce((before, step) => after(deedIn(world, step), before), world.start);
  return conditions.filter((_, i) => holds(formulas[i], [], state));
}
const expectAll = (project, steps, ...conditions) => expect(holding(project, steps, ...conditions)).toEqual(conditions);

describe("the language", () => {
  test.each([
    ["ann believes holds(bo, lamp)"],
    ["ann believes bo believes wet"],
    ["ann believes not wet", "not ann believes wet"],
    ["ann believes coins(bo) != coins(bo)"],
    ["coins(bo) > ann believes coins(bo) + 1"],
    ["believes(ann, bo) and believes"],
  ])("reads and prints %s", (text, printed = text) => {
    expect(printCondition(parseCondition(text))).toBe(printed);
    expect(parseCondition(printed)).toEqual(parseCondition(text));
  });

  test("puts a belief into words", () => {
    const world = soundWorld(inn);
    expect(describeFormula(world, conditionIn(world, "ann believes holds(bo, lamp)"), [])).toBe(
      "Ann believes that Bo holds the lamp",
    );
  });

  test.each([
    [innWith({ ann: { goals: ["lamp believes wet"] } }), "objects.ann.goals[0]", /not a character/],
    [innWith({ ann: { goals: ["more coins(nobody)"] } }), "objects.ann.goals[0]", /no role or object called "nobody"/],
    [innWith({ ann: { mistakes: ["wet or asleep(bo)"] } }), "objects.ann.mistakes[0]", /one fact/],
    [innWith({ ann: { mistakes: ["awake(bo)"] } }), "objects.ann.mistakes[0]", /worked out/],
    [{ ...inn, secrets: { s: { label: "S", fact: "wet", knownBy: [] } } }, "secrets.s.fact", /not so at the start/],
    [{ ...inn, events: { e: event("E", "", [], [], { seenBy: "asleep(viewer)" }) } }, "events.e.seenBy", /"viewer"/],
    [
      { ...inn, events: { e: event("Mint", "", [], ["coins(bo) += 1"], { happens: "by-itself" }) } },
      "events",
      /“Mint” happens by itself again and again/,
    ],
  ])("reports a fault with its place: %#", (project, place, message) => {
    expect(compileWorld(project).problems).toMatchObject([{ place, message: expect.stringMatching(message) }]);
  });

  test("renaming reaches wants, mistakes, secrets and witnesses", () => {
    const project = {
      ...innWith({
        ann: { goals: ["more coins(bo)", "bo believes holds(self, lamp)"], mistakes: ["bo believes coins(bo) = 4"] },
      }),
      secrets: { s: { label: "S", fact: "holds(bo, lamp)", instead: "coins(bo) = 2", knownBy: ["bo"] } },
      events: { e: event("E", "", [], [], { seenBy: "witness = bo" }) },
    };
    const renamed = renameRows(project, [
      [{ table: "objects", id: "bo" }, "di"],
      [{ table: "facts", id: "coins" }, "gold"],
    ]);
    expect(renamed.objects.ann).toMatchObject({
      goals: ["more gold(di)", "di believes holds(self, lamp)"],
      mistakes: ["di believes gold(di) = 4"],
    });
    expect(renamed.secrets.s).toEqual({
      label: "S",
      fact: "holds(di, lamp)",
      instead: "gold(di) = 2",
      knownBy: ["di"],
    });
    expect(renamed.events.e.seenBy).toBe("witness = di");
  });
});

describe("what people believe", () => {
  const SALE = ["go ann shop", "buy ann bo lamp"];

  test("is the truth at first", () =>
    expectAll(inn, [], "cy believes holds(bo, lamp)", "ann believes cy believes near(ann, cy)"));

  test("follows what they witness, and not what they do not", () =>
    expectAll(
      inn,
      SALE,
      "bo believes holds(ann, lamp)",
      "cy believes at(ann, shop)",
      "cy believes holds(bo, lamp)",
      "ann believes cy believes holds(bo, lamp)",
    ));

  test("someone who cannot see witnesses nothing", () =>
    expectAll(innWith({ cy: { facts: ["asleep"] } }), SALE, "cy believes at(ann, hall)"));

  test("on arriving they see who is there and who has gone, and not what is in a pocket", () =>
    expectAll(
      inn,
      [...SALE, "go bo yard", "go cy shop"],
      "cy believes not at(bo, shop)",
      "cy believes not at(bo, yard)",
      "cy believes holds(bo, lamp)",
    ));

  test("an obvious fact is seen on arriving", () => {
    const facts = { ...inn.facts, holds: { ...inn.facts.holds, obvious: true } };
    expectAll({ ...inn, facts }, [...SALE, "go cy shop"], "cy believes holds(ann, lamp)");
  });

  test("a witness learns what made the event possible, and grows unsure of a number", () => {
    const project = innWith({ cy: { position: [10, 4], mistakes: ["holds(cy, lamp)", "coins(ann) = 0"] } });
    expectAll(project, SALE, "cy believes holds(ann, lamp)");
    expect(holding(project, SALE, "cy believes coins(ann) >= 0", "cy believes coins(ann) < 0")).toEqual([]);
  });

  test("a lie is believed by its hearer alone, and its teller knows that", () =>
    expectAll(
      inn,
      ["say-where cy ann bo yard"],
      "ann believes at(bo, yard)",
      "cy believes at(bo, shop)",
      "cy believes ann believes at(bo, yard)",
      "bo believes ann believes at(bo, shop)",
    ));

  test("nobody knows of a mistake, and whoever has it takes it to be common", () =>
    expectAll(
      innWith({ ann: { mistakes: ["wet"] } }),
      [],
      "ann believes wet",
      "bo believes ann believes not wet",
      "ann believes bo believes wet",
    ));

  test("those who know a secret know who does not", () => {
    const secrets = {
      lamp: { label: "The lamp", fact: "holds(bo, lamp)", instead: "holds(cy, lamp)", knownBy: ["ann", "bo"] },
    };
    expectAll(
      { ...inn, secrets },
      [],
      "ann believes bo believes holds(bo, lamp)",
      "cy believes holds(cy, lamp)",
      "ann believes cy believes holds(cy, lamp)",
      "cy believes ann believes holds(cy, lamp)",
    );
  });

  test("a reaction happens in the world, and in each mind in which it can", () => {
    const project = {
      ...inn,
      facts: { ...inn.facts, glad: fact("{who} is glad", "who:person") },
      events: {
        ...inn.events,
        cheer: event("Cheer", "a:person", ["holds(a, lamp)", "not glad(a)"], ["glad(a)"], { happens: "by-itself" }),
      },
    };
    expectAll(project, [], "glad(bo)", "not glad(ann)");
    expectAll(project, SALE, "glad(ann)", "bo believes glad(ann)", "cy believes not glad(ann)");
  });

  test("a reaction may turn on a belief", () => {
    const events = {
      ...inn.events,
      weep: event("Weep", "", ["ann believes at(bo, yard)", "not wet"], ["wet"], { happens: "by-itself" }),
    };
    expectAll({ ...inn, events }, ["say-where cy ann bo yard"], "wet", "cy believes wet", "bo believes not wet");
  });
});

test("following every route agrees with playing each, where conditions ask about beliefs", () => {
  const person = fc.constantFrom("ann", "bo", "cy");
  const asked = fc.tuple(fc.array(person, { maxLength: 2 }), fc.constantFrom("p", "q", "r", "s"), fc.boolean());
  let failing = 0;
  for (const [{ project }, [believers, flag, isSo]] of fc.sample(fc.tuple(randomMotives, asked), {
    seed: 5,
    numRuns: 200,
  })) {
    const world = soundWorld(project);
    const until = `${believers.map((who) => `${who} believes `).join("")}${isSo ? "" : "not "}${flag}`;
    const ids = ["e0", "e1", "e2", "e3"];
    const castOf = (id) =>
      Object.fromEntries(project.events[id].needs.flatMap((need) => (/^x\d = /.test(need) ? [need.split(" = ")] : [])));
    const beats = ids.flatMap((id, i) => [
      {
        id: `ask-${i}`,
        cards: [],
        exits: [
          { id: "yes", to: `do-${i}`, choice: "Yes" },
          { id: "no", to: `ask-${i + 1}`, choice: "No" },
        ],
      },
      { id: `do-${i}`, cards: [{ id: `card-${i}`, event: id, cast: castOf(id) }] },
    ]);
    const flow = flowOf(world, "arc", { label: "Arc", order: 1, beats: [...beats, { id: "ask-4", cards: [], until }] });
    const ends = ids.reduce(
      (states, _, i) => states.flatMap((state) => [state, applySteps(state.copy(), flow.stops[i * 2 + 1].steps)]),
      [world.start],
    );
    const fails = ends.some((state) => !holds(conditionIn(world, until), [], state));
    const { faults } = new Analysis(world, flow, {});
    expect(
      faults.some(({ fault }) => fault.type === "until"),
      `${until} ${JSON.stringify(project)}`,
    ).toBe(fails);
    failing += Number(fails);
  }
  expect(failing).toBeGreaterThan(40);
  expect(failing).toBeLessThan(180);
});
