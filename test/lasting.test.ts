/** Facts that time and routines change: what the checks and Complete say of a story is what play does with it. */
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { checkDeadEnds, checkReach } from "../src/engine/checks/arcs";
import { checkProject } from "../src/engine/checks/check";
import { notesOn } from "../src/engine/checks/notes";
import { lifeOptionsOf } from "../src/engine/model/life-options";
import { duplicateRows, packOf } from "../src/engine/editing/packs";
import { removeRows, renameRows } from "../src/engine/editing/references";
import { renameRole } from "../src/engine/editing/role-names";
import { playbookOf } from "../src/engine/interaction/playbook";
import { compileWorld } from "../src/engine/logic/compile";
import { mergeProjects } from "../src/engine/merging/merge";
import { validate } from "../src/engine/planner/validate";
import { completeArc } from "../src/engine/story/complete";
import { playedScript } from "../src/engine/story/routes";
import { gamebookOf } from "../src/formats/gamebook/gamebook";
import { writePddl } from "../src/formats/pddl/write-pddl";
import { CUTTING, mill, way, withArc } from "./mill";
import { begin, lines, until } from "./playing";

const withFact = (id, fields) => ({ ...mill, facts: { ...mill.facts, [id]: { ...mill.facts[id], ...fields } } });
const inDark = { ...mill, flags: ["dark"] };
function problemsOf(project) {
  const world = compileWorld(project);
  return [...checkDeadEnds(project, world), ...checkProject(project, world), ...checkReach(project, world)].map(
    ({ severity, place, message }) => `${severity} ${place}: ${message}`,
  );
}
const played = (project) => begin(project, { life: lifeOptionsOf(project) });

describe("a story that time or a routine moves on has no problem, and plays", () => {
  test.each([
    ["a trigger on a drive", withArc(["wave bo"], { trigger: "hunger(ann) >= 3" }), "Bo waves", 90],
    ["a trigger on what a routine does", withArc(["burn bo"], { trigger: "stacked" }), "Bo lights", 60],
    ["a trigger on a fact running out", withArc(["flee bo"], { trigger: "not dark" }, inDark), "Bo flees", 90],
    ["a trigger on what follows that", withArc(["flee bo"], { trigger: "alarm" }, inDark), "Bo flees", 90],
    ["a condition to reach", withArc([...CUTTING, { until: "not dark" }, "flee bo"]), "Bo flees", 90],
    ["a drive to reach", withArc([{ until: "hunger(ann) >= 3" }, "wave bo"]), "Bo waves", 90],
    ["a card that needs what follows", withArc([...CUTTING, "flee bo"]), "Bo flees", 90],
    ["one wait after another", withArc(["burn bo", ...CUTTING, "flee bo"]), "Bo flees", 150],
    ["a card that needs what a routine does", withArc(["burn bo"]), "Bo lights", 60],
    [
      "a way that is closed until then",
      withArc([...CUTTING, { exits: [way("b3", "not dark")] }, "flee bo"]),
      "Bo flees",
      90,
    ],
    [
      "a loop that is left only then",
      withArc([...CUTTING, "wave bo", { exits: [way("b4", "not dark"), way("b2")] }, "flee bo"]),
      "Bo flees",
      90,
    ],
  ])("%s", (_, project, text, seconds) => {
    expect(problemsOf(project)).toEqual([]);
    const world = compileWorld(project);
    expect(completeArc(world, "main", project.arcs.main)).toMatchObject({ status: "complete", arc: project.arcs.main });
    expect(validate(world, playedScript(world, "main", project.arcs.main)).fault).toBeUndefined();
    const game = played(project);
    game.advanceTo(seconds * 1000 - 1);
    expect(lines(game, "event").join()).not.toContain(text);
    game.advanceTo(seconds * 1000 + 30_000);
    expect(lines(game, "event").at(-1)).toContain(text);
  });

  test.each(["not dark", "hunger(ann) >= 3", "stacked"])(
    "an option for when %s is not called never offered",
    (when) => {
      const options = [way("b3", when, { choice: "Go" }), way("b3", undefined, { id: "stay", choice: "Stay" })];
      const project = withArc([...CUTTING, { exits: options }, "wave bo"]);
      expect(problemsOf(project)).toEqual([]);
      const game = played(project);
      game.advanceTo(200_000);
      expect(game.board.threads[0].ways.map(({ choice }) => choice)).toEqual(["Go", "Stay"]);
    },
  );

  test("Complete fills the gaps on either side of a wait", () => {
    const project = withArc(["cut bo", { until: "not dark" }, "leave bo"]);
    const { arc } = completeArc(compileWorld(project), "main", project.arcs.main);
    expect(arc.beats.flatMap(({ cards }) => cards.map((card) => card.event))).toEqual(["fetch", "cut", "pay", "leave"]);
    const completed = { ...project, arcs: { main: arc } };
    expect(problemsOf(completed)).toEqual([]);
    const game = begin(completed);
    until(game, "Bo leaves");
    expect(lines(game, "event")).toHaveLength(4);
  });
});

