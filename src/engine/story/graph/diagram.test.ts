import fc from "fast-check";
import { expect, test } from "vitest";
import { END, hasLighter, lightest, sizeOf } from "./diagram";
import { Diagrams } from "./diagrams";

const LEVELS = [3, 2, 1, 0].map((order) => ({ order, variable: order, isFirst: true }));
const list = fc.tuple(fc.array(fc.nat(2), { minLength: 4, maxLength: 4 }), fc.nat(6));
const lists = fc.array(list, { minLength: 1, maxLength: 25 });

/** By each list's keys, its least weight. */
const tableOf = (all) => new Map(all.toSorted((a, b) => b[1] - a[1]).map(([keys, weight]) => [keys.join(""), weight]));

function contentsOf(diagram, prefix = "") {
  if (!diagram || diagram.node === END) return new Map(diagram ? [[prefix, diagram.weight]] : []);
  const { keys, weights, children } = diagram.node;
  return new Map(
    keys.flatMap((key, i) => [...contentsOf({ weight: diagram.weight + weights[i], node: children[i] }, prefix + key)]),
  );
}

test("diagrams hold what plain tables of lists and weights do, and equal ones are one node", () => {
  const property = fc.property(lists, lists, fc.nat(3), (ours, theirs, at) => {
    const diagrams = new Diagrams(() => undefined);
    const only = (i, key) => diagrams.variable([LEVELS[i]], [[key, { weight: 0, node: END }]]).node;
    const single = ([keys, weight]) => ({
      weight,
      node: [1, 3, 0, 2].reduce((so, i) => diagrams.product(so, only(i, keys[i])), END),
    });
    const made = (all) => all.map(single).reduce((a, b) => diagrams.combined(a, b, "union"));
    const [a, b] = [ours, theirs].map(made);
    const [inA, inB] = [ours, theirs].map(tableOf);
    const those = (test) => new Map([...inA].filter(test));
    const both = diagrams.combined(a, b, "union");
    expect(contentsOf(both)).toEqual(tableOf([...ours, ...theirs]));
    expect(contentsOf(diagrams.combined(a, b, "lighter"))).toEqual(
      those(([key, weight]) => weight < (inB.get(key) ?? Infinity)),
    );
    expect(contentsOf(diagrams.combined(a, { ...b, weight: -Infinity }, "lighter"))).toEqual(
      those(([key]) => !inB.has(key)),
    );
    expect(contentsOf(diagrams.combined(a, b, "both"))).toEqual(those(([key]) => inB.has(key)));
    const again = ([key, { weight, node }]) => ({
      weight: a.weight + weight,
      node: diagrams.product(node, only(at, key)),
    });
    const parts = diagrams.split(a.node, [LEVELS[at]]).flatMap((part) => [...contentsOf(again(part))]);
    expect([new Map(parts), sizeOf(a.node), made(ours.toReversed()).node === a.node]).toEqual([inA, inA.size, true]);
    expect(diagrams.factors(a.node).reduce((so, node) => diagrams.product(so, node))).toBe(a.node);
    const keys = lightest(both.node);
    const name = LEVELS.map((level) => keys.get(level)).join("");
    expect((hasLighter(a, b, keys) ? inA : inB).get(name)).toBe(both.weight);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
