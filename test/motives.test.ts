import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readProject } from "../src/engine/model/read-project";
import { validateReasons } from "../src/engine/planner/validate-reasons";
import { completeArc } from "../src/engine/story/complete";
import { readFileSync } from "node:fs";
import { deedIn, hasStoryByBruteForce, inn, innWith, randomMotives, soundWorld, storyFor, wordsFor } from "./motives";
import { event } from "./worlds";

const told = (world, story) => story.map((event) => wordsFor(world, event));
const reasonsIn = (world, event) =>
  event.reasons.map(({ who, plan }) => `${world.entities[who].id}: ${told(world, plan).join(", ")}`);
const cardsOf = ({ beats }) =>
  beats.flatMap(({ cards }) =>
    cards.flatMap((card) =>
      [...(card.moves ?? []), card].map(({ event, cast }) => [event, ...Object.values(cast)].join(" ")),
    ),
  );
const arcOf = (...beats) => ({
  label: "Arc",
  order: 1,
  beats: beats.map((beat, i) => ({ id: `b${i}`, cards: [], ...beat })),
});
const cardOf = (event, cast) => ({ cards: [{ id: `c-${event}`, event, cast }] });

test("on small random worlds, there is a story just when brute force finds one, and none is left undecided", () => {
  const seen = { impossible: 0, found: 0, relyingOnOthers: 0, turningOnMistakes: 0 };
  for (const { project, ending } of fc.sample(randomMotives, { seed: 21, numRuns: 1200 })) {
    const world = soundWorld(project);
    const story = storyFor(world, ending);
    const exists = hasStoryByBruteForce(world, ending);
    expect(Array.isArray(story) || story, JSON.stringify(project)).toBe(exists || "exhausted");
    seen[exists ? "found" : "impossible"]++;
    const plans = exists ? story.flatMap(({ reasons }) => reasons.flatMap(({ plan }) => plan)) : [];
    seen.relyingOnOthers += Number(plans.some(({ reasons }) => reasons.length > 0));
    seen.turningOnMistakes += Number(exists !== hasStoryByBruteForce(soundWorld(withoutMistakes(project)), ending));
  }
  expect(Math.min(...Object.values(seen)), JSON.stringify(seen)).toBeGreaterThan(5);
}, 60_000);

function withoutMistakes(project) {
  const objects = Object.entries(project.objects).map(([id, object]) => [id, { ...object, mistakes: [] }]);
  return { ...project, objects: Object.fromEntries(objects) };
}

