import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import tracery from "tracery-grammar";
import { expect, test } from "vitest";
import { readTracery, writeTracery } from "../../formats/tracery";
import { Streams } from "../structures/streams";
import { checkGrammar, Expander } from "./grammar";

const drawing = (seed) => {
  const streams = new Streams(seed);
  return () => streams.draw("grammar");
};
const ours = (grammar, text, seed = 0) => new Expander(grammar, drawing(seed)).expand(text);
function theirs(grammar, text, seed = 0) {
  tracery.setRng(drawing(seed));
  const made = tracery.createGrammar(structuredClone(grammar));
  made.addModifiers(tracery.baseEngModifiers);
  return made.flatten(text);
}

const WORDS = {
  animal: ["owl", "fox", "unicorn", "pony", "fish", "grey ape"],
  deed: ["carry", "bake", "walk", "play"],
};

test.each([
  "#animal.a.capitalize# #deed.ed# #animal.s#, #animal.capitalizeAll#",
  "[pet:#animal#]#pet# and #pet#",
  "[pet:#animal#,#deed#,stone]#pet# #pet# #pet#",
  "[pet:a][pet:b]#pet#[pet:POP]#pet#",
  "[animal:yak]#[animal:emu]twice# #animal#",
  "[#setter#]#they# #them#",
  "#[#setter#]told#",
  "\\#1 \\[sic\\] a\\\\b #escaped#",
  "#animal.replace(o,0)#",
])("%s expands as it does in tracery-grammar", (text) => {
  const grammar = {
    ...WORDS,
    twice: ["#animal# #animal#"],
    setter: ["[they:she][them:her]", "[they:he][them:him]"],
    told: ["#they.capitalize# saw #them#"],
    escaped: ["\\[#animal#\\]"],
  };
  for (let seed = 0; seed < 20; seed++) expect(ours(grammar, text, seed)).toBe(theirs(grammar, text, seed));
});

test("random grammars expand as they do in tracery-grammar", () => {
  const ruleOver = (symbols) => {
    const tag = fc
      .tuple(fc.constantFrom(...symbols), fc.constantFrom("", ".a", ".s", ".ed", ".capitalize", ".s.capitalizeAll"))
      .map(([symbol, modifier]) => `#${symbol}${modifier}#`);
    const action = fc
      .tuple(
        fc.constantFrom("animal", "deed"),
        fc.array(fc.oneof(tag, fc.constant("x")), { minLength: 1, maxLength: 2 }),
      )
      .map(([key, rules]) => `[${key}:${rules}]`);
    const scoped = fc.tuple(action, tag).map(([first, then]) => `#${first}${then.slice(1)}`);
    return fc
      .array(fc.oneof(tag, tag, action, scoped, fc.constantFrom(" ", "and", ", ")), { maxLength: 4 })
      .map((parts) => `w${parts.join("")}`);
  };
  const rules = (symbols) => fc.array(ruleOver(symbols), { minLength: 1, maxLength: 3 });
  const grammars = fc.record({
    low: rules(["animal", "deed"]),
    high: rules(["animal", "low"]),
    origin: rules(["low", "high", "deed"]),
  });
  fc.assert(
    fc.property(grammars, fc.nat(), (own, seed) => {
      expect(ours({ ...WORDS, ...own }, "#origin#", seed)).toBe(theirs({ ...WORDS, ...own }, "#origin#", seed));
    }),
    { seed: 1, numRuns: 500 },
  );
});

test.each([
  [{ a: ["#b#"], b: ["x#a#"] }, /^grammar\.[ab]: .* goes on expanding/],
  [
    {
      a: ["#b##b#"],
      ...Object.fromEntries(
        [..."bcdefghijklmnopqrstuvwxy"].map((x) => [x, [`#${String.fromCharCode(x.charCodeAt(0) + 1)}#`.repeat(3)]]),
      ),
      z: [""],
    },
    /expands more than/,
  ],
  [{ a: ["#constructor#"] }, 'grammar.a: There is no symbol called "constructor".'],
  [{ a: ["[k:POP]"] }, "grammar.a: [k:POP] has nothing to take back."],
  [{ a: ["#b.shout#"], b: ["x"] }, 'There is no modifier called "shout".'],
  [{ a: ["[50 off"] }, "grammar.a: A [ is never closed."],
])("a faulty grammar ends with its symbol named", (grammar, message) => {
  expect(() => ours(grammar, "#a#")).toThrow(message);
});

test.each([
  ["Waltz #3", "Waltz #3"],
  ["50# off, #b#", "50# off, x"],
  ["#1 and #2 by #b#, in C#", "#1 and #2 by x, in C#"],
  ["[k:#3 #b#]#k#", "#3 x"],
  ["[sighs] [at #b#] C:\\boat", "[sighs] [at x] C:\\boat"],
])("in %s, what is no tag and no action is text", (rule, text) => {
  const grammar = { a: [rule], b: ["x"] };
  expect([ours(grammar, "#a#"), checkGrammar(grammar)]).toEqual([text, []]);
});

test("a lone # before a symbol's name is pointed out", () => {
  expect(checkGrammar({ a: ["#b, #b#"], b: ["x"] })).toMatchObject([{ severity: "warning", place: "grammar.a[0]" }]);
});

test("a grammar is read from inside a bot's file", () => {
  const read = (fault) => readTracery(readFileSync(`test/fixtures/faults/tracery-${fault}/grammar.json`, "utf8"));
  expect(ours(read("wrapped"), "#origin#")).toBe("a wren sings");
  expect(ours(read("lone-hash"), "#origin#")).toBe("Tonight: Waltz #3");
  expect(readTracery('{"name": "Bot", "source": {"origin": "Hi"}}')).toEqual({ origin: ["Hi"] });
  expect(() => readTracery('{"a": {"origin": "x"}, "b": {"origin": "y"}}')).toThrow("several grammars");
});

test("faults are found without expanding, and a key that an action sets is no fault", () => {
  const grammar = { a: ["[hero:x]#hero# #gone#", "#a#"], loop: ["#loop#!"], open: ["[x"] };
  expect(
    checkGrammar(grammar)
      .map(({ place }) => place)
      .sort(),
  ).toEqual(["grammar.a[0]", "grammar.loop", "grammar.open[0]"]);
});

test("a grammar's file may have a lone rule for a symbol, and any name for one", () => {
  const grammar = readTracery('{"origin": "#constructor#", "constructor": ["two words", 3]}');
  expect(["two words", "3"]).toContain(ours(grammar, "#origin#"));
  expect(writeTracery(readTracery(writeTracery(grammar)))).toBe(writeTracery(grammar));
  expect(() => readTracery('{"a": ["x", {}]}')).toThrow("a[1]: A rule has to be text.");
});

// GRAMMARS names a folder of other people's Tracery files.
test.runIf(process.env.GRAMMARS)(
  "outside grammars expand without a missing symbol, as tracery-grammar has them",
  () => {
    const files = readdirSync(process.env.GRAMMARS).filter((name) => name.endsWith(".json"));
    expect(files.length).toBeGreaterThan(0);
    for (const name of files) {
      const grammar = readTracery(readFileSync(join(process.env.GRAMMARS, name), "utf8"));
      expect([name, checkGrammar(grammar)]).toEqual([name, []]);
      for (let seed = 0; seed < 500; seed++)
        expect(ours(grammar, "#origin#", seed)).toBe(theirs(grammar, "#origin#", seed));
    }
  },
);
