/** Measures a scene as it is drawn at rest: through its morphs, its joints and its instances. */
import {
  type bbox,
  MathUtils,
  type Node,
  Primitive,
  type Scene,
  type mat4,
  type vec3,
  type vec4,
} from "@gltf-transform/core";
import { EXTMeshGPUInstancing, type InstancedMesh } from "@gltf-transform/extensions";

const identity = (): mat4 => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

function moved([x, y, z]: number[], m: number[]): vec3 {
  const along = (axis: number): number => m[axis] * x + m[axis + 4] * y + m[axis + 8] * z + m[axis + 12];
  return [along(0), along(1), along(2)];
}

const instancingOf = (node: Node): InstancedMesh | null => node.getExtension(EXTMeshGPUInstancing.EXTENSION_NAME);
const copiesAt = (node: Node): number => instancingOf(node)?.listAttributes().at(0)?.getCount() ?? 1;
const cornersOf = (part: Primitive): number => (part.getIndices() ?? part.getAttribute("POSITION"))?.getCount() ?? 0;

/** A point or a stretch of line counts as a triangle. */
function trianglesOf(part: Primitive): number {
  const { LINES, TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN } = Primitive.Mode;
  const mode = part.getMode();
  const corners = cornersOf(part);
  if (mode === TRIANGLE_STRIP || mode === TRIANGLE_FAN) return Math.max(0, corners - 2);
  return Math.floor(corners / (mode === TRIANGLES ? 3 : mode === LINES ? 2 : 1));
}

/** A mesh counts once for each time that it is drawn. */
export function countDrawn(scene: Scene): { triangles: number; vertices: number } {
  const count = { triangles: 0, vertices: 0 };
  scene.traverse((node) => {
    for (const part of node.getMesh()?.listPrimitives() ?? []) {
      count.triangles += trianglesOf(part) * copiesAt(node);
      count.vertices += (part.getAttribute("POSITION")?.getCount() ?? 0) * copiesAt(node);
    }
  });
  return count;
}

function instancesOf(node: Node): mat4[] {
  const instancing = instancingOf(node);
  return Array.from({ length: copiesAt(node) }, (_, i) =>
    MathUtils.compose(
      instancing?.getAttribute("TRANSLATION")?.getElement<vec3>(i, [0, 0, 0]) ?? [0, 0, 0],
      instancing?.getAttribute("ROTATION")?.getElement<vec4>(i, [0, 0, 0, 1]) ?? [0, 0, 0, 1],
      instancing?.getAttribute("SCALE")?.getElement<vec3>(i, [1, 1, 1]) ?? [1, 1, 1],
      identity(),
    ),
  );
}

/** From a vertex's index and its place in the mesh, to each place where it is drawn. */
type Placer = (vertex: number, point: number[]) => vec3[];

/** A skinned mesh goes where its joints take it. Its own node's place and scale count for nothing. */
function placerOf(node: Node, part: Primitive): Placer {
  const skin = node.getSkin();
  const indexes = part.getAttribute("JOINTS_0");
  const weights = part.getAttribute("WEIGHTS_0");
  if (!skin || !indexes || !weights) {
    const world = node.getWorldMatrix();
    const instances = instancesOf(node);
    return (_, point) => instances.map((instance) => moved(moved(point, instance), world));
  }
  const joints = skin.listJoints().map((joint, i) => ({
    unbind: skin.getInverseBindMatrices()?.getElement(i, identity()) ?? identity(),
    world: joint.getWorldMatrix(),
  }));
  return (vertex, point) => {
    const given = weights.getElement<number[]>(vertex, []);
    const total = given.reduce((sum, weight) => sum + weight, 0);
    // As three does, it scales the weights to add up to one, and gives a vertex without any to its first joint.
    const shares = total > 0 ? given.map((weight) => weight / total) : [1];
    const place: vec3 = [0, 0, 0];
    for (const [i, index] of indexes.getElement<number[]>(vertex, []).entries()) {
      if (!shares[i]) continue;
      const pulled = moved(moved(point, joints[index].unbind), joints[index].world);
      for (const axis of [0, 1, 2]) place[axis] += pulled[axis] * shares[i];
    }
    return [place];
  };
}

function* pointsOf(node: Node, part: Primitive): Generator<vec3> {
  const positions = part.getAttribute("POSITION");
  if (!positions) return;
  const weights = node.getWeights().length > 0 ? node.getWeights() : (node.getMesh()?.getWeights() ?? []);
  const morphs = part.listTargets().flatMap((target, i) => {
    const shifts = target.getAttribute("POSITION");
    return shifts && weights[i] ? [{ shifts, weight: weights[i] }] : [];
  });
  const place = placerOf(node, part);
  for (const vertex of new Set<number>(part.getIndices()?.getArray() ?? Array(positions.getCount()).keys())) {
    const point = positions.getElement<number[]>(vertex, []);
    for (const { shifts, weight } of morphs)
      for (const [axis, shift] of shifts.getElement<number[]>(vertex, []).entries()) point[axis] += shift * weight;
    yield* place(vertex, point);
  }
}

export function boundsOf(scene: Scene): bbox {
  const min: vec3 = [Infinity, Infinity, Infinity];
  const max: vec3 = [-Infinity, -Infinity, -Infinity];
  scene.traverse((node) => {
    for (const part of node.getMesh()?.listPrimitives() ?? [])
      for (const point of pointsOf(node, part))
        for (const axis of [0, 1, 2]) {
          // A stray vertex that is not a number is not drawn, and fails both tests.
          if (point[axis] < min[axis]) min[axis] = point[axis];
          if (point[axis] > max[axis]) max[axis] = point[axis];
        }
  });
  return { min, max };
}
