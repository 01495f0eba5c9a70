/** A player who meddles with a story that waits for time or a routine. */
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { analyse } from "../src/engine/interaction/analysis";
import { compileWorld } from "../src/engine/logic/compile";
import { playtest } from "../src/engine/play/playtest";
import { completeArc } from "../src/engine/story/complete";
import { host, run } from "./inns";
import { CUTTING, mill, way, withArc } from "./mill";
import { arcOf, begin, bookOf, interact, lines, until } from "./playing";
import { event } from "./worlds";

const deed = (label, needs, effects) => event(label, "who:visitor", needs, effects, { byPlayer: "who" });
const visited = {
  ...mill,
  kinds: { ...mill.kinds, visitor: { label: "Visitor", character: true } },
  objects: { ...mill.objects, pia: { label: "Pia", kind: "visitor", position: [6, 5], player: true } },
  events: {
    ...mill.events,
    refund: deed("Take the money back", ["paid"], ["not paid"]),
    hide: deed("Hide the cutters", ["armed"], ["not armed"]),
    mend: deed("Mend the wire", ["dark"], ["not dark"]),
    snip: deed("Cut the wire", [], ["dark"]),
    hush: deed("Hush the alarm", ["alarm"], ["not alarm"]),
    topple: deed("Topple the wood", ["stacked"], ["not stacked"]),
  },
};

const sneaking = { ...visited, events: { ...visited.events, sneak: deed("Sneak in", ["dark"], ["seen"]) } };

/** The game at a moment in the dark, and what the analysis says of a deed at the beat that it waits at. */
function inTheDark(rows, interaction) {
  const project = withArc(rows, {}, visited);
  const game = begin(project);
  until(game, "Bo cuts the power");
  game.advanceTo(game.time + 5000);
  const { beat } = game.board.threads[0];
  const conflicts = analyse(bookOf(project))[0].conflicts;
  interact(game, interaction, { who: "pia" });
  game.advanceTo(game.time + 400_000);
  return { game, conflicts: conflicts.filter((each) => each.interaction === interaction && each.beats.includes(beat)) };
}

test("what the player undoes during a wait is repaired, as the analysis says", () => {
  const { game, conflicts } = inTheDark(["pay bo", ...CUTTING, "flee bo", "leave bo"], "refund");
  expect(lines(game, "event").slice(3)).toEqual(expect.arrayContaining(["Bo pays.", "Bo flees.", "Bo leaves."]));
  expect(lines(game, "event").at(-1)).toBe("Bo leaves.");
  expect(conflicts).toMatchObject([{ refusal: undefined }]);
});

test("what the player undoes before a wait is repaired", () => {
  const game = begin(withArc(["pay bo", ...CUTTING, "flee bo", "leave bo"], {}, visited));
  until(game, "Bo pays");
  interact(game, "refund", { who: "pia" });
  until(game, "Bo leaves.");
  expect(lines(game, "event").filter((line) => line === "Bo pays.")).toHaveLength(2);
});

test("a deed after which a wait would never end is refused, as the analysis says", () => {
  const { game, conflicts } = inTheDark([...CUTTING, "flee bo"], "mend");
  expect(lines(game, "refusal")).toHaveLength(1);
  expect(lines(game, "event").at(-1)).toBe("Bo flees.");
  expect(conflicts).toMatchObject([{ refusal: expect.anything() }]);
});

test("a deed that only puts off the end of a wait is no conflict", () => {
  const { game, conflicts } = inTheDark([...CUTTING, "flee bo"], "snip");
  expect(lines(game, "refusal", "repair")).toEqual([]);
  expect(lines(game, "event").at(-1)).toBe("Bo flees.");
  expect(conflicts).toEqual([]);
});

describe("a deed that the story waits for, once time has run out for it,", () => {
  const dawdled = (base) => {
    const game = begin(
      withArc([...CUTTING, "sneak pia", { until: "seen and paid" }], {}, { ...base, flags: ["paid"] }),
    );
    game.advanceTo(110_000);
    return game;
  };
  const { gaze, snip, ...events } = sneaking.events;

  test("is made possible again", () => {
    const game = dawdled({ ...sneaking, events });
    expect(lines(game, "event").filter((line) => line === "Bo cuts the power.")).toHaveLength(2);
    game.send({ type: "act", arc: "main" });
    until(game, "is over");
  });

  test("leaves the story stuck if nothing can bring that time back", () => {
    const game = dawdled({
      ...sneaking,
      events: { ...events, cut: { ...events.cut, needs: ["armed", "not alarm"] }, hush: events.wave },
    });
    expect(game.standing).toMatchObject({ type: "stuck", reason: expect.stringContaining("the power is off") });
  });
});

