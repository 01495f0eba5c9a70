import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { fact } from "../../../test/worlds";
import { market, playedLines, say, withArc } from "../../../test/writing";
import { checkProject } from "../checks/check";
import { compileWorld } from "../logic/compile";
import { readCard } from "../story/read-card";
import { literal } from "./braces";
import { dialogueOf, linesSaid } from "./said";
import { SEEDS, shuffled } from "./variations";

const cardOf = (text) => ({ id: "c", event: "greet", cast: { a: "ann", b: "bob" }, lines: [{ id: "l", text }] });

function said(text, gold = 0, project = market) {
  const world = compileWorld(project);
  const state = world.start.copy().apply([{ predicate: world.predicateById.get("gold"), args: [], value: gold }]);
  return linesSaid(world, readCard(world, cardOf(text)), state).at(0)?.text;
}

const times = (count, text) =>
  playedLines(
    withArc(market, [
      { label: "Top", ...say({ text }) },
      { exits: [{ to: "b0", when: `visits(top) < ${count}` }, { to: "b2" }] },
      {},
    ]),
  );

const problemsWith = (text) => {
  const project = withArc(market, [{ cards: [cardOf(text)] }]);
  return checkProject(project, compileWorld(project)).filter(({ place }) => place.startsWith("arcs"));
};

test.each([
  ["{a} meets {b} and {eel}.", 0, "Ann meets Bob and the eel."],
  ["{eel} slips off.", 0, "The eel slips off."],
  ["{gold * 2 + 0.5} for {title}", 1000, "2,000.5 for Sir"],
  ["In {'' + gold}", 1999, "In 1999"],
  ["{if gold > 3: rich | poor}!", 4, "rich!"],
  ["Hello {if met: again}, you {if met: old} fool.", 0, "Hello, you fool."],
  ["Hello {if not met: stranger}.", 0, "Hello stranger."],
  ["{if some p: person (glad(p)): joy | gloom: deep}", 0, "gloom: deep"],
  ["{if gold = 1 then 'a: b' else 'c'}", 1, "a: b"],
  ["{gold, plural, =0 {no coins} one {# coin} other {# coins}}", 0, "no coins"],
  ["{gold, plural, =0 {no coins} one {# coin} other {# coins}}", 1, "1 coin"],
  ["{gold, plural, one {# coin} other {{if met: a | # coins, \\#1}}}", 2000, "2,000 coins, #1"],
  ["{gold, selectordinal, one {#st} two {#nd} few {#rd} other {#th}}", 22, "22nd"],
  ["{a, select, female {She} other {He}}, {b, select, male {he} other {it}}", 0, "She, he"],
  ["{title, select, Sir {My lord} other {You}}", 0, "My lord"],
  ["\\{a\\} a|b c\\d \\\\{a} #3", 0, "{a} a|b c\\d \\Ann #3"],
  ["{if met: never}", 0, undefined],
])("%s with %d gold", (text, gold, expected) => {
  expect([said(text, gold), problemsWith(text)]).toEqual([expected, []]);
});

test("numbers and plurals go by the story's language", () => {
  const text = "{gold, plural, one {# монета} few {# монеты} many {# монет} other {# монеты}}";
  const project = { ...market, writtenIn: "Russian" };
  expect([21, 3, 11, 1.5].map((gold) => said(text, gold, project))).toEqual([
    "21 монета",
    "3 монеты",
    "11 монет",
    "1,5 монеты",
  ]);
  expect(problemsWith(text)).toMatchObject([
    { severity: "warning", message: expect.stringContaining("no case “few”") },
  ]);
});

test("without Intl a number is plain digits, and the plural and the line's time are the same", () => {
  const text = "I have here {gold, plural, one {# złoty} few {# złote} other {# złotych}} for you.";
  const lineIn = (writtenIn) => {
    const world = compileWorld({ ...market, writtenIn, flags: ["gold = 123452"] });
    return linesSaid(world, readCard(world, cardOf(text)), world.start)[0];
  };
  const usual = lineIn("Polish");
  vi.stubGlobal("Intl", undefined);
  const bare = lineIn("pl");
  vi.unstubAllGlobals();
  expect([usual.text, bare.text, bare.ms]).toEqual([
    "I have here 123\u00a0452 złote for you.",
    "I have here 123452 złote for you.",
    usual.ms,
  ]);
});

