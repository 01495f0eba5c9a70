/** Random stories in random worlds that use the whole condition language, and their answers by brute force. */
import fc from "fast-check";
import { compileWorld } from "../src/engine/logic/compile";
import { OPEN } from "../src/engine/logic/formula";
import { brokenRule, playBeat } from "../src/engine/planner/validate";
import { scriptOf } from "../src/engine/story/arc-script";
import { readOutline } from "../src/formats/outline/read-outline";
import { event, fact, projectOf } from "./worlds";

const PEOPLE = ["ann", "bob", "cy"];
const STORED = ["red(a)", "red(b)", "big(a)", "big(b)", "flag", "owns(a)", "owns(b)", "locked(gate)"];
const square = (x) => [
  [x, 0],
  [x + 4, 0],
  [x + 4, 4],
  [x, 4],
];

const literal = (atoms) =>
  fc.tuple(fc.constantFrom("", "", "not "), fc.constantFrom(...atoms)).map((parts) => parts.join(""));
const test = literal([...STORED, "near(a, b)", "at(a, east)", "reaches(a, east)", "proud(a)"]);
const need = fc.oneof(
  { weight: 6, arbitrary: test },
  fc.tuple(test, test).map(([one, other]) => `${one} or ${other}`),
  fc.constantFrom("some c: person (red(c) and c != a)", "every c: person (if big(c) then red(c))"),
);
const effect = fc.oneof(
  { weight: 8, arbitrary: literal(STORED) },
  fc.tuple(test, literal(STORED)).map(([when, then]) => `if ${when} then ${then}`),
  fc.constant("every c: person (if near(c, a) then not big(c))"),
);
const randomEvent = fc.tuple(
  fc.array(need, { minLength: 1, maxLength: 2 }),
  fc.array(effect, { minLength: 1, maxLength: 2 }),
);
const slot = fc.constantFrom(...PEOPLE, "?", "?");
const card = fc.tuple(fc.nat(4), slot, slot).map(([n, a, b]) => `e${n}(${a}, ${a === b ? "?" : b})`);
const beat = fc.oneof(
  { weight: 6, arbitrary: card },
  fc.tuple(card, slot).map(([first, who]) => `${first} | solo(${who})`),
  literal(["red(bob)", "owns(cy)", "at(ann, east)", "flag"]).map((text) => `until: ${text}`),
);

export const randomStory = fc
  .record({
    events: fc.array(randomEvent, { minLength: 5, maxLength: 5 }),
    solo: fc.tuple(literal(["red(a)", "flag", "locked(gate)"]), literal(["big(a)", "flag", "owns(a)"])),
    traits: fc.array(fc.subarray(["red", "big"]), { minLength: 3, maxLength: 3 }),
    rule: fc.constantFrom({}, {}, { always: "not (flag and big(ann))" }, { avoid: ["e0", "e1"], when: "red(a)" }),
    beats: fc.array(beat, { minLength: 1, maxLength: 3 }),
  })
  .map(({ events, solo, traits, rule, beats }) => ({
    outline: beats.join("\n"),
    project: projectOf({
      kinds: {
        person: { label: "Person", character: true },
        room: { label: "Room" },
        door: { label: "Door", passable: "not locked(self)" },
      },
      facts: {
        red: fact("red", "a:person"),
        big: fact("big", "a:person"),
        flag: fact("flag"),
        owns: fact("owns", "a:person", { single: "a" }),
        locked: fact("locked", "d:door"),
        proud: fact("proud", "a:person", { means: "big(a) or owns(a)" }),
        at: fact("at", "a b:room", { single: "b", builtIn: "location" }),
        near: fact("near", "a b", { builtIn: "together" }),
        reaches: fact("reaches", "a b", { builtIn: "route" }),
      },
      areas: {
        west: { label: "west", kind: "room", outline: square(0) },
        east: { label: "east", kind: "room", outline: square(4) },
      },
      passages: { way: { between: ["west", "east"], position: [4, 2], door: "gate" } },
      objects: {
        gate: { label: "gate", kind: "door", facts: ["locked"] },
        ...Object.fromEntries(
          PEOPLE.map((id, i) => [id, { label: id, kind: "person", position: [1 + i * 2.5, 1], facts: traits[i] }]),
        ),
      },
      events: {
        ...Object.fromEntries(
          events.map(([needs, effects], n) => [`e${n}`, event(`e${n}`, "a:person b:person", needs, effects)]),
        ),
        solo: event("solo", "a:person", [solo[0]], [solo[1]]),
        go: event("go", "", ["reaches(a, to)", "not at(a, to)"], ["at(a, to)"], {
          move: true,
          roles: [
            { id: "a", kind: "person" },
            { id: "to", kind: "room", shared: true },
          ],
        }),
      },
      rules: Object.keys(rule).length > 0 ? { rule: { label: "rule", ...rule } } : {},
    }),
  }));

