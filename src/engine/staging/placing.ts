/** Where something is put in an area when nobody remembers: by the rules of the area's kind, or else anywhere on its floor. */
import type { Domain } from "../logic/formula";
import { reporting, resolveKind } from "../logic/resolve";
import type { World } from "../logic/world";
import { type Id, rows } from "../model/ids";
import { ancestry } from "../model/kinds";
import type { Placing } from "../model/life";
import { InputError, type Problem } from "../model/problem";
import type { Point } from "../model/project";
import { between } from "../space/geometry";
import { isInside } from "../space/space";
import { branchOf, drawnFrom } from "../structures/random";
import type { Body } from "../world/body";
import type { RunningWorld } from "../world/running-world";

export interface PlacingRule {
  domain: Domain;
  at?: Domain;
  isNative: boolean;
}

/** How far from the middle of a support a thing is put, and someone stands. */
const ON_METRES = 0.25;
const BESIDE_METRES = 1.2;

function ruleOf(world: World, { kind, at, native = false }: Placing): PlacingRule {
  const domain = resolveKind(kind, world);
  if (native && domain.character) throw new InputError("People are always kept whole, so they cannot be native.");
  return { domain, at: at === undefined ? undefined : resolveKind(at, world), isNative: native };
}

const known = new WeakMap<World, { byArea: PlacingRule[][]; problems: Problem[] }>();

export function placingRulesOf(world: World): { byArea: PlacingRule[][]; problems: Problem[] } {
  const found = known.get(world);
  if (found) return found;
  const { kinds } = world.source;
  const problems: Problem[] = [];
  const byKind = new Map<Id, PlacingRule[]>();
  for (const [id, { placing = [] }] of rows(kinds))
    byKind.set(
      id,
      placing.flatMap((rule, i) => reporting(problems, `kinds.${id}.placing[${i}]`, () => ruleOf(world, rule)) ?? []),
    );
  const byArea = world.space.places.map(({ area }) => ancestry(kinds, area.kind).flatMap((id) => byKind.get(id) ?? []));
  known.set(world, { byArea, problems });
  return { byArea, problems };
}

/** The nearest rule for a thing, among those of an area and of the areas around it. */
export function ruleFor(world: World, entity: number, area: number): { rule: PlacingRule; area: number } | undefined {
  const { byArea } = placingRulesOf(world);
  for (let each = area; each >= 0; each = world.space.places[each].parent) {
    const rule = byArea[each].find(({ domain }) => domain.has.has(entity));
    if (rule) return { rule, area: each };
  }
  return undefined;
}

/** It depends on nothing but what is placed and when, so that one area's level never reshuffles another's. */
export function placeIn(
  running: RunningWorld,
  entity: number,
  area: number,
): Pick<Body, "area" | "position" | "support"> {
  const { world, bodies, membrane, copy, commons, time } = running;
  const { space, entities } = world;
  const [first, second, third] = [0, 1, 2].map((turn) =>
    drawnFrom(branchOf(branchOf(branchOf((commons.seed ?? 0) + turn, copy), entity), time)),
  );
  const anchors = ruleFor(world, entity, area)?.rule.at?.members.filter(
    (each) => isInside(space, bodies.areaOf(each), area) && !bodies.restsOn(each, entity),
  );
  const anchor = anchors?.at(Math.floor(first * anchors.length));
  if (anchor === undefined || anchor < space.places.length) {
    const floor = membrane.floorOf(anchor ?? area);
    const { samples, centre } = space.places[floor];
    const position = between(centre, samples.at(Math.floor(second * samples.length)) ?? centre, 0.35 + third * 0.6);
    return { area: floor, position };
  }
  const east = second * 2 - 1;
  const south = third * 2 - 1;
  if (!entities[entity].character)
    return { area: bodies.areaOf(anchor), support: { on: anchor, offset: [east * ON_METRES * 2, south * ON_METRES] } };
  const [x, z] = bodies.positionOf(anchor);
  const position: Point = [x + east * BESIDE_METRES, z + Math.sign(south) * BESIDE_METRES];
  return { area: bodies.areaOf(anchor), position };
}
