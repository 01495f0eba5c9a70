/** What the one analysis says of stories that branch, and that Complete, play and the exports agree with it. */
import { readFileSync } from "node:fs";
import { Compiler } from "inkjs/full";
import { describe, expect, test } from "vitest";
import { loadProject, startGame } from "../src/engine";
import { checkDeadEnds, checkReach } from "../src/engine/checks/arcs";
import { checkProject } from "../src/engine/checks/check";
import { compileWorld } from "../src/engine/logic/compile";
import { authoredPart, cardsOf } from "../src/engine/model/arcs";
import { readProject } from "../src/engine/model/read-project";
import { alternativesFor } from "../src/engine/story/alternatives";
import { analysisOf } from "../src/engine/story/analysis";
import { completeArc } from "../src/engine/story/complete";
import { fixesFor } from "../src/engine/story/find-fixes";
import { withFix } from "../src/engine/story/fix";
import { flowOf, openWays } from "../src/engine/story/flow";
import { applySteps } from "../src/engine/story/play-through";
import { reachOfBeat } from "../src/engine/story/reach-report";
import { reviewArc } from "../src/engine/story/review";
import { lineScript, shortestRoute } from "../src/engine/story/routes";
import { traceArc } from "../src/engine/story/trace";
import { walk } from "../src/engine/story/walk";
import { exportProject } from "../src/exports/export";
import { choicesInARow, END, hubOfTopics, longConversation, shop, storyOf, times } from "./story-graphs.js";
import { bank } from "./worlds";

const fault = (name) => JSON.parse(readFileSync(`test/fixtures/faults/${name}`, "utf8"));

function open(json) {
  const project = readProject(JSON.stringify(json));
  const [[id, arc]] = Object.entries(project.arcs);
  const world = compileWorld(project);
  const problems = () =>
    [...checkDeadEnds(project, world), ...checkReach(project, world), ...checkProject(project, world)].filter(
      ({ place }) => place.startsWith("arcs."),
    );
  return {
    ...{ project, world, id, arc, problems },
    messages: () => problems().map(({ message }) => message),
    complete: () => completeArc(world, id, arc),
    told: (own, wish) =>
      lineScript(world, id, own, wish).beats.flatMap(({ events }) => events.map(({ operator }) => operator.id)),
  };
}

const added = ({ beats }) =>
  beats.flatMap(({ cards, when }) => cards.flatMap(({ origin, event }) => (origin ? [[event, when]] : [])));

/** Plays until it is asked something, or is over, and answers with the events. */
function playOn(game, seconds = 200) {
  const told = [];
  for (
    let time = 0;
    time < seconds && game.status().type === "playing" && (time === 0 || game.prompts().length === 0);
    time++
  )
    for (const { type, id, event } of game.step(1)) if (type === "action" && told.push(event)) game.report(id, true);
  return told;
}

const offered = (game) => game.prompts().map(({ label }) => label);
function choose(game, label) {
  game.send(game.prompts().find((prompt) => prompt.label === label).order);
  return playOn(game);
}

function begin(json) {
  const project = loadProject(JSON.stringify(json));
  const game = startGame(project);
  return { game, first: playOn(game), reloaded: () => startGame(project, { saved: game.save() }) };
}

/** The events of one route: in the game, which must be what they are in ink. */
async function played(json, choices) {
  const { game, first } = begin(json);
  const inGame = [...first, ...choices.flatMap((label) => choose(game, label))];
  const story = new Compiler((await exportProject(open(json).project, { format: "ink" }, {})).contents).Compile();
  let text = story.ContinueMaximally();
  for (const label of choices) {
    story.ChooseChoiceIndex(story.currentChoices.findIndex((choice) => choice.text === label));
    text += story.ContinueMaximally();
  }
  expect([...text.matchAll(/Ann does ([\w-]+)/g)].map(([, event]) => event)).toEqual(inGame);
  return inGame;
}