describe("variations", () => {
  test.each([
    ["{a|b|c}", "a b c c c"],
    ["{&a | b}", "a b a b a"],
    ["{!a|b}", "a b"],
    ["{&x|}", "x x x"],
    ["{a|{&b|c}}", "a b c b c"],
    ["{&{a|b}|c}", "a c b c b"],
  ])("%s", (text, expected) => expect(times(5, text).join(" ")).toBe(expected));

  test("a shuffle goes through all before repeating, and never says one twice running", () => {
    const property = fc.property(fc.integer({ min: 2, max: 9 }), fc.nat(SEEDS - 1), (size, seed) => {
      const order = Array.from({ length: size * 12 }, (_, count) => shuffled(count, size, seed));
      for (let at = 0; at < order.length; at += size) expect(new Set(order.slice(at, at + size)).size).toBe(size);
      expect(order.filter((index, i) => index >= size || index === order[i - 1])).toEqual([]);
    });
    fc.assert(property, { seed: 1 });
    const rounds = times(24, "{~a|b|c|d}").join("").match(/..../g);
    expect(new Set(rounds).size).toBeGreaterThan(3);
  });
});

test.each([
  ["Hi {targt}.", 5, 'no role, object or value called "targt"', "Hi …."],
  ["Hi {a", 4, "never closed", "Hi a"],
  ["Hi a}", 5, "has no {", "Hi a"],
  ["{}", 1, "nothing in these braces", "…"],
  ["{met}", 2, "true or false", "…"],
  ["{if rich: a | b}", 5, 'no fact called "rich"', "b"],
  ["{if met: a | b | c}", 1, "two texts", "a"],
  ["{gold +}", 2, "Expected a number", "…"],
  ["{gold, plural, one {a}}", 2, '"other"', "a"],
  ["{gold, plural, one a other b}", 1, "each case", undefined],
  ["{a, select, femal {a} other {b}}", 2, '"femal" is none of its cases', "b"],
  ["{title, plural, other {b}}", 2, "goes by a number", "b"],
  ["{visits(nowhere)}", 2, "no branch called", "0"],
  ["{".repeat(5000), 1, "never closed", undefined],
])("a fault has a place, and no player sees its code: %.20s", (text, column, reason, shown) => {
  expect(problemsWith(text)[0]).toEqual({
    severity: "error",
    place: `arcs.main.beats[0].cards[0].lines[0], column ${column}`,
    message: expect.stringContaining(reason),
  });
  expect(said(text)).toBe(shown);
});

test("any text can be written literally, and no text shows a brace that was not escaped", () => {
  const signs = ["{", "}", "|", "\\", "#", "a", " ", "if met:", ",", "gold, plural,", "other", "&", "~"];
  const world = compileWorld(market);
  const shown = (text) => linesSaid(world, readCard(world, cardOf(text)), world.start).at(0)?.text ?? "";
  const property = fc.property(fc.array(fc.constantFrom(...signs), { maxLength: 12, size: "max" }), (parts) => {
    const text = parts.join("");
    expect(shown(literal(text))).toBe(text.trim());
    expect(shown(text.replaceAll("\\", ""))).not.toMatch(/[{}]/);
  });
  fc.assert(property, { seed: 2, numRuns: 2000 });
});

test("without a state, alternatives and values are all in sight", () => {
  const world = compileWorld(market);
  const text = "{Hi|Hello} {if met: again}, {b}: {gold, plural, one {a coin} other {# coins}} at {2 * 3}.";
  expect(dialogueOf(world, readCard(world, cardOf(text)))[0].text).toBe(
    "‹Hi / Hello› ‹again›, Bob: ‹gold› coins at 6.",
  );
});

test("an event's line mixes the grammar with braces, and a Say step names its roles", () => {
  const project = {
    ...market,
    facts: { ...market.facts, fish: fact("{amount} fish", "", { counter: { initial: 2 } }) },
    grammar: { fish: ["eel"], hi: ["{Hi|Hi again}, {b}"] },
    events: {
      greet: {
        ...market.events.greet,
        lines: [{ id: "g", text: "#hi#: {fish, plural, one {#} other {# #fish.s#}} \\{x\\}" }],
      },
      cheer: { ...market.events.cheer, tree: { type: "say", id: "s", who: "a", text: "{b} has {fish}.", seconds: 1 } },
    },
  };
  expect(playedLines(withArc(project, ["greet ann bob", "greet bob ann", "cheer ann bob"]))).toEqual([
    "Hi, Bob: 2 eels {x}",
    "Hi again, Ann: 2 eels {x}",
    "Bob has 2.",
  ]);
});
