import { expect, test } from "vitest";
import { screenOf } from "../view/view";
import { historyOf } from "./working-copy";

test.each([
  ["facts", "facts"],
  ["world", "scene"],
  ["story", "story"],
])("an undo step stored in the %s workspace, before World had sections, leads to %s", (workspace, screen) => {
  const picked = { story: [], world: [], facts: [{ table: "facts", id: "rich" }], events: [], play: [], generate: [] };
  const stored = { id: "step", stack: "past" as const, label: "Edit", time: 1, diff: new Map() };
  const view = JSON.parse(JSON.stringify({ arc: "", workspace, picked, worldView: "things", generateView: "map" }));
  const [step] = historyOf([{ ...stored, view }]).past;
  expect(screenOf(step.view)).toBe(screen);
  expect(step.view.picked).toMatchObject({ facts: picked.facts, scene: [], crowds: [] });
});
