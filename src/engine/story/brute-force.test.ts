/** The analysis and Complete, against a brute force on random graphs with loops, values and options. */
import fc from "fast-check";
import { expect, test } from "vitest";
import { bruteForce, canBeCompleted, judged, projectFor, randomGraph } from "../../../test/random-graphs";
import { compileWorld } from "../logic/compile";
import { authoredPart, cardsOf } from "../model/arcs";
import { Analysis, analysisOf } from "./analysis";
import { completeArc } from "./complete";
import { flowOf, openWays } from "./flow";
import { applySteps } from "./play-through";
import { walk } from "./walk";

test("which beats and ways are reached, how soon, and where routes fail", () => {
  const totals = { unreached: 0, failing: 0, closed: 0, trapped: 0, large: 0 };
  function agrees(graph) {
    const project = projectFor(graph);
    const world = compileWorld(project);
    const flow = flowOf(world, "arc", project.arcs.arc);
    const analysis = analysisOf(world, flow);
    const { passings, faults, doubts } = analysis;
    const truth = bruteForce(graph);
    const routes = graph.beats.map(
      (_, row) => passings[row + 1] && analysis.routeTo(row + 1, passings[row + 1].arrived),
    );
    const rowsWith = (type) =>
      [...new Set(faults.flatMap(({ fault, row }) => (fault.type === type ? row - 1 : [])))].sort((a, b) => a - b);
    const ways = passings
      .slice(1)
      .flatMap((passing, row) =>
        [...(passing?.onward.keys() ?? [])].flatMap(({ id, exit }) => (exit ? `${row}.${id.slice(1)}` : [])),
      );
    expect([flow.problems, doubts.size]).toEqual([[], 0]);
    expect(routes.map((route) => route && route.length - 2)).toEqual(truth.lengths);
    expect([ways.sort(), rowsWith("need"), rowsWith("closed")]).toEqual([truth.ways, truth.failing, truth.closed]);
    expect(rowsWith("endless").length > 0).toBe(truth.isTrapped);
    for (const route of [...routes.filter(Boolean), ...faults.map(({ row, states }) => analysis.routeTo(row, states))])
      for (const { visit, stop, state, isOn } of walk(flow, route))
        if (visit.way) expect(openWays(stop, applySteps(state.copy(), isOn ? stop.steps : []))).toContain(visit.way);
    const sliced = new Analysis(world, flow, { concern: "faults" });
    const real = new Set(faults.map(({ row }) => row));
    const isTrap = ({ fault }) => fault.type === "endless";
    expect(sliced.faults.filter((each) => !isTrap(each) && !real.has(each.row))).toEqual([]);
    expect(sliced.faults.length + sliced.doubts.size > 0 || faults.length === 0).toBe(true);
    totals.unreached += Number(truth.lengths.includes(undefined));
    totals.failing += Number(truth.failing.length > 0);
    totals.closed += Number(truth.closed.length > 0);
    totals.trapped += Number(truth.isTrapped);
    totals.large += Number(truth.states > 50);
  }
  fc.assert(fc.property(randomGraph(true), agrees), { seed: 1, numRuns: 500 });
  expect(Math.min(...Object.values(totals)), JSON.stringify(totals)).toBeGreaterThan(15);
});

test.each([false, true])(
  "Complete carries every route through, and plays nothing where it is not needed (tangled: %s)",
  { tags: ["slow"] },
  (isTangled) => {
    const totals = { complete: 0, impossible: 0, undecided: 0, missed: 0, added: 0, guarded: 0 };
    function agrees(graph) {
      const project = projectFor(graph);
      const world = compileWorld(project);
      const answer = completeArc(world, "arc", project.arcs.arc);
      totals[answer.status]++;
      if (answer.status === "complete") {
        expect(judged(graph, answer.arc), JSON.stringify(answer.arc.beats)).toEqual({
          fails: false,
          needless: 0,
          unplayed: 0,
        });
        expect(authoredPart(answer.arc)).toEqual(project.arcs.arc);
        const again = completeArc(world, "arc", answer.arc);
        expect(cardsOf(again.arc)).toEqual(cardsOf(answer.arc));
        totals.added += cardsOf(answer.arc).filter(({ origin }) => origin).length;
        totals.guarded += answer.arc.beats.filter(({ cards, when }) => cards[0]?.origin && when).length;
      } else if (!isTangled && canBeCompleted(graph) && !bruteForce(graph).isTrapped) {
        expect(answer.status).toBe("undecided");
        totals.missed++;
      }
    }
    fc.assert(fc.property(randomGraph(isTangled), agrees), { seed: 2, numRuns: 500 });

    expect(Math.min(totals.complete, totals.impossible, totals.added, totals.guarded)).toBeGreaterThan(30);
    expect(totals.missed).toBe(0);
    expect(totals.undecided).toBeLessThan(totals.complete / 20);
  },
);
