/** Motives on branches, on the board and in play. */
import { describe, expect, test } from "vitest";
import { checkProject } from "../src/engine/checks/check";
import { mergePack, comparePack } from "../src/engine/editing/packs";
import { holds } from "../src/engine/logic/evaluate";
import { historyOf } from "../src/engine/logic/history";
import { authoredPart, cardsOf, storiesOf } from "../src/engine/model/arcs";
import { LIMITS } from "../src/engine/model/limits";
import { readSavedGame } from "../src/engine/play/saved-game";
import { restoreGame, saveGame } from "../src/engine/play/saving";
import { background } from "../src/engine/simulation/background";
import { completeArc } from "../src/engine/story/complete";
import { withFix } from "../src/engine/story/fix";
import { waysToMotivate } from "../src/engine/story/motives/give-reason";
import { outlookAfter, whoKnowsWhat } from "../src/engine/story/motives/outlook";
import { reasonsOn } from "../src/engine/story/motives/reasons";
import { playedScript } from "../src/engine/story/routes";
import { conditionIn, inn, innWith, soundWorld, storyFor, wordsFor } from "./motives";
import { arcOf, begin, bookOf, interact, lines, until } from "./playing";
import { bank, bears, castle, event, fact, mystery, roles, starterPacks } from "./worlds";

const withArc = (project, rows, more) => ({ ...project, arcs: { arc: arcOf(project, rows, more) } });

function completed(project, id = "arc") {
  const world = soundWorld(project);
  const answer = completeArc(world, id, project.arcs[id]);
  expect(answer.reason ?? answer.status).toBe("complete");
  const told = (...choices) =>
    playedScript(world, id, answer.arc, { choices })
      .beats.flatMap(({ events }) => events)
      .flatMap((each) => (each.operator.id === "" ? [] : wordsFor(world, each)));
  return { world, arc: answer.arc, told, reasons: () => [...reasonsOn(world, id, answer.arc)] };
}

const fork = (effects = []) => ({
  exits: [
    { id: "one", to: "b1", choice: "One", effects },
    { id: "other", to: "b1", choice: "Other" },
  ],
});

describe("on every branch", () => {
  const luring = innWith({ cy: { goals: ["at(ann, yard)"] } });

  test("a lie that only gives someone their reason is told", () => {
    const { told } = completed(withArc(luring, [fork(), { until: "at(ann, yard)" }]));
    for (const choice of ["One", "Other"]) expect(told(choice)).toEqual(["say-where cy ann bo yard", "go ann yard"]);
  });

  test("it is told only where she does not believe it already", () => {
    const rows = [fork(["ann believes at(bo, yard)"]), { until: "at(ann, yard)" }];
    const { told, arc } = completed(withArc(luring, rows));
    expect([told("One"), told("Other")]).toEqual([["go ann yard"], ["say-where cy ann bo yard", "go ann yard"]]);
    expect(JSON.stringify(arc)).not.toContain("barred");
  });
});

test("where nobody is misled, people go where a condition has them, and nothing more", () => {
  const { "say-where": _, ...events } = inn.events;
  const plain = { ...inn, events };
  expect(completed(withArc(plain, [{ until: "at(cy, yard)" }])).told()).toEqual(["go cy yard"]);
  const misled = withArc(inn, [{ until: "at(cy, yard)" }]);
  expect(completeArc(soundWorld(misled), "arc", misled.arcs.arc)).toMatchObject({ unwilling: "cy" });
});

