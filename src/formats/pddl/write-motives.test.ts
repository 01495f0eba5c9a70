import { expect, test } from "vitest";
import { soundWorld } from "../../../test/motives";
import { completeOutline, event, fact, projectOf } from "../../../test/worlds";
import { scriptOf } from "../../engine/story/arc-script";
import { readOutline } from "../outline/read-outline";
import { importPddl } from "./import-pddl";
import { writePddl } from "./write-pddl";

const BY_ITSELF = { happens: "by-itself" };

const yard = projectOf({
  kinds: { person: { label: "Person", character: true } },
  objects: { ann: { label: "Ann", kind: "person" } },
  facts: {
    wet: fact("it is wet"),
    muddy: fact("it is muddy"),
    dirty: fact("{a} is dirty", "a:person"),
    wary: fact("{a} is wary", "a:person", { means: "a believes wet" }),
  },
  events: {
    spill: event("Spill", "a:person", [], ["wet"]),
    warn: event("Warn", "a:person", [], ["a believes wet"]),
    tiptoe: event("Tiptoe", "a:person", ["wary(a)"], ["not muddy"]),
    "a-soak": event("Soak", "", ["wet"], ["muddy", "not wet"], BY_ITSELF),
    "b-splash": event("Splash", "a:person", ["wet"], ["dirty(a)"], BY_ITSELF),
  },
});

function written(project, outline) {
  const world = soundWorld(project);
  return writePddl(world, scriptOf(world, "test", readOutline(outline, world)), "Yard");
}

function planFor(project, outline) {
  const { domain, problem } = written(project, outline);
  const imported = importPddl([
    { name: "d.pddl", text: domain },
    { name: "p.pddl", text: problem },
  ]).project;
  const answer = completeOutline(imported, `until: ${imported.arcs.goal.beats[0].until}`);
  return answer.status === "complete" ? answer.lines.slice(0, -1).join(" ") : answer.status;
}

test("reactions must happen, and in their order", () => {
  expect(planFor(yard, "until: muddy")).toBe("spill(ann) a-soak() beat-1()");
  expect(["until: wet", "until: dirty(ann)"].map((outline) => planFor(yard, outline))).toEqual([
    "impossible",
    "impossible",
  ]);
});

test("a reaction that would change nothing holds nothing up", () => {
  const { "a-soak": soak, ...events } = yard.events;
  expect(planFor({ ...yard, events }, "until: wet")).toBe("spill(ann) b-splash(ann) beat-1()");
});

test("wants, beliefs and the events that need a belief are listed as left out", () => {
  const objects = { ann: { ...yard.objects.ann, goals: ["muddy"] } };
  const { domain, notes } = written({ ...yard, objects }, "until: muddy");
  expect(domain).not.toMatch(/believes|wary|tiptoe/);
  expect(notes).toEqual(
    expect.arrayContaining([
      "Wants are left out, so a plan may have someone do what they have no reason for.",
      "Beliefs, secrets, mistakes and witnesses are left out, and so are the effects that change a belief.",
      'The event “Tiptoe” is left out. It asks what someone believes of "wet", and PDDL has no beliefs.',
    ]),
  );
});

test.each([
  [{}, "until: ann believes wet", /^the beat/],
  [{}, "tiptoe(ann)", /^the beat/],
  [{ rules: { calm: { label: "Calm", always: "not wary(ann)" } } }, "until: muddy", /^rules\.calm/],
  [{ events: { fret: event("Fret", "", ["wary(ann)"], ["muddy"], BY_ITSELF) } }, "until: muddy", /^events\.fret/],
])("a story that turns on a belief is refused, with the place (%#)", (changes, outline, place) => {
  const refusal = { place: expect.stringMatching(place), message: expect.stringContaining("PDDL has no beliefs") };
  expect(() => written({ ...yard, ...changes }, outline)).toThrow(expect.objectContaining(refusal));
});
