/** Everything on the stage is made of a few plain solids and imported meshes. All copies of one are drawn in a single call. */
import {
  BoxGeometry,
  type BufferAttribute,
  type BufferGeometry,
  CapsuleGeometry,
  Color,
  ConeGeometry,
  CylinderGeometry,
  Euler,
  Group,
  InstancedBufferAttribute,
  InstancedMesh,
  type Material,
  Matrix4,
  MeshBasicMaterial,
  MeshLambertMaterial,
  Quaternion,
  Sphere,
  SphereGeometry,
  Texture,
  TorusGeometry,
  Vector3,
} from "three";

export interface Mesh {
  geometry: BufferGeometry;
  material: Material;
  /** For points or lines, the flags by which the renderer knows them, as three has no instanced class for those. */
  drawnAs?: Record<string, boolean>;
}

/** A bell is a tube that narrows upwards. A glow is a ball that needs no light. */
export type Solid = "box" | "ball" | "tube" | "cone" | "pill" | "bell" | "ring" | "glow";
export type Triple = [x: number, y: number, z: number];

/** A solid of a size, at a place. Its colour is written out, or is the name of one of its look's colours. */
export type Part = [solid: Solid | Mesh, size: Triple, at: Triple, color: string, turn?: Triple];
export type Palette = Partial<Record<string, string | number>>;

export const GEOMETRIES: Record<Solid, () => BufferGeometry> = {
  box: () => new BoxGeometry(),
  ball: () => new SphereGeometry(0.5, 10, 7),
  glow: () => new SphereGeometry(0.5, 8, 5),
  tube: () => new CylinderGeometry(0.5, 0.5, 1, 12),
  cone: () => new ConeGeometry(0.5, 1, 10),
  pill: () => new CapsuleGeometry(0.5, 1, 2, 8).scale(1, 0.5, 1),
  bell: () => new CylinderGeometry(0.33, 0.5, 1, 10),
  ring: () => new TorusGeometry(0.5, 0.05, 4, 20).rotateX(Math.PI / 2),
};

const position = new Vector3();
const scale = new Vector3();
const rotation = new Quaternion();
const euler = new Euler();
const local = new Matrix4();
const NO_TURN: Triple = [0, 0, 0];

function compose(at: Triple, turn: Triple, size: Triple): Matrix4 {
  return local.compose(position.set(...at), rotation.setFromEuler(euler.set(...turn, "YXZ")), scale.set(...size));
}

/** A frame of reference inside another. */
export function joint(parent: Matrix4 | undefined, at: Triple, turn = NO_TURN, size = 1): Matrix4 {
  const own = compose(at, turn, [size, size, size]);
  return parent ? parent.clone().multiply(own) : own.clone();
}

const MOST_COLORS = 5000;
const colors = new Map<string | number, Color>();

function colorOf(name: string, palette: Palette): Color {
  const written = palette[name] ?? name;
  if (colors.size > MOST_COLORS) colors.clear();
  return colors.get(written) ?? colors.set(written, new Color(written)).get(written) ?? new Color();
}

/** A part with its place and its colour worked out, to be put down in many frames. */
export interface Piece {
  solid: Part[0];
  matrix: Float32Array;
  color: Color;
}

export const pieceOf = ([solid, size, at, color, turn = NO_TURN]: Part, palette: Palette = {}): Piece => ({
  solid,
  matrix: Float32Array.from(compose(at, turn, size).elements),
  color: colorOf(color, palette),
});

export abstract class Pen {
  abstract put(frame: Matrix4, piece: Piece): void;

  add(frame: Matrix4, part: Part, palette?: Palette): void {
    this.put(frame, pieceOf(part, palette));
  }
}

/** Parts that have been worked out once, to be stamped into a batch for as long as they stay put. */
export class Sketch extends Pen {
  readonly piles = new Map<Part[0], { matrices: number[]; colors: number[] }>();

  put(frame: Matrix4, { solid, matrix, color }: Piece): void {
    const pile = this.piles.get(solid) ?? { matrices: [], colors: [] };
    this.piles.set(solid, pile);
    local.fromArray(matrix).premultiply(frame).toArray(pile.matrices, pile.matrices.length);
    color.toArray(pile.colors, pile.colors.length);
  }
}

/** Frees what the graphics card holds for it. Whatever else draws it will send it again. */
export function disposeMesh({ geometry, material }: Mesh): void {
  for (const value of Object.values(material)) if (value instanceof Texture) value.dispose();
  geometry.dispose();
  material.dispose();
}

/** Without bounds, three would work them out from every instance after every change. */
const EVERYWHERE = new Sphere(new Vector3(), 1e7);

interface Pile<Owner> {
  solid: Part[0];
  mesh: InstancedMesh<BufferGeometry, Material>;
  /** What its instances' attributes hold. */
  matrices: Float32Array;
  tints: Float32Array;
  /** What each instance is part of, for picking. */
  owners: (Owner | undefined)[];
  /** Emptying a pile only resets this, so that none of its lists has to grow again in the next frame. */
  count: number;
}

function upload(attribute: BufferAttribute | null, first: number, count: number): void {
  if (!attribute) return;
  attribute.addUpdateRange(first * attribute.itemSize, count * attribute.itemSize);
  attribute.needsUpdate = true;
}

export class Batch<Owner = never> extends Pen {
  readonly group = new Group();
  /** What the parts added from now on belong to. */
  owner?: Owner;
  private readonly piles = new Map<Part[0], Pile<Owner>>();
  private last?: Pile<Owner>;
  private readonly materials = { lit: new MeshLambertMaterial(), unlit: new MeshBasicMaterial() };

  /** Marks are neither lit nor shaded, and cast no shadow. */
  constructor(private readonly isMarks = false) {
    super();
  }