describe("the samples", () => {
  test("the planner finds the butler's lie, the wrong arrest and the maid's word", { tags: ["slow"] }, () => {
    const { world, arc, told, reasons } = completed(mystery, "case");
    expect(told().filter((words) => !/^(go|release) /.test(words))).toEqual([
      "search lady jewel-box",
      "shift-blame butler inspector gardener",
      "arrest inspector gardener",
      "name-culprit maid inspector butler",
      "arrest inspector butler",
      "tip-off maid lady necklace flour-bin",
      "search lady flour-bin",
    ]);
    const [search, lie, arrest] = reasons().map((card) => card.reasons[0]);
    expect(search.because).toBe(
      "The lady wants this: the lady holds the necklace. The lady wrongly thinks that the necklace is hidden in the jewel box",
    );
    expect(lie.plan.map(({ text }) => text)).toEqual([
      "The inspector goes to the garden",
      "The inspector arrests the gardener",
    ]);
    expect(arrest.mistakes).toEqual(["the gardener took the necklace"]);

    const beatOf = (id) => arc.beats.find(({ cards }) => cards.some((card) => card.event === id)).id;
    expect(outlookAfter(world, "case", arc, beatOf("shift-blame"), "inspector")).toMatchObject({
      mistakes: expect.arrayContaining(["The gardener took the necklace"]),
      secrets: [],
      intention: { text: "The inspector arrests the gardener" },
    });
    const { beats, secrets } = whoKnowsWhat(world, "case", arc);
    const learns = secrets[0].people.map(({ who, knows }) => [who, knows.indexOf(true)]);
    const telling = beats.findIndex(({ id }) => id === beatOf("name-culprit")) + 1;
    expect(Object.fromEntries(learns)).toMatchObject({ butler: 0, maid: 0, inspector: telling, lady: -1 });
  });

  test.each([
    ["bank", bank],
    ["castle", castle],
    ["bears", bears],
  ])("every event that the planner adds to the %s is explained", { tags: ["slow"] }, (_, project) => {
    let explained = 0;
    for (const [id, stored] of storiesOf(project)) {
      const { world, arc } = completed({ ...project, arcs: { ...project.arcs, [id]: authoredPart(stored) } }, id);
      for (const each of [arc, stored]) {
        const added = cardsOf(each).flatMap((card) => (card.origin ? card.id : []));
        const reasons = [...reasonsOn(world, id, each, added)].flatMap((card) => card.reasons);
        expect(reasons.filter(({ because }) => !because).map(({ who }) => `${id}: ${who}`)).toEqual([]);
        explained += reasons.length;
      }
    }
    expect(explained).toBeGreaterThan(2);
  });

  test("a disguise from the starter pack gets someone let in", () => {
    const { "say-where": _, ...events } = inn.events;
    const own = {
      ...innWith({
        bo: { goals: ["if official(ann) then welcome(ann)", "not welcome(ann)"] },
        ann: { goals: ["welcome(self)"] },
      }),
      events,
    };
    const { project } = mergePack(own, comparePack(own, starterPacks.deception));
    const greet = event("Greet", "a:person b:person", ["near(a, b)", "a = bo"], ["welcome(b)"]);
    const world = soundWorld({
      ...project,
      facts: { ...project.facts, welcome: fact("{who} is welcome", "who:person") },
      events: { ...project.events, greet },
    });
    const story = storyFor(world, "welcome(ann)").map((each) => wordsFor(world, each));
    expect([story[0], story.at(-1)]).toEqual(["disguise ann", "greet bo ann"]);
  });
});

/** Bo would put the fire out if the hall were burning. It is not. */
const wetting = {
  ...innWith({ bo: { goals: ["not burning"] }, ann: { goals: ["wet"] } }),
  facts: { ...inn.facts, burning: fact("the hall is burning") },
  events: {
    go: inn.events.go,
    douse: event("Douse", "a:person", [], ["wet", "not burning"], { sentence: "{a} throws water" }),
    light: event("Light", "a:person", ["a = cy", "wet"], ["burning"]),
  },
};

