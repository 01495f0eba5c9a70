import { beforeEach, expect, test } from "vitest";
import { emptyProject } from "../../engine/model/project";
import { RecordStore } from "../../engine/model/records/store";
import { runCommand } from "../commands/command";
import { useNotices } from "../view/notices";
import { applyTyping, finishTyping, isTyping, setTyping } from "../view/typing";
import { setDocument, useDocument } from "./document";
import { transact, travel } from "./edits";
import { Gesture } from "./gesture";

const name = () => useDocument.getState().project.name;
const rename = (text) => transact("Rename", (project) => void (project.name = text));
const type = (text, fault) => setTyping({ field: "name", text, fault, apply: rename });

beforeEach(() => {
  setTyping(undefined);
  setDocument("one", RecordStore.of(emptyProject("Start")));
});

test("what is typed reaches the project whole, before any command runs", () => {
  const seen = [];
  for (const text of ["-", "-1", "-14"]) type(text);
  expect(name()).toBe("Start");
  runCommand({ run: () => seen.push(name()) });
  expect([seen, useDocument.getState().past.length]).toEqual([["-14"], 1]);
});

test("what is not valid waits in its field, and is dropped with its reason when the field is left", () => {
  type("", "It cannot be empty.");
  expect([applyTyping(), isTyping()]).toEqual([false, true]);
  finishTyping();
  expect([name(), isTyping()]).toEqual(["Start", false]);
  expect(JSON.stringify(useNotices.getState().toast)).toContain("It cannot be empty.");
});

test("undo takes back the typing alone, and redo brings it back", () => {
  rename("Second");
  type("Third");
  travel("past");
  expect(name()).toBe("Second");
  travel("future");
  expect(name()).toBe("Third");
  type("", "It cannot be empty.");
  travel("past");
  expect(name()).toBe("Third");
});

test("typing goes to the project that it was typed for, and never to the next", () => {
  const names = [];
  const stop = useDocument.subscribe(({ key, project }) => names.push(`${key} ${project.name}`));
  type("Typed");
  setDocument("two", RecordStore.of(emptyProject("Other")));
  stop();
  expect(names).toEqual(["one Typed", "two Other"]);
});

test("a gesture is one undo step, and cancelling it leaves nothing to redo", () => {
  const drag = new Gesture();
  for (const text of ["A", "B"]) drag.run(() => rename(text));
  expect(useDocument.getState().past).toHaveLength(1);
  drag.cancel();
  expect(useDocument.getState()).toMatchObject({ project: { name: "Start" }, past: [], future: [] });
});

test("the first command that is available runs, and no other", () => {
  const ran = [];
  const command = (label, more) => ({ run: () => ran.push(label), ...more });
  runCommand(
    command("off", { isAvailable: () => false }),
    command("elsewhere", { screens: [] }),
    command("a"),
    command("b"),
  );
  expect(ran).toEqual(["a"]);
});