test("the analysis tries deeds while a beat waits for one of its ways", () => {
  const project = withArc([...CUTTING, "wave bo"], {}, visited);
  project.arcs.main.beats[1].exits = [way("b2", "alarm")];
  expect(analyse(bookOf(project))[0].conflicts).toContainEqual(
    expect.objectContaining({ interaction: "mend", beats: ["b1"], refusal: expect.anything() }),
  );
});

describe("playtests wait for", () => {
  const endings = { out: { label: "Out" } };
  const ended = (rows, more, base) => arcOf(base, [...rows, { ending: "out" }], more);
  const longDark = { ...visited, facts: { ...visited.facts, dark: { ...visited.facts.dark, lasts: 7200 } } };
  const evening = { ...visited, lighting: { hour: 18 } };
  test.each([
    ["a routine", visited, { main: ended(["burn bo"], {}, visited) }],
    ["a routine's next hours", evening, { main: ended(["burn bo"], {}, evening) }],
    ["a fact that lasts for hours", longDark, { main: ended([...CUTTING, "flee bo"], {}, longDark) }],
    [
      "an arc that time begins",
      mill,
      { main: arcOf(mill, CUTTING, { trigger: "" }), later: ended(["flee bo"], { trigger: "alarm", order: 2 }, mill) },
    ],
  ])("%s", (_, base, arcs) => {
    const report = playtest(bookOf({ ...base, arcs, endings }), 10);
    expect(report).toMatchObject({ stuckRuns: [], endings: [{ id: "out", runs: 10 }], unseen: [] });
  });

  test("two days at the most", () => {
    const never = { ...mill, objects: { ann: mill.objects.ann, bo: mill.objects.bo } };
    expect(playtest(bookOf(withArc(["burn bo"], {}, never)), 1).stuckRuns).toMatchObject([
      { text: "The story waits until the wood is stacked. Two days later, it still does." },
    ]);
  });
});

const ROWS = [
  ...["cut bo", "leave bo", "flee bo", "burn bo", "gaze bo", "wave bo", "sneak pia"],
  ...["not dark", "alarm and paid", "hunger(ann) >= 3"].map((condition) => ({ until: condition })),
];

/** Checks each random story with waits that Complete can make whole. */
function forStories(check, numRuns) {
  const fork = fc.subarray(["not dark", "alarm", "stacked", "paid"], { minLength: 1, maxLength: 2 });
  const row = fc.oneof({ weight: 4, arbitrary: fc.constantFrom(...ROWS) }, { weight: 1, arbitrary: fork });
  const onward = (whens, at) => ({ exits: whens.map((when, i) => way(`b${at + 1}`, when, { id: `w${i}` })) });
  let completed = 0;
  const holds = (story, seed) => {
    const rows = ["cut bo", ...story, "wave bo"].map((each, at) => (Array.isArray(each) ? onward(each, at) : each));
    const project = withArc(rows, {}, sneaking);
    const { status, arc } = completeArc(compileWorld(project), "main", project.arcs.main);
    if (status !== "complete") return;
    completed++;
    check({ ...project, arcs: { main: arc } }, seed);
  };
  fc.assert(fc.property(fc.array(row, { minLength: 1, maxLength: 4 }), fc.nat(1e6), holds), { seed: 19, numRuns });
  expect(completed).toBeGreaterThan(numRuns / 3);
}

test("no player gets a random story with waits stuck", { tags: ["slow"] }, () => {
  forStories((project, seed) => expect(playtest(bookOf(project), 10, seed).stuckRuns).toEqual([]), 60);
});

test("saving during a wait changes nothing, and nor does the size of the steps", { tags: ["slow"] }, () => {
  forStories((project, seed) => {
    const moment = seed % 120;
    const game = host(project, { seed });
    run(game, seed, 0, moment);
    game.step(0);
    const loaded = host(project, { saved: game.save() });
    loaded.step(0);
    expect(run(loaded, seed, moment, 240, [0.3, 0.7])).toEqual(run(game, seed, moment, 240));
  }, 30);
});
