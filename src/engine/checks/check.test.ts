import { expect, test } from "vitest";
import { bank, bears, castle, event, fact } from "../../../test/worlds";
import { compileWorld } from "../logic/compile";
import { checkProject } from "./check";
import { villages } from "../../../test/towns";

const problemsOf = (project) =>
  checkProject({ ...project, arcs: {}, endings: {} }, compileWorld(project)).map(
    ({ place, message }) => `${place}: ${message}`,
  );
const castleWith = (parts) => ({
  ...castle,
  ...Object.fromEntries(Object.entries(parts).map(([table, rows]) => [table, { ...castle[table], ...rows }])),
});
const set = (effect) => ({ type: "set", effect });

test("the samples have nothing wrong with them", () => {
  expect([bank, castle, villages, bears].map(problemsOf)).toEqual([[], [], [], []]);
});

test.each([
  [
    "a fact that nothing produces, and the events that wait on it in turn",
    {
      facts: { p: fact("p"), q: fact("q") },
      events: { x: event("X", "", ["p"], ["q"]), y: event("Y", "", ["q"], []) },
    },
    [
      /^facts.p: “X” needs it, but no event produces it/,
      /^events.x.needs: It can never happen.*: p.$/,
      /^events.y.needs: It can never happen/,
    ],
  ],
  [
    "needs that nobody meets together",
    { events: { x: event("X", "a:scientist d:door", ["has-key(a, d)"], []) } },
    [/^events.x.needs: .*the a has the key to the d/],
  ],
  [
    "a role that nobody fits",
    { kinds: { owl: { label: "Owl" } }, events: { x: event("X", "a:owl", [], []) } },
    [/^kinds.owl: The scene lacks an owl, so nobody fits the a in “X”/],
  ],
  [
    "too few to go round",
    { events: { x: event("X", "a:ghost b:ghost", [], []) } },
    [/^events.x.roles: .*too few objects/],
  ],
  [
    "opposite effects",
    { events: { x: event("X", "d:door", [], ["locked(d)", "not locked(d)"]) } },
    [/^events.x.effects: Its effects contradict/],
  ],
  [
    "two places at once",
    { events: { x: event("X", "a:mortal", [], ["at(a, crypt)", "at(a, hall)"]) } },
    [/^events.x.effects: Its effects contradict/],
  ],
  [
    "a counter changed twice at once",
    { events: { x: event("X", "a:mortal", [], ["fright(a) += 1", "fright(a) = 0"]) } },
    [/^events.x.effects: Its effects contradict/],
  ],
  [
    "an effect that turns on a race",
    {
      events: {
        x: event("X", "d:door", [], [], {
          tree: { type: "parallel", until: "any", children: [set("locked(d)"), { type: "wait", seconds: 1 }] },
        }),
      },
    },
    [/^events.x.tree: The d is locked: this turns on timing/],
  ],
  ["a fixed fact that is set", { events: { x: event("X", "", [], ["gate(crypt)"]) } }, [/"gate" is fixed/]],
  [
    "an area with no way in",
    {
      areas: {
        tower: {
          label: "Tower",
          outline: [
            [20, 0],
            [25, 0],
            [25, 5],
          ],
        },
      },
    },
    [/^areas.tower: Nobody can get here/],
  ],
  [
    "areas that overlap",
    {
      areas: {
        crypt: {
          ...castle.areas.crypt,
          outline: castle.areas.crypt.outline.with(1, [0, -8]).toSpliced(2, 0, [0, -7], [-3, -7]),
        },
      },
    },
    [/^areas.gallery.outline: It partly overlaps the crypt/],
  ],
  [
    "a passage away from its wall",
    { passages: { x: { between: ["crypt", "hall"], position: [0, 2] } } },
    [/^passages.x: It is not on a border/],
  ],
  [
    "an object in no area, with a lost model",
    { objects: { x: { label: "X", kind: "tree", position: [50, 0], look: { model: "oak" } } } },
    [/outside every area/, /no model called "oak"/],
  ],
])("it finds %s", (_, parts, expected) => {
  expect(problemsOf(castleWith(parts))).toEqual(expected.map((pattern) => expect.stringMatching(pattern)));
});
