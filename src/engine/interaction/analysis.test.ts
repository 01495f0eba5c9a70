import fc from "fast-check";
import { expect, test } from "vitest";
import { arcOf, bookOf } from "../../../test/playing";
import { bears, event, fact, projectOf, roles } from "../../../test/worlds";
import { tick } from "../behavior/tree";
import { compileWorld } from "../logic/compile";
import { Budget } from "../logic/grounding/budget";
import { authoredPart, cardsOf } from "../model/arcs";
import { Analysis, stateIn } from "../story/analysis";
import { completeArc } from "../story/complete";
import { flowOf } from "../story/flow";
import { failingAt } from "../story/graph/backward";
import { reviewArc } from "../story/review";
import { analyse, analyseArc } from "./analysis";
import { complexityOf, leafPaths, pathsOf, storyComplexity } from "./complexity";
import { breachesOf } from "./conflicts";
import { arcTreeOf } from "./arc-tree";

// The brute force knows nothing of the engine. A state is four bits, and a literal is [bit, value].
const BITS = [0, 1, 2, 3];
const literal = fc.tuple(fc.constantFrom(...BITS), fc.boolean());
const literals = (minLength) => fc.uniqueArray(literal, { minLength, maxLength: 2, selector: ([bit]) => bit });
const action = fc.record({ needs: literals(0), effects: literals(1) });
const exit = fc.record({ to: fc.nat(7), isChoice: fc.boolean(), when: fc.option(literal, { freq: 2 }) });
const beat = fc.oneof(
  {
    weight: 5,
    arbitrary: fc.record({ event: fc.nat(4), when: fc.oneof({ weight: 5, arbitrary: fc.constant(null) }, literal) }),
  },
  { weight: 2, arbitrary: fc.record({ exits: fc.array(exit, { minLength: 1, maxLength: 3 }) }) },
);
const story = fc.record({
  start: fc.nat(15),
  events: fc.array(action, { minLength: 5, maxLength: 5 }),
  deeds: fc.array(action, { minLength: 2, maxLength: 2 }),
  beats: fc.array(beat, { minLength: 3, maxLength: 8 }),
});

const text = ([bit, value]) => `${value ? "" : "not "}f${bit}`;
function projectFor({ start, events, deeds, beats }) {
  const row = ({ needs, effects }, i, roleText = "") => event(`e${i}`, roleText, needs.map(text), effects.map(text));
  const exitOf = ({ to, isChoice, when }, i) => ({
    to: `b${to % beats.length}`,
    choice: isChoice ? `c${i}` : undefined,
    when: when ? text(when) : undefined,
    after: isChoice ? undefined : 20,
  });
  return projectOf({
    kinds: { person: { label: "Person", character: true } },
    objects: { you: { label: "you", kind: "person", player: true } },
    facts: Object.fromEntries(BITS.map((bit) => [`f${bit}`, fact(`f${bit}`)])),
    flags: BITS.filter((bit) => start & (1 << bit)).map((bit) => `f${bit}`),
    events: Object.fromEntries(events.map((each, i) => [`e${i}`, row(each, i)])),
    affordances: Object.fromEntries(deeds.map((each, i) => [`d${i}`, { ...row(each, i, "who"), byPlayer: "who" }])),
    arcs: {
      arc: {
        label: "Arc",
        order: 1,
        beats: beats.map((each, i) =>
          each.exits
            ? { id: `b${i}`, cards: [], exits: each.exits.map(exitOf) }
            : {
                id: `b${i}`,
                // The walk below skips a card only if its own work is done, and not for what it serves.
                cards: [{ id: `c${i}`, event: `e${each.event}`, cast: {}, needed: true }],
                when: each.when ? text(each.when) : undefined,
              },
        ),
      },
    },
  });
}

const meets = (state, ...all) => all.every((each) => !each || Boolean(state & (1 << each[0])) === each[1]);
const apply = (state, effects) =>
  effects.reduce((so, [bit, value]) => (value ? so | (1 << bit) : so & ~(1 << bit)), state);

