/** Turns a posed model into parts that a batch can draw, with its morphs, joints, instances and transforms worked in. */
import {
  type BufferGeometry,
  Color,
  Float32BufferAttribute,
  InstancedMesh,
  Line,
  LineLoop,
  LineSegments,
  Matrix4,
  Mesh,
  type Object3D,
  Points,
  Vector3,
  Vector4,
} from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import type { Mesh as Solid, Part } from "./batch";

/** A tangent's fourth number, and a colour's, is not one that moves. */
function posed(mesh: Mesh): BufferGeometry {
  const geometry = mesh.geometry.clone();
  const vector = new Vector3();
  for (const name of ["position", "normal", "tangent", "color"].filter((each) => geometry.hasAttribute(each))) {
    const source = mesh.geometry.getAttribute(name);
    // As floats, since quantised numbers have no room to be moved in.
    const values = new Float32BufferAttribute(source.count * source.itemSize, source.itemSize);
    for (let i = 0; i < source.count; i++) {
      mesh.getVertexAttribute(name, i, vector).toArray(values.array, i * source.itemSize);
      if (source.itemSize === 4) values.setW(i, source.getW(i));
    }
    geometry.setAttribute(name, values);
  }
  geometry.morphAttributes = {};
  return geometry.deleteAttribute("skinIndex").deleteAttribute("skinWeight");
}

/** A mirror turns triangles inside out. three allows for one in an object's matrix, but not in its vertices. */
function turnInsideOut(geometry: BufferGeometry): void {
  const corners = Array.from(geometry.index?.array ?? Array(geometry.getAttribute("position").count).keys());
  for (let i = 0; i + 2 < corners.length; i += 3) [corners[i], corners[i + 2]] = [corners[i + 2], corners[i]];
  geometry.setIndex(corners);
}

function placed(geometry: BufferGeometry, matrix: Matrix4, isSurface = true): BufferGeometry {
  if (isSurface && matrix.determinant() < 0) turnInsideOut(geometry);
  return geometry.applyMatrix4(matrix);
}

function tint(geometry: BufferGeometry, { r, g, b }: Color): void {
  const { count } = geometry.getAttribute("position");
  const own = geometry.hasAttribute("color") ? geometry.getAttribute("color") : undefined;
  const colors = new Float32BufferAttribute(count * 4, 4);
  for (let i = 0; i < count; i++) {
    const color = own
      ? new Vector4(own.getX(i), own.getY(i), own.getZ(i), own.itemSize > 3 ? own.getW(i) : 1)
      : undefined;
    new Vector4(r, g, b, 1).multiply(color ?? new Vector4(1, 1, 1, 1)).toArray(colors.array, i * 4);
  }
  geometry.setAttribute("color", colors);
}

function mergedInstances(mesh: InstancedMesh): Solid {
  const one = posed(mesh);
  if (!one.index) one.setIndex([...Array(one.getAttribute("position").count).keys()]);
  const copies = Array.from({ length: mesh.count }, (_, i) => {
    const copy = one.clone();
    if (mesh.instanceColor) tint(copy, mesh.getColorAt(i, new Color()));
    return placed(copy, mesh.getMatrixAt(i, new Matrix4()).premultiply(mesh.matrixWorld));
  });
  const [material] = [mesh.material].flat();
  return {
    geometry: mergeGeometries(copies),
    material: mesh.instanceColor ? Object.assign(material.clone(), { vertexColors: true }) : material,
  };
}

function solidOf(node: Object3D): Solid | undefined {
  if (node instanceof InstancedMesh) return mergedInstances(node);
  if (node instanceof Mesh) return { geometry: placed(posed(node), node.matrixWorld), material: node.material };
  if (!(node instanceof Line || node instanceof Points)) return undefined;
  const mesh = Object.assign(new Mesh(node.geometry), { morphTargetInfluences: node.morphTargetInfluences });
  return {
    geometry: placed(posed(mesh), node.matrixWorld, false),
    material: node.material,
    drawnAs: {
      isMesh: false,
      isPoints: node instanceof Points,
      isLine: node instanceof Line,
      isLineSegments: node instanceof LineSegments,
      isLineLoop: node instanceof LineLoop,
    },
  };
}

export function partsIn(model: Object3D): Part[] {
  const parts: Part[] = [];
  model.updateMatrixWorld(true);
  model.traverse((node) => {
    const solid = solidOf(node);
    if (solid?.geometry.hasAttribute("position")) parts.push([solid, [1, 1, 1], [0, 0, 0], "model"]);
  });
  return parts;
}