describe("dead ends", () => {
  test("one that five choices hide is an error that names the two to blame", () => {
    const [first] = open(fault("dead-end-missed/five.json")).problems();
    expect(first).toMatchObject({ severity: "error", place: "arcs.main.beats[15]" });
    expect(first.message).toMatch(/by way of “No 1” and “No 2”\.$/);
  });

  test("so is one among a hundred, with the need that fails and no other", () => {
    const answer = open(choicesInARow(100, { isDeadEnd: true })).complete();
    expect(answer).toMatchObject({ status: "impossible", beat: "gate", causes: ["card-no0", "card-no99"] });
    expect(answer.reason).toMatch(/refused0 holds.*refused99 holds.*by way of “No 1” and “No 100”\.$/);
  });

  test("a topic that was passed over is named", () => {
    const json = hubOfTopics(4);
    delete json.events.fetch;
    expect(open(json).complete().reason).toMatch(/without “ask 3”\.$/);
  });

  const talk = (exits) =>
    storyOf({ chat: [[], []], tell: [[], ["known"]] }, [
      { id: "hub", exits },
      { id: "chat", event: "chat", exits: [{ to: "hub" }] },
      END,
    ]);
  const runsDry = talk([
    { to: "chat", choice: "Chat", once: true },
    { to: "end", choice: "Go", when: "visits(hub) < 2" },
  ]);
  const endless = talk([
    { to: "chat", choice: "Chat" },
    { to: "end", choice: "Go", when: "visits(hub) < 2" },
  ]);

  test("a hub can run out of options, and a loop can shut for good", () => {
    expect(open(runsDry).messages()[0]).toMatch(
      /stuck at beat 1, where none of its ways is open: “Chat” has been used up; “Go” needs this: the number of visits/,
    );
    expect(open(endless).problems()).toMatchObject([
      {
        severity: "error",
        message: expect.stringMatching(/^It is in a loop that can never be left: “Go” needs this.*by way of “Chat”/),
      },
    ]);
    expect(open(endless).complete().status).toBe("impossible");
  });

  test.each([
    [fault("dead-end-missed/five.json"), /^Offer “No 2” only if it is not true that alone holds; Play beat 16 only if/],
    [runsDry, /^Go on to beat 3 when no way is open; Always offer “Go”/],
    [endless, /^Always offer “Go”/],
  ])("each has fixes that work (%#)", (json, labels) => {
    const { project, world, id, arc, complete } = open(json);
    const fixes = fixesFor(world, id, arc, complete());
    expect(fixes.map(({ label }) => label).join("; ")).toMatch(labels);
    for (const fix of fixes) expect(open(withFix(project, id, fix)).complete().status, fix.label).toBe("complete");
  });

  test("what can be played is not exported with one, unless that is asked for", async () => {
    const { project } = open(fault("dead-end-missed/five.json"));
    await expect(exportProject(project, { format: "ink" }, {})).rejects.toMatchObject({ status: "impossible" });
    expect((await exportProject(project, { format: "ink", takesUnfinished: true }, {})).notes[0]).toMatch(
      /could not be completed/,
    );
  });
});