describe("a card that someone has no reason for", () => {
  const project = withArc(wetting, ["douse bo", "go cy yard"]);
  const becauseIn = (own) =>
    completed(own)
      .reasons()
      .flatMap(({ reasons }) => reasons)
      .find(({ who }) => who !== "cy").because;

  test("is completed, gets a note, and has a want, a threat, a bribe, a lie and another doer on offer", () => {
    expect(becauseIn(project)).toBeUndefined();
    const fixes = waysToMotivate(project, soundWorld(project), "arc", "bo", "c0-0");
    expect(fixes.map(({ label }) => label)).toEqual([
      "Have Bo want that it is wet",
      "Add “Cy threatens Bo”, so that it is wet",
      "Add “Cy bribes Bo”, so that it is wet",
      "Add a lie: “Cy tells Bo that the hall is burning”",
      "Make Ann the a in “Bo throws water”",
    ]);
    for (const fix of fixes) expect(becauseIn(withFix(project, "arc", fix))).toMatch(/^(Bo|Ann) wants this/);
  });

  test("nobody is bribed into what they fear most", () => {
    const fearful = withArc(
      { ...wetting, objects: innWith({ bo: { goals: ["not wet"] }, ann: { goals: ["true"] } }).objects },
      ["douse bo"],
    );
    expect(waysToMotivate(fearful, soundWorld(fearful), "arc", "bo", "c0-0").map(({ type }) => type)).toEqual([
      "want",
      "threat",
    ]);
  });

  test("the same are offered where only motive makes a story impossible", () => {
    const douse = { ...wetting.events.douse, needs: ["a = bo"] };
    const stuck = withArc({ ...wetting, events: { ...wetting.events, douse } }, [{ until: "wet" }]);
    const world = soundWorld(stuck);
    expect(completeArc(world, "arc", stuck.arcs.arc)).toMatchObject({ status: "impossible", unwilling: "bo" });
    const fixes = waysToMotivate(stuck, world, "arc", "bo");
    expect(fixes.map(({ type }) => type)).toEqual(["want", "threat", "bribe", "lie"]);
    for (const fix of fixes) expect(completed(withFix(stuck, "arc", fix)).told()).toEqual(["douse bo"]);
  });
});

test("a deed or a line that uses what its character cannot know is flagged, until they have been told", () => {
  const secretive = {
    ...inn,
    flags: ["wet"],
    secrets: { leak: { label: "The leak", fact: "wet", knownBy: ["cy"] } },
    events: { ...inn.events, mop: event("Mop", "a:person", ["wet"], ["asleep(a)"]) },
  };
  const draft = (id, more) => ({ cards: [{ id, cast: {}, ...more }] });
  const line = (who, more) => draft(`line-${who}`, { lines: [{ id: "l", who, text: "Mind the puddle.", ...more }] });
  const flags = (...rows) => {
    const project = withArc(secretive, rows);
    return checkProject(project, soundWorld(project)).flatMap(({ message }) =>
      message.includes("cannot know") ? message : [],
    );
  };
  expect(flags("mop ann")).toEqual(["Ann cannot know that it is wet, and this deed uses it."]);
  for (const use of [{ when: "wet" }, { effects: ["bo believes wet"] }]) {
    expect(flags(line("ann", use))).toEqual([
      "Ann cannot know that it is wet, and the line “Mind the puddle.” uses it.",
    ]);
    expect(flags(line("cy", use))).toEqual([]);
  }
  expect(
    flags(
      draft("told", { text: "She is told.", effects: ["ann believes wet"] }),
      line("ann", { when: "wet" }),
      "mop ann",
    ),
  ).toEqual([]);
});