/** Walks every route. `touched` are the bits that the player has set, and `isBegun` says that the first beat is on. */
function walk({ events, beats }, from, start, touched = 0, isBegun = false) {
  const seen = new Set();
  const faults = new Set();
  function visit(row, state, isOn) {
    if (row >= beats.length || seen.has(`${row} ${state}${isOn ? "!" : ""}`)) return;
    seen.add(`${row} ${state}${isOn ? "!" : ""}`);
    const { exits, when, event: index } = beats[row];
    if (!exits) {
      const { needs, effects } = events[index];
      const isDone = meets(state, ...effects) && effects.some(([bit]) => touched & (1 << bit));
      if (isDone || !(isOn || meets(state, when))) return visit(row + 1, state);
      return meets(state, ...needs) ? visit(row + 1, apply(state, effects)) : faults.add(`${row} ${state}`);
    }
    const open = exits.filter((each) => meets(state, each.when));
    if (open.length === 0) faults.add(`${row} ${state}`);
    const plain = open.find(({ isChoice }) => !isChoice);
    for (const { to } of open[0] === plain ? open.slice(0, 1) : open.filter((each) => each.isChoice || each === plain))
      visit(to % beats.length, state);
  }
  visit(from, start, isBegun);
  return { seen, faults };
}

const bitsOf = (world, state) =>
  BITS.reduce((sum, bit) => sum + (state.has(world.predicateById.get(`f${bit}`), []) ? 1 << bit : 0), 0);
const rowsIn = ({ faults }) => new Set([...faults].map((key) => key.split(" ")[0]));

test("route states, inconsistencies and conflicts are those of brute force", { tags: ["slow"] }, () => {
  const totals = { faults: 0, conflicts: 0, forks: 0 };
  const agrees = (each) => {
    const { world, flows } = bookOf(projectFor(each));
    const flow = flows.get("arc");
    const analysis = new Analysis(world, flow, { concern: "everything", stopsAtFaults: true, suppose: undefined });
    const keysOf = (row, states) =>
      (states ? analysis.space.singles(states) : []).map(
        (one) => `${row} ${bitsOf(world, stateIn(analysis, row, one))}`,
      );
    const reached = analysis.passings.map((passing, row) => keysOf(row, passing?.arrived));
    const truth = walk(each, 0, each.start);
    expect(new Set(reached.flat())).toEqual(truth.seen);
    expect(new Set(analysis.findings.flatMap((finding) => keysOf(finding.row, failingAt(analysis, finding))))).toEqual(
      truth.faults,
    );

    const conflicts = [...truth.seen].flatMap((key) => {
      const [row, state] = key.split(" ").map(Number);
      if (!meets(state, each.beats[row].when)) return [];
      const old = rowsIn(walk(each, row, state));
      return each.deeds.flatMap(({ needs, effects }, i) => {
        const after = apply(state, effects);
        const broken = meets(state, ...needs) ? rowsIn(walk(each, row, after, after ^ state, true)) : [];
        return [...broken].some((other) => !old.has(other)) ? `b${row} ${state} d${i}` : [];
      });
    });
    const { breaches } = breachesOf(analysis, new Budget());
    expect(
      breaches.map(({ beat: id, before, deed }) => `${id} ${bitsOf(world, before)} ${deed.operator.id}`).sort(),
    ).toEqual(conflicts.sort());
    totals.faults += truth.faults.size;
    totals.conflicts += conflicts.length;
    totals.forks += Number(reached.some((states) => states.length > 1));
  };
  fc.assert(fc.property(story, agrees), { seed: 1, numRuns: 1500 });
  expect(Math.min(...Object.values(totals))).toBeGreaterThan(100);
});

test(
  "Complete leaves no route inconsistent, keeps the author's beats, and adds nothing needless",
  { tags: ["slow"] },
  () => {
    const statuses = { complete: 0, impossible: 0, undecided: 0, added: 0 };
    const check = (each) => {
      const project = projectFor(each);
      const world = compileWorld(project);
      const { arc } = project.arcs;
      const answer = completeArc(world, "arc", arc);
      statuses[answer.status]++;
      if (answer.status !== "complete") return;
      const faultsOf = (beats) => new Analysis(world, flowOf(world, "arc", { ...arc, beats })).faults.length;
      expect(faultsOf(answer.arc.beats)).toBe(0);
      expect(authoredPart(answer.arc)).toEqual(arc);
      for (const card of cardsOf(answer.arc).filter(({ origin }) => origin)) {
        statuses.added++;
        expect(
          faultsOf(answer.arc.beats.map((one) => ({ ...one, cards: one.cards.filter((other) => other !== card) }))),
        ).toBeGreaterThan(0);
      }
    };
    fc.assert(fc.property(story, check), { seed: 2, numRuns: 500 });
    expect(statuses.added).toBeGreaterThan(100);
    expect(statuses.undecided).toBeLessThan(statuses.complete / 5);
  },
);

