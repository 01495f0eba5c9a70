import fc from "fast-check";
import { expect, test } from "vitest";
import { bank, countedIds } from "../../../test/worlds";
import { compileWorld } from "../logic/compile";
import { changedArc } from "../model/arc-copy";
import { cardsOf } from "../model/arcs";
import { addBranch, addFork } from "../model/branch-edits";
import { addCard, castRole, moveCards, removeCards } from "../model/card-edits";
import { writesOf } from "../model/records/record";
import { RecordStore } from "../model/records/store";
import { withRow } from "../model/tables";
import { amended, amendmentOf, remarksOn } from "./remarks";
import { reviewArc } from "./review";

const world = compileWorld(bank);
const EDITS = [
  (board, id, row) => moveCards(board, [id], { row }),
  (board, id) => removeCards(board, [id]),
  (board, id) => castRole(board, id, "actor", "lookout"),
  (board, _, row) => addCard(board, { event: "chat", cast: {} }, { row }),
  (board, _, row) => addBranch(board, addFork(board, row, true)),
];

test(
  "edits of a copy spare the original, and patches and amendments keep a worker's arc and the page's remarks in step",
  { tags: ["slow"] },
  () => {
    const edits = fc.array(fc.tuple(fc.constantFrom(...EDITS), fc.nat(), fc.nat(10)), { minLength: 2, maxLength: 5 });
    const property = fc.property(edits, (series) => {
      const store = RecordStore.of(bank);
      const mirror = RecordStore.from(structuredClone(store.all()));
      let turn = 0;
      let sent;
      let heard;
      for (const [edit, pick, row] of series) {
        const before = store.project.arcs.heist;
        turn++;
        const original = structuredClone(before);
        const plain = structuredClone(before);
        const apply = (arc) =>
          edit(
            { arc, events: bank.events, newId: countedIds(`turn-${turn}`) },
            cardsOf(before)[pick % cardsOf(before).length].id,
            Math.min(row, before.beats.length),
          );
        const [arc] = changedArc(before, apply);
        apply(plain);
        expect([before, arc]).toEqual([original, plain]);
        expect(before.beats.filter((beat) => !arc.beats.includes(beat)).length).toBeLessThan(4);

        mirror.apply(structuredClone(writesOf(store.commit(withRow(store.project, "arcs", "heist", arc)))));
        expect(mirror.project.arcs.heist).toEqual(arc);
        const remarks = remarksOn(reviewArc(world, "heist", arc));
        heard = amended(heard, structuredClone(amendmentOf(sent, remarks)));
        sent = remarks;
        expect(heard).toEqual(remarks);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 25 });
  },
);
