import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { randomArc } from "../../test/random-arcs";
import { readProject } from "../engine/model/read-project";
import { spread } from "./spread";
import { foldAround, framed } from "../studio/document/folds";
import { chartOf } from "../studio/storyboard/board/panels";
import { overlap, piecesOf } from "./boxes";
import { withPlaces } from "./by-hand";
import { bestColumns } from "./columns";
import { layOut } from "./lay-out";
import { sectionsOf } from "./sections";
import { sized } from "./sizes";
import { Layouter } from "./layouter";
import { packed, unpacked } from "./packing";

function laidOut(chart, columns = 4, starts = undefined) {
  const measured = sized(chart, columns, starts);
  return { ...layOut(measured, spread), starts: measured.starts };
}

const beat = (id, more = {}) => ({ id, cards: [{ id: `${id}-card`, cast: {} }], ...more });
const ways = (...targets) => ({
  exits: targets.map((to, i) => ({ id: `${i}`, to, ...(targets[1] && { choice: to }) })),
});
const arcOf = (...beats) => ({ label: "", order: 0, beats });
const run = (count) => Array.from({ length: count }, (_, i) => beat(`b${i}`));

function faultsIn(chart, { boxes, courses }) {
  const all = [...boxes, ...[...courses].flatMap(([id, { label }]) => (label ? [[id, label]] : []))];
  const faults = all.flatMap(([id, box], i) =>
    all.slice(i + 1).flatMap(([other, its]) => (overlap(box, its) ? `${id} covers ${other}` : [])),
  );
  for (const { id, from, to } of chart.lines) {
    const { corners } = courses.get(id);
    const touches = (node, [x, y]) => overlap(boxes.get(node), { x: x - 1, y: y - 1, width: 2, height: 2 });
    if (!touches(from, corners[0]) || !touches(to, corners.at(-1))) faults.push(`${id} is loose`);
    for (const piece of piecesOf(corners)) {
      if (piece.width > 0 && piece.height > 0) faults.push(`${id} slants`);
      for (const [other, box] of boxes) if (overlap(piece, box)) faults.push(`${id} crosses ${other}`);
    }
  }
  return faults;
}

test("in any arc, folded or not, every beat has a panel, nothing overlaps, and no line crosses a panel", () => {
  const folding = fc.option(fc.tuple(fc.constantFrom("act", "branch", "conversation"), fc.nat(8)));
  fc.assert(
    fc.property(randomArc, fc.integer({ min: 2, max: 5 }), folding, (arc, columns, wanted) => {
      const fold = wanted && wanted[1] < arc.beats.length && foldAround(arc, ...wanted);
      const chart = chartOf(arc, fold ? [fold] : []);
      expect(arc.beats.filter(({ id }) => !chart.panelOf.has(id))).toEqual([]);
      expect(faultsIn(chart, laidOut(chart, columns))).toEqual([]);
    }),
    { seed: 20, numRuns: 300 },
  );
});

test("a straight run fills its rows from left to right", () => {
  const { boxes } = laidOut(chartOf(arcOf(...run(6))));
  const [first, , , fourth, fifth] = run(6).map(({ id }) => boxes.get(id));
  expect([fourth.y - first.y, fourth.x > first.x, fifth.x - first.x, fifth.y > first.y]).toEqual([0, true, 0, true]);
});

test("branches lie side by side in the order of their ways, and rejoin below", () => {
  const arc = arcOf(
    beat("fork", ways("a", "b", "c")),
    beat("a", ways("on")),
    beat("b", ways("on")),
    beat("c"),
    beat("on"),
  );
  const [a, b, c, on] = ["a", "b", "c", "on"].map((id) => laidOut(chartOf(arc)).boxes.get(id));
  expect([a.y, b.y]).toEqual([c.y, c.y]);
  expect([a.x < b.x, b.x < c.x, on.x, on.y > b.y]).toEqual([true, true, b.x, true]);
});

test("a hub's ways back share one lane beside it, and what follows it lies below them", () => {
  const arc = arcOf(beat("hub", ways("a", "b", "out")), beat("a", ways("hub")), beat("b", ways("hub")), beat("out"));
  const { boxes, courses } = laidOut(chartOf(arc));
  const back = [...courses.values()].filter(({ isBack }) => isBack);
  const lanes = new Set(back.map(({ corners }) => Math.min(...corners.map(([x]) => x))));
  expect([back.length, lanes.size, [...lanes][0] < boxes.get("a").x]).toEqual([2, 1, true]);
  expect(boxes.get("out").y).toBeGreaterThan(Math.max(...back.flatMap(({ corners }) => corners.map(([, y]) => y))));
});

