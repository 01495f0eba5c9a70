/** Series of the builder's own edits, made through the studio's store as its screens make them. */
import { checkProject } from "../src/engine/checks/check";
import fc from "fast-check";
import { expect, test } from "vitest";
import { compileWorld } from "../src/engine/logic/compile";
import { writesOf } from "../src/engine/model/records/record";
import { RecordStore } from "../src/engine/model/records/store";
import { emptyProject } from "../src/engine/model/project";
import { readProject } from "../src/engine/model/read-project";
import { writeProject } from "../src/engine/model/write-project";
import { onDiff, setDocument, useDocument } from "../src/studio/document/document";
import { revise, travel } from "../src/studio/document/edits";
import { bank, castle } from "./worlds";
import { attempt, series, WORLD_EDITS as EDITS } from "./world-edits";

const errorsIn = (project) =>
  checkProject(project, compileWorld(project)).filter(({ severity }) => severity === "error");

test(
  "any series of edits keeps the document valid, survives saving, and undoes to where it began",
  { tags: ["soak"] },
  () => {
    const used = new Set();
    fc.assert(
      fc.property(
        fc.constantFrom(castle, castle, emptyProject("Blank")),
        series(Object.keys(EDITS)),
        (start, edits) => {
          const original = writeProject(start);
          setDocument("test", RecordStore.of(start));
          const mirror = RecordStore.of(start);
          const stop = onDiff((diff) => mirror.apply(structuredClone(writesOf(diff))));
          for (const [edit, numbers] of edits) {
            const before = useDocument.getState().project;
            revise(edit, (project) => attempt(EDITS[edit], project, numbers));
            const { project } = useDocument.getState();
            if (project !== before) used.add(edit);
            expect(readProject(writeProject(project))).toEqual(project);
          }
          const { project: end, past } = useDocument.getState();
          stop();
          expect(mirror.project).toEqual(end);
          past.forEach(() => travel("past"));
          expect(writeProject(useDocument.getState().project)).toBe(original);
          past.forEach(() => travel("future"));
          expect(useDocument.getState().project).toEqual(end);
        },
      ),
      { seed: 1, numRuns: 120 },
    );
    expect([...used].sort()).toEqual(Object.keys(EDITS).sort());
  },
);

test("no edit leaves a reference dangling", { tags: ["soak"] }, () => {
  // Settling a clash can bring together rows that do not agree.
  const names = Object.keys(EDITS).filter((edit) => edit !== "pack");
  fc.assert(
    fc.property(fc.constantFrom(castle, castle, bank), series(names), (start, edits) => {
      const end = edits.reduce((project, [edit, numbers]) => attempt(EDITS[edit], project, numbers), start);
      expect(
        errorsIn(end).filter(({ message }) => /There is no|has no role|gives nobody|takes \d/.test(message)),
      ).toEqual([]);
    }),
    { seed: 2, numRuns: 60 },
  );
});

test("renaming rows changes nothing that an event needs or does", { tags: ["slow"] }, () => {
  const shapes = (project) =>
    [...compileWorld(project).operators.values()]
      .map(({ event, needs, effects }) => `${event.label} ${needs.length} ${effects.length}`)
      .sort();
  fc.assert(
    fc.property(series(["rename"]), (edits) => {
      const end = edits.reduce((project, [edit, numbers]) => attempt(EDITS[edit], project, numbers), castle);
      expect([errorsIn(end), shapes(end)]).toEqual([[], shapes(castle)]);
    }),
    { seed: 3, numRuns: 60 },
  );
});
