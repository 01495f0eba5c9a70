import fc from "fast-check";
import { Compiler } from "inkjs/full";
import { describe, expect, test } from "vitest";
import { faultSources, planOf, refute } from "../../../test/planning";
import { completeOutline, event, fact, projectOf } from "../../../test/worlds";
import { exportProject } from "../../exports/export";
import { packOf } from "../editing/packs";
import { removeRows, renameRows } from "../editing/references";
import { RelaxedPlanner } from "../planner/relaxed-plan";
import { Stepper } from "../planner/stepper";
import { completeArc } from "../story/complete";
import { changesFor } from "./changes";
import { compileWorld } from "./compile";
import { could, holds, supportOf } from "./evaluate";
import { atomKey } from "./formula";
import { Budget } from "./grounding/budget";
import { ground } from "./grounding/ground";
import { readCondition, scopeOf } from "./resolve";

const LIVE = "source(a) or some b: part (joined(b, a) and live(b))";

function wires(objects, events = {}, more = {}) {
  return projectOf({
    kinds: { part: { label: "Part" } },
    facts: {
      source: fact("{a} is a battery", "a:part"),
      joined: fact("{a} is joined to {b}", "a:part b:part"),
      near: fact("{a} is near {b}", "a:part b:part"),
      live: fact("{a} is live", "a:part", { means: LIVE }),
    },
    objects: Object.fromEntries(Object.entries(objects).map(([id, facts]) => [id, { label: id, kind: "part", facts }])),
    events: {
      join: event("Join", "a:part b:part", ["near(a, b)"], ["joined(a, b)"]),
      cut: event("Cut", "a:part b:part", ["joined(a, b)"], ["not joined(a, b)"]),
      ...events,
    },
    ...more,
  });
}

/** The bulb and the bell are joined in a ring, which does not make them live. */
const RING = {
  cell: ["source", "near(lead)"],
  lead: ["near(bulb)"],
  bulb: ["joined(bell)"],
  bell: ["joined(bulb)"],
  toy: [],
};
const conditionIn = (world, text) => readCondition(text, scopeOf(world, []));

test("a recursive derived predicate imports", () => {
  expect(planOf(faultSources("pddl-recursive-derived"))).toBe("(join cell bulb)");
});

describe("a fact that is defined through itself", () => {
  test("is planned for, and against", () => {
    const { lines } = completeOutline(wires(RING), "until: live(bell)\nuntil: live(bulb) and not live(bell)");
    expect(
      lines
        .slice(0, 2)
        .join()
        .match(/join\(.*?\)/g)
        .sort(),
    ).toEqual(["join(cell, lead)", "join(lead, bulb)"]);
    expect(lines.at(-2)).toBe("cut(bulb, bell)");
  });

  test("is explained where it cannot come about", () => {
    const answer = completeOutline(wires({ ...RING, lead: [] }), "until: live(bell)");
    expect(answer).toMatchObject({ status: "impossible", reason: expect.stringContaining("bell is live") });
  });

  test("can be brought about by changes to the start", () => {
    const world = compileWorld(wires(RING));
    const live = conditionIn(world, "live(bell)");
    expect(holds(live, [], world.start.copy().apply(changesFor(world, live, true, [], world.start)))).toBe(true);
  });

  test("cannot be tested in a tree after what it rests on has changed", () => {
    const children = [
      { type: "set", effect: "source(a)" },
      { type: "condition", test: "live(b)" },
    ];
    const charge = event("Charge", "a:part b:part", [], [], { tree: { type: "sequence", children } });
    expect(compileWorld(wires(RING, { charge })).problems).toMatchObject([
      { place: "events.charge.tree", message: expect.stringContaining('"live" is defined through itself') },
    ]);
  });

  test("is renamed, packed and deleted like any other", () => {
    const project = wires(RING);
    const live = { table: "facts", id: "live" };
    expect(renameRows(project, [[live, "lit"]]).facts.lit.means).toBe(LIVE.replace("live", "lit"));
    expect(Object.keys(packOf(project, [live], "Wires").facts).sort()).toEqual(["joined", "live", "source"]);
    for (const id of ["live", "joined"])
      expect(compileWorld(removeRows(project, [{ table: "facts", id }]).project).problems).toEqual([]);
  });

  test("may rest on a chain that is longer than the call stack", () => {
    const facts = { f0: fact("the first holds", "", { means: "lit or f4999" }), lit: fact("it is lit") };
    for (let i = 1; i < 5000; i++) facts[`f${i}`] = fact("it holds", "", { means: `f${i - 1}` });
    const project = projectOf({ facts, events: { light: event("Light", "", [], ["lit"]) } });
    expect(completeOutline(project, "until: f4999").lines).toEqual(["light()", "until: f4999"]);
  });

  test("is followed through the branches of an arc, where only a line changes what it rests on", () => {
    const joining = (id, effect) => ({
      id,
      cards: [{ id: `card-${id}`, text: "Click.", effects: [effect] }],
      exits: [{ id: "on", to: "fork" }],
    });
    const beats = [
      { id: "ask", cards: [], exits: ["near", "far"].map((to) => ({ id: to, to, choice: to })) },
      joining("near", "joined(lead, bulb)"),
      joining("far", "joined(toy, bulb)"),
      { id: "fork", cards: [{ id: "ring", event: "ring", cast: {} }] },
    ];
    const objects = { ...RING, cell: ["source", "joined(lead)"] };
    const events = { ring: event("Ring", "", ["live(bell)"], []) };
    const project = { ...wires(objects, {}, { arcs: { main: { label: "Main", trigger: "", beats } } }), events };
    const answer = completeArc(compileWorld(project), "main", project.arcs.main);
    expect(answer.status).toBe("impossible");
    beats[2].cards[0].effects = ["joined(cell, bulb)"];
    expect(completeArc(compileWorld(project), "main", { ...project.arcs.main, beats }).status).toBe("complete");
  });

  const branching = (casts) => ({
    arcs: {
      main: {
        label: "Main",
        trigger: "",
        beats: [
          ...casts.map(([a, b]) => ({ id: a, cards: [{ id: `c-${a}`, event: "join", cast: { a, b } }] })),
          { id: "fork", cards: [], exits: [{ to: "lit", when: "live(bell)" }, { to: "dark" }] },
          { id: "lit", cards: [{ id: "rings", text: "It rings." }], exits: [] },
          { id: "dark", cards: [{ id: "silence", text: "Silence." }], exits: [] },
        ],
      },
    },
  });

  test.each([
    [
      [
        ["cell", "lead"],
        ["lead", "bulb"],
      ],
      "It rings.",
    ],
    [[["lead", "bulb"]], "Silence."],
  ])("is written out in ink (%#)", async (casts, ending) => {
    const { contents } = await exportProject(wires(RING, {}, branching(casts)), { format: "ink" }, {});
    expect(new Compiler(contents).Compile().ContinueMaximally()).toContain(ending);
  });
});

