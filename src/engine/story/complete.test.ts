import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { fewestInsertions, prepare, randomCountingStory, randomStory } from "../../../test/random-stories";
import { bank, completeOutline, event, fact, heist, projectOf } from "../../../test/worlds";
import { compileWorld } from "../logic/compile";
import { authoredPart, cardsOf } from "../model/arcs";
import { validate } from "../planner/validate";
import { scriptOf } from "./arc-script";
import { completeArc } from "./complete";
import { reviewArc } from "./review";

function expectSound(world, id, authored, completed) {
  const script = scriptOf(world, id, completed);
  expect(authoredPart(completed)).toEqual(authored);
  expect(completed.beats.at(-1).id).toBe(authored.beats.at(-1).id);
  expect(validate(world, script).fault).toBeUndefined();
  for (const inserted of script.beats.flatMap(({ events }) => events).filter((each) => each.inserted)) {
    const beats = script.beats.map((beat) => ({ ...beat, events: beat.events.filter((other) => other !== inserted) }));
    expect(validate(world, { ...script, beats }).fault, `${inserted.operator.id} is not needed`).toBeDefined();
  }
}

test.each([
  ["a story", randomStory],
  ["a story with counters and symmetric ties", randomCountingStory],
])(
  "%s is completed exactly when brute force can, keeps the author's beats, and has nothing to spare",
  { tags: ["soak"] },
  (_, stories) => {
    const seen = { complete: 0, impossible: 0, inserted: 0 };
    fc.assert(
      fc.property(stories, (story) => {
        const { world, arc, script } = prepare(story);
        const fewest = fewestInsertions(world, script);
        fc.pre(fewest !== undefined);
        const answer = completeArc(world, "test", arc);
        expect(answer.status).toBe(fewest === Infinity ? "impossible" : "complete");
        seen[answer.status]++;
        if (answer.status === "impossible") return void expect(answer.reason).toMatch(/^(Beat \d|The rule)/);
        if (fewest > 0) seen.inserted++;
        expectSound(world, "test", arc, answer.arc);
      }),
      { seed: 1, numRuns: 600 },
    );
    expect(Math.min(...Object.values(seen))).toBeGreaterThan(50);
  },
);

test("a gap is not filled in a way that ruins a later beat", () => {
  expect(completeOutline(heist, "unlock(robber, door)").lines).toContain("knock-out(robber, guard)");
  expect(completeOutline(heist, "unlock(robber, door)\nforce(robber, ?, ?)").lines).toEqual([
    "demand-key(robber, guard)",
    "unlock(robber, door)",
    "force(robber, guard, door)",
  ]);
});

test("an impossible story names the beat, the need and the cause", () => {
  const answer = completeOutline(heist, "unlock(?, door)\nknock-out(robber, guard)\nforce(robber, guard, ?)");
  expect(answer).toMatchObject({ status: "impossible", cards: ["card-3"], causes: ["card-2"] });
  expect(answer.reason).toMatch(
    /^Beat 3 .* the guard is awake\. Beat 2 \(the robber knocks out the guard\) rules it out/,
  );
});

test("an effect that both deletes and adds a fact leaves it true", () => {
  const project = projectOf({
    facts: { lit: fact("lit") },
    events: { flick: event("Flick", "", [], ["lit", "not lit"]) },
  });
  expect(completeOutline(project, "until: lit").lines).toEqual(["flick()", "until: lit"]);
});

test("being told to stop gives undecided, never impossible", () => {
  const answer = completeArc(compileWorld(bank), "ending", bank.arcs.ending, { onProgress: () => true });
  expect(answer).toMatchObject({ status: "undecided", reason: expect.stringContaining("time limit") });
});

describe("the bank", () => {
  const world = compileWorld(bank);

  test("is at full size, and has no problems", () => {
    expect(world.problems).toEqual([]);
    expect(Object.keys(bank.objects).length).toBeGreaterThanOrEqual(65);
    expect(world.operators.size).toBeGreaterThanOrEqual(54);
    expect(world.domainById.get("person").members).toHaveLength(25);
    expect([bank.arcs.heist.beats.length, cardsOf(bank.arcs.heist).length]).toEqual([12, 20]);
  });

  test.each(Object.keys(bank.arcs).filter((id) => bank.arcs[id].trigger === undefined))(
    "completes %s, with a reason for each addition and no inside help",
    (id) => {
      const { arc } = completeArc(world, id, bank.arcs[id]);
      expectSound(world, id, bank.arcs[id], arc);
      const review = reviewArc(world, id, arc);
      for (const card of cardsOf(arc).filter(({ origin }) => origin)) {
        expect(review.cards.get(card.id).why).toMatch(/^so that .* for beat \d+$/);
        expect(["robber", "customer"]).toContain(bank.objects[card.cast.actor].kind);
      }
    },
  );

  test.each(["way-in", "sirens"])("completes every route of %s, and keeps the author's beats", (id) => {
    const { arc } = completeArc(world, id, authoredPart(bank.arcs[id]));
    expect(authoredPart(arc)).toEqual(authoredPart(bank.arcs[id]));
    expect(reviewArc(world, id, arc).isPlayable).toBe(true);
  });

  test("with six guards at every post, the robbers deal with each of them", () => {
    const guards = Object.entries(bank.objects).filter(([, { kind }]) => kind === "guard");
    const copies = [2, 3, 4, 5, 6].flatMap((n) =>
      guards.map(([id, guard]) => [
        `${id}-${n}`,
        { ...guard, facts: [...guard.facts.filter((fact) => !fact.startsWith("holds")), `holds(${id}-baton-${n})`] },
      ]),
    );
    const batons = copies.map(([id]) => [id.replace(/\d$/, "baton-$&"), { label: "a baton", kind: "baton" }]);
    const guarded = compileWorld({
      ...bank,
      objects: { ...bank.objects, ...Object.fromEntries([...copies, ...batons]) },
    });
    const { arc } = completeArc(guarded, "ending", authoredPart(bank.arcs.ending));
    const cards = arc.beats.flatMap((beat) => beat.cards).filter(({ origin }) => origin === "planner");
    expect(new Set(cards.map(({ cast }) => bank.objects[cast.actor]?.kind))).toEqual(new Set(["robber"]));
    expect(cards.map(({ cast }) => cast.target)).toEqual(expect.arrayContaining(["vault-guard", "vault-guard-6"]));
  });

  test.each(Object.keys(bank.events))("has a story in which %s happens", (id) => {
    const slots = bank.events[id].roles.map(() => "?").join();
    // Only an author can put something in the player's hands.
    const before = id === "take-back" ? "pickpocket(recruit, ?, ?)\n" : "";
    expect(completeOutline(bank, `${before}${id}(${slots})`).status).toBe("complete");
  });
});
