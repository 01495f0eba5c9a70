import { expect, test } from "vitest";
import { written } from "../../../test/typing";
import { writePage } from "../../exports/page";
import { withConsequences } from "../editing/consequences";
import { renameRows } from "../editing/references";
import { mergeProjects } from "../merging/merge";
import { conflictInWords } from "../merging/words";
import { replaced, search } from "../writing/search";
import { changedArc } from "./arc-copy";
import { withArrangement, withStuck } from "./arrangements";
import { moveCards, removeCards } from "./card-edits";
import { readProject } from "./read-project";
import { RecordStore } from "./records/store";
import { withRow, withRows } from "./tables";
import { writeProject } from "./write-project";

const plain = written("@ greet(ann, bob)\n@ cheer\n@ greet(bob, ann)").project;
const [first, second, third] = plain.arcs.main.beats;
const arranged = withArrangement(plain, "main", {
  columns: 4,
  places: { [second.id]: [300, 40] },
  notes: { why: { text: "A secret", beside: second.id } },
  frames: { middle: { label: "Middle", beats: [second.id] } },
});

function afterEdit(start, edit) {
  const store = RecordStore.of(start);
  const before = store.project;
  const diff = store.commit(edit(before));
  return withConsequences(before, store.project, diff);
}
const onBoard = (edit) => (project) =>
  withRow(
    project,
    "arcs",
    "main",
    changedArc(project.arcs.main, (arc) => edit({ arc, events: project.events, newId: () => "fresh" }))[0],
  );

test("an arrangement is saved and read again, and one that is emptied leaves no trace", () => {
  expect(readProject(writeProject(arranged)).boards).toEqual(arranged.boards);
  const tidied = withArrangement(arranged, "main", { places: undefined, frames: {} });
  expect(writeProject(withStuck(tidied, "main", "notes", "why"))).toBe(writeProject(plain));
  expect(() => readProject(writeProject(arranged).replace("[300, 40]", '[300, "x"]'))).toThrow(/boards\.main\.places/);
});

test("a sticky note outlives its beat, and follows its card", () => {
  const deleted = afterEdit(
    arranged,
    onBoard((board) => removeCards(board, [second.cards[0].id])),
  );
  expect(deleted.boards).toEqual({ main: { notes: { why: { text: "A secret", beside: first.id } } } });
  const moved = afterEdit(
    arranged,
    onBoard((board) => moveCards(board, [second.cards[0].id], { row: 3 })),
  );
  expect(moved.boards.main.notes.why.beside).toBe("fresh");
});

test("an arrangement goes with its arc, when that is deleted or gets another id", () => {
  expect(afterEdit(arranged, (project) => withRows(project, [{ table: "arcs", id: "main" }])).boards).toEqual(
    undefined,
  );
  expect(
    afterEdit(arranged, (project) => renameRows(project, [[{ table: "arcs", id: "main" }, "other"]])).boards,
  ).toEqual({ other: arranged.boards.main });
});

test("two people's arrangements merge, and only different words are a conflict", () => {
  const side = (text, x) =>
    withStuck(withArrangement(arranged, "main", { places: { [second.id]: [x, 0] } }), "main", "notes", text, {
      text,
      beside: third.id,
    });
  const { project } = mergeProjects(arranged, side("ours", 1), side("theirs", 2));
  expect([Object.keys(project.boards.main.notes).sort(), project.conflicts]).toEqual([
    ["ours", "theirs", "why"],
    undefined,
  ]);
  const reworded = (text) => withStuck(arranged, "main", "notes", "why", { text, beside: second.id });
  const clash = mergeProjects(arranged, reworded("One"), reworded("Two")).project;
  expect(Object.values(clash.conflicts).map((each) => conflictInWords(RecordStore.of(clash), each))).toEqual([
    'The board of Main › Sticky note 1: both sides changed its "text".',
  ]);
});

test("sticky notes are searched, and stay out of the exported page", () => {
  expect(search(arranged, { text: "secret" }).map(({ place }) => place)).toEqual(["boards.main.notes.why"]);
  expect(replaced(arranged, { text: "secret" }, "plan").boards.main.notes.why.text).toBe("A plan");
  expect(writePage(arranged, undefined, "").contents).not.toMatch(/A secret|Middle/);
});
