/**
 * Watches the scenery being drawn, frame after frame, and works out from that what is rigid: the pieces that one thing puts
 * down in one frame of reference are a part, and a part is the same part for as long as it has the same pieces.
 */
import { Matrix4, Mesh, type Object3D } from "three";
import { Batch, type Piece } from "../scenery/batch";
import type { Model } from "../scenery/models";
import { Puppets } from "../scenery/puppets";

export interface RecordedPart {
  owner?: number;
  pieces: Piece[];
  /** By frame. It has none where it was not drawn. */
  matrices: (Matrix4 | undefined)[];
}

export class Recorder extends Batch<number> {
  readonly parts = new Map<string, RecordedPart>();
  frames = 0;
  private drawn: { owner?: number; matrix: Matrix4; pieces: Piece[] }[] = [];
  private readonly latest = new Map<Matrix4, Recorder["drawn"][number]>();
  private readonly known = new WeakMap<Piece, number>();
  private readonly numbers = new Map<unknown, number>();

  private numberOf(key: unknown): number {
    const number = this.numbers.get(key) ?? this.numbers.size;
    this.numbers.set(key, number);
    return number;
  }

  private sortOf(piece: Piece): number {
    const sort =
      this.known.get(piece) ?? this.numberOf(`${this.numberOf(piece.solid)} ${piece.matrix} ${piece.color.getHex()}`);
    this.known.set(piece, sort);
    return sort;
  }

  override begin(): void {
    this.owner = undefined;
    this.drawn = [];
    this.latest.clear();
  }

  override put(frame: Matrix4, piece: Piece): void {
    const { owner } = this;
    // Walls rise and sink for the camera, so they are taken as they first stand.
    if (owner === undefined && this.frames > 0) return;
    let part = this.latest.get(frame);
    if (!part || part.owner !== owner || !part.matrix.equals(frame)) {
      part = { owner, matrix: new Matrix4().copy(frame), pieces: [] };
      this.drawn.push(part);
      this.latest.set(frame, part);
    }
    part.pieces.push(piece);
  }

  override end(): void {
    const twins = new Map<string, number>();
    for (const { owner, matrix, pieces } of this.drawn) {
      const sort = `${owner} ${pieces.map((piece) => this.sortOf(piece))}`;
      const key = `${sort} ${twins.set(sort, (twins.get(sort) ?? 0) + 1).get(sort)}`;
      const part = this.parts.get(key) ?? { owner, pieces, matrices: [] };
      this.parts.set(key, part);
      part.matrices[this.frames] = matrix;
    }
    this.frames++;
  }
}

/** By a node's number in its model's file: its own transform, and the weights of its morphs. */
export type ModelPose = Map<number, { matrix: Matrix4; weights: number[] }>;

/** What has not moved since `before` is shared with it. */
export function poseOf(model: Object3D, before?: ModelPose): ModelPose {
  const pose: ModelPose = new Map();
  model.traverse((node) => {
    const number: unknown = node.userData.node;
    if (typeof number !== "number") return;
    // A node whose mesh has several materials holds one mesh for each.
    const meshes = [node, ...node.children.filter(({ userData }) => userData.node === undefined)];
    const weights = meshes.find((each) => each instanceof Mesh)?.morphTargetInfluences ?? [];
    const known = before?.get(number);
    const isStill = known?.matrix.equals(node.matrix) && weights.every((weight, i) => weight === known.weights[i]);
    pose.set(number, known && isStill ? known : { matrix: node.matrix.clone(), weights: [...weights] });
  });
  return pose;
}

export interface RecordedPuppet {
  model: Model;
  /** Both by frame. It has neither where it was not drawn. */
  matrices: (Matrix4 | undefined)[];
  poses: (ModelPose | undefined)[];
}

/** Watches the characters whose imported models play clips. */
export class PuppetRecorder extends Puppets {
  /** By entity. */
  readonly recorded = new Map<number, RecordedPuppet>();
  private frame = -1;

  override begin(): void {
    super.begin();
    this.frame++;
  }

  override show(...given: Parameters<Puppets["show"]>): Matrix4[] | undefined {
    const [entity, model] = given;
    const hands = super.show(...given);
    const root = this.group.children.find(({ userData }) => userData.entity === entity);
    if (!root) return hands;
    const puppet = this.recorded.get(entity) ?? { model, matrices: [], poses: [] };
    this.recorded.set(entity, puppet);
    puppet.matrices[this.frame] = root.matrix.clone();
    puppet.poses[this.frame] = poseOf(root, puppet.poses.at(-1));
    return hands;
  }
}
