/** Exports of stories with beliefs and reactions tell what the product tells, or say what they cannot carry. */
import fc from "fast-check";
import { Compiler } from "inkjs/full";
import { describe, expect, test } from "vitest";
import { holds } from "../src/engine/logic/evaluate";
import { flowOf, openWays } from "../src/engine/story/flow";
import { applySteps } from "../src/engine/story/play-through";
import { exportProject } from "../src/exports/export";
import { compare } from "./ink-playing";
import { conditionIn, inn, innWith, soundWorld } from "./motives";
import { event, fact } from "./worlds";
import { withArc } from "./writing";

const exported = async (project, format) => (await exportProject(project, { format }, {})).contents;

const base = {
  ...innWith({ ann: { goals: [] }, bo: { goals: [] }, cy: { goals: [] } }),
  facts: {
    ...inn.facts,
    fake: fact("the lamp is a fake"),
    lit: fact("{who} is lit up", "who:person", { obvious: true }),
    muddy: fact("it is muddy"),
    alarmed: fact("{who} is alarmed", "who:person"),
  },
  flags: ["fake"],
  events: {
    ...inn.events,
    spill: event("Spill", "a:person", [], ["wet"]),
    mop: event("Mop", "a:person", [], ["not wet", "not muddy"]),
    sneak: event("Spill in secret", "a:person", [], ["wet"], { seenBy: "witness = a" }),
    glow: event("Glow", "a:person", [], ["lit(a)"], { seenBy: "false" }),
    doze: event("Doze", "a:person", [], ["asleep(a)"]),
    earn: event("Earn", "a:person", [], ["coins(a) += 1"]),
    lie: event("Lie", "a:person b:person", [], ["b believes wet"]),
    confess: event("Confess", "a:person b:person", [], ["b believes fake"]),
    idle: event("Idle", "a:person", [], []),
  },
  endings: { yes: { label: "Yes" }, no: { label: "No" } },
};

const reaction = (needs, effects, roles = "") => event("React", roles, needs, effects, { happens: "by-itself" });
const withEvents = (events, project = base) => ({ ...project, events: { ...project.events, ...events } });
const muddy = withEvents({ soak: reaction(["wet", "not muddy"], ["muddy"]) });

const ENDINGS = [
  { id: "yes", ending: "yes" },
  { id: "no", ending: "no" },
];
const fork = (when) => [{ id: "fork", exits: [{ to: "yes", when }, { to: "no" }] }, ...ENDINGS];

/** The player chooses whether each step is played, and the condition then decides the ending. */
function optional(project, steps, when) {
  const next = (i) => (i + 1 < steps.length ? `ask${i + 1}` : "fork");
  const rows = steps.flatMap((step, i) => [
    {
      id: `ask${i}`,
      exits: [
        { to: `b${i * 2 + 1}`, choice: `Do ${i}` },
        { to: next(i), choice: `Skip ${i}` },
      ],
    },
    step,
  ]);
  return withArc(project, [...rows, ...fork(when)]);
}

const routesOf = (count) => (count === 0 ? [""] : routesOf(count - 1).flatMap((route) => [`${route}0`, `${route}1`]));

/** The routes that end in yes. A route has a 1 for each step that is played. */
async function yesInInk(project, count) {
  const compiler = new Compiler((await exportProject(project, { format: "ink", takesUnfinished: true }, {})).contents);
  const story = compiler.Compile();
  expect([...compiler.errors, ...compiler.warnings]).toEqual([]);
  return routesOf(count).filter((route) => {
    story.ResetState();
    for (const digit of route) {
      story.ContinueMaximally();
      story.ChooseChoiceIndex(digit === "1" ? 0 : 1);
    }
    return /^Yes$/m.test(story.ContinueMaximally());
  });
}

/** Where the first way that is open is always taken. */
function endingOnTheBoard(project) {
  const world = soundWorld(project);
  const { stops } = flowOf(world, "main", project.arcs.main);
  const state = world.start.copy();
  let [stop] = stops;
  while (stop.ways.length > 0) {
    const [way] = openWays(stop, applySteps(state, stop.steps));
    applySteps(state, way.steps);
    stop = stops[way.to];
  }
  return stop.beat.ending;
}

