import fc from "fast-check";
import { expect, test } from "vitest";
import { event, fact } from "../../../test/worlds";
import { actionsOf, cardWith, market, playedLines, say, withArc } from "../../../test/writing";
import { checkProject } from "../checks/check";
import { readingMs } from "../dialogue/reading-time";
import { loadProject, startGame } from "../index";
import { compileWorld } from "../logic/compile";
import { holds, outcomeOf } from "../logic/evaluate";
import { readCondition, readEffects, scopeOf } from "../logic/resolve";
import { flowOf } from "./flow";
import { readCard } from "./read-card";
import { reviewArc } from "./review";

const loop = (count, beat) => [
  { label: "Top", ...beat },
  { exits: [{ to: "b0", when: `visits(top) < ${count}` }, { to: "b2" }] },
  {},
];
const gameOf = (project, options) => startGame(loadProject(JSON.stringify(project)), options);

test("later lines see what earlier ones set, then the event takes effect, and then the card", () => {
  const lines = [
    { id: "1", text: "{gold}", effects: ["gold += 2"] },
    { id: "2", text: "{gold}, rich", when: "gold > 1", effects: ["gold = gold * 5"], tags: ["loud"] },
    { id: "3", text: "Never", when: "met", effects: ["gold = 0"] },
  ];
  const game = gameOf(withArc(market, [cardWith("c", { lines, effects: ["if met then gold += 1"] })]));
  const [action] = actionsOf(game);
  expect(action.lines.map(({ text, tags }) => [text, tags])).toEqual([
    ["0", []],
    ["2, rich", ["loud"]],
  ]);
  expect([action.seconds, game.value("gold")]).toEqual([0.8 + (2 * readingMs("")) / 1000, 11]);
});

test("a card's operator does what its lines do one after another", () => {
  const world = compileWorld({
    ...market,
    facts: { ...market.facts, n: fact("n", "", { counter: { least: 0, most: 3 } }) },
  });
  const scope = scopeOf(world, []);
  const condition = fc.constantFrom(undefined, "met", "not met", "n > 1", "some p: person (glad(p))", "n = gold");
  const effect = fc.constantFrom(
    "met",
    "not met",
    "n += 1",
    "n -= 1",
    "gold = n",
    "every p: person (if met then glad(p))",
    "not glad(bob)",
  );
  const line = fc.record({ when: condition, effects: fc.array(effect, { maxLength: 1 }) });
  const property = fc.property(fc.array(line, { maxLength: 6, size: "max" }), effect, fc.nat(3), (lines, last, n) => {
    const start = world.start.copy().apply([{ predicate: world.predicateById.get("n"), args: [], value: n }]);
    const state = start.copy();
    let fits = true;
    for (const { when = "true", effects } of [...lines, { effects: ["met"] }, { effects: [last] }]) {
      if (!holds(readCondition(when, scope), [], state)) continue;
      const isAtItsEnd = { "n += 1": "n = 3", "n -= 1": "n = 0" }[effects[0]] ?? "false";
      fits &&= !holds(readCondition(isAtItsEnd, scope), [], state);
      state.apply(
        outcomeOf(
          effects.flatMap((text) => readEffects(text, scope)),
          [],
          state,
        ),
      );
    }
    const [card] = cardWith("c", {
      lines: lines.map((each, i) => ({ id: `l${i}`, text: "x", ...each })),
      effects: [last],
    }).cards;
    const { operator, cast } = readCard(world, card);
    expect(operator.needs.every((need) => holds(need, [...cast], start))).toBe(fits);
    if (fits)
      expect(start.apply(outcomeOf(operator.effects, [...cast], start)).changesSince(state, world.predicates)).toEqual(
        [],
      );
  });
  fc.assert(property, { seed: 3, numRuns: 500 });
});

test("of barks, the most specific is said, and among equals the least recently heard", () => {
  const barks = say(
    { text: "a" },
    { text: "b", or: true },
    { text: "third", or: true, when: "visits(top) = 3" },
    { text: "new", or: true, once: true },
  );
  expect(playedLines(withArc(market, loop(6, barks)))).toEqual(["new", "a", "third", "b", "a", "b"]);
});

test("the analysis knows that a once-only line gives once, and never meets a count that only text reads", () => {
  const gift = say(
    { text: "Take it.", once: true, effects: ["gold += 1"] },
    { text: "{~a|b|c}" },
    { text: "x", or: true },
  );
  const rows = loop(3, gift);
  const project = withArc(market, rows.with(2, { until: "gold = 2" }));
  const world = compileWorld(project);
  expect(reviewArc(world, "main", project.arcs.main).beats.get("b2").unmet).toHaveLength(1);
  const { effects } = flowOf(world, "main", project.arcs.main).stops[0].steps[0].events[0].operator;
  expect(
    effects.map(({ predicate, args }) => (predicate.id === "gold" ? "gold" : world.tallies.keyOf(args[0]))),
  ).toEqual(["gold", "main/l0.said"]);
});

test("a card is read once, and again where a label that it counts has moved", () => {
  const project = withArc(market, loop(2, say({ text: "{visits(top)}", effects: ["met"] })));
  const world = compileWorld(project);
  const { beats } = project.arcs.main;
  const flowWith = (own) => flowOf(world, "main", { ...project.arcs.main, beats: own });
  const operatorIn = (flow) => flow.stops[0].steps[0].events[0].operator;
  const first = flowWith(beats);
  const again = flowWith([...beats]);
  const moved = flowWith([{ ...beats[0], label: undefined }, { ...beats[1], label: "Top" }, beats[2]]);
  expect([operatorIn(again) === operatorIn(first), operatorIn(moved) === operatorIn(first)]).toEqual([true, false]);
  expect([again, moved].map(({ counts }) => [...counts.visited.keys()])).toEqual([["b0"], ["b1"]]);
});

