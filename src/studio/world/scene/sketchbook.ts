/** Draws the document into a batch. Each object is sketched once, so that an edit redraws only what it changed. */
import { type Id, lookup, type Table } from "../../../engine/model/ids";
import { lookOf } from "../../../engine/model/kinds";
import type { Kind, Project, WorldObject } from "../../../engine/model/project";
import { changedIds, type Ref } from "../../../engine/model/tables";
import { distance, headingTo, radians } from "../../../engine/space/geometry";
import type { Space } from "../../../engine/space/space";
import { type Batch, joint, Sketch } from "../../../scenery/batch";
import { drawStub } from "../../../scenery/cutaway";
import { fullLook } from "../../../scenery/looks";
import { drawDoor, drawThing } from "../../../scenery/things";
import { spaceOf } from "../../document/derived";

interface Drawn {
  ref: Ref;
  object: WorldObject;
  style: string;
  sketch: Sketch;
  places: number[];
}

const MOST_PATCHED = 200;
const THRESHOLD = "#f6f1e4";

/** All that an object takes from its kind in being drawn. */
const styleOf = (kinds: Table<Kind>, kind: Id): string =>
  JSON.stringify([fullLook(kinds, "", { kind }).shape, { ...lookOf(kinds, { kind }), icon: "", portrait: "" }]);

const looksAlike = (a: WorldObject, b: WorldObject): boolean =>
  a.position === b.position && a.heading === b.heading && a.kind === b.kind && a.look === b.look;

function sketchOf({ kinds }: Project, id: Id, object: WorldObject): Sketch {
  const sketch = new Sketch();
  const [x, z] = object.position ?? [0, 0];
  drawThing(sketch, joint(undefined, [x, 0, z], [0, radians(object.heading ?? 0), 0]), fullLook(kinds, id, object));
  return sketch;
}

export class Sketchbook {
  private shown?: { project: Project; space: Space; walls: Sketch; styles: Map<Id, string> };
  private drawn = new Map<Id, Drawn>();

  constructor(private readonly batch: Batch<Ref>) {}

  /** Returns whether the picture changed. */
  show(project: Project): boolean {
    const { shown } = this;
    const space = spaceOf(project);
    const keepsStyles =
      shown &&
      (shown.project.kinds === project.kinds ||
        [...shown.styles].every(([kind, style]) => styleOf(project.kinds, kind) === style));
    if (!keepsStyles || shown.space !== space) return this.drawAll(project, space);
    const before = shown.project.objects;
    const after = project.objects;
    const changed = changedIds(before, after).filter(
      (id) => !(lookup(before, id) && lookup(after, id) && looksAlike(before[id], after[id])),
    );
    shown.project = project;
    if (changed.length > MOST_PATCHED || space.doorways.some(({ door = "" }) => changed.includes(door)))
      return this.drawAll(project, space);
    for (const id of changed) this.redraw(project, id, shown.styles);
    return changed.length > 0;
  }

  private redraw(project: Project, id: Id, styles: Map<Id, string>): void {
    const { batch, drawn } = this;
    const object = lookup(project.objects, id);
    const old = drawn.get(id);
    const sketch = object?.position && sketchOf(project, id, object);
    const fits = old && sketch && batch.restamp(old.sketch, old.places, sketch);
    if (old && !fits) batch.erase(old.sketch, old.places);
    if (!object || !sketch) return void drawn.delete(id);
    const style = styles.get(object.kind) ?? styleOf(project.kinds, object.kind);
    styles.set(object.kind, style);
    batch.owner = { table: "objects", id };
    drawn.set(id, { ref: batch.owner, object, style, sketch, places: fits ? old.places : batch.append(sketch) });
  }

  private drawAll(project: Project, space: Space): true {
    const { batch, shown } = this;
    const { kinds, objects } = project;
    const walls = shown?.space === space ? shown.walls : new Sketch();
    if (walls !== shown?.walls) for (const wall of space.walls) drawStub(walls, wall);
    const styles = new Map<Id, string>();
    const style = (kind: Id): string => styles.get(kind) ?? styles.set(kind, styleOf(kinds, kind)).get(kind) ?? "";
    batch.begin();
    batch.stamp(walls);
    for (const doorway of space.doorways) {
      const { id, door = "", opening, position } = doorway;
      const object = lookup(objects, door);
      batch.owner = { table: "passages", id };
      batch.add(joint(undefined, [position[0], 0.04, position[1]], [0, headingTo(...opening), 0]), [
        "box",
        [0.5, 0.02, distance(...opening)],
        [0, 0, 0],
        THRESHOLD,
      ]);
      if (!object) continue;
      styles.set(object.kind, style(object.kind));
      drawDoor(batch, doorway, fullLook(kinds, door, object), 0.25, true);
    }
    const doors = new Set(space.doorways.map(({ door }) => door));
    const drawn = new Map<Id, Drawn>();
    for (const id of Object.keys(objects)) {
      const object = objects[id];
      if (!object.position || doors.has(id)) continue;
      const old = this.drawn.get(id);
      const isFresh = old?.style === style(object.kind) && looksAlike(old.object, object);
      const thing = isFresh
        ? old
        : {
            ref: { table: "objects" as const, id },
            object,
            style: style(object.kind),
            sketch: sketchOf(project, id, object),
            places: [],
          };
      batch.owner = thing.ref;
      thing.places = batch.stamp(thing.sketch);
      drawn.set(id, thing);
    }
    batch.end();
    Object.assign(this, { drawn, shown: { project, space, walls, styles } });
    return true;
  }
}