describe("insertions", () => {
  test("one is played only on the route that needs it, in the game and in ink", async () => {
    const json = fault("needless-on-route/story.json");
    expect(await played(json, ["Yes 1"])).toEqual(["help1", "open-gate"]);
    expect(await played(json, ["No 1"])).toEqual(["refuse1", "steal-key", "open-gate"]);
  });

  test("the ink has the event that six choices once hid", async () => {
    const told = await played(
      fault("dead-end-missed/six.json"),
      times(6, (i) => `No ${i + 1}`),
    );
    expect(told.slice(-2)).toEqual([expect.stringMatching(/key/), "open-gate"]);
  });

  test.each(["nine.json", "nine-no-gap.json"])("%s is completed", (name) => {
    expect(open(fault(`nine-choices/${name}`)).complete().status).toBe("complete");
  });

  test.each([
    ["a hundred choices", choicesInARow(100)],
    ["two hubs of twelve topics", hubOfTopics(12)],
  ])("after %s, the key is fetched by whoever lacks it", (_, json) => {
    expect(added(open(json).complete().arc)).toEqual([["fetch", "not key"]]);
  });

  test("one that has to come before a choice is kept from the routes that cannot come to need it", () => {
    const events = { hire: [["not sailed"], ["guide"]], sail: [[], ["sailed"]], climb: [["guide"], []] };
    const json = storyOf(events, [
      {
        exits: [
          { to: "dock", choice: "Boots", effects: ["boots"] },
          { to: "dock", choice: "Sandals" },
        ],
      },
      {
        id: "dock",
        event: "sail",
        exits: [
          { to: "peak", choice: "Climb", when: "boots" },
          { to: "end", choice: "Rest" },
        ],
      },
      { id: "peak", event: "climb" },
      END,
    ]);
    expect(added(open(json).complete().arc)).toEqual([["hire", "boots"]]);
  });

  test("each route works only as many shifts as it is short of", async () => {
    const gifts = [0, 30, 70, 100].map((gold) => ({ to: "buy", choice: `Take ${gold}`, effects: [`gold += ${gold}`] }));
    const json = storyOf(
      { work: [[], ["gold += 10"]], buy: [[], ["gold -= 100"]] },
      [{ exits: gifts }, { id: "buy", event: "buy" }, END],
      { values: { gold: { least: 0 } } },
    );
    const { complete, world, id } = open(json);
    const { arc } = complete();
    const shifts = (label) =>
      lineScript(world, id, arc, { choices: [label] }).beats.reduce(
        (sum, { events: [{ operator }] }) => sum + (operator.id === "work" ? (operator.repeats?.times ?? 1) : 0),
        0,
      );
    expect(gifts.map(({ choice }) => shifts(choice))).toEqual([10, 7, 3, 0]);
  });

  test("completing again changes nothing, and takes out what an edit has made needless", () => {
    const { world, id, complete } = open(choicesInARow(4, { hasGaps: true }));
    const { arc } = complete();
    expect(completeArc(world, id, arc).arc).toBe(arc);
    const edited = {
      ...arc,
      beats: arc.beats.map((beat) => (beat.id === "gate" ? { ...beat, cards: [], label: "Gate" } : beat)),
    };
    expect(added(completeArc(world, id, edited).arc).map(([event]) => event)).toEqual(times(4, (i) => `find${i}`));
  });

  test.each([2, 3, 36])(
    "completing again adds nothing to %i events whose first makes their condition false",
    (count) => {
      const events = { work: [[], ["gold += 1"]], win: [[], [`gold = ${count}`]], pay: [[`gold >= ${count}`], []] };
      const beats = [
        {
          exits: [
            { to: "won", choice: "Bet" },
            { to: "saving", choice: "Save" },
          ],
        },
        { id: "won", event: "win", exits: [{ to: "saving" }] },
        { id: "saving", event: "work", when: "gold < 1" },
        { id: "paying", event: "pay" },
        END,
      ];
      const json = storyOf(events, beats, { own: ["win"], values: { gold: { least: 0, most: 99 } } });
      const { cards } = json.arcs.main.beats[2];
      Object.assign(cards[0], { origin: "planner" }, count > 2 && { times: count });
      if (count === 2) cards.push({ ...cards[0], id: "twin", cast: { actor: "bob" } });
      json.objects.bob = { ...json.objects.ann, label: "Bob" };
      const { arc, complete, messages } = open(json);
      expect(messages()).toEqual([]);
      expect(complete().arc).toEqual(arc);
    },
  );

  test("moves that every route makes are folded into the cards that they serve", () => {
    const world = compileWorld(bank);
    const cards = cardsOf(completeArc(world, "way-in", authoredPart(bank.arcs["way-in"])).arc);
    const walks = cards.filter(({ origin, event }) => origin && bank.events[event].move);
    expect(cards.flatMap(({ moves = [] }) => moves).length).toBeGreaterThan(walks.length);
  });

  test("an arc that branches has other completions, keeps to its steering, and has a trace of the route with the gap", () => {
    const json = choicesInARow(3);
    json.events.steal = { ...json.events.fetch, cost: 2 };
    const { world, id, arc } = open(json);
    expect(alternativesFor(world, id, arc).map(added)).toEqual(["fetch", "steal"].map((event) => [[event, "not key"]]));
    const trace = traceArc(world, id, arc);
    expect([trace.choices[1], trace.entries.some(({ text }) => /insert “Ann does fetch”/.test(text))]).toEqual([
      "no1",
      true,
    ]);
    json.rules.never = { label: "No fetching", avoid: ["fetch"] };
    expect(added(open(json).complete().arc)).toEqual([["steal", "not key"]]);
  });
});

