import { beforeEach, expect, onTestFinished, test } from "vitest";
import { bank } from "../../../test/worlds";
import { RecordStore } from "../../engine/model/records/store";
import { setDocument } from "./document";
import { playedEdition, shapeEdition } from "./editions";
import { transact, travel } from "./edits";
import { watchRecord } from "./use-record";

const card = (id) => ({ id, cast: {}, text: id, lines: [{ id: `${id}-line`, text: "Hello" }] });
const beats = [
  { id: "first", cards: [card("a"), card("b")] },
  { id: "second", cards: [card("c")] },
];
const arcs = { main: { label: "Main", order: 0, beats }, other: { label: "Other", order: 1, beats: [] } };
const open = () => setDocument("one", RecordStore.of({ ...bank, arcs }));
const edit = (recipe) => transact("Edit", (project) => void recipe(project.arcs.main.beats, project));

beforeEach(open);

test("a change to one record tells those who follow it or what holds it, and nobody else", () => {
  const keys = ["cards/a", "cards/b", "cards/c", "beats/first", "beats/second"];
  let told = [];
  for (const key of keys) onTestFinished(watchRecord(`arcs/main/${key}`, () => told.push(key)));
  const toldOf = (action) => {
    told = [];
    action();
    return told.toSorted();
  };
  expect(toldOf(() => edit(([first]) => (first.cards[1].lines[0].text = "Hi")))).toEqual(["beats/first", "cards/b"]);
  expect(toldOf(() => travel("past"))).toEqual(["beats/first", "cards/b"]);
  const move = ([first, second]) => second.cards.push(first.cards.shift());
  expect(toldOf(() => edit(move))).toEqual(["beats/first", "beats/second", "cards/a"]);
  expect(toldOf(() => edit((_, project) => (project.name = "Another")))).toEqual([]);
  expect(toldOf(open)).toEqual(keys.toSorted());
});

test.each([
  ["a note", false, false, ([{ cards }]) => (cards[0].note = "Check this")],
  ["a status", false, false, ([{ cards }]) => (cards[0].status = "final")],
  ["the arc's name", false, false, (_, { arcs: { main } }) => (main.label = "Renamed")],
  ["another arc", false, false, (_, { arcs: { other } }) => other.beats.push({ id: "x", cards: [card("y")] })],
  ["an act", true, false, ([first]) => (first.act = "Act 1")],
  ["a letter of a line", false, true, ([{ cards }]) => (cards[0].lines[0].text += "!")],
  ["a line's note", false, false, ([{ cards }]) => (cards[0].lines[0].note = "Check this")],
  ["a beat's note and indent", true, false, ([first]) => Object.assign(first, { note: "Check this", indent: 1 })],
  ...Object.entries({ when: "raining", once: true, or: true, effects: ["raining"], tags: ["loud"] }).map(
    ([field, value]) => [`a line's ${field}`, false, true, ([{ cards }]) => (cards[0].lines[0][field] = value)],
  ),
  ["a card's effects", false, true, ([{ cards }]) => (cards[0].effects = ["raining"])],
  ["whether it fails", false, true, ([{ cards }]) => (cards[0].fails = true)],
  ["a call", true, true, ([first]) => (first.calls = "second")],
  ["a cast", false, true, ([{ cards }]) => (cards[0].cast.actor = "lookout")],
  ["an object", false, true, (_, { objects }) => (objects.lookout.label = "the watcher")],
  ["a card's place", true, true, ([{ cards }]) => cards.reverse()],
  ["a line between cards", true, true, ([, { cards }]) => (cards[0].after = ["a"])],
  ["a way", true, true, ([first]) => (first.exits = [{ id: "way", to: "first" }])],
])("changing %s: the board's shape changes: %s, and what is played: %s", (_, shapes, plays, recipe) => {
  const shape = shapeEdition("main");
  const played = playedEdition("main");
  edit(recipe);
  expect([shapeEdition("main") !== shape, playedEdition("main") !== played]).toEqual([shapes, plays]);
});
