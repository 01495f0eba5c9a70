/** Stacks the layers. In the gap between two, lines that fork or join share a track, and any others have their own. */
import { getOrAdd } from "../engine/structures/cached";
import { ROW_GAP } from "./chart";
import type { Edge, Vertex } from "./layers";
import type { Corner } from "./path";

const TRACK = 18;
/** Beyond this many, the tracks of a gap close up. */
const MOST_TRACKS = 16;

/** Where an edge crosses one gap. */
interface Piece {
  edge: Edge;
  top: number;
  bottom: number;
}

interface Bundle {
  pieces: Piece[];
  left: number;
  right: number;
  track: number;
}

const xOn = ({ from, to, passes }: Edge, layer: number): number =>
  layer === from.layer ? from.x + from.exit : layer === to.layer ? to.x + to.entry : passes[layer - from.layer - 1];

function bundlesOf(edges: Edge[], layer: number): Bundle[] {
  const bundles = new Map<Vertex | Edge, Bundle>();
  for (const edge of edges) {
    const { from, to } = edge;
    const top = xOn(edge, layer);
    const bottom = xOn(edge, layer + 1);
    const shared = from.layer === layer && from.out.length > 1 ? from : to.layer === layer + 1 ? to : edge;
    const bundle = getOrAdd(bundles, shared, () => ({ pieces: [], left: top, right: top, track: 0 }));
    bundle.pieces.push({ edge, top, bottom });
    bundle.left = Math.min(bundle.left, top, bottom);
    bundle.right = Math.max(bundle.right, top, bottom);
  }
  return [...bundles.values()];
}

/** Of two that go the same way, the one that is further along turns first, so that they do not cross. */
function giveTracks(bundles: Bundle[]): number {
  const rank = ({ pieces: [{ top, bottom }] }: Bundle): number => (bottom > top ? -top : top);
  const turning = bundles.filter(({ left, right }) => left < right).sort((a, b) => rank(a) - rank(b));
  let last = 0;
  turning.forEach((bundle, i) => {
    for (let earlier = 0; earlier < i; earlier++) {
      const { left, right, track } = turning[earlier];
      if (left <= bundle.right && bundle.left <= right) bundle.track = Math.max(bundle.track, track + 1);
    }
    last = Math.max(last, bundle.track);
  });
  return last;
}

export function stack(layers: Vertex[][]): void {
  let y = 0;
  let open: Edge[] = [];
  layers.forEach((vertices, layer) => {
    const top = y;
    open = open.filter(({ to }) => to.layer > layer);
    for (const vertex of vertices) {
      vertex.y = top;
      y = Math.max(y, top + vertex.height);
      for (const edge of vertex.out) if (edge.isDrawn) open.push(edge);
    }
    const bundles = bundlesOf(open, layer);
    const last = giveTracks(bundles);
    const spacing = TRACK * Math.min(1, MOST_TRACKS / Math.max(1, last));
    for (const { pieces, track } of bundles)
      for (const { edge } of pieces) edge.turns.push(y + ROW_GAP / 2 + track * spacing);
    y += ROW_GAP + last * spacing;
  });
}

/** The corners of an edge, between its ends. */
export const turnsOf = (edge: Edge): Corner[] =>
  edge.turns.flatMap((y, i): Corner[] => [
    [xOn(edge, edge.from.layer + i), y],
    [xOn(edge, edge.from.layer + i + 1), y],
  ]);
