/** Everything on the stage is made of a few plain solids, and all of one solid is drawn in a single call. */
import {
  BoxGeometry,
  type BufferGeometry,
  Color,
  ConeGeometry,
  CylinderGeometry,
  Euler,
  Group,
  InstancedMesh,
  Matrix4,
  MeshLambertMaterial,
  Quaternion,
  SphereGeometry,
  Vector3,
} from "three";

export type Solid = "box" | "ball" | "tube" | "cone";
export type Triple = [x: number, y: number, z: number];

/** A solid of a size, at a place. Its colour is written out, or is the name of one of its look's colours. */
export type Part = [solid: Solid, size: Triple, at: Triple, color: string, turn?: Triple];

const GEOMETRIES: Record<Solid, () => BufferGeometry> = {
  box: () => new BoxGeometry(),
  ball: () => new SphereGeometry(0.5, 10, 7),
  tube: () => new CylinderGeometry(0.5, 0.5, 1, 12),
  cone: () => new ConeGeometry(0.5, 1, 10),
};

const [position, scale, rotation, euler, local] = [
  new Vector3(),
  new Vector3(),
  new Quaternion(),
  new Euler(),
  new Matrix4(),
];
const NO_TURN: Triple = [0, 0, 0];

function compose(at: Triple, turn: Triple, size: Triple): Matrix4 {
  return local.compose(position.set(...at), rotation.setFromEuler(euler.set(...turn, "YXZ")), scale.set(...size));
}

/** A frame of reference inside another. */
export function joint(parent: Matrix4 | undefined, at: Triple, turn = NO_TURN, size = 1): Matrix4 {
  const own = compose(at, turn, [size, size, size]);
  return parent ? parent.clone().multiply(own) : own.clone();
}

interface Pile {
  mesh: InstancedMesh;
  /** The entity that each instance is part of, for picking. */
  owners: number[];
}

export class Batch {
  readonly group = new Group();
  /** The entity that the parts added from now on belong to. */
  owner = -1;
  private readonly material = new MeshLambertMaterial();
  private readonly piles = new Map<Solid, Pile>();
  private readonly colors = new Map<string, Color>();

  begin(): void {
    for (const { owners } of this.piles.values()) owners.length = 0;
  }

  private pileWithRoom(solid: Solid): Pile {
    const pile = this.piles.get(solid);
    const used = pile?.owners.length ?? 0;
    if (pile && used < pile.mesh.instanceMatrix.count) return pile;
    const mesh = new InstancedMesh(pile?.mesh.geometry ?? GEOMETRIES[solid](), this.material, Math.max(512, used * 2));
    Object.assign(mesh, { castShadow: true, frustumCulled: false });
    mesh.setColorAt(0, new Color());
    if (pile) {
      mesh.instanceMatrix.array.set(pile.mesh.instanceMatrix.array);
      mesh.instanceColor?.array.set(pile.mesh.instanceColor?.array ?? []);
      pile.mesh.removeFromParent().dispose();
    }
    this.group.add(mesh);
    const grown = { mesh, owners: pile?.owners ?? [] };
    this.piles.set(solid, grown);
    return grown;
  }

  add(
    frame: Matrix4,
    [solid, size, at, color, turn = NO_TURN]: Part,
    palette: Partial<Record<string, string>> = {},
  ): void {
    const { mesh, owners } = this.pileWithRoom(solid);
    const hex = palette[color] ?? color;
    const parsed = this.colors.get(hex) ?? new Color(hex);
    this.colors.set(hex, parsed);
    mesh.setMatrixAt(owners.length, compose(at, turn, size).premultiply(frame));
    mesh.setColorAt(owners.length, parsed);
    owners.push(this.owner);
  }

  end(): void {
    for (const { mesh, owners } of this.piles.values()) {
      Object.assign(mesh, { count: owners.length, boundingSphere: null });
      mesh.instanceMatrix.needsUpdate = true;
      if (mesh.instanceColor) mesh.instanceColor.needsUpdate = true;
    }
  }

  ownerOf(mesh: unknown, instance: number): number {
    return [...this.piles.values()].find((pile) => pile.mesh === mesh)?.owners[instance] ?? -1;
  }

  dispose(): void {
    for (const { mesh } of this.piles.values()) {
      mesh.geometry.dispose();
      mesh.removeFromParent().dispose();
    }
    this.piles.clear();
    this.material.dispose();
  }
}