describe("wants", () => {
  test("a sale needs a reason on both sides, and each gets one", () => {
    const world = soundWorld(inn);
    const story = storyFor(world, "holds(ann, lamp) and at(bo, shop)");
    expect(told(world, story)).toEqual(["go ann shop", "buy ann bo lamp"]);
    expect(reasonsIn(world, story[0])).toEqual(["ann: buy ann bo lamp"]);
    expect(reasonsIn(world, story[0].reasons[0].plan[0])).toEqual(["bo: "]);
    expect(reasonsIn(world, story[1])).toEqual(["ann: ", "bo: "]);
  });

  test("a stronger want outweighs any amount of a weaker one", () => {
    const world = soundWorld(innWith({ bo: { goals: ["holds(self, lamp)", "more coins(self)"] } }));
    expect(storyFor(world, "holds(ann, lamp)")).toBe("exhausted");
  });

  test("a kind's wants come before a character's own, unless the character says them again", () => {
    const kinds = { ...inn.kinds, person: { ...inn.kinds.person, goals: ["more coins(self)"] } };
    const lampLover = (goals) => soundWorld({ ...innWith({ ann: { goals } }), kinds });
    expect(storyFor(lampLover(["holds(self, lamp)"]), "holds(ann, lamp)")).toBe("exhausted");
    expect(storyFor(lampLover(["holds(self, lamp)", "more coins(self)"]), "holds(ann, lamp)")).toHaveLength(2);
  });

  test.each([{ goals: undefined }, { goals: ["holds(self, lamp)"], obliging: true }])(
    "%j does whatever the story needs",
    (bo) => {
      const world = soundWorld(innWith({ bo }));
      expect(told(world, storyFor(world, "holds(ann, lamp)"))).toEqual(["go ann shop", "buy ann bo lamp"]);
    },
  );

  test("a plan of forty steps that could come in any order is found and checked", () => {
    const crates = Array.from({ length: 40 }, (_, i) => [`crate-${i}`, { label: `Crate ${i}`, kind: "item" }]);
    const { objects } = innWith({ cy: { goals: ["every i: item (holds(self, i))"] } });
    const events = { take: event("Take", "a:person item:item", ["a = cy"], ["holds(a, item)"]) };
    const world = soundWorld({ ...inn, objects: { ...objects, ...Object.fromEntries(crates) }, events });
    const story = storyFor(world, "every i: item (holds(cy, i))");
    expect([story.length, story[0].reasons[0].plan.length]).toEqual([41, 40]);
  });

  test("a plan need not come off", () => {
    const world = soundWorld(innWith({ ann: { mistakes: ["at(bo, yard)"] } }));
    const [step] = storyFor(world, "at(ann, yard)");
    expect(reasonsIn(world, step)).toEqual(["ann: buy ann bo lamp"]);
  });

  test("the planner finds a lie that brings someone where the story wants them", () => {
    const world = soundWorld(innWith({ cy: { goals: ["at(ann, yard)"] } }));
    const story = storyFor(world, "at(ann, yard) and ann believes not at(bo, shop)");
    expect(told(world, story)).toEqual(["say-where cy ann bo yard", "go ann yard"]);
    expect(reasonsIn(world, story[0])).toEqual(["cy: go ann yard"]);
  });

  test("where reasons could go on for ever, the answer is undecided", () => {
    const events = {
      ...inn.events,
      work: { label: "Work", roles: [{ id: "a", kind: "person" }], effects: ["coins(a) += 2"] },
    };
    const world = soundWorld({
      ...innWith({ ann: { goals: ["coins(self) = 0 - 1"] }, bo: { goals: ["more coins(self)"] } }),
      events,
    });
    expect(storyFor(world, "coins(bo) % 2 = 1 and coins(bo) > 0", { work: 2e6 })).toBe("gave-up");
  });
});

describe("the validator", () => {
  const world = soundWorld(inn);
  const [ann, bo] = ["ann", "bo"].map((id) => world.entityById.get(id).index);
  const step = (text, ...reasons) => ({ ...deedIn(world, text), reasons });
  const sale = step("buy ann bo lamp", { who: bo, plan: [] });
  const faultIn = (...events) => validateReasons(world, { beats: [{ events }] })?.why;

  test.each([
    [undefined, [sale]],
    ["no gain", []],
    ["no reason", [step("buy ann bo lamp")]],
    ["impossible", [step("go ann yard"), sale]],
    ["needless step", [step("go ann yard"), step("go ann shop"), sale]],
    ["unforeseeable", [step("rain"), sale]],
  ])("finds %s", (why, plan) => expect(faultIn(step("go ann shop", { who: ann, plan }))).toBe(why));

  test("wants a reason for every inserted step, and none for the author's own", () => {
    expect(faultIn(step("go ann yard"))).toBe("no reason");
    expect(faultIn({ ...step("go ann yard"), inserted: false })).toBeUndefined();
  });

  test("takes a card for a reason only if it is still to come", () => {
    const card = { ...deedIn(world, "buy ann bo lamp"), inserted: false };
    const walk = step("go ann shop", { who: ann, plan: [], part: { card } });
    expect(faultIn(walk, card)).toBeUndefined();
    expect(faultIn(walk)).toBe("not their card");
  });
});

