import type { Point, Project } from "../model/project";
import type { Space } from "../space/space";
import { Tiling } from "../space/tiling";

/**
 * Another population has other copies of the world, laid out anew. Observers, boulders and flags keep their place in
 * their copy, or take that place in the original if their copy is gone. `built` is how many people one copy has.
 */
export function withPopulation(project: Project, space: Space, built: number, population: number | undefined): Project {
  const changed = { ...project, life: { ...project.life, population } };
  if (built === 0 || space.places.length === 0) return changed;
  const tilingFor = (people = built): Tiling => new Tiling(space, Math.ceil(people / built));
  const before = tilingFor(project.life?.population);
  const after = tilingFor(population);
  function moved<T extends { position: Point }>(each: T): T {
    const copy = before.copyAt(each.position);
    if (copy === 0) return each;
    const [x, z] = before.within(copy, each.position);
    const [east, south] = after.offsetOf(copy < after.count ? copy : 0);
    return { ...each, position: [Math.round((x + east) * 10) / 10, Math.round((z + south) * 10) / 10] };
  }
  const { observers, occluders, markers } = project;
  return {
    ...changed,
    ...(observers && { observers: observers.map(moved) }),
    ...(occluders && { occluders: occluders.map(moved) }),
    ...(markers && { markers: markers.map(moved) }),
  };
}
