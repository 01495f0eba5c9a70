/** Where things are put when nobody remembers, and what becomes of an area's native things while they do not exist. */
import type { Point } from "../model/project";
import { between } from "../space/geometry";
import { isInside } from "../space/space";
import { branchOf, drawnFrom } from "../structures/random";
import { cellIn } from "./layout";
import type { Home } from "./person";
import { ABSENT, NONE } from "./region";
import type { PlacingRule, Town } from "./town";

export interface Spot {
  area: number;
  /** From the middle of the support, if there is one. */
  position: Point;
  support: number;
}

/** How far from the middle of a support a thing is put. */
const ON_METRES = 0.25;
/** How far from the middle of a support someone stands. */
const BESIDE_METRES = 1.2;

function bearersIn({ holders, supports }: Home): Set<number> {
  const bearers = new Set<number>();
  for (let entity = 0; entity < holders.length; entity++)
    if (holders[entity] !== NONE || supports[entity] !== NONE) bearers.add(holders[entity]).add(supports[entity]);
  return bearers;
}

export class Placement {
  /** The things that some area counts as native. */
  private readonly natives: number[];
  /** By entity: the first of its own kind, which stands for them all in a stock. */
  private readonly sorts: Map<number, number>;

  constructor(
    private readonly town: Town,
    private readonly seed: number,
  ) {
    const rules = [...new Set(town.placings.flat())].filter(({ isNative }) => isNative);
    this.natives = [...new Set(rules.flatMap(({ domain }) => domain.members))].filter(
      (each) => each >= town.layout.areas,
    );
    const kindOf = (entity: number): string | undefined => town.world.entities[entity].object?.kind;
    const firsts = new Map(this.natives.toReversed().map((entity) => [kindOf(entity), entity]));
    this.sorts = new Map(this.natives.map((entity) => [entity, firsts.get(kindOf(entity)) ?? entity]));
  }

  /** It depends on nothing but what is placed and when, so that one area's level never reshuffles another's. */
  private draw(home: Home, entity: number, turn: number): number {
    return drawnFrom(branchOf(branchOf(branchOf(this.seed + turn, home.copy), entity), home.clock.time));
  }

  /** The nearest rule for a thing, among those of an area and of the areas around it. */
  private ruleFor(entity: number, area: number): { rule: PlacingRule; area: number } | undefined {
    const { placings, world } = this.town;
    for (let each = area; each >= 0; each = world.space.places[each].parent) {
      const rule = placings[each].find(({ domain }) => domain.has.has(entity));
      if (rule) return { rule, area: each };
    }
    return undefined;
  }

  /** An area that only holds others has no floor of its own, so it is the one of them that has a way in. */
  private floorOf(area: number): number {
    const { membrane } = this.town.layout;
    const { space, neighbours } = membrane;
    const { children } = space.places[area];
    if (children.length === 0 || neighbours[area].length > 0) return area;
    const leadsOut = (child: number): boolean => neighbours[child].some((other) => !isInside(space, other, area));
    return this.floorOf(children.find(leadsOut) ?? children[0]);
  }

  spotIn(home: Home, entity: number, area: number): Spot {
    const { space, entities } = this.town.world;
    const [first, second, third] = [0, 1, 2].map((turn) => this.draw(home, entity, turn));
    const anchors = this.ruleFor(entity, area)?.rule.at?.members.filter(
      (each) => isInside(space, home.whereIs(each), area) && !home.restsOn(each, entity),
    );
    const anchor = anchors?.at(Math.floor(first * anchors.length));
    if (anchor === undefined || anchor < space.places.length) {
      const floor = this.floorOf(anchor ?? area);
      const { samples, centre } = space.places[floor];
      const position = between(centre, samples.at(Math.floor(second * samples.length)) ?? centre, 0.35 + third * 0.6);
      return { area: floor, position, support: NONE };
    }
    const offset: Point = [second * 2 - 1, third * 2 - 1];
    if (!entities[entity].character)
      return {
        area: home.whereIs(anchor),
        position: [offset[0] * ON_METRES * 2, offset[1] * ON_METRES],
        support: anchor,
      };
    const [x, z] = home.positionOf(anchor);
    const position: Point = [x + offset[0] * BESIDE_METRES, z + Math.sign(offset[1]) * BESIDE_METRES];
    return { area: home.whereIs(anchor), position, support: NONE };
  }

  private settle(home: Home, entity: number, area: number): void {
    const spot = this.spotIn(home, entity, area);
    home.put(entity, spot.area, spot.position, spot.support);
  }

  /** Makes as many native things as each area has counted, where they can now exist. */
  unpack(home: Home): void {
    const { world, layout } = this.town;
    for (const [key, count] of home.stock) {
      const area = Math.floor(key / world.entities.length);
      const sort = key % world.entities.length;
      const floor = this.floorOf(area);
      if (Math.max(home.levels[area], home.levels[floor]) < layout.existsAt[sort]) continue;
      const spare = this.natives.filter((each) => home.places[each] === ABSENT && this.sorts.get(each) === sort);
      for (const entity of spare.slice(0, count)) this.settle(home, entity, area);
      home.stock.delete(key);
    }
  }

  /** Counts and forgets the native things that have ceased to exist. One that is in use, or bears another, is kept whole. */
  pack(home: Home): void {
    const { world, layout, start } = this.town;
    let bearers: Set<number> | undefined;
    for (const entity of this.natives) {
      if (home.places[entity] === ABSENT || home.exists(entity) || home.holders[entity] !== NONE) continue;
      const found = this.ruleFor(entity, home.whereIs(entity));
      if (!found?.rule.isNative || home.taken[entity] !== 0 || home.reserved?.has(entity)) continue;
      bearers ??= bearersIn(home);
      if (bearers.has(entity)) continue;
      const key = found.area * world.entities.length + (this.sorts.get(entity) ?? entity);
      home.stock.set(key, (home.stock.get(key) ?? 0) + 1);
      home.put(entity, ABSENT);
      for (const column of layout.columns.values()) {
        const cell = column.offsets.length === 1 ? cellIn(column, [entity]) : -1;
        if (cell >= 0) home.write(column, cell, start.amounts[cell]);
      }
      for (const predicate of world.predicateById.values())
        if (predicate.domains.length === 1)
          home.facts.set({ predicate, args: [entity], value: start.facts.has(predicate, [entity]) });
    }
  }

  /** Finds a position for whatever came into an area while that was a point. */
  placeNewcomers(home: Home): void {
    const { places, holders, levels, layout } = home;
    for (let entity = layout.areas; entity < places.length; entity++) {
      if (home.hasPosition(entity) || places[entity] < 0 || holders[entity] !== NONE) continue;
      if (layout.membrane.isOpen(levels, places[entity])) this.settle(home, entity, places[entity]);
    }
  }
}