test("every reader of random stratified definitions finds their least fixed point", () => {
  const STORED = ["s0", "s1", "s2"];
  const STRATA = [
    ["a0", "a1", "a2"],
    ["b0", "b1", "b2"],
  ];
  const either = (names) => names.flatMap((name) => [name, `not ${name}`]);
  const rules = (level) => {
    const part = fc.oneof(
      fc.constantFrom(...STRATA[level]),
      fc.constantFrom(...either([...STORED, ...STRATA.slice(0, level).flat()])),
    );
    return STRATA[level].map(() =>
      fc.array(fc.array(part, { minLength: 1, maxLength: 2 }), { minLength: 1, maxLength: 3 }),
    );
  };
  const names = STRATA.flat();

  function compare(bodies, start) {
    function truthsFrom(stored) {
      const truths = new Set(stored);
      const isMet = (part) => truths.has(part.slice(-2)) !== part.startsWith("not");
      for (const stratum of STRATA)
        for (const name of stratum.flatMap(() => stratum))
          if (bodies[names.indexOf(name)].some((parts) => parts.every(isMet))) truths.add(name);
      return truths;
    }
    const meanings = bodies.map((body) => body.map((parts) => parts.join(" and ")).join(" or "));
    const world = compileWorld(
      projectOf({
        facts: Object.fromEntries([
          ...STORED.map((id) => [id, fact(id)]),
          ...names.map((id, i) => [id, fact(id, "", { means: meanings[i] })]),
        ]),
        flags: start,
        events: Object.fromEntries(either(["s0", "s1"]).map((effect, i) => [`e${i}`, event(effect, "", [], [effect])])),
      }),
    );
    expect(world.problems).toEqual([]);
    const reachable = [[], ["s0"], ["s1"], ["s0", "s1"]].map((set) =>
      truthsFrom([...set, ...start.filter((id) => id === "s2")]),
    );
    for (const name of names) {
      const isSo = truthsFrom(start).has(name);
      const formula = conditionIn(world, name);
      expect([holds(formula, [], world.start), could(formula, false, [], world.start)]).toEqual([isSo, !isSo]);

      const support = new Set(supportOf(formula, isSo, [], world.start).map(atomKey));
      const may = (predicate, args, value) =>
        (predicate.changes && !support.has(atomKey({ predicate, args }))) || world.start.may(predicate, args, value);
      expect(could(formula, !isSo, [], { may })).toBe(false);

      const task = ground(world, { beats: [{ id: "end", events: [], until: formula }] }, world.start, new Budget());
      const stepper = new Stepper(task);
      expect(task.stages[0].ops.some((op) => stepper.allHold(task.ops[op].needs, stepper.start()))).toBe(isSo);
      if (reachable.some((truths) => truths.has(name)))
        expect(refute(new RelaxedPlanner(task), new Budget(), "thoroughly")).toBeFalsy();
    }
  }
  fc.assert(fc.property(fc.tuple(...rules(0), ...rules(1)), fc.subarray(STORED), compare), { seed: 1, numRuns: 200 });
});
