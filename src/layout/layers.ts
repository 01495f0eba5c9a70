/**
 * Runs and labels in layers, joined by edges that all lead down. A loop gets a point above its first run and one below its
 * last. All its ways back gather at the foot, and one lane goes up from there to the head, so that a hub looks like one.
 */
import { Heap } from "../engine/structures/heap";
import type { ChartLine } from "./chart";
import { type Run, sideOf } from "./runs";

/** A run, a line's label, or with neither, the head or the foot of a loop. */
export interface Vertex {
  run?: Run;
  label?: ChartLine;
  /** Of a head, the edge down into its loop. */
  entrance?: Edge;
  /** Its place in the chart, which decides what no edge does. */
  order: number;
  layer: number;
  out: Edge[];
  into: Edge[];
  width: number;
  height: number;
  /** Of its middle, and then of its top. */
  x: number;
  y: number;
  /** How far from its middle lines arrive and leave. */
  entry: number;
  exit: number;
}

export interface Edge {
  from: Vertex;
  to: Vertex;
  isDrawn: boolean;
  /** Where it passes each layer between its ends, and how far down it crosses each gap between layers. */
  passes: number[];
  turns: number[];
}

export interface Loop {
  foot: Vertex;
  lane: Edge;
  entry: Edge;
}

/** A line goes along its edges, and then, if it closes a loop, up that loop's lane and down into it. */
export interface Trail {
  line: ChartLine;
  edges: Edge[];
  loop?: Loop;
}

/** Each vertex after all that lead to it, and otherwise in the order of the chart. */
function inOrder(vertices: Vertex[]): Vertex[] {
  const numbers = new Map(vertices.map((vertex, i) => [vertex, i]));
  const unmet = vertices.map(({ into }) => into.length);
  const ready = new Heap();
  const ordered: Vertex[] = [];
  vertices.forEach(({ order }, i) => unmet[i] === 0 && ready.push(order, i));
  while (ready.size > 0) {
    const vertex = vertices[ready.pop()];
    ordered.push(vertex);
    for (const { to } of vertex.out) {
      const number = numbers.get(to) ?? 0;
      if (--unmet[number] === 0) ready.push(to.order, number);
    }
  }
  return ordered;
}

/** What comes after a loop, past the labels of the ways out of it. */
function exitsOf({ foot, lane }: Loop, places: Map<Vertex, number>): Vertex[] {
  const body = new Set([foot]);
  const top = places.get(lane.from) ?? 0;
  for (const vertex of body) for (const { from } of vertex.into) if ((places.get(from) ?? 0) > top) body.add(from);
  return [...body].flatMap(({ out }) => out.flatMap(({ to }) => (body.has(to) ? [] : to.label ? to.out[0].to : to)));
}

/** What follows a loop lies below all of it, and so has the page's width again. */
function inLayers(vertices: Vertex[], loops: Loop[]): Vertex[][] {
  const ordered = inOrder(vertices);
  const places = new Map(ordered.map((vertex, place) => [vertex, place]));
  const after = new Map(loops.map((loop) => [loop.foot, exitsOf(loop, places)]));
  const layers: Vertex[][] = [];
  ordered.forEach((vertex, place) => {
    (layers[vertex.layer] ??= []).push(vertex);
    for (const { to } of vertex.out) to.layer = Math.max(to.layer, vertex.layer + 1);
    for (const next of after.get(vertex) ?? [])
      if ((places.get(next) ?? 0) > place) next.layer = Math.max(next.layer, vertex.layer + 1);
  });
  return layers;
}

export function layersOf(runs: Run[]): { layers: Vertex[][]; trails: Trail[] } {
  const vertices: Vertex[] = [];
  function addVertex(order: number, run?: Run, label?: ChartLine): Vertex {
    const vertex = {
      run,
      label,
      order,
      layer: 0,
      out: [],
      into: [],
      width: 0,
      height: 0,
      x: 0,
      y: 0,
      entry: 0,
      exit: 0,
    };
    vertices.push(vertex);
    return vertex;
  }
  function addEdge(from: Vertex, to: Vertex, isDrawn = true): Edge {
    const edge = { from, to, isDrawn, passes: [], turns: [] };
    from.out.push(edge);
    to.into.push(edge);
    return edge;
  }
  const own = new Map(runs.map((run) => [run, addVertex(run.first, run)]));
  const loops = new Map<Run, Loop>();
  // A loop's lane goes up the side on which its ways back lie, where it crosses least.
  const sides = new Map<Run, number>();
  for (const run of runs)
    for (const link of run.links) if (link.isBack) sides.set(link.to, (sides.get(link.to) ?? 0) + sideOf(run, link));
  for (const [run, first] of own) {
    const side = sides.get(run);
    if (side === undefined) continue;
    const head = addVertex(run.first);
    const foot = addVertex(-1);
    const loop = { foot, lane: addEdge(head, foot), entry: addEdge(head, first) };
    if (side > 0) head.out.reverse();
    head.entrance = loop.entry;
    loops.set(run, loop);
  }
  const trails: Trail[] = [];
  for (const [run, from] of own)
    for (const { to, line, isBack } of run.links) {
      const loop = loops.get(to);
      const end = (isBack ? loop?.foot : loop?.lane.from) ?? own.get(to) ?? from;
      const label = line?.hasLabel ? addVertex(-1, undefined, line) : undefined;
      const edges = label ? [addEdge(from, label), addEdge(label, end)] : [addEdge(from, end, line !== undefined)];
      if (line) trails.push({ line, edges, loop: isBack ? loop : undefined });
    }
  return { layers: inLayers(vertices, [...loops.values()]), trails };
}
