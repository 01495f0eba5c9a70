/**
 * Hierarchical path-finding. A way is first found among the children of the smallest area that holds both its ends, and
 * then inside each child that it passes. One that is closed is crossed in a giant step, from doorway to doorway.
 */
import type { Point } from "../model/project";
import { pairKey } from "../structures/pair-key";
import { distance } from "./geometry";
import { type Link as Ends, shortestWay } from "./shortest-way";
import { type Space, thresholdsFrom } from "./space";

/** One direction of a passage. Without a doorway, it is the edge of an area that has no walls. */
interface Link extends Ends {
  /** The areas on its two sides. Its `from` and `to` are the nodes that stand for them in its graph. */
  sides: [number, number];
  doorway?: number;
}

type Graph = Map<number, Link[]>;

/** `areas[i]` is crossed on the way from `points[i]` to the next. It is -1 outside them all. */
export interface Path {
  points: Point[];
  areas: number[];
}

export interface Walker {
  isOpen(area: number): boolean;
  /** Asked only of doorways that have a door. */
  mayPass(doorway: number): boolean;
}

/** Open ground is crossed only where no passages lead. */
const OFF_ROAD = 1e7;
const MOST_REMEMBERED = 200_000;
const ANYWHERE: Walker = { isOpen: () => true, mayPass: () => true };

export class Routes {
  /** By area, with -1 for the whole world: its children and its own ground. */
  private readonly graphs = new Map<number, Graph>();
  /** Every area at once, for ways that have to leave the area that holds both their ends. */
  private readonly flat: Graph = new Map();
  private readonly known = new Map<number, Link[] | undefined>();

  constructor(private readonly space: Space) {
    for (const [doorway, { sides }] of space.doorways.entries()) this.join(sides, doorway);
    for (const [index, { area, parent }] of space.places.entries()) if (!area.walled) this.join([index, parent]);
  }

  private join([a, b]: [number, number], doorway?: number): void {
    const { places, doorways } = this.space;
    const holder = this.holderOf(a, b);
    const graph: Graph = this.graphs.get(holder) ?? new Map();
    this.graphs.set(holder, graph);
    const half = (node: number): number =>
      doorway === undefined ? OFF_ROAD : distance(places[node].centre, doorways[doorway].position);
    for (const sides of [[a, b] as [number, number], [b, a] as [number, number]]) {
      const lifted = [this.childOf(holder, sides[0]), this.childOf(holder, sides[1])];
      for (const [into, [from, to]] of [[graph, lifted] as const, [this.flat, sides] as const]) {
        const links = into.get(from) ?? [];
        links.push({ sides, from, to, doorway, length: half(from) + half(to) });
        into.set(from, links);
      }
    }
  }

  /** The smallest area that is or holds both. */
  private holderOf(first: number, second: number): number {
    const { places } = this.space;
    let a = first;
    let b = second;
    while (a !== b) {
      if (a < 0 || b < 0) return -1;
      if (places[a].depth >= places[b].depth) a = places[a].parent;
      else b = places[b].parent;
    }
    return a;
  }

  /** The child of `holder` that is or holds an area, or else the holder itself. */
  private childOf(holder: number, area: number): number {
    let child = area;
    while (child !== holder && this.space.places[child].parent !== holder) child = this.space.places[child].parent;
    return child;
  }

  private isBarred({ doorway }: Link, walker: Walker): boolean {
    return doorway !== undefined && this.space.doorways[doorway].door !== undefined && !walker.mayPass(doorway);
  }

  private search(graph: Graph | undefined, from: number, to: number, walker: Walker): Link[] | undefined {
    return shortestWay(
      (node) => graph?.get(node),
      [from],
      to,
      (link) => !this.isBarred(link, walker),
    );
  }

  /** Between two nodes of one graph. What is remembered is the way with every door open. */
  private across(holder: number, from: number, to: number, walker: Walker): Link[] | undefined {
    const { known } = this;
    const graph = this.graphs.get(holder);
    const key = pairKey(from + 1, to + 1);
    if (!known.has(key)) {
      if (known.size >= MOST_REMEMBERED) known.clear();
      known.set(key, this.search(graph, from, to, ANYWHERE));
    }
    const links = known.get(key);
    return links?.some((link) => this.isBarred(link, walker)) ? this.search(graph, from, to, walker) : links;
  }

  private descend(from: number, to: number, walker: Walker, found: Link[]): boolean {
    const holder = this.holderOf(from, to);
    if (from === to || (holder >= 0 && !walker.isOpen(holder))) return true;
    const links = this.across(holder, this.childOf(holder, from), this.childOf(holder, to), walker);
    if (!links) return false;
    let at = from;
    for (const link of links) {
      if (!this.descend(at, link.sides[0], walker, found)) return false;
      found.push(link);
      at = link.sides[1];
    }
    return this.descend(at, to, walker, found);
  }

  find(from: number, start: Point, to: number, end: Point, walker: Walker): Path | undefined {
    const nested: Link[] = [];
    const links = this.descend(from, to, walker, nested) ? nested : this.search(this.flat, from, to, walker);
    if (!links) return undefined;
    const path: Path = { points: [start], areas: [] };
    let area = from;
    for (const { doorway, sides } of links) {
      if (doorway === undefined) {
        area = this.holderOf(area, sides[1]);
        continue;
      }
      path.points.push(...thresholdsFrom(this.space.doorways[doorway], sides[0]));
      path.areas.push(this.holderOf(area, sides[0]), sides[1]);
      area = sides[1];
    }
    path.points.push(end);
    path.areas.push(this.holderOf(area, to));
    return path;
  }
}