const counting = fc.tuple(
  fc.constantFrom("true", "coins(a) >= 1", "coins(a) > coins(b)", "coins(b) = 1", "wed(a, b)", "not wed(b, ann)"),
  fc.constantFrom(
    "coins(a) += 1",
    "coins(a) -= 1 and coins(b) += 1",
    "coins(b) = coins(a)",
    "wed(a, b)",
    "not wed(a, b)",
  ),
);

/** The same, where each event has a counter or a symmetric tie in place of its last need and effect. */
export const randomCountingStory = fc
  .tuple(randomStory, fc.array(counting, { minLength: 5, maxLength: 5 }))
  .map(([{ outline, project }, extras]) => {
    const events = extras.map(([need, effect], n) => {
      const { needs, effects, ...rest } = project.events[`e${n}`];
      return [`e${n}`, { ...rest, needs: needs.with(-1, need), effects: effects.with(-1, effect) }];
    });
    const facts = {
      coins: fact("coins", "a:person", { counter: { least: 0, most: 2 } }),
      wed: fact("wed", "a:person b:person", { single: "b", symmetric: true }),
    };
    return {
      outline,
      project: {
        ...project,
        facts: { ...project.facts, ...facts },
        events: { ...project.events, ...Object.fromEntries(events) },
      },
    };
  });

export function prepare({ project, outline }) {
  const world = compileWorld(project);
  const arc = readOutline(outline, world);
  return { world, arc, script: scriptOf(world, "test", arc) };
}

const product = (lists) =>
  lists.reduce((all, list) => all.flatMap((start) => list.map((item) => [...start, item])), [[]]);

function castings(occurrence) {
  const options = occurrence.operator.roles.map(({ domain }, i) =>
    occurrence.cast[i] === OPEN ? domain.members : [occurrence.cast[i]],
  );
  return product(options).map((cast) => ({ ...occurrence, cast }));
}

/** The fewest insertions, by trying everything on the validator: Infinity if impossible, undefined if too big to try. */
export function fewestInsertions(world, script, limit = 400) {
  if (brokenRule(world, script, world.start) !== undefined) return Infinity;
  const open = (operator) => ({ operator, cast: operator.roles.map(() => OPEN), inserted: true, chosen: [] });
  const insertions = [...world.operators.values()]
    .flatMap((operator) => castings(open(operator)))
    .map((each) => ({ events: [each] }));
  const beats = script.beats.map(({ events, until }) =>
    product(events.map(castings)).map((cast) => ({ events: cast, until })),
  );
  const outcomes = (options, state) =>
    options.map((each) => playBeat(world, script, each, state).state).filter(Boolean);
  const seen = new Set();
  let layer = [[world.start, 0]];
  for (let count = 0; layer.length > 0; count++) {
    const next = [];
    for (const [state, stage] of layer) {
      if (stage === beats.length) return count;
      const key = `${stage} ${world.predicates.map((predicate) => [...state.rows(predicate)].map((args) => `(${args})${state.valueAt(predicate, args)}`).sort()).join(";")}`;
      if (seen.has(key)) continue;
      if (seen.add(key).size > limit) return undefined;
      layer.push(...outcomes(beats[stage], state).map((after) => [after, stage + 1]));
      next.push(...outcomes(insertions, state).map((after) => [after, stage]));
    }
    layer = next;
  }
  return Infinity;
}
