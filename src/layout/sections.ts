/**
 * Wherever every route passes through one vertex, the chart is cut. The sections between are spread apart from each other,
 * so an edit moves nothing sideways outside its own, and only that one has to be laid out again.
 */
import type { Edge, Vertex } from "./layers";
import type { LayeredGraph, Spread } from "./spread";

export interface Section {
  graph: LayeredGraph;

  /** Those of the graph. One at a cut is a point in it, and stays in the middle of the page. */
  vertices: (Vertex | undefined)[];
  edges: Edge[];
}

function sectionOf(layers: Vertex[][], top: number, bottom: number): Section {
  const all = layers.slice(top, bottom + 1).flat();
  const isInner = ({ layer }: Vertex): boolean => layer > top && layer < bottom;
  const numbers = new Map(all.map((vertex, i) => [vertex, i]));
  const edges = all.flatMap(({ layer, out }) => (layer < bottom ? out : []));
  const graph: LayeredGraph = {
    widths: all.map((vertex) => (isInner(vertex) ? vertex.width : 0)),
    layers: all.map(({ layer }) => layer - top),
    edges: edges.map(({ from, to }) => [numbers.get(from) ?? 0, numbers.get(to) ?? 0]),
  };
  return { graph, vertices: all.map((each) => (isInner(each) ? each : undefined)), edges };
}

export function sectionsOf(layers: Vertex[][]): Section[] {
  const sections: Section[] = [];
  let top = 0;
  let deepest = 0;
  for (let layer = 0; layer <= layers.length; layer++) {
    if (layer === layers.length || (layers[layer].length === 1 && deepest <= layer)) {
      if (layer > top + 1) sections.push(sectionOf(layers, top, layer));
      top = layer;
    }
    for (const { out } of layers.at(layer) ?? []) for (const { to } of out) deepest = Math.max(deepest, to.layer);
  }
  return sections;
}

export function spreadSection({ vertices, edges }: Section, { middles, passes }: Spread): void {
  vertices.forEach((vertex, i) => vertex && (vertex.x = middles[i]));
  edges.forEach((edge, i) => (edge.passes = passes[i]));
}