test(
  "whatever Complete makes of a random story with waits has no problem, and plays to its end",
  { tags: ["slow"] },
  () => {
    const rows = [
      ...["cut bo", "cut ?", "leave bo", "flee bo", "flee ?", "burn bo", "gaze bo"],
      ...["not dark", "alarm and paid", "hunger(ann) >= 3"].map((condition) => ({ until: condition })),
    ];
    const fork = fc.subarray(["not dark", "alarm", "stacked", "paid"], { minLength: 1, maxLength: 2 });
    let completed = 0;
    const holds = (story) => {
      const onward = (whens, at) => ({ exits: whens.map((when, i) => way(`b${at + 1}`, when, { id: `w${i}` })) });
      const project = withArc([...story.map((row, at) => (Array.isArray(row) ? onward(row, at) : row)), "wave bo"]);
      const world = compileWorld(project);
      const { status, arc } = completeArc(world, "main", project.arcs.main);
      expect(status).toMatch(/^(complete|undecided)$/);
      if (status !== "complete") return;
      completed++;
      const whole = { ...project, arcs: { main: arc } };
      expect(problemsOf(whole).filter((problem) => !/is never taken/.test(problem))).toEqual([]);
      expect(validate(world, playedScript(world, "main", arc)).fault).toBeUndefined();
      const game = played(whole);
      game.advanceTo(900_000);
      expect(lines(game, "event").at(-1)).toContain("Bo waves");
    };
    const row = fc.oneof({ weight: 4, arbitrary: fc.constantFrom(...rows) }, { weight: 1, arbitrary: fork });
    fc.assert(fc.property(fc.array(row, { minLength: 1, maxLength: 5 }), holds), { numRuns: 100 });
    expect(completed).toBeGreaterThan(20);
  },
);

describe("what neither can bring about is still told", () => {
  test.each([
    ["nothing changes", "comet", "a comet is seen"],
    ["is only partly within reach", "stacked and comet", "a comet is seen"],
    ["follows a fact that is never so", "cross(ann)", "Ann is cross"],
    ["only runs out", "dazed(ann)", "Ann is dazed"],
  ])("a trigger on what %s", (_, trigger, words) => {
    expect(problemsOf(withArc(["wave bo"], { trigger }))).toEqual([
      `warning arcs.main.trigger: It never begins, unless a game sets its facts. Nothing in the project makes this so: ${words}.`,
    ]);
  });

  test("an option for a fact that only runs out", () => {
    const options = [way("b1", "dazed(ann)", { choice: "Go" }), way("b1", undefined, { id: "stay", choice: "Stay" })];
    expect(problemsOf(withArc([{ exits: options }, "wave bo"]))).toEqual([expect.stringMatching(/never offered/)]);
  });

  test.each([
    ["a card", "flee bo", /Needs: the alarm rings \(by way of “Leave it”\)/],
    ["a fork", { exits: [way("b5", "alarm")] }, /Needs: one of its ways to be open \(by way of “Leave it”\)/],
  ])("%s that waits for what only one route has set going", (_, row, gap) => {
    // The route that cuts the power is the shorter, and so is the first to be followed.
    const options = [
      way("b4", undefined, { choice: "Cut it", effects: ["dark"] }),
      way("b1", undefined, { choice: "Leave it" }),
    ];
    const project = withArc([{ exits: options }, "wave bo", "wave bo", "wave bo", row, "wave bo"]);
    expect(problemsOf(project)).toContainEqual(expect.stringMatching(gap));
  });

  test("a wait for an exact fact is impossible", () => {
    expect(problemsOf(withArc([...CUTTING, { until: "not dark" }, { until: "comet" }]))[0]).toMatch(
      /^error arcs.main.beats\[3\]: It cannot be completed/,
    );
  });

  test("a gap that could only be filled before a wait is not called impossible", () => {
    const project = withArc(
      [...CUTTING, { until: "not dark" }, { until: "seen" }],
      {},
      {
        ...mill,
        events: { ...mill.events, cut: { ...mill.events.cut, needs: ["armed", "not alarm"] } },
      },
    );
    expect(completeArc(compileWorld(project), "main", project.arcs.main).status).toBe("undecided");
  });

  test("a wait for what an event has yet to set going is not called impossible", () => {
    const project = withArc(["flee bo"]);
    expect(completeArc(compileWorld(project), "main", project.arcs.main)).toMatchObject({
      status: "undecided",
      reason: expect.stringMatching(/as time passes/),
    });
  });
});

