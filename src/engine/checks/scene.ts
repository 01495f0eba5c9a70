import { isOnItsBorder, overlap } from "../editing/layout";
import type { Setting } from "../logic/world";
import { lookup, rows } from "../model/ids";
import type { Problem } from "../model/problem";
import type { Project } from "../model/project";
import { sizeOf } from "../space/geometry";
import { placeAt } from "../space/space";

/**
 * The areas that nobody could walk to with every door open. Without characters, those cut off from the largest part.
 * An area that is wholly taken up by those inside it has no ground of its own to reach.
 */
function unreachableAreas({ space, ways, entities }: Pick<Setting, "space" | "ways" | "entities">): number[] {
  function spread(from: number[]): Set<number> {
    const reached = new Set(from);
    for (const area of reached) for (const { to } of ways[area]) reached.add(to);
    return reached;
  }
  const parts: Set<number>[] = [];
  const grounds = [...space.places.keys()].filter((area) =>
    space.places[area].samples.some((point) => placeAt(space, point) === area),
  );
  for (const area of grounds) if (!parts.some((part) => part.has(area))) parts.push(spread([area]));
  if (parts.length < 2) return [];
  const peopled = entities.flatMap(({ character, object }) =>
    character && object?.position ? (placeAt(space, object.position) ?? []) : [],
  );
  const ground = (part: Set<number>): number =>
    [...part].reduce((sum, area) => sum + sizeOf(space.places[area].area.outline), 0);
  const reached =
    peopled.length > 0
      ? spread(peopled)
      : parts.reduce((largest, part) => (ground(part) > ground(largest) ? part : largest));
  // Open ground that has no passages only holds other areas, or is a part of the one around it.
  const isPart = (area: number): boolean => {
    const {
      parent,
      children,
      area: { walled },
    } = space.places[area];
    const isSharing = parent >= 0 && space.places[parent].area.sharesLevel === true && reached.has(parent);
    return !walled && ways[area].length === 0 && (children.length > 0 || isSharing);
  };
  return grounds.filter((area) => !reached.has(area) && !isPart(area));
}

export function checkScene(project: Project, setting: Setting): Problem[] {
  const { space, builtIn } = setting;
  const problems: Problem[] = [];
  const warn = (place: string, message: string): unknown => problems.push({ severity: "warning", place, message });
  if (builtIn.route)
    for (const area of unreachableAreas(setting))
      warn(`areas.${space.places[area].id}`, "Nobody can get here. Join it to a neighbour with a door or a passage.");
  for (const [i, { id, area }] of space.places.entries()) {
    const other = space.places.find((place, j) => j < i && overlap(area.outline, place.area.outline));
    if (other)
      warn(
        `areas.${id}.outline`,
        `It partly overlaps ${other.area.label}, so what stands there is in only one of them.`,
      );
  }
  for (const [id, passage] of rows(project.passages)) {
    if (!isOnItsBorder(space, passage))
      warn(`passages.${id}`, "It is not on a border between the two areas that it joins.");
  }
  for (const [id, { position }] of builtIn.location && space.places.length > 0 ? rows(project.objects) : []) {
    const isDoor = (): boolean => space.doorways.some(({ door }) => door === id);
    const hasPlace = builtIn.location?.domains[0].has.has(setting.entityById.get(id)?.index ?? -1);
    if (position && hasPlace && placeAt(space, position) === undefined && !isDoor())
      warn(`objects.${id}.position`, "It stands outside every area, so it is nowhere.");
  }
  for (const table of ["kinds", "objects"] as const) {
    for (const [id, { look }] of rows<{ look?: Project["kinds"][string]["look"] }>(project[table])) {
      for (const [asset, type] of [
        [look?.model, "model"],
        [look?.portrait, "picture"],
      ]) {
        if (asset !== undefined && lookup(project.assets, asset)?.type !== type)
          warn(`${table}.${id}.look`, `The project has no ${type} called "${asset}".`);
      }
    }
  }
  return problems;
}
