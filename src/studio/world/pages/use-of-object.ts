import { type Id, lookup } from "../../../engine/model/ids";
import type { WorldObject } from "../../../engine/model/project";
import { useDocument } from "../../document/document";

export function useOfObject<T>(id: Id, select: (object: WorldObject) => T): T | undefined {
  return useDocument(({ project }) => {
    const object = lookup(project.objects, id);
    return object && select(object);
  });
}