test("an arc that reads approximate facts gets a note that names them, and no other does", () => {
  const notes = (project) => notesOn(project, compileWorld(project));
  expect(notes(withArc(["pay bo", "leave bo"]))).toEqual([]);
  expect(notes(withArc(["burn bo", "flee bo"], { trigger: "not dark and hunger(ann) > 1" }))).toEqual([
    {
      place: "arcs.main",
      message: expect.stringMatching(
        /“the power is off” \(which runs out\).*by the hour.*“the wood is stacked” \(which routines change\).*“the alarm rings”/,
      ),
    },
  ]);
  const free = { ...mill, objects: { ...mill.objects, bo: { ...mill.objects.bo, autonomy: "free" } } };
  expect(notes(withArc(["wave bo"], { trigger: "paid" }, free))[0].message).toContain(
    "“the bill is paid” (which agents change)",
  );
});

test.each([
  ["fixed", withFact("comet", { lasts: 5, fixed: true }), /^error facts.comet.lasts: Only a plain fact/],
  ["worked out", withFact("comet", { lasts: 5, means: "paid" }), /^error facts.comet.lasts: Only a plain fact/],
  ["a number", withFact("hunger", { lasts: 5 }), /^error facts.hunger.lasts: Only a plain fact/],
  [
    "followed by an unknown fact",
    withFact("dazed", { afterwards: ["sad(who)"] }),
    /^error facts.dazed.afterwards\[0\].*"sad"/,
  ],
  [
    "followed by a sum on a plain fact",
    withFact("dazed", { afterwards: ["cross(who) += 1"] }),
    /^error facts.dazed.afterwards\[0\]/,
  ],
  ["given no time", withFact("dazed", { lasts: undefined }), /^warning facts.dazed.afterwards: .*never happens/],
  [
    "followed by itself",
    withFact("dazed", { afterwards: ["dazed(who)"] }),
    /^warning facts.dazed.afterwards: .*never ends/,
  ],
])("a fact that lasts and is %s is a problem", (_, project, problem) => {
  expect(problemsOf(project)).toEqual([expect.stringMatching(problem)]);
});

test("what follows a fact's running out goes along with renames and deletions", () => {
  const dazed = { table: "facts", id: "dazed" };
  const cross = { table: "facts", id: "cross" };
  expect(renameRows(mill, [[cross, "angry"]]).facts.dazed.afterwards).toEqual(["angry(who)"]);
  expect(renameRole(mill, dazed, "who", "victim").facts.dazed.afterwards).toEqual(["cross(victim)"]);
  const { project } = removeRows(mill, [cross]);
  expect(project.facts.dazed).toMatchObject({ lasts: 30, afterwards: [] });
  expect(problemsOf(project)).toEqual([]);
});

test("a pack of a fact that lasts brings what follows it, and a duplicate lasts as well", () => {
  const dazed = { table: "facts", id: "dazed" };
  expect(packOf(mill, [dazed], "Dazed").facts).toMatchObject({ dazed: mill.facts.dazed, cross: mill.facts.cross });
  const { project, refs } = duplicateRows(mill, [dazed]);
  expect(project.facts[refs[0].id]).toMatchObject({ lasts: 30, afterwards: ["cross(who)"] });
});

test("a merge keeps one side's new fields through the other's renames", () => {
  const base = withArc(["pay bo"]);
  const ours = structuredClone(base);
  Object.assign(ours.facts.paid, { lasts: 5, afterwards: ["comet"] });
  ours.events.pay.byPlayer = "who";
  ours.arcs.main.beats[0].cards[0].needed = true;
  ours.arcs.main.responses = [{ id: "no", interaction: "pay", line: "No." }];
  const pay = { table: "events", id: "pay" };
  const theirs = renameRows(renameRole(base, pay, "who", "payer"), [[{ table: "facts", id: "comet" }, "star"]]);
  const { project } = mergeProjects(base, ours, theirs);
  expect(project.conflicts).toBeUndefined();
  expect(project.facts.paid).toMatchObject({ lasts: 5, afterwards: ["star"] });
  expect(project.events.pay.byPlayer).toBe("payer");
  expect(project.arcs.main.beats[0].cards).toMatchObject([{ needed: true, cast: { payer: "bo" } }]);
  expect(mergeProjects(base, ours, renameRows(base, [[pay, "settle"]])).project.arcs.main.responses).toMatchObject([
    { interaction: "settle" },
  ]);
});

test("the exports that have no time say so", () => {
  const project = withArc(["flee bo"], { trigger: "alarm" }, inDark);
  const world = compileWorld(project);
  expect(gamebookOf(playbookOf(project, world)).notes).toContainEqual(expect.stringMatching(/no fact runs out/));
  expect(writePddl(world, playedScript(world, "main", project.arcs.main), "Mill").notes).toContainEqual(
    expect.stringMatching(/never run out/),
  );
});
