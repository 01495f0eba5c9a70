/**
 * The membrane that cuts through the tree of areas. An area above it is opened, one at it is a point, and those below it
 * do not exist. Where it lies follows from the areas' levels, which the shaping rules only ever raise.
 */
import type { Table } from "../model/ids";
import { levelOfKind } from "../model/kinds";
import type { Kind } from "../model/project";
import { isInside, type Space } from "../space/space";

/** For each area, the outermost one whose level it shares, or else itself. */
export function headsOf({ places }: Space): number[] {
  return places.map((_, area) => {
    let head = area;
    for (let each = area; each >= 0; each = places[each].parent) if (places[each].area.sharesLevel) head = each;
    return head;
  });
}

export class Membrane {
  /** By area, as are the other lists: the level from which it exists. Siblings come and go together. */
  readonly existsAt: number[];
  /** The level from which the areas inside it exist. */
  readonly opensAt: number[];
  readonly heads: number[];
  /** Those with which it has a passage. */
  readonly neighbours: number[][];
  /** The highest level that looking at it calls for. One that only holds other areas is opened, and no more. */
  readonly caps: number[];
  private readonly floors: (number | undefined)[] = [];

  constructor(
    readonly space: Space,
    kinds: Table<Kind>,
  ) {
    const { places, doorways } = space;
    this.heads = headsOf(space);
    this.existsAt = places.map(() => 1);
    this.opensAt = places.map(() => 1);
    for (const area of [...places.keys()].sort((a, b) => places[a].depth - places[b].depth)) {
      const { parent, children } = places[area];
      const first = children.reduce(
        (least, each) => Math.min(least, levelOfKind(kinds, places[each].area.kind)),
        Infinity,
      );
      this.existsAt[area] = parent < 0 ? 1 : this.opensAt[parent];
      this.opensAt[area] = Math.max(this.existsAt[area], children.length > 0 ? first : 1);
    }
    this.neighbours = places.map(() => []);
    for (const { sides } of doorways) for (const i of [0, 1]) this.neighbours[sides[i]].push(sides[1 - i]);
    this.caps = places.map(({ area: { sharesLevel } }, area) =>
      this.canClose(area) && !sharesLevel && this.neighbours[area].length === 0 ? this.opensAt[area] : Infinity,
    );
  }

  canClose(area: number): boolean {
    return this.opensAt[area] > this.existsAt[area];
  }

  isOpen(levels: number[], area: number): boolean {
    return levels[area] >= this.opensAt[area];
  }

  /** The area itself, or the one at the membrane that stands for it. */
  pointOf(levels: number[], area: number): number {
    let point = area;
    while (levels[point] < this.existsAt[point]) point = this.space.places[point].parent;
    return point;
  }

  /** An area that only holds others has no floor of its own, so it is the one of them that has a way in. */
  floorOf(area: number): number {
    const { space, neighbours } = this;
    const { children } = space.places[area];
    if (children.length === 0 || neighbours[area].length > 0) return area;
    const leadsOut = (child: number): boolean => neighbours[child].some((other) => !isInside(space, other, area));
    return (this.floors[area] ??= this.floorOf(children.find(leadsOut) ?? children[0]));
  }

  /**
   * Raises levels as little as the rules allow, given that only those of `raised` may break them. An area exists only
   * inside an opened one, whose children then all do. With `isGraded`, neighbours end at most one level apart.
   */
  shape(levels: Uint8Array, raised: number[], isGraded: boolean): void {
    const { existsAt, heads, neighbours, space } = this;
    function raise(area: number, level: number): void {
      if (levels[area] >= level) return;
      levels[area] = level;
      raised.push(area);
    }
    for (let area = raised.pop(); area !== undefined; area = raised.pop()) {
      const level = levels[area];
      const { parent, children } = space.places[area];
      if (parent >= 0) raise(parent, heads[parent] === heads[area] ? level : Math.min(level, existsAt[area]));
      for (const child of children)
        raise(child, heads[child] === heads[area] ? level : Math.min(level, existsAt[child]));
      if (isGraded) for (const neighbour of neighbours[area]) raise(neighbour, level - 1);
    }
  }
}
