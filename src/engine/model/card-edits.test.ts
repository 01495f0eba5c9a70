import fc from "fast-check";
import { expect, test } from "vitest";
import { bank, countedIds } from "../../../test/worlds";
import { cardsOf, findCard } from "./arcs";
import * as edits from "./card-edits";
import { readProject } from "./read-project";
import { writeProject } from "./write-project";

const boardOf = (...rows) => ({
  events: bank.events,
  newId: countedIds(),
  arc: {
    label: "Test",
    order: 1,
    beats: rows.map((row, i) => ({ id: `beat-${i}`, cards: [...row].map((id) => ({ id, event: "chat", cast: {} })) })),
  },
});
const rowsOf = ({ arc }) => arc.beats.map(({ cards }) => cards.map(({ id }) => id).join(""));

test("booking someone twice moves the event to the next beat, or to a new one if they are busy there too", () => {
  const board = boardOf("abc", "d");
  edits.castRole(board, "a", "actor", "boss");
  expect(edits.castRole(board, "b", "target", "boss")).toBe("boss");
  expect(rowsOf(board)).toEqual(["ac", "db"]);
  edits.castRole(board, "c", "actor", "boss");
  expect(rowsOf(board)).toEqual(["a", "c", "db"]);
});

test("a line puts the second card, and whatever follows it, in later beats, and never makes a circle", () => {
  const board = boardOf("a", "b", "c");
  edits.orderCards(board, "a", "b");
  expect(edits.orderCards(board, "c", "a")).toBe(true);
  expect(rowsOf(board)).toEqual(["c", "a", "b"]);
  expect(edits.orderCards(board, "b", "c")).toBe(false);
});

test("cards from several beats move together and keep their order", () => {
  const board = boardOf("ab", "c", "d");
  edits.moveCards(board, ["d", "b"], { row: 0 });
  expect(rowsOf(board)).toEqual(["b", "d", "a", "c"]);
});

test("any series of edits leaves a tidy arc that can be saved and read again", { tags: ["soak"] }, () => {
  const step = fc.tuple(fc.nat(7), fc.nat(), fc.nat(), fc.nat());
  fc.assert(
    fc.property(fc.array(step, { minLength: 10, maxLength: 40 }), (steps) => {
      const board = boardOf("ab", "c");
      for (const [sort, x, y, z] of steps) {
        const ids = cardsOf(board.arc).map(({ id }) => id);
        const one = ids[x % ids.length];
        const other = ids[y % ids.length];
        const spot = { row: y % (board.arc.beats.length + 1), column: z % 3 === 0 ? undefined : z % 4 };
        const count = ids.length;
        if (sort === 0 || count === 0) edits.addCard(board, { event: "chat", cast: {} }, spot);
        else if (sort === 1) edits.moveCards(board, [...new Set([one, other])], spot);
        else if (sort === 2) edits.duplicateCards(board, [one]);
        else if (sort === 3) edits.removeCards(board, [one]);
        else if (sort === 4) edits.castRole(board, one, ["actor", "target"][y % 2], ["boss", "chef", undefined][z % 3]);
        else if (sort === 5) edits.orderCards(board, one, other);
        else if (sort === 6) edits.endWith(board, one, other);
        else edits.moveBeat(board, board.arc.beats[x % board.arc.beats.length].id, spot.row);
        expect(cardsOf(board.arc)).toHaveLength(
          count + (count === 0 || sort === 0 || sort === 2 ? 1 : sort === 3 ? -1 : 0),
        );
      }
      for (const [row, { cards }] of board.arc.beats.entries()) {
        const booked = cards.flatMap(({ cast }) => [...new Set(Object.values(cast))]);
        expect(cards).not.toEqual([]);
        expect(booked).toEqual([...new Set(booked)]);
        for (const earlier of cards.flatMap(({ after = [] }) => after))
          expect(findCard(board.arc, earlier).row).toBeLessThan(row);
        for (const ender of cards.flatMap(({ endsWith }) => endsWith ?? []))
          expect(findCard(board.arc, ender).row).toBe(row);
      }
      expect(readProject(writeProject({ ...bank, arcs: { test: board.arc } })).arcs.test).toEqual(board.arc);
    }),
    { seed: 1, numRuns: 150 },
  );
});