describe("what is reached", () => {
  const events = { wave: [[], []], hide: [[], ["hidden"]] };
  const fork = {
    exits: [
      { to: "left", choice: "Left" },
      { to: "right", choice: "Right" },
    ],
  };

  test("a card after an ending is flagged", () => {
    const { world, id, arc, messages } = open(storyOf(events, [{ event: "wave" }, END, { id: "late", event: "wave" }]));
    expect(messages()).toEqual(["It comes after an ending and nothing leads to it, so it is never played."]);
    expect(reviewArc(world, id, arc).cards.get("card-late").isIdle).toBe(true);
  });

  test("so is a branch that runs on into its neighbour, until it says where it leads", () => {
    const rows = (left) => [fork, { id: "left", event: "wave", ...left }, { id: "right", event: "hide" }, END];
    expect(open(storyOf(events, rows({}))).messages()).toEqual([
      expect.stringMatching(/^This branch runs on into the next one, “Right”/),
    ]);
    for (const left of [{ ending: "through" }, { exits: [{ to: "right" }] }])
      expect(open(storyOf(events, rows(left))).messages()).toEqual([]);
  });

  test("an option that no route opens is flagged, unless another arc can open it", () => {
    const json = storyOf(events, [
      {
        exits: [
          { to: "secret", choice: "Peek", when: "hidden" },
          { to: "end", choice: "Go" },
        ],
      },
      { id: "secret", event: "wave", exits: [{ to: "end" }] },
      END,
    ]);
    expect(open(json).messages()).toEqual(["“Peek” is never offered, since on no route is this so: hidden holds."]);
    json.arcs.other = { ...storyOf(events, [{ event: "hide" }]).arcs.main, order: 2 };
    expect(open(json).messages()).toEqual([]);
  });

  test("of two options with the same words, the warning names the one that is never offered", () => {
    const exits = [
      { id: "open", to: "end", choice: "Go" },
      { id: "shut", to: "end", choice: "Go", when: "hidden" },
    ];
    const { world, id, arc } = open(storyOf(events, [{ exits }, END]));
    expect(reviewArc(world, id, arc).beats.get("row0").ofWays).toMatchObject([{ way: "shut" }]);
  });

  test.each([{}, { least: 0, most: 9999 }])(
    "a shop that can be worked in for ever has its shortest route to the horse (%o)",
    (range) => {
      const { world, id, arc, messages } = open(shop(range));
      const { reach, turns } = reachOfBeat(analysisOf(world, flowOf(world, id, arc)), 4);
      expect([messages(), reach, turns]).toEqual([[], "reached", [...Array(36).fill("“Work”"), "“Buy the horse”"]]);
    },
  );

  test(
    "a conversation with too many states to follow is still known to have no dead end, or to have one",
    { tags: ["slow"] },
    () => {
      const json = longConversation(120);
      expect(open(json).complete().status).toBe("complete");
      const { beats } = json.arcs.main;
      json.facts.key = json.facts.told0x0;
      json.events.gate = { ...json.events.speak, needs: ["key"] };
      json.events.fetch = { ...json.events.speak, effects: ["key"] };
      beats[0].exits[0].effects.push("key");
      beats.splice(-1, 0, { id: "gate", cards: [{ id: "last", event: "gate", cast: { actor: "ann" } }] });
      expect(added(open(json).complete().arc)).toEqual([["fetch", "not key"]]);
    },
  );

  test("options that a later run of a repeating arc may find used up are flagged", () => {
    const topic = (i) => ({ to: "talk", choice: `Topic ${i}`, once: true });
    const messagesWith = (exits, repeats) => {
      const json = storyOf({ speak: [[], []] }, [{ exits }, { id: "talk", event: "speak" }]);
      json.endings = {};
      Object.assign(json.arcs.main, { trigger: "", repeats });
      return open(json).messages();
    };
    expect(messagesWith(times(2, topic), true)).toEqual([expect.stringContaining("a later run may find no way open")]);
    expect(messagesWith(times(2, topic), false)).toEqual([]);
    expect(messagesWith([topic(0), { to: "talk", choice: "Nothing" }], true)).toEqual([]);
  });

  test("many gaps are seen to at once, each in the one branch that has it", () => {
    const { arc } = open(choicesInARow(12, { hasGaps: true })).complete();
    expect(added(arc)).toEqual([...times(12, (i) => [`find${i}`, undefined]), ["fetch", "not key"]]);
  });

  test("the trace follows a route through once-only options, and leaves out their bookkeeping", () => {
    const { world, id, arc } = open(hubOfTopics(3));
    const { steps } = traceArc(world, id, arc).entries.find(({ type }) => type === "complete");
    expect(steps.filter(({ origin }) => origin === "planner").map(({ text }) => text)).toEqual(["Ann does fetch"]);
    expect(steps.map(({ text }) => text).join()).not.toMatch(/choosing/i);
  });

  test("an intricate arc is reviewed quickly for its faults, and the slow check adds exactly what no route reaches", () => {
    const { project, world, id, arc } = open(longConversation(30, 12));
    const quick = reviewArc(world, id, arc);
    const patient = reviewArc(world, id, arc, undefined, true);
    const warningsOf = ({ beats }) => [...beats].flatMap(([beat, { warnings }]) => warnings.map((text) => beat + text));
    const late = checkReach(project, world).map(({ about, message }) => about.ids[0] + message);
    expect([quick.isPartial, patient.isPartial, quick.isPlayable]).toEqual([true, false, true]);
    expect(late.length).toBeGreaterThan(0);
    expect([...warningsOf(quick), ...late].sort()).toEqual(warningsOf(patient).sort());
  });

  test("where the exact analysis gives up, a beat is still given a route that plays it", { tags: ["slow"] }, () => {
    const { world, id, arc } = open(longConversation(120));
    const flow = flowOf(world, id, arc);
    const rows = [...arc.beats.keys()].filter((row) => row > 900 && /^(not )?told/.test(arc.beats[row].when ?? ""));
    const routes = rows.slice(0, 6).map((row) => [row, shortestRoute(world, flow, row)]);
    expect(routes.filter(([, route]) => route).length).toBeGreaterThan(3);
    for (const [row, route = []] of routes)
      for (const { visit, stop, state, isOn } of walk(flow, route)) {
        if (visit === route.at(-1)) expect([visit.row, isOn]).toEqual([row, true]);
        const after = applySteps(state.copy(), isOn ? stop.steps : []);
        if (visit.way) expect(openWays(stop, after)).toContain(visit.way);
      }
  });

  test("where a number runs away and may break a card, that is undecided, and nothing goes on as if it were not", async () => {
    const loop = {
      event: "grow",
      exits: [
        { to: "row0", choice: "Again" },
        { to: "last", choice: "Stop" },
      ],
    };
    const json = storyOf(
      { grow: [[], ["size += 2"]], fit: [["size % 2 = 0"], []] },
      [loop, { id: "last", event: "fit" }, END],
      { values: { size: {} } },
    );
    const { project, problems, complete } = open(json);
    expect([problems().map(({ sort }) => sort), complete().status]).toEqual([["undecided"], "undecided"]);
    await expect(exportProject(project, { format: "twee" }, {})).rejects.toMatchObject({ status: "undecided" });
  });
});