test("a beat that is added to a long run, or taken from it, moves at most a row's worth of others sideways", () => {
  const beats = run(40);
  const before = laidOut(chartOf(arcOf(...beats)));
  for (const at of beats.keys())
    for (const edited of [beats.toSpliced(at, 0, beat("new")), beats.toSpliced(at, 1)]) {
      const { boxes } = laidOut(chartOf(arcOf(...edited)), 4, before.starts);
      const moved = beats.filter(({ id }) => boxes.has(id) && boxes.get(id).x !== before.boxes.get(id).x);
      expect(moved.length).toBeLessThanOrEqual(4);
    }
});

test("an edit in one of many forks leaves one section to lay out again", () => {
  const fork = (i, count) => {
    const names = Array.from({ length: count }, (_, way) => `w${i}-${way}`);
    return [beat(`f${i}`, ways(...names)), ...names.map((id) => beat(id, ways(`f${i + 1}`)))];
  };
  const keys = (count) =>
    sectionsOf(
      sized(chartOf(arcOf(...[...Array(50).keys()].flatMap((i) => fork(i, i === 20 ? count : 2)), beat("f50"))), 4)
        .layers,
    ).map(({ graph }) => JSON.stringify(graph));
  expect(
    keys(3)
      .map((key, i) => (key === keys(2)[i] ? "" : i))
      .join(""),
  ).toBe("20");
});

test("what is placed by hand stays there, covers nothing, and has its lines go round the rest", () => {
  const arc = arcOf(...run(5), beat("fork", ways("a", "b")), beat("a", ways("b0")), beat("b"));
  const chart = chartOf(arc);
  const automatic = laidOut(chart);
  const point = fc.tuple(fc.integer({ min: -900, max: 900 }), fc.integer({ min: 120, max: 1400 }));
  let crossed = 0;
  fc.assert(
    fc.property(fc.constantFrom(...arc.beats), point, ({ id }, [x, y]) => {
      const placed = withPlaces(chart, automatic, { [id]: [x, y] });
      expect(placed.boxes.get(id)).toMatchObject({ x, y });
      const faults = faultsIn(chart, placed);
      expect(faults.filter((fault) => !fault.includes("crosses"))).toEqual([]);
      crossed += Number(faults.length > 0);
    }),
    { seed: 20, numRuns: 200 },
  );
  expect(crossed).toBe(0);
});

test("the museum has no line through a card, and the bank's heist gets rows long enough to be read whole", () => {
  const arcIn = (path) => chartOf(readProject(readFileSync(path, "utf8")).arcs.heist);
  for (const name of ["kill-rule", "hub8"]) {
    const chart = arcIn(`test/fixtures/faults/museum/${name}.story.json`);
    expect(faultsIn(chart, laidOut(chart))).toEqual([]);
  }
  expect(bestColumns(arcIn("public/examples/bank.story.json"), { width: 712, height: 820 })).toBe(5);
  expect(bestColumns(chartOf(arcOf(...run(3))), { width: 712, height: 820 })).toBe(4);
});

test("a layout comes back from the worker as it was made", () => {
  const chart = chartOf(arcOf(beat("hub", ways("a", "out")), beat("a", ways("hub")), beat("out")));
  const { layout } = new Layouter().layOut(chart, { name: "", room: { width: 700, height: 800 } });
  const { boxes, courses, bounds } = unpacked(chart, packed(chart, layout));
  expect([boxes, bounds]).toEqual([layout.boxes, layout.bounds]);
  for (const [id, course] of layout.courses) expect(courses.get(id)).toEqual({ isBack: false, ...course });
});

test("a loop from the last branch goes up the right, and a frame holds only what lies between its beats", () => {
  const arc = arcOf(
    beat("top", ways("a", "b", "c")),
    beat("a"),
    beat("on", { exits: [] }),
    beat("b", ways("on")),
    beat("c", ways("top")),
  );
  const { boxes, courses } = laidOut(chartOf(arc));
  const { corners } = [...courses.values()].find(({ isBack }) => isBack);
  expect(Math.max(...corners.map(([x]) => x))).toBeGreaterThan(boxes.get("c").x + boxes.get("c").width);
  expect(framed(arc, "", { label: "", beats: ["a", "b"] }).rows).toEqual([1, 3]);
  expect(framed(arc, "", { label: "", beats: ["top", "on"] }).rows).toEqual([0, 1, 2]);
});