describe("Complete", () => {
  test("never refuses a card, and lets its actor get ready for it", () => {
    const world = soundWorld(innWith({ ann: { goals: ["more coins(self)"] } }));
    const { arc } = completeArc(world, "arc", arcOf(cardOf("buy", { buyer: "ann", seller: "bo", item: "lamp" })));
    expect(cardsOf(arc).at(-1)).toBe("buy ann bo lamp");
    expect(cardsOf(arc).slice(0, -1)).toEqual([expect.stringMatching(/^go (ann shop|bo hall)$/)]);
  });

  test("brings someone to where a card has an accident befall them", () => {
    const slip = event("Slip", "a:person", ["at(a, yard)"], ["asleep(a)"], { happens: "by-accident" });
    const world = soundWorld({ ...inn, events: { ...inn.events, slip } });
    expect(cardsOf(completeArc(world, "arc", arcOf(cardOf("slip", { a: "cy" }))).arc)).toEqual([
      "go cy yard",
      "slip cy",
    ]);
  });

  test.each([
    ["someone's own reason", ["wet"], "splash bo"],
    ["an accident", ["true"], "rain"],
  ])("has %s make the mess that a card clears up, and not the card's actor", (_, goals, cause) => {
    const events = {
      rain: inn.events.rain,
      splash: event("Splash", "a:person", [], ["wet"]),
      mop: event("Mop", "a:person", ["wet"], ["not wet"]),
    };
    const world = soundWorld({ ...innWith({ bo: { goals } }), events });
    expect(cardsOf(completeArc(world, "arc", arcOf(cardOf("mop", { a: "cy" }))).arc)).toEqual([cause, "mop cy"]);
  });

  test("lets someone whom the story has wronged put it right, though they were content at first", () => {
    const events = {
      splash: event("Splash", "a:person", ["not wet"], ["wet"]),
      mop: event("Mop", "a:person", ["wet"], ["not wet"]),
    };
    const world = soundWorld({ ...innWith({ ann: { goals: ["not wet"] } }), events });
    const twice = ["once", "again"].map((id) => ({ cards: [{ id, event: "splash", cast: { a: "cy" } }] }));
    expect(cardsOf(completeArc(world, "arc", arcOf(...twice)).arc)).toEqual(["splash cy", "mop ann", "splash cy"]);
  });

  test("says whose motive stands in the way", () => {
    const world = soundWorld(innWith({ bo: { goals: ["holds(self, lamp)"] } }));
    expect(
      completeArc(world, "arc", arcOf({ until: "holds(cy, lamp) or coins(bo) > 0 and at(bo, shop)" })),
    ).toMatchObject({
      status: "impossible",
      reason: expect.stringMatching(/It could happen with “.*”, but (Ann|Bo) has no reason for that\.$/),
    });
  });

  test("blames nobody's motive for what could not happen anyway", () => {
    const { status, reason } = completeArc(soundWorld(inn), "arc", arcOf({ until: "holds(cy, lamp)" }));
    expect([status, /reason/.test(reason)]).toEqual(["impossible", false]);
  });

  test("keeps an event that only gives someone their reason", () => {
    const world = soundWorld(innWith({ cy: { goals: ["at(ann, yard)"] }, ann: { goals: ["holds(self, lamp)"] } }));
    const ending = arcOf({ until: "at(ann, yard) and not holds(ann, lamp) and ann believes not at(bo, shop)" });
    expect(cardsOf(completeArc(world, "arc", ending).arc)).toEqual(["say-where cy ann bo yard", "go ann yard"]);
  });

  test("a curator who wants to guard the jewel opens no door", () => {
    const museum = readProject(readFileSync("test/fixtures/faults/museum/curator-helps.story.json", "utf8"));
    const [[id, arc]] = Object.entries(museum.arcs);
    const swipes = (project) =>
      cardsOf(completeArc(soundWorld(project), id, arc).arc).filter((card) => card.startsWith("swipe"));
    expect(swipes(museum)).toEqual(["swipe curator"]);
    const curator = { ...museum.objects.curator, goals: ["not some c: crew (holds(c, jewel))"] };
    expect(swipes({ ...museum, objects: { ...museum.objects, curator } })).toEqual([
      expect.not.stringContaining("curator"),
    ]);
  });
});
