import fc from "fast-check";
import { expect, test } from "vitest";
import { author, STORY_EDITS } from "../../../../test/story-edits";
import { attempt, series, WORLD_EDITS } from "../../../../test/world-edits";
import { bank, bears, frontier, projectOf } from "../../../../test/worlds";
import { rebased } from "../../merging/rebase";
import { readProject } from "../read-project";
import { withRow } from "../tables";
import { writeProject } from "../write-project";
import { inverted, writesOf } from "./record";
import { RecordStore } from "./store";

const beat = (id, ...cards) => ({ id, cards: cards.map((card) => ({ id: card, cast: {}, text: card })) });
const story = (...beats) => projectOf({ arcs: { main: { label: "Main", order: 1, beats } } });
const rowsOf = ({ project }) => project.arcs.main.beats.map(({ cards }) => cards.map(({ id }) => id).join(""));

test("any series of edits gives the edited project, keeps a copy in step, and undoes to its start", () => {
  const edits = { ...STORY_EDITS, remove: WORLD_EDITS.remove, rename: WORLD_EDITS.rename, place: WORLD_EDITS.place };
  const used = new Set();
  const property = fc.property(fc.constantFrom(bank, bears, frontier), series(Object.keys(edits)), (start, steps) => {
    const store = RecordStore.of(start);
    const copy = RecordStore.from(JSON.parse(JSON.stringify(store.all())));
    const writer = author("a");
    let plain = start;
    const diffs = steps.map(([name, numbers]) => {
      plain = attempt(edits[name], store.project, numbers, writer);
      const diff = store.commit(plain);
      copy.apply(JSON.parse(JSON.stringify(writesOf(diff))));
      if (diff.size > 0) used.add(name);
      expect(store.project).toEqual(plain);
      return diff;
    });
    const end = writeProject(plain);
    expect([writeProject(copy.project), writeProject(readProject(end))]).toEqual([end, end]);
    for (const diff of diffs.toReversed()) store.apply(rebased(inverted(diff), store));
    expect(writeProject(store.project)).toBe(writeProject(start));
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
  expect([...used].sort()).toEqual(Object.keys(edits).sort());
});

test("an edit changes only its own records, however it was made, and the rest of the project is shared", () => {
  const store = RecordStore.of(story(beat("one", "a", "b"), beat("two", "c"), beat("three", "d")));
  const [, two] = store.project.arcs.main.beats;
  const moved = store.commit(story(beat("three", "d", "b"), beat("one", "a"), beat("two", "c")));
  expect([...moved.keys()].sort()).toEqual(["arcs/main/beats/three", "arcs/main/cards/b"]);
  expect(store.project.arcs.main.beats[2]).toBe(two);
  expect(store.commit(structuredClone(store.project)).size).toBe(0);
});

test("an edit that would give two cards one id is refused whole", () => {
  const store = RecordStore.of(story(beat("one", "a"), beat("two", "b")));
  const { main } = store.project.arcs;
  const twice = withRow(store.project, "arcs", "main", { ...main, beats: [...main.beats, beat("three", "a")] });
  expect(() => store.commit(twice)).toThrow("Two things have the id of arcs/main/cards/a");
  expect(rowsOf(store)).toEqual(["a", "b"]);
});

test("a thousand insertions at one spot keep their order, in keys of a sane length", () => {
  const store = RecordStore.of(story(beat("first"), beat("last")));
  const ids = Array.from({ length: 1000 }, (_, i) => `b${i}`);
  for (const id of ids) {
    const { main } = store.project.arcs;
    store.commit(withRow(store.project, "arcs", "main", { ...main, beats: main.beats.toSpliced(-1, 0, beat(id)) }));
  }
  expect(store.project.arcs.main.beats.map(({ id }) => id)).toEqual(["first", ...ids, "last"]);
  expect(Math.max(...store.all().map(([, { order = "" }]) => order.length))).toBeLessThan(400);
});

test("any text can be a symbol's name or a text's id", () => {
  const names = ["a/b", "50%", "%2F", "constructor", "", "cards"];
  const project = projectOf({
    grammar: Object.fromEntries(names.map((name) => [name, [name]])),
    languages: {
      fr: { label: "French", texts: Object.fromEntries(names.map((id) => [id, { source: id, text: id }])) },
    },
    "odd/field": 1,
  });
  expect(RecordStore.from(RecordStore.of(project).all()).project).toEqual(project);
});

test("undo takes back one's own edit, and leaves a colleague's on the same card and in the same beat", () => {
  const store = RecordStore.of(story(beat("one", "a")));
  const card = (fields) => ({ id: "one", cards: [{ id: "a", cast: {}, ...fields }] });
  const mine = store.commit(story(card({ text: "Mine" }), beat("two", "b")));
  store.commit(story(card({ text: "Mine", note: "Theirs" }), beat("two", "b", "c")));
  store.apply(rebased(inverted(mine), store));
  expect(store.project).toEqual(story(card({ text: "a", note: "Theirs" }), beat("two", "c")));
});

test("undo leaves words that a colleague has written over, and puts nothing in an arc that they have deleted", () => {
  const store = RecordStore.of(story(beat("one", "a", "b")));
  const worded = (text) => story({ id: "one", cards: [{ id: "a", cast: {}, text }] });
  const mine = store.commit(worded("Mine"));
  store.commit(worded("Theirs"));
  expect(rebased(inverted(mine), store).map(([, { value }]) => value.text)).toEqual(["Theirs", "b"]);
  store.commit(projectOf({}));
  expect(rebased(inverted(mine), store)).toEqual([]);
});
