/** The scene as the document has it. Each object is sketched once, so that an edit redraws only what it changed. */
import { useThree } from "@react-three/fiber";
import { type ReactNode, useEffect, useLayoutEffect, useMemo, useState } from "react";
import { lookup, type Table } from "../../../engine/model/ids";
import { lookOf } from "../../../engine/model/kinds";
import type { Kind, Project, WorldObject } from "../../../engine/model/project";
import type { Ref } from "../../../engine/model/tables";
import { between, boundsOf, distance, headingTo, radians } from "../../../engine/space/geometry";
import type { Space } from "../../../engine/space/space";
import { type Batch, joint, Sketch } from "../../stage/batch";
import { Floors } from "../../stage/floors";
import { Lights } from "../../stage/lights";
import { onModelLoaded } from "../../stage/models";
import { drawDoor, drawThing, drawWall } from "../../stage/things";
import { spaceOf, useProject } from "../../store/derived";
import { useTheme } from "../../store/theme";
import { fullLook } from "../../ui/looks";
import { useUnreachable } from "./labels";

class Sketchbook {
  private readonly things = new WeakMap<WorldObject, { ref: Ref; style: string; sketch: Sketch }>();
  private readonly walls = new WeakMap<Space, Sketch>();
  private readonly styles = new WeakMap<Table<Kind>, Map<string, string>>();

  /** All that an object takes from its kind in being drawn. */
  private styleOf(kinds: Table<Kind>, kind: string): string {
    const known = this.styles.get(kinds) ?? new Map<string, string>();
    this.styles.set(kinds, known);
    if (!known.has(kind))
      known.set(kind, JSON.stringify([fullLook(kinds, "", { kind }).shape, { ...lookOf(kinds, { kind }), icon: "" }]));
    return known.get(kind) ?? "";
  }

  private wallsOf(space: Space): Sketch {
    const sketch = this.walls.get(space) ?? new Sketch();
    if (!this.walls.has(space)) for (const wall of space.walls) drawWall(sketch, wall);
    this.walls.set(space, sketch);
    return sketch;
  }

  fill(batch: Batch<Ref>, project: Project): void {
    const [space, { kinds, objects }] = [spaceOf(project), project];
    batch.begin();
    batch.stamp(this.wallsOf(space));
    for (const doorway of space.doorways) {
      const { id, door = "", opening, position } = doorway;
      const object = lookup(objects, door);
      batch.owner = { table: "passages", id };
      batch.add(joint(undefined, [position[0], 0.04, position[1]], [0, headingTo(...opening), 0]), [
        "box",
        [0.5, 0.02, distance(...opening)],
        [0, 0, 0],
        "#f6f1e4",
      ]);
      if (object) drawDoor(batch, doorway, fullLook(kinds, door, object), 0.25, true);
    }
    const doors = new Set(space.doorways.map(({ door }) => door));
    for (const id in objects) {
      const object = objects[id];
      if (!object.position || doors.has(id)) continue;
      const style = this.styleOf(kinds, object.kind);
      let thing = this.things.get(object);
      if (thing?.style !== style || thing.ref.id !== id) {
        this.things.set(object, (thing = { ref: { table: "objects", id }, style, sketch: new Sketch() }));
        drawThing(
          thing.sketch,
          joint(undefined, [object.position[0], 0, object.position[1]], [0, radians(object.heading ?? 0), 0]),
          fullLook(kinds, id, object),
        );
      }
      batch.owner = thing.ref;
      batch.stamp(thing.sketch);
    }
    batch.end();
  }
}

const GRIDS = { light: "#d3d7e0", dark: "#2b2f38" };
const UNREACHABLE = "#5b5560";

export function Contents({ batch }: { batch: Batch<Ref> }): ReactNode {
  const invalidate = useThree((three) => three.invalidate);
  const theme = useTheme((state) => state.theme);
  const project = useProject();
  const space = spaceOf(project);
  const unreachable = useUnreachable();
  const [book, setBook] = useState(() => new Sketchbook());
  useEffect(() => onModelLoaded(() => setBook(new Sketchbook())), []);
  useEffect(() => () => batch.dispose(), [batch]);
  useLayoutEffect(() => {
    book.fill(batch, project);
    invalidate();
  }, [book, batch, project, invalidate]);
  const { min, max } = useMemo(() => boundsOf(space.places.flatMap(({ area }) => area.outline)), [space]);
  const [centre, reach] = [between(min, max, 0.5), Math.ceil(distance(min, max) / 20) * 10 + 4];
  const span = Math.min(400, reach * 2 + 72);
  return (
    <>
      <Lights centre={centre} reach={reach} />
      <gridHelper
        args={[span, span, GRIDS[theme], GRIDS[theme]]}
        position={[Math.round(centre[0]), -0.02, Math.round(centre[1])]}
      />
      <Floors places={space.places} wash={UNREACHABLE} shareOf={(area) => (unreachable.includes(area) ? 0.7 : 0)} />
      <primitive object={batch.group} />
    </>
  );
}
