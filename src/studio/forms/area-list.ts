/** How areas are listed: each under the one that it lies in, and with enough of its address to tell namesakes apart. */
import type { Entity, Setting } from "../../engine/logic/world";
import type { Space } from "../../engine/space/space";
import { cached, getOrAdd } from "../../engine/structures/cached";

/** Nearest first. */
export function outerAreas({ places }: Space, area: number): number[] {
  const outer: number[] = [];
  for (let each = places.at(area)?.parent ?? -1; each >= 0; each = places[each].parent) outer.push(each);
  return outer;
}

function addressesIn(space: Space): string[] {
  const labels = space.places.map(({ area }) => area.label);
  const outer = labels.map((_, area) => outerAreas(space, area).map((each) => labels[each]));
  const addresses = labels.map(() => "");
  function tellApart(areas: number[], length: number): void {
    const groups = new Map<string, number[]>();
    for (const area of areas) {
      const name = (length === 0 ? labels[area] : outer[area].at(length - 1)) ?? "";
      // Lists show "the hall" and "Hall" alike.
      getOrAdd(groups, name.toLowerCase().replace(/^the /, ""), () => []).push(area);
    }
    for (const group of groups.values()) {
      const isShared = group.length > 1;
      if (isShared && group.some((area) => outer[area].length > length)) tellApart(group, length + 1);
      else
        group.forEach((area, i) => {
          const number = isShared ? [`${i + 1} of ${group.length}`] : [];
          addresses[area] = [...outer[area].slice(0, length), ...number].join(", ");
        });
    }
  }
  tellApart([...labels.keys()], 0);
  return addresses;
}

const addresses = cached(addressesIn);

/** "house 2, Ashby" for one parlour of many. It is empty for an area whose name is its own, and for what is no area. */
export const addressOf = (space: Space, area: number): string => addresses(space)[area] ?? "";

/** For where a name stands alone: "the parlour (house 2, Ashby)". */
export const withAddress = (name: string, address: string): string => (address ? `${name} (${address})` : name);

export interface ListedArea {
  area: number;
  /** How many of the listed areas it lies within. */
  depth: number;
}

/** Each is followed by those inside it. */
export function nestedAreas(space: Space, areas: Iterable<number> = space.places.keys()): ListedArea[] {
  const wanted = new Set(areas);
  const listed: ListedArea[] = [];
  function visit(area: number, depth: number): void {
    if (wanted.has(area)) listed.push({ area, depth });
    for (const child of space.places[area].children) visit(child, wanted.has(area) ? depth + 1 : depth);
  }
  space.places.forEach(({ parent }, area) => parent < 0 && visit(area, 0));
  return listed;
}

export interface ListedEntity {
  entity: Entity;
  depth: number;
  address: string;
}

/** The areas among them, nested, and then the others as they come. An area has one index as a place and as an entity. */
export function nestedEntities({ space, entities }: Setting, some: Entity[]): ListedEntity[] {
  const areas = some.flatMap(({ area, index }) => (area ? index : []));
  return [
    ...nestedAreas(space, areas).map(({ area, depth }) => ({
      entity: entities[area],
      depth,
      address: addressOf(space, area),
    })),
    ...some.flatMap((entity) => (entity.area ? [] : { entity, depth: 0, address: "" })),
  ];
}

const INDENT_PIXELS = 12;

export const indentOf = (depth = 0): { marginInlineStart: number } => ({ marginInlineStart: depth * INDENT_PIXELS });
