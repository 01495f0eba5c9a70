/** What the planner does for an author beyond the first answer. */
import fc from "fast-check";
import { produce } from "immer";
import { expect, test } from "vitest";
import { prepare, randomStory } from "../../../test/random-stories";
import { bank, boardFor, completeOutline, heist } from "../../../test/worlds";
import { readOutline } from "../../formats/outline/read-outline";
import { compileWorld } from "../logic/compile";
import { authoredPart, cardsOf } from "../model/arcs";
import { addCard, removeCards } from "../model/card-edits";
import { alternativesFor, insertedEvents } from "./alternatives";
import { completeArc } from "./complete";
import { fixesFor } from "./find-fixes";
import { withFix } from "./fix";
import { reviewArc } from "./review";
import { traceArc } from "./trace";

const world = compileWorld(bank);
const added = (arc) => cardsOf(arc).flatMap(({ id, origin, event, cast }) => (origin ? [{ id, event, cast }] : []));
const withRule = (project, rule) => ({ ...project, rules: { ...project.rules, mine: { label: "Mine", ...rule } } });

function expectFixesToWork(project, arc, answer) {
  const fixes = fixesFor(compileWorld(project), "test", arc, answer);
  for (const fix of fixes) {
    const fixed = withFix({ ...project, arcs: { test: arc } }, "test", fix);
    expect(completeArc(compileWorld(fixed), "test", fixed.arcs.test).status, fix.label).toBe("complete");
  }
  return fixes;
}

test("short stories are found by plan-space search, and long ones handed over", () => {
  expect(completeOutline(heist, "unlock(robber, door)\nforce(robber, ?, ?)").method).toBe("plan-space");
  expect(completeArc(world, "heist", bank.arcs.heist).method).toBe("state-space");
});

test(
  "every fix that is offered works when it is applied, and every sort is offered somewhere",
  { tags: ["slow"] },
  () => {
    const sorts = new Set();
    for (const story of fc.sample(randomStory, { seed: 3, numRuns: 150 })) {
      const { world: own, arc } = prepare(story);
      const answer = completeArc(own, "test", arc);
      if (answer.status === "impossible")
        for (const { type } of expectFixesToWork(story.project, arc, answer)) sorts.add(type);
    }
    expect([...sorts].sort()).toEqual(["recast", "remove", "reorder", "rules", "start"]);
  },
);

test.each([
  ["escape(boss, gold, ?)\nescape(lookout, gold, ?)", /^Beat 2 .* the lookout holds the gold\. Beat 1/],
  ["until: at(boss, vault) and at(boss, street)", /all of that true at once/],
  ["take-money(baker, ?)\nuntil: gone(baker)", /^Beat 2 .* the rule “Only crooks get away”/],
])("in the bank, an impossible story is proved so and explained (%#)", { tags: ["soak"] }, (outline, reason) => {
  const rules = {
    ...bank.rules,
    honest: { label: "Only crooks get away", avoid: ["escape"], when: "not crook(actor)" },
  };
  expect(completeOutline({ ...bank, rules }, outline)).toMatchObject({
    status: "impossible",
    reason: expect.stringMatching(reason),
  });
});

test("completing again after a late edit leaves the earlier insertions alone", { tags: ["slow"] }, () => {
  const [, other] = alternativesFor(world, "ending", bank.arcs.ending);
  const edited = produce(
    other,
    (arc) =>
      void addCard(
        boardFor(arc, bank.events),
        { event: "chat", cast: { actor: "head-teller" } },
        { row: arc.beats.length },
      ),
  );
  expect(added(completeArc(world, "ending", edited).arc)).toEqual(added(other));
  expect(completeArc(world, "ending", other).arc).toEqual(other);
});