describe("ink takes the ways that Beatwright does", () => {
  const secret = { ...base, secrets: { fake: { label: "Fake", fact: "fake", knownBy: ["bo"] } } };
  const mistaken = { ...base, objects: { ...base.objects, ann: { ...base.objects.ann, mistakes: ["wet"] } } };
  const alarm = withEvents({ alarm: reaction(["a believes wet", "not alarmed(a)"], ["alarmed(a)"], "a:person") });
  const rich = withEvents({ boast: reaction(["coins(a) >= 3", "not lit(a)"], ["lit(a)"], "a:person") });
  test.each([
    ["a secret", secret, ["confess cy ann"], "ann believes fake", ["1"]],
    [
      "who knows a secret",
      secret,
      ["confess cy ann"],
      "bo believes fake and not bo believes ann believes fake",
      ["0", "1"],
    ],
    ["a mistake", mistaken, ["mop bo", "mop cy"], "ann believes wet", ["00", "10"]],
    ["a lie", base, ["lie cy ann"], "ann believes wet and not wet and not bo believes wet", ["1"]],
    ["witnesses", base, ["go bo hall", "spill ann"], "bo believes wet", ["11"]],
    ["seenBy", base, ["sneak ann", "spill cy"], "wet and not cy believes wet", ["10"]],
    ["a sleeper", base, ["doze cy", "spill ann"], "cy believes wet", ["01"]],
    ["an obvious fact", base, ["glow bo", "go ann shop"], "ann believes lit(bo)", ["11"]],
    ["a shorthand", base, ["go ann shop", "doze bo"], "ann believes awake(bo)", ["00", "01", "10"]],
    ["a number", base, ["earn ann", "go bo hall", "earn ann"], "bo believes coins(ann) = 2", ["011", "111"]],
    ["a belief about a belief", base, ["go cy shop", "spill ann"], "ann believes cy believes wet", ["01"]],
    ["a reaction", muddy, ["spill ann", "mop ann"], "muddy", ["10"]],
    ["a reaction within a mind", muddy, ["lie cy ann"], "ann believes muddy and not muddy", ["1"]],
    ["a reaction to a belief", alarm, ["go cy shop", "spill ann"], "alarmed(cy)", ["01"]],
    ["a reaction to a number", rich, ["earn ann", "earn ann"], "lit(ann)", ["11"]],
  ])("with %s", async (_, world, steps, when, routes) => {
    const project = optional(world, steps, when);
    expect(await yesInInk(project, steps.length)).toEqual(routes);
    expect(await compare(project, 12)).not.toEqual([]);
  });

  test("with a line that asks about a belief, and changes one", async () => {
    const lines = [{ id: "l0", who: "a", text: "Dry.", when: "not bo believes wet", effects: ["cy believes lit(bo)"] }];
    const remark = { cards: [{ id: "remark", event: "idle", cast: { a: "ann" }, lines }] };
    const project = optional(base, ["go bo hall", "spill ann", remark], "cy believes lit(bo)");
    // Where Bo is in the hall, Cy sees at once that it is not so.
    expect(await yesInInk(project, 3)).toEqual(["001", "011"]);
    expect(await compare(project, 20)).toEqual(["no", "yes"]);
  });

  test("with a beat that is played only on a belief", async () => {
    const mopping = { when: "cy believes wet", cards: [{ id: "mop", event: "mop", cast: { a: "cy" } }] };
    const project = optional(muddy, ["go cy shop", "spill ann", mopping], "muddy");
    expect(await yesInInk(project, 3)).toEqual(["010", "110", "111"]);
    expect(await compare(project, 20)).toEqual(["no", "yes"]);
  });

  test("with a way that sets off a reaction", async () => {
    const exits = [
      { to: "fork", choice: "Spill", effects: ["wet"] },
      { to: "fork", choice: "Leave it" },
    ];
    const project = withArc(muddy, [{ exits }, ...fork("muddy and cy believes muddy")]);
    expect(await yesInInk(project, 1)).toEqual(["1"]);
    expect(endingOnTheBoard(project)).toBe("yes");
    await compare(project, 8);
  });

  test("with a way that changes a belief", async () => {
    const exits = [
      { to: "fork", choice: "Lie", effects: ["cy believes wet"] },
      { to: "fork", choice: "Leave it" },
    ];
    const project = withArc(base, [{ exits }, ...fork("cy believes wet")]);
    expect(await yesInInk(project, 1)).toEqual(["1"]);
    expect(endingOnTheBoard(project)).toBe("yes");
    await compare(project, 8);
  });

  test("with an arc that a belief begins", async () => {
    const main = optional(muddy, ["go bo hall"], "true").arcs.main.beats.slice(0, 2);
    const spill = { id: "fork", cards: [{ id: "spill", event: "spill", cast: { a: "ann" } }] };
    const told = withArc(muddy, [...main, spill, "idle ann", { id: "no", ending: "no" }], { trigger: "true" });
    const beats = [{ id: "yes", cards: [], ending: "yes" }];
    const interruption = { label: "Mud", order: 2, priority: 5, trigger: "bo believes muddy", beats };
    const project = { ...told, arcs: { ...told.arcs, interruption } };
    expect(await yesInInk(project, 1)).toEqual(["1"]);
    expect(await compare(project, 8)).toEqual(["no", "yes"]);
  });
});