const gate = projectOf({
  facts: { key: fact("they have the key"), down: fact("the guard is down"), paid: fact("the guard is paid") },
  events: {
    lift: event("Lift", "", ["not down", "not paid"], ["key"]),
    hit: event("Hit", "", [], ["down"]),
    search: event("Search", "", ["down"], ["key"]),
    pay: event("Pay", "", [], ["paid"]),
    unlock: event("Unlock", "", ["key"], []),
  },
});
const threeWays = (third) =>
  arcOf(gate, [
    { exits: ["b1", "b4", "b7"].map((to, i) => ({ to, choice: ["Pickpocket", "Knock out", "Other"][i] })) },
    ...[{ label: "A" }, "lift", { exits: [{ to: "b9" }] }],
    ...[{ label: "B" }, "hit", { exits: [{ to: "b9" }] }],
    ...[{ label: "C" }, third],
    ...[{ label: "Join" }, "unlock"],
  ]);

test("an inconsistency on one route is shown with that route, and is mended in that branch", () => {
  const project = { ...gate, arcs: { arc: threeWays("lift") } };
  const [{ inconsistencies, beats }] = analyse(bookOf(project));
  expect(inconsistencies).toMatchObject([
    { beat: "b10", card: "c10-0", turns: ["“Knock out”"], route: ["b0", "b4", "b5", "b6", "b9", "b10"] },
  ]);
  expect(beats.at(-1)).toMatchObject({
    verdict: "broken",
    states: 2,
    possible: ["they have the key", "the guard is down"],
  });
  const world = compileWorld(project);
  expect(reviewArc(world, "arc", project.arcs.arc).cards.get("c10-0").unmet).toEqual([
    "they have the key (by way of “Knock out”)",
  ]);
  const { arc } = completeArc(world, "arc", project.arcs.arc);
  expect(cardsOf(arc).map((card) => card.event)).toEqual(["lift", "hit", "search", "lift", "unlock"]);
  expect(reviewArc(world, "arc", arc).isPlayable).toBe(true);
});

test("a route that cannot be told makes the arc impossible, and is named", () => {
  const project = { ...gate, events: { ...gate.events, search: event("Search", "", ["down", "not paid"], ["key"]) } };
  const arc = threeWays("pay");
  arc.beats[8].until = "not key";
  const answer = completeArc(compileWorld(project), "arc", arc);
  expect(answer).toMatchObject({ status: "impossible", beat: "b10" });
  expect(answer.reason).toMatch(/beat 11.*by way of “Other”/is);
});

test("a fault on one route in a thousand is found, and past the limit on work a beat is undecided and never safe", () => {
  const switches = Array.from({ length: 10 }, (_, i) => i);
  const project = projectOf({
    facts: Object.fromEntries(switches.map((i) => [`f${i}`, fact(`f${i}`)])),
    events: {
      ...Object.fromEntries(switches.map((i) => [`set${i}`, event("Set", "", [], [`f${i}`])])),
      // It fails only after every switch has been set, which is the longest route.
      end: event("End", "", [switches.map((i) => `not f${i}`).join(" or ")], []),
    },
  });
  const forks = switches.flatMap((i) => [
    {
      exits: [
        { to: `b${2 * i + 2}`, choice: "No" },
        { to: `b${2 * i + 1}`, choice: "Yes" },
      ],
    },
    `set${i}`,
  ]);
  project.arcs = { arc: arcOf(project, [...forks, "end"]) };
  const book = bookOf(project);
  const verdicts = (work) =>
    analyseArc(book, book.flows.get("arc"), new Budget(), work).beats.map(({ verdict }) => verdict);
  expect(verdicts()).toEqual([...Array(20).fill("safe"), "broken"]);
  expect(verdicts(500).join(" ")).toMatch(/^(safe )+(undecided ?)+$/);
  expect(completeArc(book.world, "arc", project.arcs.arc).status).toBe("impossible");
});