describe("in play", () => {
  /** Ann is the player. Bo, in the shop, wants it dry. */
  const spilling = {
    ...inn,
    objects: {
      ...innWith({ bo: { goals: ["not wet"] } }).objects,
      ann: { ...inn.objects.ann, goals: [], player: true },
      bucket: { label: "the bucket", kind: "item", position: [3, 3] },
      tap: { label: "the tap", kind: "item", position: [11, 3] },
    },
    facts: {
      ...inn.facts,
      at: { ...inn.facts.at, roles: [{ id: "who" }, inn.facts.at.roles[1]] },
      near: { ...inn.facts.near, roles: [{ id: "a" }, { id: "b" }] },
    },

    passages: {
      door: { between: ["hall", "shop"], position: [8, 4] },
      gate: { between: ["shop", "yard"], position: [16, 4] },
    },
    affordances: {
      spill: {
        label: "Spill",
        sentence: "{user} spills {owner}",
        roles: roles("owner:item user:person"),
        needs: ["near(user, owner)"],
        effects: ["wet"],
        byPlayer: "user",
        duration: 1,
      },
    },
    events: { go: inn.events.go, mop: event("Mop", "a:person", ["wet"], ["not wet"], { sentence: "{a} mops up" }) },
  };
  const isSo = (game, text) => holds(conditionIn(game.playbook.world, text), [], game.simulation.state);
  const reloaded = (project, game) =>
    restoreGame(bookOf(project), readSavedGame(JSON.stringify(saveGame(game))), { background, detail: "lowest" }).game;
  function spill(project, owner) {
    const game = begin(project);
    interact(game, "spill", { owner });
    until(game, "Ann spills");
    return game;
  }

  test("someone puts right what they saw the player do, also if the game is saved meanwhile", () => {
    const game = spill(spilling, "tap");
    for (const each of [reloaded(spilling, game), game]) {
      each.advanceTo(60_000);
      expect(lines(each).slice(-2)).toEqual([expect.stringMatching(/^Bo finds that it is wet/), "Bo mops up."]);
    }
  });

  test("and nothing that they did not see, which a saved game remembers", () => {
    const game = spill(spilling, "bucket");
    game.advanceTo(60_000);
    for (const each of [game, reloaded(spilling, game)]) {
      each.advanceTo(120_000);
      expect(["wet", "cy believes wet", "bo believes wet"].map((text) => isSo(each, text))).toEqual([
        true,
        true,
        false,
      ]);
    }
  });

  test("nobody reacts in a way that the story could not go on from", () => {
    const once = { ...spilling.events.mop, effects: ["not wet", "asleep(a)"] };
    const events = { ...spilling.events, mop: once, sing: event("Sing", "a:person", ["not asleep(a)"], []) };
    const game = spill(withArc({ ...spilling, events }, [fork(), "sing bo"], { trigger: "" }), "tap");
    game.advanceTo(60_000);
    expect(isSo(game, "wet and not asleep(bo)")).toBe(true);
  });

  test("an arc begins on what someone believes, and the player's walks are seen only by those who are there", () => {
    const project = withArc({ ...spilling, events: { go: inn.events.go } }, ["go cy yard"], {
      trigger: "bo believes wet",
    });
    const [unseen, seen] = ["bucket", "tap"].map((owner) => spill(project, owner));
    for (const game of [unseen, seen]) game.advanceTo(60_000);
    expect([unseen, seen].map((game) => isSo(game, "at(cy, yard)"))).toEqual([false, true]);
    unseen.send({ type: "walk", to: [20, 4] });
    unseen.advanceTo(120_000);
    expect(isSo(unseen, "at(ann, yard) and cy believes not at(ann, yard)")).toBe(true);
  });

  test("a long game remembers only so many deeds, and keeps every belief", () => {
    const project = withArc({ ...spilling, events: { go: inn.events.go } }, ["go cy yard"], {
      trigger: "bo believes wet",
    });
    const game = spill(project, "bucket");
    for (let walk = 0; walk < LIMITS.memory * 2; walk++) {
      game.send({ type: "walk", to: [walk % 2 ? 7 : 9, 4] });
      game.advanceTo(game.time + 10_000);
    }
    expect(isSo(game, "at(ann, hall)")).toBe(true);
    const { length } = historyOf(game.playbook.world, game.simulation.state.copy());
    expect(length).toBeGreaterThan(LIMITS.memory / 4);
    expect(length).toBeLessThanOrEqual(LIMITS.memory + 1);
    for (const each of [game, reloaded(project, game)])
      expect(isSo(each, "wet and cy believes wet and bo believes not wet")).toBe(true);
  });
});