describe("routes", () => {
  test("the default goes through every topic of a hub, and on to an ending", () => {
    const { complete, told } = open(fault("museum/hub8.story.json"));
    const { arc } = complete();
    const events = told(arc);
    expect([events.filter((event) => event.startsWith("ask")), events.at(-1)]).toEqual([
      times(8, (i) => `ask${i}`),
      "arrest",
    ]);
  });

  test("it leaves a loop by the shortest way, and follows the author's default", () => {
    const { arc, told } = open(shop({}));
    expect(told(arc)).toEqual([...Array(36).fill("work"), "ride"]);
    const json = choicesInARow(2);
    json.arcs.main.beats[0].exits[1].default = true;
    expect(open(json).told(open(json).arc)).toEqual(["no0", "yes1", "gate"]);
  });

  test("any other can be asked for, and one that is never offered is refused", () => {
    const { complete, told } = open(choicesInARow(3));
    const { arc } = complete();
    expect(told(arc, { choices: ["no 2", "No 3"] })).toEqual(["yes0", "no1", "no2", "fetch", "gate"]);
    expect(told(arc, { through: "no0" })).toEqual(["no0", "yes1", "yes2", "gate"]);
    expect(() => told(arc, { choices: ["No 3", "No 1"] })).toThrow('The route is not offered "No 1" in its turn');
  });
});