test("completing again drops the insertions that are not needed now, and replaces those that are in the way", () => {
  const { world: own, arc } = completeOutline(heist, "unlock(robber, door)");
  const board = (draft) => boardFor(draft, heist.events);
  const longer = produce(
    arc,
    (draft) => void addCard(board(draft), { event: "force", cast: {} }, { row: draft.beats.length }),
  );
  expect(insertedEvents(completeArc(own, "test", longer).arc)).toEqual(["demand-key"]);
  const other = produce(longer, (draft) => {
    addCard(board(draft), { event: "unlock", cast: { a: "guard" } }, { row: 0 });
    removeCards(board(draft), ["card-1"]);
  });
  expect(insertedEvents(completeArc(own, "test", other).arc)).toEqual([]);
});

test("after any edit, completing again answers as completing afresh does", { tags: ["slow"] }, () => {
  fc.assert(
    fc.property(randomStory, fc.nat(), fc.nat(4), (story, row, n) => {
      const { world: own, arc } = prepare(story);
      const first = completeArc(own, "test", arc);
      fc.pre(first.status === "complete");
      const spot = { row: row % (first.arc.beats.length + 1), column: row % 3 === 0 ? 0 : undefined };
      const edited = produce(
        first.arc,
        (draft) => void addCard(boardFor(draft, story.project.events), { event: `e${n}`, cast: {} }, spot),
      );
      const again = completeArc(own, "test", edited);
      expect(again.status).toBe(completeArc(own, "test", authoredPart(edited)).status);
      if (again.status === "complete") expect(authoredPart(again.arc)).toEqual(authoredPart(edited));
    }),
    { seed: 1, numRuns: 100 },
  );
});

test("alternatives all play, keep the author's beats, and use different events", { tags: ["slow"] }, () => {
  const arc = bank.arcs["have-a-go-hero"];
  const stories = alternativesFor(world, "hero", arc);
  expect(new Set(stories.map((story) => insertedEvents(story).sort().join())).size).toBe(5);
  for (const story of stories)
    expect([reviewArc(world, "hero", story).isPlayable, authoredPart(story)]).toEqual([true, arc]);
});

test.each([
  [{ always: "not down(guard)" }],
  [{ avoid: ["knock-out"], by: "robber" }],
  [{ avoid: ["take-key"], byKind: "person" }],
  [{ avoid: ["knock-out"], cast: { b: "guard" } }],
  [{ avoid: ["knock-out"], when: "has-key(b)", cost: 5 }],
])("steering turns the planner away from the cheapest story: %j", (rule) => {
  expect(completeOutline(withRule(heist, rule), "unlock(robber, door)").lines).toEqual([
    "demand-key(robber, guard)",
    "unlock(robber, door)",
  ]);
});

test("a rule holds back neither the author nor another arc", () => {
  expect(completeOutline(withRule(heist, { avoid: ["knock-out"], by: "robber" }), "knock-out(robber, ?)").status).toBe(
    "complete",
  );
  expect(
    completeOutline(withRule(heist, { avoid: ["knock-out"], arc: "other" }), "unlock(robber, door)").lines,
  ).toContain("knock-out(robber, guard)");
});

test("the trace shows the knock-out tried, threatening a link, and rejected", () => {
  const own = compileWorld(heist);
  const { entries, isCutShort } = traceArc(own, "test", readOutline("unlock(robber, door)\nforce(robber, ?, ?)", own));
  const rejection = entries.findIndex(({ type }) => type === "unsettled");
  expect(entries[rejection].text).toMatch(/^“the robber knocks out the guard” would undo “the guard is awake”/);
  expect([entries[rejection - 1].type, entries[rejection + 1].type, isCutShort]).toEqual([
    "threat",
    "backtrack",
    false,
  ]);
  expect(entries.map(({ type }) => type)).toContain("complete");
});

test("deleting a rule says that it reaches every arc, unless the rule is this arc's alone", () => {
  function labelFor(arcId) {
    const own = compileWorld(withRule(heist, { avoid: Object.keys(heist.events), arc: arcId }));
    const arc = readOutline("unlock(robber, door)", own);
    return fixesFor(own, "test", arc, completeArc(own, "test", arc)).find(({ type }) => type === "rules").label;
  }
  expect(labelFor(undefined)).toBe("Delete the rule “Mine”. This changes the world, for every arc.");
  expect(labelFor("test")).toBe("Delete the rule “Mine”");
});
