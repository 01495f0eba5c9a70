import { expect, test } from "vitest";
import { bank, completeOutline, heist } from "../../../test/worlds";
import { readOutline } from "../../formats/outline/read-outline";
import { compileWorld } from "../logic/compile";
import { OPEN } from "../logic/formula";
import { whyUnfit } from "./fit";
import { reviewArc } from "./review";

function unmetIn(project, outline) {
  const world = compileWorld(project);
  return [...reviewArc(world, "test", readOutline(outline, world)).cards.values()].map((card) => card.unmet);
}

test("unmet needs are given in plain words, and earlier beats meet them", () => {
  expect(unmetIn(heist, "unlock(robber, door)")).toEqual([["the robber holds the key"]]);
  expect(unmetIn(heist, "demand-key(robber, guard)\nunlock(robber, door)")).toEqual([[], []]);
});

test("a need that an open slot might yet meet is not called unmet", () => {
  expect(unmetIn(heist, "unlock(?, ?)\nforce(robber, guard, door)")).toEqual([[], []]);
  expect(unmetIn(heist, "force(robber, guard, ?)")).toEqual([["a door is open"]]);
});

test("simultaneous events that depend on their order are pointed out", () => {
  const [, second] = unmetIn(
    bank,
    "warning-shot(baker, customers)\nincapacitate-stealthily(lobby-guard, chef) | warning-shot(lobby-guard, ?)",
  );
  expect(second).toContain("the chef is off guard");
  const project = {
    ...heist,
    objects: {
      ...heist.objects,
      other: { label: "the other", kind: "person", facts: ["has-key"] },
      gate: heist.objects.door,
    },
  };
  const both = {
    ...project,
    events: { ...project.events, unlock: { ...heist.events.unlock, effects: ["every p: person (not has-key(p))"] } },
  };
  expect(unmetIn(both, "unlock(guard, door) | unlock(other, gate)")[1]).toEqual([
    "it makes no difference whether the guard unlocks the door first",
  ]);
});

test("causal links join each need to the event that met it, and give inserted events their reasons", () => {
  const { world, arc } = completeOutline(heist, "unlock(robber, door)\nforce(robber, ?, ?)");
  const review = reviewArc(world, "test", arc);
  expect(review.links.filter(({ from }) => !from).map(({ to, text }) => `${to}: ${text}`)).toMatchInlineSnapshot(`
    [
      "card-3: the robber is awake, the guard is awake and the guard holds the key",
      "card-1: the robber is awake and the door is locked",
      "card-2: the robber is awake and the guard is awake",
    ]
  `);
  expect(review.links.filter(({ from }) => from)).toEqual([
    { from: "card-3", to: "card-1", text: "the robber holds the key" },
    { from: "card-1", to: "card-2", text: "the door is open" },
  ]);
  expect(review.cards.get("card-3").why).toBe("so that the robber holds the key for beat 2");
});

test("a participant who cannot fill a slot is told why", () => {
  const world = compileWorld(bank);
  const index = (id) => world.entityById.get(id).index;
  const why = (event, cast, slot, id) => whyUnfit(world, world.operators.get(event), cast, slot, index(id));
  expect(why("unlock-door", [OPEN, OPEN], 1, "boss")).toBe("The boss is not a door.");
  expect(why("chat", [index("boss"), OPEN], 1, "boss")).toBe("The boss already has another role in this event.");
  expect(why("arrest", [OPEN, OPEN], 0, "baker")).toBe("The baker is not an officer, and no event changes that.");
  expect(why("arrest", [OPEN, OPEN], 0, "lobby-guard")).toBeUndefined();
});
