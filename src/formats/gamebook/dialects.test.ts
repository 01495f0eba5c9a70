/** Random effects are made in ink, in SugarCube's JavaScript and by the engine, and the values compared. */
import fc from "fast-check";
import { Compiler } from "inkjs/full";
import { expect, test } from "vitest";
import { randomEffect, worldWith } from "../../../test/random-values";
import { event } from "../../../test/worlds";
import { compileWorld } from "../../engine/logic/compile";
import { evaluate } from "../../engine/logic/evaluate";
import { printValue } from "../../engine/logic/print-atoms";
import { readExpression, scopeOf } from "../../engine/logic/resolve";
import { after } from "../../engine/planner/validate";
import { ExpressionPrinter, inkDialect, sugarCubeDialect } from "./dialects";
import { Scripting } from "./scripting";

const READINGS = ["x", "y", "gold(ann)", "gold(bob)", "mood", "x / 3 + y % 2", "mood + ' ' + x"];

/** The engine's values after each event in turn, and the same story as variables, assignments and readings. */
function storyOf(events) {
  const all = events.map((effects, n) => [`e${n}`, event("E", "a:person b:person", [], effects)]);
  const world = compileWorld(worldWith([{}, {}, {}], Object.fromEntries(all), { flags: ["x = 7", "y = -2"] }));
  const cast = ["ann", "bob"].map((id) => world.entityById.get(id).index);
  const operators = all.map(([id]) => world.operators.get(id));
  const expressions = READINGS.map((text) => readExpression(text, scopeOf(world, [])));
  const state = operators.reduce((before, operator) => after({ operator, cast }, before), world.start);
  const scripting = new Scripting(world);
  let steps;
  let readings;
  for (let pass = 0; pass < 6; pass++) {
    readings = expressions.map((expression) => scripting.value(expression));
    steps = operators.flatMap(({ effects }) => scripting.assignments(effects, cast));
  }
  const variables = [...scripting.variables.values()];
  return { variables, steps, readings, wanted: expressions.map((expression) => evaluate(expression, [], state)) };
}

function inInk({ variables, steps, readings }) {
  const { print, sources } = new ExpressionPrinter(inkDialect("en"), (variable) => `v${variables.indexOf(variable)}`);
  const lines = [
    ...variables.map((variable) => `VAR ${print(variable)} = ${print(variable.start)}`),
    ...readings.map((_, i) => `VAR r${i} = 0`),
    ...steps.map(({ variable, when, value }) => `{ ${print(when)}:\n~ ${print(variable)} = ${print(value)}\n}`),
    ...readings.map((reading, i) => `~ r${i} = ${print(reading)}`),
    "-> END",
  ];
  const story = new Compiler([...lines, ...sources].join("\n")).Compile();
  story.ContinueMaximally();
  return readings.map((_, i) => story.variablesState[`r${i}`]);
}

const WORDS = { and: "&&", or: "||", not: "!", gt: ">", gte: ">=", lt: "<", lte: "<=" };

function inSugarCube({ variables, steps, readings }) {
  const { print, sources } = new ExpressionPrinter(
    sugarCubeDialect("en"),
    (variable) => `v${variables.indexOf(variable)}`,
  );
  const lines = [
    ...variables.map((variable) => `let ${print(variable)} = ${print(variable.start)}`),
    ...steps.map(({ variable, when, value }) => `if (${print(when)}) ${print(variable)} = ${print(value)}`),
    `return [${readings.map(print)}]`,
  ];
  const setup = [...sources].map((source) => /^<<run (.*)>>$/.exec(source)[1]);
  const code = [...setup, ...lines]
    .join(";\n")
    .replace(/"[^"]*"|\b(and|or|not|[gl]te?)\b/g, (whole) => WORDS[whole] ?? whole);
  return new Function("setup", code)({});
}

const withoutNegativeZero = (values) => values.map((value) => (value === 0 ? 0 : value));

function expectAlike(events) {
  const story = storyOf(events);
  expect(withoutNegativeZero(inSugarCube(story))).toEqual(story.wanted);
  expect(withoutNegativeZero(inInk(story))).toEqual(story.wanted);
}

test("arithmetic comes to the same in both", () => {
  const effects = fc.array(randomEffect, { minLength: 1, maxLength: 3 });
  fc.assert(fc.property(fc.array(effects, { minLength: 1, maxLength: 5 }), expectAlike), { seed: 1, numRuns: 150 });
});

test("whole numbers divide with a remainder, and decimals do not drift", () => {
  expectAlike([
    ["x = x / 2", "y = y / 0"],
    ["gold(a) = 0.1", "gold(b) = -7 % y"],
    ["gold(a) += 0.2", "y = x % 0.3"],
  ]);
});

test.each([
  'say "hi"',
  "{x} | #tag // no -> END <> \\",
  "a >> $b [[c]] ~ * /* d",
  " é 金 😀 ",
  "TODO: and or not",
  "it's",
])("the text %s stays text", (text) =>
  expectAlike([[`mood = ${printValue(text)}`], [`if mood = ${printValue(text)} then x += 1`]]),
);
