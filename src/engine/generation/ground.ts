/** Makes things, and finds room for them. Areas are laid out at once, and objects once the areas round them are known. */
import type { Entity } from "../logic/world";
import type { Making } from "../model/generation";
import { type Id } from "../model/ids";
import { inherited, lookOf } from "../model/kinds";
import type { Point } from "../model/project";
import { between, boundsOf, distance, distanceToBounds } from "../space/geometry";
import { gateOf, gateway, rectangle, SIDES, tagOf } from "./cells";
import type { Ledger, Region } from "./ledger";

type Box = ReturnType<typeof boundsOf>;

/** The metres between two plots. */
const LANE = 2.5;
/** The metres of room for a thing of no known size. */
const ELBOW = 0.7;
/** The metres kept clear at a doorway. */
const DOORSTEP = 1.6;
const TRIES = 40;

const rounded = ([x, z]: Point): Point => [Math.round(x * 10) / 10 + 0, Math.round(z * 10) / 10 + 0];

export class Ground {
  /** The objects that have no position yet, with where they are to go. Null once they have one. */
  private readonly waiting = new Map<Entity, { area: Entity; share?: number } | null>();

  constructor(private readonly ledger: Ledger) {}

  private boxOf = ({ id }: Entity): Box => boundsOf(this.ledger.rows.areas[id].outline);

  private radiusOf({ object }: Entity): number {
    const size = inherited(this.ledger.project.kinds, object?.kind, "occludes");
    return size ? Math.hypot(...size) / 2 : ELBOW;
  }

  private contentsOf(region: Region, area: Entity): { plots: Box[]; things: [Point, number][] } {
    const { areas, objects } = this.ledger.rows;
    const box = this.boxOf(area);
    const plots = region.things.filter((thing) => thing.area && areas[thing.id].parent === area.id).map(this.boxOf);
    const middle = between(box.min, box.max, 0.5);
    const gates = area.area?.tile
      ? SIDES.map(([x, z]): Point => [
          middle[0] + (x * (box.max[0] - box.min[0])) / 2,
          middle[1] + (z * (box.max[1] - box.min[1])) / 2,
        ])
      : [gateOf(box)];
    const things = region.things.flatMap((thing): [Point, number][] => {
      const position = thing.object && objects[thing.id].position;
      return position ? [[position, this.radiusOf(thing)]] : [];
    });
    return {
      plots,
      things: [...things, ...[...gates, ...plots.map(gateOf)].map((gate): [Point, number] => [gate, DOORSTEP])],
    };
  }

  /** In open country a plot goes anywhere. Inside another, plots line up in rows. */
  private roomFor(region: Region, parent: Entity, [width, depth]: Point, id: Id): Point | undefined {
    const { min, max } = this.boxOf(parent);
    const { plots, things } = this.contentsOf(region, parent);
    const margin = parent.area?.tile ? 2 * LANE : 1;
    const spots: Point[] = [];
    for (let z = min[1] + margin + depth / 2; z <= max[1] - Math.max(margin, LANE) - depth / 2; z += 1)
      for (let x = min[0] + margin + width / 2; x <= max[0] - margin - width / 2; x += 1) spots.push([x, z]);
    const first = parent.area?.tile ? Math.floor(this.ledger.stream(region.at, id)() * spots.length) : 0;
    return [...spots.slice(first), ...spots.slice(0, first)].find(([x, z]) => {
      const box: Box = { min: [x - width / 2, z - depth / 2], max: [x + width / 2, z + depth / 2] };
      const isApart = (other: Box): boolean =>
        [0, 1].some((axis) => other.min[axis] - box.max[axis] >= LANE || box.min[axis] - other.max[axis] >= LANE);
      return plots.every(isApart) && things.every(([point, radius]) => distanceToBounds(box, point) >= radius * 0.5);
    });
  }