const steps = fc.constantFrom(
  ..."ann bo cy"
    .split(" ")
    .flatMap((who) => ["spill", "mop", "sneak", "glow", "doze", "earn", "guess"].map((id) => `${id} ${who}`)),
  ...["go ann shop", "go bo hall", "go cy yard", "go bo yard", "lie cy ann", "lie ann bo", "wade bo", "wade ann"],
);
const person = fc.constantFrom("ann", "bo", "cy");
const question = fc
  .tuple(
    fc.array(person, { maxLength: 2 }),
    fc.constantFrom("wet", "muddy", "fake", "lit(bo)", "alarmed(ann)", "awake(cy)", "at(bo, shop)", "coins(ann) > 1"),
  )
  .map(([believers, asked]) => [...believers, asked].join(" believes "));

test("random stories end in ink as they do on the board, by every route", { tags: ["slow"] }, async () => {
  const world = withEvents(
    {
      alarm: reaction(["lit(a)", "muddy", "not alarmed(a)"], ["alarmed(a)"], "a:person"),
      wade: event("Wade", "a:person", ["fake"], ["if wet then lit(a)"]),
      guess: event("Guess", "a:person", [], ["if a believes wet then alarmed(a)"]),
    },
    { ...muddy, secrets: { fake: { label: "Fake", fact: "fake", knownBy: ["bo"] } } },
  );
  let varied = 0;
  const property = fc.asyncProperty(fc.array(steps, { minLength: 5, maxLength: 5 }), question, async (story, when) => {
    const project = optional(world, story, when);
    const compiled = soundWorld(project);
    const { stops } = flowOf(compiled, "main", project.arcs.main);
    const expected = routesOf(5).filter((route) => {
      const played = [...route].flatMap((digit, i) => (digit === "1" ? stops[i * 2 + 1].steps : []));
      return holds(conditionIn(compiled, when), [], applySteps(compiled.start.copy(), played));
    });
    expect(await yesInInk(project, 5)).toEqual(expected);
    varied += Number(expected.length % 32 > 0);
  });
  await fc.assert(property, { seed: 1, numRuns: 100, endOnFailure: true });
  expect(varied).toBeGreaterThan(20);
});

describe("a loop", () => {
  const rich = withEvents({ boast: reaction(["coins(ann) >= 3", "not muddy"], ["muddy"]) });
  const looping = (more) =>
    withArc(rich, [
      {
        id: "hub",
        exits: [
          { to: "b1", choice: "Work", ...more },
          { to: "b2", choice: "Work again", once: true },
          { to: "fork", choice: "Leave" },
        ],
      },
      { cards: [{ id: "c1", event: "earn", cast: { a: "ann" } }], exits: [{ to: "hub" }] },
      { cards: [{ id: "c2", event: "earn", cast: { a: "ann" } }], exits: [{ to: "hub" }] },
      ...fork("muddy"),
    ]);

  test.each([{ when: "coins(ann) < 6" }, { once: true }])("is followed where it ends (%o)", async (more) => {
    expect(await compare(looping(more), 30)).toEqual(["no", "yes"]);
  });

  test("is refused where it raises a number for ever that a reaction reads", async () => {
    await expect(exported(looping({}), "ink")).rejects.toThrow(/whether it is muddy.*too many ways/);
  });
});

test("a number that a witness is left unsure of is refused, with the event", async () => {
  const world = withEvents({ pay: event("Pay", "a:person", ["coins(a) >= 1"], []) });
  const objects = { ...world.objects, cy: { ...world.objects.cy, mistakes: ["coins(ann) = 0"] } };
  const project = optional({ ...world, objects }, ["pay ann"], "cy believes coins(ann) > 0");
  await expect(exported(project, "twee")).rejects.toMatchObject({
    place: "events.pay",
    message: expect.stringContaining("unsure of that number"),
  });
});

test("Twee keeps a belief in a variable, which a witness's place decides", async () => {
  const twee = await exported(optional(base, ["go bo hall", "spill ann"], "bo believes wet"), "twee");
  expect(twee.match(/<<(set|if) .*?>>/g)).toEqual([
    "<<set $bo_believes_wet to false>>",
    "<<set $at_bo_hall to false>>",
    "<<set $at_bo_hall to true>>",
    "<<set $bo_believes_wet to $at_bo_hall>>",
    "<<if $bo_believes_wet>>",
  ]);
});

test("a screenplay puts beliefs into words", async () => {
  const project = optional(muddy, ["lie cy ann"], "ann believes muddy");
  const { contents, notes } = await exportProject(project, { format: "fountain" }, {});
  expect(notes).toContain("Reactions, and what witnesses come to believe, are not told.");
  expect(contents).toContain("!If Ann believes that it is muddy: go to");
});

test("a hypertext says that it does not follow the player's own walks", async () => {
  const project = optional(
    { ...base, objects: { ...base.objects, cy: { ...base.objects.cy, player: true } } },
    ["spill ann"],
    "bo believes wet",
  );
  const { notes } = await exportProject(project, { format: "ink" }, {});
  expect(notes).toContainEqual(expect.stringContaining("take the player to be where the story has put them"));
});
