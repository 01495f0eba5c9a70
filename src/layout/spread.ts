/** Puts the boxes of a layered graph side by side, with dagre. It is given no heights, so only a change of width moves them. */
import { type EdgeLabel, Graph, type GraphLabel, layout, type NodeLabel } from "@dagrejs/dagre";

/** Every edge leads down by some layers. Those from one box are in the order in which they should stand. */
export interface LayeredGraph {
  widths: number[];
  layers: number[];
  edges: [from: number, to: number][];
}

/** The middles of the boxes, and where each edge passes the layers between its ends. The whole is centred on 0. */
export interface Spread {
  middles: number[];
  passes: number[][];
}

/** Wider than the gap within a run, so that two branches do not read as one row. */
const BETWEEN_BOXES = 68;
const BETWEEN_EDGES = 20;
/** The author's order of the ways is kept, unless another has more than this many crossings fewer. */
const CROSSINGS_BORNE = 2;

function attempt({ widths, layers, edges }: LayeredGraph, keepsOrder: boolean): Spread {
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>({ multigraph: true });
  graph.setGraph({ nodesep: BETWEEN_BOXES, edgesep: BETWEEN_EDGES, ranker: "tight-tree" });
  widths.forEach((width, i) => graph.setNode(`box ${i}`, { width: Math.max(1, width), height: 1 }));
  const labels = edges.map(([from, to], i) => {
    const label: EdgeLabel = { minlen: layers[to] - layers[from] };
    graph.setEdge(`box ${from}`, `box ${to}`, label, `edge ${i}`);
    return label;
  });
  layout(graph, { disableOptimalOrderHeuristic: keepsOrder, useDynamic: false });
  const middles = widths.map((_, i) => graph.node(`box ${i}`).x ?? 0);
  // An edge has a point at each end, at each layer between them, and between every two layers.
  const passes = labels.map(({ points = [] }) => points.slice(1, -1).flatMap(({ x }, i) => (i % 2 === 1 ? x : [])));
  const sides = [
    ...middles.flatMap((x, i) => (widths[i] > 0 ? [x - widths[i] / 2, x + widths[i] / 2] : [])),
    ...passes.flat(),
  ];
  const centre =
    (sides.reduce((a, b) => Math.min(a, b), Infinity) + sides.reduce((a, b) => Math.max(a, b), -Infinity)) / 2;
  const centred = (xs: number[]): number[] => xs.map((x) => Math.round(x - (sides.length > 0 ? centre : 0)));
  return { middles: centred(middles), passes: passes.map(centred) };
}

function crossingsIn({ layers, edges }: LayeredGraph, { middles, passes }: Spread): number {
  const gaps: [top: number, bottom: number][][] = [];
  edges.forEach(([from, to], i) => {
    const xs = [middles[from], ...passes[i], middles[to]];
    for (let step = 1; step < xs.length; step++) (gaps[layers[from] + step] ??= []).push([xs[step - 1], xs[step]]);
  });
  let count = 0;
  gaps.forEach((pieces) => {
    for (const a of pieces) for (const b of pieces) count += Number(a[0] < b[0] && a[1] > b[1]);
  });
  return count;
}

export function spread(graph: LayeredGraph): Spread {
  const asWritten = attempt(graph, true);
  const crossings = crossingsIn(graph, asWritten);
  if (crossings <= CROSSINGS_BORNE) return asWritten;
  const untangled = attempt(graph, false);
  return crossingsIn(graph, untangled) + CROSSINGS_BORNE < crossings ? untangled : asWritten;
}
