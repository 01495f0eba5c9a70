/**
 * The world for drawing cards with. Compiling takes most of a frame, and an edit of the objects alone changes no event's
 * roles or words. So the frame of such an edit is drawn with the world from before it, and the next with the true one.
 */
import { useDeferredValue } from "react";
import { sameWorld } from "../../engine/logic/compile";
import { type Entity, type World, WORLD_PARTS, type WorldSource } from "../../engine/logic/world";
import { changedIds } from "../../engine/model/tables";
import { following, lastCompiledWorld, useStaged, worldOf, worldSourceOf } from "./derived";

/** New objects can be named and pictured in it, but are of no kind and have no facts. */
const earlierWorldFor = following<World | undefined, WorldSource>(WORLD_PARTS, (source) => {
  const world = lastCompiledWorld();
  if (!world || !sameWorld({ ...world.source, objects: source.objects }, source)) return undefined;
  const added = changedIds(world.source.objects, source.objects)
    .filter((id) => !world.entityById.has(id))
    .map((id, i): Entity => {
      const object = source.objects[id];
      const character = world.domainById.get(object.kind)?.character ?? false;
      return { index: world.entities.length + i, id, label: object.label, character, object };
    });
  if (added.length === 0) return world;
  const entityById = new Map(world.entityById);
  for (const entity of added) entityById.set(entity.id, entity);
  return { ...world, entities: world.entities.concat(added), entityById };
});

export function useShownWorld(): World {
  const source = useStaged(worldSourceOf);
  const isJustEdited = useDeferredValue(source) !== source;
  return (isJustEdited ? earlierWorldFor(source) : undefined) ?? worldOf(source);
}