test("lines alone are not told as something happening, and effects alone take no time", () => {
  const rows = [
    { cards: [{ id: "e", cast: {}, effects: ["gold += 1"] }] },
    say({ text: "No.", when: "met" }),
    say({ who: "ann", text: "{gold}." }),
  ];
  const game = gameOf(withArc(market, rows));
  const happened = [];
  expect(actionsOf(game, happened)).toMatchObject([{ time: 0, text: "", lines: [{ speaker: "ann", text: "1." }] }]);
  expect(happened.filter(({ type }) => type === "event").map(({ text }) => text)).toEqual(["Ann: 1."]);
});

test("a card that fails needs only that its cast can meet, and has only its own effects and lines", () => {
  const square = (x) => [
    [x, 0],
    [x + 4, 0],
    [x + 4, 4],
    [x, 4],
  ];
  const world = {
    ...market,
    kinds: { ...market.kinds, room: { label: "Room" } },
    areas: {
      hall: { label: "the hall", kind: "room", outline: square(-1) },
      yard: { label: "the yard", kind: "room", outline: square(3) },
    },
    objects: { ann: { ...market.objects.ann, position: [0, 1] }, bob: { ...market.objects.bob, position: [5, 1] } },
    facts: {
      ...market.facts,
      at: fact("{a} is in {r}", "a r:room", { builtIn: "location", single: "r" }),
      with: fact("{a} is with {b}", "a b", { builtIn: "together" }),
    },
    events: {
      go: event("Go", "a:person r:room", [], ["at(a, r)"], {
        lines: [{ id: "off", who: "a", text: "{Off I go|Again}." }],
      }),
      greet: { ...market.events.greet, needs: ["with(a, b)", "gold > 5"], tree: { type: "set", effect: "glad(b)" } },
    },
  };
  const game = gameOf(withArc(world, [cardWith("c", { fails: true, effects: ["gold -= 1"] })]));
  expect(actionsOf(game)).toMatchObject([
    { event: "go", lines: [{ text: "Off I go." }] },
    { event: "greet", fails: true, text: "An attempt that fails: Ann greets Bob", lines: [] },
  ]);
  expect([game.holds("met or glad(bob)"), game.value("gold")]).toEqual([false, -1]);
});

test("an event's lines take turns from card to card, and may set nothing", () => {
  const lines = [
    { id: "x", text: "First", once: true },
    { id: "y", text: "Hi", or: true, effects: ["gold += 1"] },
    { id: "z", text: "Ho", or: true },
  ];
  const project = withArc(
    { ...market, events: { greet: { ...market.events.greet, lines } } },
    Array(4).fill("greet ann bob"),
  );
  expect(playedLines(project)).toEqual(["First", "Hi", "Ho", "Hi"]);
  expect(checkProject(project, compileWorld(project)).filter(({ severity }) => severity === "error")).toMatchObject([
    { place: "events.greet.lines[1].effects" },
  ]);
});

test("two who speak at once take turns too, and what the game could not perform is not counted", () => {
  const greet = {
    ...market.events.greet,
    effects: [],
    roles: market.events.greet.roles.slice(0, 1),
    lines: [{ id: "x", text: "{a|b|c}" }],
  };
  const game = gameOf(withArc({ ...market, events: { greet } }, ["greet ann | greet bob", "greet ann"]));
  const texts = (actions) => actions.map(({ lines }) => lines[0].text);
  const first = game.step(0).filter(({ type }) => type === "action");
  game.report(first[0].id, false);
  game.report(first[1].id, true);
  expect([texts(first), texts(actionsOf(game)).at(0)]).toEqual([["a", "b"], "a"]);
});

test("a game that is saved at any moment goes on to say the same", () => {
  const long = say({ text: "{~a|b|c|d} {gold}", effects: ["glad(ann)"] }, { text: "p" }, { text: "q", or: true })
    .cards[0];
  const short = { id: "s", cast: {}, text: "{&Tick|Tock}", effects: ["gold += 1"] };
  const project = withArc(market, loop(4, { cards: [long, short] }));
  const told = (actions) =>
    actions.filter(({ lines }) => lines.length > 0).map(({ lines }) => lines.map(({ text }) => text).join());
  const whole = told(actionsOf(gameOf(project)));
  for (const seconds of [1, 2.5, 4, 6, 9]) {
    const game = gameOf(project);
    const begun = told(actionsOf(game, [], seconds)).length;
    expect(told(actionsOf(gameOf(project, { saved: game.save() }))), `${seconds} s`).toEqual(whole.slice(begun - 1));
  }
});

test("a choice's words read the state, and vary each time that it is chosen", () => {
  const exits = [{ to: "b0", choice: "{Ask|Ask again} for {gold + 1}", effects: ["gold += 1"] }];
  const game = gameOf(withArc(market, [{ exits }]));
  const labels = [0, 1].map(() => {
    game.step(1);
    const [{ label, order }] = game.prompts();
    game.send(order);
    return label;
  });
  expect(labels).toEqual(["Ask for 1", "Ask again for 2"]);
  expect(game.step(1).at(-1).text).toBe("The player chooses “Ask again for 2”.");
});