  begin(): void {
    this.owner = undefined;
    for (const pile of this.piles.values()) pile.count = 0;
  }

  private pileWithRoom(solid: Part[0], more: number): Pile<Owner> {
    const pile = this.piles.get(solid);
    const wanted = (pile?.count ?? 0) + more;
    if (pile && wanted * 3 <= pile.tints.length) return pile;
    const isLit = !this.isMarks && solid !== "glow";
    const { geometry, material } =
      pile?.mesh ??
      (typeof solid === "string"
        ? { geometry: GEOMETRIES[solid](), material: this.materials[isLit ? "lit" : "unlit"] }
        : solid);
    const mesh = new InstancedMesh(geometry, material, Math.max(64, wanted * 2));
    Object.assign(mesh, { castShadow: isLit, frustumCulled: false, boundingSphere: EVERYWHERE });
    if (typeof solid === "object") Object.assign(mesh, solid.drawnAs);
    const matrices = new Float32Array(mesh.count * 16);
    const tints = new Float32Array(mesh.count * 3);
    mesh.instanceMatrix = new InstancedBufferAttribute(matrices, 16);
    mesh.instanceColor = new InstancedBufferAttribute(tints, 3);
    if (pile) {
      matrices.set(pile.matrices);
      tints.set(pile.tints);
      pile.mesh.removeFromParent().dispose();
    }
    this.group.add(mesh);
    const grown = { solid, mesh, matrices, tints, owners: pile?.owners ?? [], count: pile?.count ?? 0 };
    this.piles.set(solid, grown);
    return (this.last = grown);
  }

  /** A crowd calls this tens of thousands of times a frame, so the two affine matrices are multiplied straight into place. */
  put({ elements: a }: Matrix4, { solid, matrix: b, color }: Piece): void {
    let { last } = this;
    if (last?.solid !== solid || last.count * 3 === last.tints.length) last = this.last = this.pileWithRoom(solid, 1);
    const { matrices, tints, owners } = last;
    const index = last.count++;
    owners[index] = this.owner;
    for (let from = 0, at = index * 16; from < 16; from += 4, at += 4) {
      const x = b[from];
      const y = b[from + 1];
      const z = b[from + 2];
      const w = b[from + 3];
      matrices[at] = a[0] * x + a[4] * y + a[8] * z + a[12] * w;
      matrices[at + 1] = a[1] * x + a[5] * y + a[9] * z + a[13] * w;
      matrices[at + 2] = a[2] * x + a[6] * y + a[10] * z + a[14] * w;
    }
    matrices[index * 16 + 15] = 1;
    tints[index * 3] = color.r;
    tints[index * 3 + 1] = color.g;
    tints[index * 3 + 2] = color.b;
  }

  /** Returns where each of its piles went. */
  stamp(sketch: Sketch): number[] {
    const places: number[] = [];
    sketch.piles.forEach(({ matrices, colors: tints }, solid) => {
      const pile = this.pileWithRoom(solid, tints.length / 3);
      places.push(pile.count);
      pile.matrices.set(matrices, pile.count * 16);
      pile.tints.set(tints, pile.count * 3);
      for (let i = 0; i < tints.length; i += 3) pile.owners[pile.count++] = this.owner;
    });
    return places;
  }

  /** Puts a sketch in the place of one that was stamped, if it is made of the same solids. */
  restamp(old: Sketch, places: number[], sketch: Sketch): boolean {
    const before = [...old.piles];
    const after = [...sketch.piles];
    const isAlike = ([solid, { colors: tints }]: (typeof after)[number], i: number): boolean =>
      solid === before[i][0] && tints.length === before[i][1].colors.length;
    if (before.length !== after.length || !after.every(isAlike)) return false;
    for (const [i, [solid, { matrices, colors: tints }]] of after.entries()) {
      const { instanceMatrix, instanceColor } = this.pileWithRoom(solid, 0).mesh;
      instanceMatrix.array.set(matrices, places[i] * 16);
      instanceColor?.array.set(tints, places[i] * 3);
      for (const attribute of [instanceMatrix, instanceColor]) upload(attribute, places[i], tints.length / 3);
    }
    return true;
  }

  /** Adds a sketch to a batch that has been ended. */
  append(sketch: Sketch): number[] {
    const places = this.stamp(sketch);
    for (const solid of sketch.piles.keys()) this.show(this.pileWithRoom(solid, 0));
    this.restamp(sketch, places, sketch);
    return places;
  }

  /** Shrinks a stamped sketch to nothing. Its room is won back at the next `begin`. */
  erase(old: Sketch, places: number[]): void {
    const nothing = new Sketch();
    for (const [solid, pile] of old.piles)
      nothing.piles.set(solid, { ...pile, matrices: pile.matrices.map((_, i) => Number(i % 16 === 15)) });
    this.restamp(old, places, nothing);
  }

  private show({ mesh, count }: Pile<Owner>): void {
    Object.assign(mesh, { count, visible: count > 0, boundingBox: null });
  }

  end(): void {
    for (const pile of this.piles.values()) {
      const { mesh, count } = pile;
      this.show(pile);
      for (const attribute of [mesh.instanceMatrix, mesh.instanceColor]) {
        attribute?.clearUpdateRanges();
        upload(attribute, 0, count);
      }
    }
  }

  ownerOf(mesh: unknown, instance: number): Owner | undefined {
    return [...this.piles.values()].find((pile) => pile.mesh === mesh)?.owners[instance];
  }

  dispose(): void {
    for (const { mesh } of this.piles.values()) {
      disposeMesh(mesh);
      mesh.removeFromParent().dispose();
    }
    this.piles.clear();
    this.last = undefined;
  }
}