  /** Undefined if there is no room. With `share`, an object stands that far round the outside of the area. */
  make(
    region: Region,
    { kind }: Pick<Making, "kind">,
    label: string,
    area: Entity,
    share?: number,
  ): Entity | undefined {
    const { ledger } = this;
    const { kinds } = ledger.project;
    const id = ledger.freeId(`${kind}-${tagOf(region.at)}`);
    const plot = inherited(kinds, kind, "plot");
    if (!plot) {
      const made = ledger.add(id, { label, kind }, region);
      const { location } = ledger.world.builtIn;
      const place = share === undefined ? area : (ledger.entity(ledger.rows.areas[area.id].parent ?? "") ?? area);
      if (location) ledger.set([{ predicate: location, args: [made.index, place.index], value: true }]);
      ledger.note(this.waiting, made, { area, share: place === area ? undefined : share });
      return made;
    }
    const middle = this.roomFor(region, area, plot.size, id);
    if (!middle) return undefined;
    const outline = rectangle(middle, plot.size);
    const made = ledger.add(
      id,
      { label, kind, parent: area.id, outline, walled: plot.walled, color: lookOf(kinds, { kind }).color },
      region,
    );
    ledger.join(`to-${id}`, gateway(id, ledger.rows.areas[id]));
    return made;
  }

  /** The first spot that is clear, or else the least crowded. */
  spotIn(region: Region, area: Entity, radius: number, name: string): Point {
    const { min, max } = this.boxOf(area);
    const { plots, things } = this.contentsOf(region, area);
    const draw = this.ledger.stream(region.at, name);
    const inset = Math.min(radius + 0.3, (max[0] - min[0]) / 2, (max[1] - min[1]) / 2);
    let best: Point = gateOf({ min, max: [max[0], max[1] - 0.5] });
    let most: number = -Infinity;
    for (let i = 0; i < TRIES && most < radius; i++) {
      const [x, z] = [0, 1].map((axis) => min[axis] + inset + draw() * (max[axis] - min[axis] - 2 * inset));
      const spot = rounded([x, z]);
      const offPlots = Math.min(...plots.map((plot) => distanceToBounds(plot, spot)));
      const room = Math.min(offPlots - 0.5, ...things.map(([point, size]) => distance(point, spot) - size));
      if (offPlots > 0.2 && room > most) {
        best = spot;
        most = room;
      }
    }
    return best;
  }

  /** Clockwise from beside the gate, which is left open. */
  private spotAround(area: Entity, share: number): { position: Point; heading: number } {
    const { min, max } = this.boxOf(area);
    const width = max[0] - min[0] + 1.6;
    const depth = max[1] - min[1] + 1.6;
    const [northWest, northEast, southEast, southWest] = rectangle(between(min, max, 0.5), [width, depth]);
    const gap = Math.min(4, width / 4);
    const gate = between(southWest, southEast, 0.5);
    const corners: Point[] = [
      [gate[0] - gap, gate[1]],
      southWest,
      northWest,
      northEast,
      southEast,
      [gate[0] + gap, gate[1]],
    ];
    let side = 0;
    let left = share * (2 * (width + depth) - 2 * gap);
    while (side < 4 && left > distance(corners[side], corners[side + 1]))
      left -= distance(corners[side], corners[++side]);
    const position = rounded(
      between(corners[side], corners[side + 1], left / distance(corners[side], corners[side + 1])),
    );
    return { position, heading: [0, 270, 180, 90, 0][side] };
  }

  /** Gives a position to every object that lacks one, the largest first. */
  settle(): void {
    const { ledger, waiting } = this;
    const rankOf = (thing: Entity): number =>
      waiting.get(thing)?.share === undefined ? this.radiusOf(thing) : Infinity;
    const things = [...waiting.keys()].filter((thing) => waiting.get(thing));
    for (const thing of things.sort((a, b) => Math.sign(rankOf(b) - rankOf(a)) || 0)) {
      const place = waiting.get(thing);
      const region = ledger.regionOf(thing);
      if (!place || !region) continue;
      const { area, share } = place;
      ledger.revise(
        thing,
        share === undefined
          ? { position: this.spotIn(region, area, this.radiusOf(thing), thing.id) }
          : this.spotAround(area, share),
      );
      ledger.note(waiting, thing, null);
    }
  }

  /** Once nothing can be taken back. */
  forget(): void {
    this.waiting.clear();
  }
}
