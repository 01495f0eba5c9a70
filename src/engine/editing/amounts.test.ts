import { expect, test } from "vitest";
import { worldWith } from "../../../test/random-values";
import { event } from "../../../test/worlds";
import { removeRows, renameRows } from "./references";
import { amountIdFor, renameRole, roleIdFor } from "./role-names";
import { addRole } from "./roles";

const pay = event(
  "Pay",
  "a:person",
  ["price > 0", "x = y"],
  ["gold(a) -= 2 * price + (if lit then x else 0)", "mood = 'x'"],
  {
    sentence: "{a} pays {price}",
    amounts: [{ id: "price", usual: 1 }],
  },
);
const card = { id: "c", event: "pay", cast: { a: "ann" }, amounts: { price: 3 }, times: 2, text: "It costs {price}" };
const project = worldWith(
  [{}, {}, {}],
  { pay },
  {
    arcs: { main: { label: "Main", order: 1, beats: [{ id: "b", cards: [card], when: "visits(ann) < x" }] } },
  },
);
const owner = { table: "events", id: "pay" };
const cardIn = ({ arcs }) => arcs.main.beats[0].cards[0];

test("renaming an amount rewrites its event and its cards", () => {
  const renamed = renameRole(project, owner, "price", "fee");
  expect(renamed.events.pay).toMatchObject({
    sentence: "{a} pays {fee}",
    amounts: [{ id: "fee", usual: 1 }],
    needs: ["fee > 0", "x = y"],
    effects: ["gold(a) -= 2 * fee + (if lit then x else 0)", "mood = 'x'"],
  });
  expect(cardIn(renamed)).toMatchObject({ amounts: { fee: 3 }, times: 2, text: "It costs {fee}" });
});

test("removing one takes it off the cards, and a card that outlives its event has none", () => {
  const without = renameRole(project, owner, "price", undefined);
  expect([without.events.pay.needs, without.events.pay.effects, cardIn(without).amounts]).toEqual([
    ["x = y"],
    ["mood = 'x'"],
    undefined,
  ]);
  const { amounts, times } = cardIn(removeRows(project, [owner]).project);
  expect([amounts, times]).toEqual([undefined, undefined]);
});

test("a new amount or role hides no name that is in use", () => {
  expect(["a", "x", "price", "gold"].map((id) => amountIdFor(project, "pay", id))).toEqual([
    "a-2",
    "x-2",
    "price-2",
    "gold",
  ]);
  expect(roleIdFor(project, owner, "price")).toBe("price-2");
});

test("renaming a value reaches into arithmetic, and leaves texts and the names of beats alone", () => {
  const renamed = renameRows(project, [
    [{ table: "facts", id: "x" }, "alarm"],
    [{ table: "objects", id: "ann" }, "anne"],
  ]);
  expect(renamed.events.pay).toMatchObject({
    needs: ["price > 0", "alarm = y()"],
    effects: ["gold(a) -= 2 * price + (if lit then alarm else 0)", "mood = 'x'"],
  });
  expect(renamed.arcs.main.beats[0].when).toBe("visits(ann) < alarm");
});

test("a value that gains a role gains it wherever it is read", () => {
  const { needs, effects } = addRole(project, { table: "facts", id: "x" }, { id: "who", kind: "person" }).events.pay;
  expect([needs[1], effects[0]]).toEqual([
    "some who: person (x(who) = y)",
    "gold(a) -= 2 * price + (if lit then x(ann) else 0)",
  ]);
});
