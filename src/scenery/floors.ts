import {
  Color,
  DataTexture,
  Group,
  LinearFilter,
  LinearMipmapLinearFilter,
  RepeatWrapping,
  Mesh,
  MeshLambertMaterial,
  Shape,
  ShapeGeometry,
  Vector2,
} from "three";
import type { Point } from "../engine/model/project";
import type { Place } from "../engine/space/space";

export const PLAIN_FLOOR = "#d8d2c4";

type Floor = Mesh<ShapeGeometry, MeshLambertMaterial>;

/** Faint joints, a metre apart, which give a floor its scale and show a camera's movement. */
function tiling(): DataTexture {
  const side = 32;
  const shades = Array.from({ length: side * side }, (_, i) => (i < side || i % side === 0 ? 215 : 255));
  const texture = new DataTexture(Uint8Array.from(shades.flatMap((shade) => [shade, shade, shade, 255])), side, side);
  const filters = { magFilter: LinearFilter, minFilter: LinearMipmapLinearFilter, generateMipmaps: true };
  return Object.assign(texture, filters, { wrapS: RepeatWrapping, wrapT: RepeatWrapping, needsUpdate: true });
}

export const floorShape = (outline: Point[]): ShapeGeometry =>
  new ShapeGeometry(new Shape(outline.length < 3 ? undefined : outline.map(([x, z]) => new Vector2(x, -z)))).rotateX(
    -Math.PI / 2,
  );

const floorOf = (outline: Point[]): Floor =>
  Object.assign(new Mesh(floorShape(outline), new MeshLambertMaterial()), { receiveShadow: true });

export class Floors {
  readonly group = new Group();
  private readonly tiles = tiling();
  private floors = new Map<Point[], Floor>();

  /** `washOf` gives a colour to mix into an area's own, and its share. */
  show(places: Place[], washOf: (area: number) => [string, number] = () => [PLAIN_FLOOR, 0]): void {
    const old = this.floors;
    this.floors = new Map();
    for (const [index, { area, depth }] of places.entries()) {
      const floor = this.floors.get(area.outline) ?? old.get(area.outline) ?? floorOf(area.outline);
      old.delete(area.outline);
      const map = area.walled ? this.tiles : null;
      if (floor.material.map !== map) Object.assign(floor.material, { map, needsUpdate: true });
      floor.position.y = depth * 0.01;
      const [wash, share] = washOf(index);
      floor.material.color.set(area.color ?? PLAIN_FLOOR).lerp(new Color(wash), share);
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
    this.tiles.dispose();
  }
}