describe("in play", () => {
  const events = Object.fromEntries(
    ["hello", "news", "aside", "joke", "plain", "rare", "bye"].map((id) => [id, [[], []]]),
  );
  const back = { exits: [{ to: "hub" }] };

  test("a choice waits, unless it has a default with a time", () => {
    const json = fault("needless-on-route/story.json");
    const { game } = begin(json);
    expect([game.step(3600).filter(({ type }) => type !== "arc"), offered(game)]).toEqual([[], ["Yes 1", "No 1"]]);
    Object.assign(json, { version: 2 }).arcs.main.beats[0].exits[1].after = 5;
    const timed = begin(json).game;
    expect([timed.step(3).length, timed.step(2).at(-1)]).toMatchObject([0, { type: "action", event: "refuse1" }]);
  });

  test("in format 1, a way that is no choice is taken when the story's patience runs out", () => {
    const json = { ...fault("needless-on-route/story.json"), play: { patience: 7 } };
    delete json.arcs.main.beats[0].exits[1].choice;
    const { game } = begin(json);
    expect([game.step(5).length, game.step(2).at(-1)]).toMatchObject([0, { type: "action", event: "refuse1" }]);
  });

  const hub = storyOf(
    events,
    [
      {
        id: "hub",
        label: "The hub",
        exits: [
          { to: "news", choice: "News?", once: true, effects: ["trust += 2"], tags: ["shy"] },
          { to: "joke", choice: "A joke", once: true, when: "visits(the-hub) > 1 and trust >= 2" },
          { to: "bye" },
        ],
      },
      { id: "news", event: "news", calls: "aside" },
      back,
      { id: "joke", calls: "aside" },
      { event: "joke", ...back },
      { id: "aside", event: "aside", returns: true },
      { id: "bye", event: "bye" },
      END,
    ],
    { values: { trust: {} } },
  );

  test("once-only options, counts, calls and a fallback play as they do in ink", async () => {
    expect(open(hub).messages()).toEqual([]);
    expect(await played(hub, ["News?", "A joke"])).toEqual(["news", "aside", "aside", "joke", "bye"]);
    expect(begin(hub).game.prompts()).toMatchObject([{ label: "News?", tags: ["shy"] }]);
  });

  test("and go on from a game that is saved at any moment", () => {
    for (let seconds = 0; seconds < 4; seconds += 0.5) {
      const { game, reloaded } = begin(hub);
      game.send(game.prompts()[0].order);
      for (let time = 0; time < seconds; time += 0.5)
        for (const { type, id } of game.step(0.5)) if (type === "action") game.report(id, true);
      const later = reloaded();
      playOn(later);
      expect([offered(later), later.value("trust"), choose(later, "A joke")]).toEqual([
        ["A joke"],
        2,
        ["aside", "joke", "bye"],
      ]);
    }
  });

  test("a once-only option is ink's own, with no variable", async () => {
    const { contents } = await exportProject(open(hubOfTopics(2)).project, { format: "ink" }, {});
    expect(contents).toContain("* [ask 1]");
    expect(contents).not.toContain("VAR chose");
  });

  test("a part that calls itself is an error", () => {
    const json = storyOf(events, [
      { calls: "aside" },
      END,
      { id: "aside", event: "aside", calls: "aside" },
      { returns: true },
    ]);
    expect(open(json).messages()).toContain(
      "It calls a part that it is itself within. Lead back to that part instead.",
    );
  });

  test("of the storylets that are open, the most specific is picked, and among equals the one seen longest ago", async () => {
    const scenes = ["plain", "joke", "rare"];
    const json = storyOf(events, [
      {
        id: "hub",
        exits: [
          { to: "pick", choice: "Listen" },
          { to: "pick", choice: "Pay", effects: ["paid"], once: true },
          { to: "end", choice: "Go" },
        ],
      },
      {
        id: "pick",
        picks: true,
        exits: scenes.map((to) => ({ to, ...(to === "rare" && { when: "paid", effects: ["not paid"] }) })),
      },
      ...scenes.map((id) => ({ id, event: id, ...back })),
      END,
    ]);
    expect(await played(json, ["Listen", "Pay", "Listen", "Listen", "Go"])).toEqual(["plain", "rare", "joke", "plain"]);
  });
});
