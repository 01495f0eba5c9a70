/** Builds a binary glTF of meshes and sampled motion. */
import { type Accessor, Document, type GLTF, type Material, type Mesh, type Node } from "@gltf-transform/core";
import { type BufferGeometry, type Color, type Matrix4, Quaternion, Vector3 } from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { modelIo, SILENT } from "../formats/gltf/documents";

export interface Shape {
  geometry: BufferGeometry;
  color: Color;
}

/** A key is dropped if the line between its neighbours passes this close to it. */
const TOLERANCE = 0.004;
const LONGEST_SPAN = 120;
const OUTPUTS = { translation: "VEC3", rotation: "VEC4", scale: "VEC3", weights: "SCALAR" } as const;

/** The indexes of the samples that are worth keeping. */
function keysOf(times: number[], values: number[][], isStepped: boolean, tolerance: number): number[] {
  const differs = (a: number[], b: number[], share = 0, c = b): boolean =>
    a.some((value, axis) => Math.abs(value - (b[axis] + (c[axis] - b[axis]) * share)) > tolerance);
  const kept = [0];
  if (!values.some((value) => differs(value, values[0]))) return kept;
  for (let i = 1; i < values.length; i++) {
    const from = kept[kept.length - 1];
    const strays = (): boolean => {
      for (let j = Math.max(from + 1, i - LONGEST_SPAN); j <= i; j++)
        if (differs(values[j], values[from], (times[j] - times[from]) / (times[i + 1] - times[from]), values[i + 1]))
          return true;
      return false;
    };
    if (isStepped || i === values.length - 1 ? differs(values[i], values[from]) : strays()) kept.push(i);
  }
  return kept;
}

export class GltfWriter {
  readonly document = new Document().setLogger(SILENT);
  readonly scene = this.document.createScene();
  readonly buffer = this.document.createBuffer();
  private readonly materials = new Map<number, Material>();
  private readonly animation;

  constructor(title: string) {
    this.document.getRoot().setDefaultScene(this.scene.setName(title)).getAsset().generator = "Beatwright";
    this.animation = this.document.createAnimation(title);
  }

  private accessor(
    type: "SCALAR" | "VEC3" | "VEC4",
    array: Float32Array<ArrayBuffer> | Uint32Array<ArrayBuffer>,
  ): Accessor {
    return this.document.createAccessor().setType(type).setArray(array).setBuffer(this.buffer);
  }

  private materialFor(color: Color): Material {
    const material =
      this.materials.get(color.getHex()) ??
      this.document
        .createMaterial(`#${color.getHexString()}`)
        .setBaseColorFactor([color.r, color.g, color.b, 1])
        .setMetallicFactor(0);
    this.materials.set(color.getHex(), material);
    return material;
  }

  /** One primitive for each colour. It takes the geometries for its own. */
  mesh(shapes: Shape[]): Mesh {
    const mesh = this.document.createMesh();
    for (const hex of new Set(shapes.map(({ color }) => color.getHex()))) {
      const alike = shapes.filter(({ color }) => color.getHex() === hex);
      for (const { geometry } of alike) {
        for (const name of Object.keys(geometry.attributes))
          if (name !== "position" && name !== "normal") geometry.deleteAttribute(name);
        if (!geometry.index) geometry.setIndex([...Array(geometry.getAttribute("position").count).keys()]);
        if (!geometry.hasAttribute("normal")) geometry.computeVertexNormals();
      }
      const merged = mergeGeometries(alike.map(({ geometry }) => geometry));
      const normals = Float32Array.from(merged.getAttribute("normal").array);
      // A piece that is flattened to nothing has no normals left.
      for (let i = 0; i < normals.length; i += 3)
        if (!(Math.hypot(normals[i], normals[i + 1], normals[i + 2]) > 0.99)) normals.set([0, 1, 0], i);
      const primitive = this.document
        .createPrimitive()
        .setAttribute("POSITION", this.accessor("VEC3", Float32Array.from(merged.getAttribute("position").array)))
        .setAttribute("NORMAL", this.accessor("VEC3", normals))
        .setIndices(this.accessor("SCALAR", Uint32Array.from(merged.index?.array ?? [])));
      mesh.addPrimitive(primitive.setMaterial(this.materialFor(alike[0].color)));
    }
    return mesh;
  }

  /** `unit` is how many metres one of the node's parent's units is. It is given for the parts of an imported model. */
  track(node: Node, path: GLTF.AnimationChannelTargetPath, times: number[], values: number[][], unit?: number): void {
    const { document } = this;
    // Our own parts change their scale only to appear and to vanish.
    const isStepped = path === "scale" && unit === undefined;
    const keys = keysOf(times, values, isStepped, TOLERANCE / (path === "translation" ? (unit ?? 1) : 1));
    if (keys.length < 2) return;
    const sampler = document
      .createAnimationSampler()
      .setInput(
        this.accessor(
          "SCALAR",
          Float32Array.from(keys, (i) => times[i]),
        ),
      )
      .setOutput(this.accessor(OUTPUTS[path], Float32Array.from(keys.flatMap((i) => values[i]))))
      .setInterpolation(isStepped ? "STEP" : "LINEAR");
    this.animation
      .addSampler(sampler)
      .addChannel(document.createAnimationChannel().setTargetNode(node).setTargetPath(path).setSampler(sampler));
  }

  /** Where it has no matrix, it is scaled to nothing. `times` are in seconds. */
  place(node: Node, times: number[], matrices: (Matrix4 | undefined)[], unit?: number): Node {
    const position = new Vector3();
    const turn = new Quaternion();
    const size = new Vector3();
    const before = new Quaternion();
    matrices.find(Boolean)?.decompose(position, turn, size);
    const samples = times.map((_, i) => {
      matrices[i]?.decompose(position, turn, size);
      // Of the two ways to write a turn, the nearer one.
      if (!Number.isFinite(turn.w)) turn.copy(before);
      if (turn.normalize().dot(before) < 0) turn.set(-turn.x, -turn.y, -turn.z, -turn.w);
      before.copy(turn);
      return {
        translation: position.toArray(),
        rotation: turn.toArray(),
        scale: size
          .clone()
          .multiplyScalar(matrices[i] ? 1 : 0)
          .toArray(),
      };
    });
    for (const path of ["translation", "rotation", "scale"] as const)
      this.track(
        node,
        path,
        times,
        samples.map((sample) => sample[path]),
        unit,
      );
    const [{ translation, rotation, scale }] = samples;
    return node.setTranslation(translation).setRotation(rotation).setScale(scale);
  }

  async finish(): Promise<Uint8Array<ArrayBuffer>> {
    if (this.animation.listChannels().length === 0) this.animation.dispose();
    if (this.document.getRoot().listAccessors().length === 0) this.buffer.dispose();
    return modelIo().writeBinary(this.document);
  }
}
