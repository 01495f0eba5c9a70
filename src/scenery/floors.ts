import { Color, Group, Mesh, MeshLambertMaterial, Shape, ShapeGeometry, Vector2 } from "three";
import type { Point } from "../engine/model/project";
import type { Place } from "../engine/space/space";

export const PLAIN_FLOOR = "#d8d2c4";

type Floor = Mesh<ShapeGeometry, MeshLambertMaterial>;

function floorOf(outline: Point[]): Floor {
  const shape = new Shape(outline.length < 3 ? undefined : outline.map(([x, z]) => new Vector2(x, -z)));
  return Object.assign(new Mesh(new ShapeGeometry(shape).rotateX(-Math.PI / 2), new MeshLambertMaterial()), {
    receiveShadow: true,
  });
}

export class Floors {
  readonly group = new Group();
  private floors = new Map<Point[], Floor>();

  /** `wash` is a colour that is mixed into each area's own, by that area's share. */
  show(places: Place[], wash = PLAIN_FLOOR, shareOf: (area: number) => number = () => 0): void {
    const old = this.floors;
    this.floors = new Map();
    for (const [index, { area, depth }] of places.entries()) {
      const floor = this.floors.get(area.outline) ?? old.get(area.outline) ?? floorOf(area.outline);
      old.delete(area.outline);
      floor.position.y = depth * 0.01;
      floor.material.color.set(area.color ?? PLAIN_FLOOR).lerp(new Color(wash), shareOf(index));
      this.floors.set(area.outline, floor);
      if (!floor.parent) this.group.add(floor);
    }
    for (const floor of old.values()) {
      floor.removeFromParent().geometry.dispose();
      floor.material.dispose();
    }
  }

  dispose(): void {
    this.show([]);
  }
}