test("the bears' conflicts come in a short list, with repairs and contingencies", () => {
  const [catching, courtship, bees] = analyse(bookOf(bears));
  const steal = catching.conflicts.find(({ interaction, contingency }) => interaction === "snatch" && contingency);
  expect(steal.repair.steps).toEqual([
    "Bo asks the visitor for the beach ball",
    "The visitor gives the beach ball to Bo",
  ]);
  expect(steal.contingency.steps.slice(0, 2)).toEqual([
    "Bo earns money by picking berries from the berry bush",
    "Bo buys the football from the shopkeeper",
  ]);
  // Luna needs no reason to be snatched from, and Bo may get ready for his throw before the player's card.
  expect(
    catching.conflicts.filter(({ interaction }) => interaction === "give-ball").map(({ repair }) => repair?.steps),
  ).toEqual([
    ["The visitor snatches the beach ball from Luna"],
    ["The visitor snatches the beach ball from Luna", "Bo asks the visitor for the beach ball"],
  ]);
  expect(reviewArc(compileWorld(bears), "repair", steal.repair.arc).isPlayable).toBe(true);
  expect(catching.conflicts.length).toBeLessThan(catching.conflicts.reduce((sum, { cases }) => sum + cases, 0) / 3);
  expect(courtship.conflicts.some(({ response }) => response === 0)).toBe(true);
  expect([catching.begins, bees.begunBy]).toEqual([["courtship"], ["The visitor knocks on the hive"]]);
});

test("asking that she fall in love with him synthesises the gift of the ball", () => {
  const { arc } = completeArc(compileWorld(bears), "courtship", authoredPart(bears.arcs.courtship));
  const added = cardsOf(arc).filter(({ origin }) => origin);
  expect(added.slice(-2)).toMatchObject([
    { event: "present", cast: { bear: "max", other: "luna", ball: "football" } },
    { event: "fall-in-love", cast: { bear: "luna", other: "max" } },
  ]);
});

test("the tree of an arc, run by the interpreter, plays the events of the route chosen", () => {
  const book = bookOf({ ...gate, arcs: { arc: threeWays("pay") } });
  const played = ["b1", "b4", "b7"].map((wanted) => {
    const cards = [];
    const board = { at: "b0" };
    const start = ({ sort, card, value }) => {
      if (sort === "event") cards.push(card);
      if (sort === "go") board.at = value;
      return sort === "choice" && value !== wanted ? "failure" : "success";
    };
    const tree = arcTreeOf(book, book.flows.get("arc"));
    const run = {};
    for (let now = 0; tick(tree, run, { now, start, holds: ({ beat: id }) => id === board.at }) === "running"; now++);
    return cards.join(" ");
  });
  expect(played).toEqual(["c2-0 c10-0", "c5-0 c10-0", "c8-0 c10-0"]);
});

test("complexity follows equations 2 to 7, worked by hand", () => {
  const [instant, task] = [leafPaths(false, false), leafPaths(true, true)].map((leaf) => ({ type: "leaf", leaf }));
  const three = [task, task, { type: "condition" }];
  const sequence = { type: "sequence", children: three };
  const loop = (until) => ({ type: "loop", until, child: sequence });
  const of = (tree) => complexityOf(pathsOf(tree, (leaf) => leaf));
  expect([instant, task, { type: "condition" }].map(of)).toEqual([1, 2, 1]);
  expect([sequence, { type: "selector", children: three }, { type: "parallel", children: three }].map(of)).toEqual([
    5, 5, 10,
  ]);
  expect(["success", "failure", 3, "forever"].map((until) => of(loop(until)))).toEqual([7, 7, 6, 5]);
});

test("a story's complexity follows equations 8 and 9, worked by hand", () => {
  const deed = { label: "Poke", roles: roles("who"), byPlayer: "who" };
  const project = {
    ...gate,
    affordances: { a: deed, b: deed, c: deed, d: deed, e: deed },
    endings: { over: { label: "Over" } },
    arcs: {
      // Three events in turn are 3 decisions. Two at once are 2 × 2, and a condition is 1.
      one: arcOf(gate, ["lift", "pay", "unlock", { ending: "over" }], { trigger: "" }),
      two: arcOf(gate, ["hit | pay", { until: "down" }, { ending: "over" }], { trigger: "key and not paid" }),
    },
  };
  expect(storyComplexity(bookOf(project))).toMatchObject({
    storyGraph: 5 * (3 + 2) - 2 + 2,
    byHand: 1 + 4 * 2 + (2 * 3 + 0) + (2 * 5 + 2),
    automated: 2 * 3 + 2 * 5,
  });
});
