import { expect, test } from "vitest";
import { clipFor } from "./clips";

const NAMES = ["Armature|Idle_Gun", "Idle", "WalkCycle", "mixamo.com", "Sword_Attack", "Death01", "Prune"];
const playing = (motion, clips) => clipFor({ clips }, motion, NAMES)?.name;

test("clips are found by their names, and a motion without one borrows the nearest", () => {
  expect(["idle", "walk", "strike", "fall", "run", "lie", "dig"].map((motion) => playing(motion))).toEqual([
    "Idle",
    "WalkCycle",
    "Sword_Attack",
    "Death01",
    "WalkCycle",
    "Death01",
    "Idle",
  ]);
});

test("the author's choice wins, unless the model no longer has that clip", () => {
  const chosen = { dig: "mixamo.com", strike: "", walk: "Stroll" };
  expect(["dig", "strike", "walk"].map((motion) => playing(motion, chosen))).toEqual([
    "mixamo.com",
    "Idle",
    "WalkCycle",
  ]);
});
