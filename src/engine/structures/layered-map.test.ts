import fc from "fast-check";
import { expect, test } from "vitest";
import { LayeredMap } from "./layered-map";

test("copies read like copies of a plain Map, in the same order, and never hide a difference", () => {
  const edits = fc.array(
    fc.tuple(fc.nat(), fc.array(fc.tuple(fc.nat(130), fc.boolean()), { maxLength: 60, size: "max" })),
    { maxLength: 8 },
  );
  fc.assert(
    fc.property(edits, (rounds) => {
      const entries = Array.from({ length: 110 }, (_, key): [number, string] => [key, `${key}`]);
      const versions = [[new LayeredMap(new Map(entries)), new Map(entries)] as const];
      for (const [round, [from, changes]] of rounds.entries()) {
        const [source, model] = versions[from % versions.length];
        const pair = [source.copy(), new Map(model)] as const;
        for (const [key, isSet] of changes)
          for (const map of pair)
            if (isSet) map.set(key, `${key} ${round}`);
            else map.delete(key);
        versions.push(pair);
      }
      for (const [layered, plain] of versions) {
        expect([...layered.values()]).toEqual([...plain.values()]);
        expect(Array.from({ length: 131 }, (_, key) => layered.get(key))).toEqual(
          Array.from({ length: 131 }, (_, key) => plain.get(key)),
        );
        for (const [other, theirs] of versions) {
          const known = new Set(theirs.values());
          const news = (values) => [...values].filter((value) => !known.has(value)).sort();
          expect(news(layered.valuesBeside(other))).toEqual(news(plain.values()));
        }
      }
    }),
    { seed: 1, numRuns: 150 },
  );
});
