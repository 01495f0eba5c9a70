/** Small worlds for the tests, written as briefly as they can be. */
import { readFileSync } from "node:fs";
import { compileWorld } from "../src/engine/logic/compile";
import { withAllIds } from "../src/engine/model/all-ids";
import { idsOn } from "../src/engine/model/arcs";
import { idSource } from "../src/engine/model/ids";
import { emptyProject } from "../src/engine/model/project";
import { readDocument, readProject } from "../src/engine/model/read-project";
import { scriptOf } from "../src/engine/story/arc-script";
import { completeArc } from "../src/engine/story/complete";
import { readOutline } from "../src/formats/outline/read-outline";
import { writeOutline } from "../src/formats/outline/write-outline";

export const bankText = readFileSync(new URL("../public/examples/bank.story.json", import.meta.url), "utf8");
export const bank = readProject(bankText);

/** "a:person b:door" */
export const roles = (text) =>
  text
    .split(" ")
    .filter(Boolean)
    .map((role) => ({ id: role.split(":")[0], kind: role.split(":")[1] }));
export const fact = (sentence, roleText = "", more = {}) => ({ sentence, roles: roles(roleText), ...more });
export const event = (label, roleText, needs, effects, more = {}) => ({
  label,
  roles: roles(roleText),
  needs,
  effects,
  ...more,
});
export const projectOf = (parts) => withAllIds({ ...emptyProject("Test"), ...parts });

/** Ids for a test's edits, which count up so that it is the same on every run. */
export const countedIds = (prefix = "new") => idSource(prefix, []);
export const boardFor = (arc, events = {}) => ({ arc, events, newId: idSource("new", idsOn(arc)) });

/** Knocking the guard out is the obvious way to the key, and ruins the second beat. */
export const heist = projectOf({
  kinds: { person: { label: "Person", character: true }, door: { label: "Door" } },
  facts: {
    armed: fact("{a} is armed", "a:person"),
    "has-key": fact("{a} holds the key", "a:person"),
    down: fact("{a} is out cold", "a:person", { opposite: "{a} is awake" }),
    "knows-code": fact("{a} knows the code", "a:person"),
    locked: fact("{d} is locked", "d:door", { opposite: "{d} is open" }),
    pressed: fact("the button is pressed"),
  },
  objects: {
    robber: { label: "the robber", kind: "person", facts: ["armed"] },
    guard: { label: "the guard", kind: "person", facts: ["has-key", "knows-code"] },
    door: { label: "the door", kind: "door", facts: ["locked"] },
  },
  events: {
    "knock-out": event("Knock out", "a:person b:person", ["armed(a)", "not down(a)", "not down(b)"], ["down(b)"], {
      sentence: "{a} knocks out {b}",
    }),
    "take-key": event(
      "Take the key",
      "a:person b:person",
      ["not down(a)", "down(b)", "has-key(b)"],
      ["has-key(a)", "not has-key(b)"],
    ),
    "demand-key": event(
      "Demand the key",
      "a:person b:person",
      ["armed(a)", "not down(a)", "not down(b)", "has-key(b)"],
      ["has-key(a)", "not has-key(b)"],
      { cost: 3 },
    ),
    unlock: event("Unlock", "a:person d:door", ["not down(a)", "has-key(a)", "locked(d)"], ["not locked(d)"], {
      sentence: "{a} unlocks {d}",
    }),
    force: event(
      "Force",
      "a:person b:person d:door",
      ["armed(a)", "not down(a)", "not down(b)", "knows-code(b)", "not locked(d)"],
      ["pressed"],
      { sentence: "{a} forces {b} to press the button" },
    ),
  },
});

/** Completes an outline. The answer also has the story as lines of an outline, without comments. */
export function completeOutline(project, outline, limits) {
  const world = compileWorld(project);
  const answer = completeArc(world, "test", readOutline(outline, world), limits);
  const text = answer.status === "complete" ? writeOutline(world, answer.arc, scriptOf(world, "test", answer.arc)) : "";
  return {
    ...answer,
    world,
    lines: text
      .split("\n")
      .filter(Boolean)
      .map((line) => line.split("  #")[0]),
  };
}

const published = (path) => readFileSync(new URL(`../public/${path}`, import.meta.url), "utf8");
export const castle = readProject(published("examples/castle.story.json"));
export const mystery = readProject(published("examples/mystery.story.json"));
export const rovers = readProject(published("examples/rovers.story.json"));
export const bears = readProject(published("examples/bears.story.json"));
export const frontier = readProject(published("examples/frontier.story.json"));
export const samples = [bank, castle, rovers];
export const starterPacks = Object.fromEntries(
  JSON.parse(published("packs/index.json")).map(({ id }) => [
    id,
    readDocument(published(`packs/${id}.pack.json`)).pack.contents,
  ]),
);
