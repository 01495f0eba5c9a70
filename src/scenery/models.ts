/** The project's imported models, as parts that can be drawn like any other. */
import {
  type AnimationClip,
  type BufferGeometry,
  Float32BufferAttribute,
  LoadingManager,
  Mesh,
  MeshLambertMaterial,
  MeshStandardMaterial,
  type Object3D,
  Vector3,
} from "three";
import { lookup, type Table } from "../engine/model/ids";
import type { Look } from "../engine/model/look";
import type { Asset } from "../engine/model/project";
import type { Part } from "./batch";

export interface Model {
  /** As it stands at rest. */
  parts: Part[];
  scene: Object3D;
  clips: AnimationClip[];
}

const loaded = new WeakMap<Asset, Model>();
const loading = new WeakMap<Asset, Promise<void>>();
const listeners = new Set<() => void>();

let assets = (): Table<Asset> => ({});
let reportDamage: ((asset: Asset) => void) | undefined;

/** Says where this thread's project keeps its files. A damaged model is drawn as a plain shape. */
export function takeModelsFrom(source: typeof assets, onDamaged?: typeof reportDamage): void {
  assets = source;
  reportDamage = onDamaged;
}

export function onModelLoaded(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** The mesh as it stands at rest, with its skeleton and its parents' transforms worked in. */
function baked(mesh: Mesh): BufferGeometry {
  const geometry = mesh.geometry.clone();
  const vertex = new Vector3();
  const { count } = geometry.getAttribute("position");
  const positions = new Float32Array(count * 3);
  for (let i = 0; i < count; i++) mesh.getVertexPosition(i, vertex).toArray(positions, i * 3);
  geometry.morphAttributes = {};
  return geometry.setAttribute("position", new Float32BufferAttribute(positions, 3)).applyMatrix4(mesh.matrixWorld);
}

function partsIn(scene: Object3D): Part[] {
  const parts: Part[] = [];
  scene.updateMatrixWorld(true);
  scene.traverse((node) => {
    if (!(node instanceof Mesh)) return;
    const source =
      node.material instanceof MeshStandardMaterial ? node.material : new MeshStandardMaterial().copy(node.material);
    const { color, map, emissive, vertexColors, side, opacity, transparent, alphaTest, flatShading } = source;
    const material = new MeshLambertMaterial({
      color,
      map,
      emissive,
      vertexColors,
      side,
      opacity,
      transparent,
      alphaTest,
      flatShading,
    });
    node.material = material;
    parts.push([{ geometry: baked(node), material }, [1, 1, 1], [0, 0, 0], "model"]);
  });
  return parts;
}

async function load(asset: Asset): Promise<void> {
  try {
    const { GLTFLoader } = await import("three/addons/loaders/GLTFLoader.js");
    const bytes = await (await fetch(`data:;base64,${asset.data}`)).arrayBuffer();
    // A project file may come from anywhere, and no model in it may make the studio fetch an address.
    const manager = new LoadingManager().setURLModifier((url) => (/^(blob|data):/.test(url) ? url : "data:,"));
    const { scene, animations } = await new GLTFLoader(manager).parseAsync(bytes, "");
    loaded.set(asset, { parts: partsIn(scene), scene, clips: animations });
    listeners.forEach((listener) => listener());
  } catch {
    reportDamage?.(asset);
  }
}

const loadOnce = (asset: Asset): Promise<void> | undefined =>
  loading.get(asset) ?? loading.set(asset, load(asset)).get(asset);

export const loadModels = (): Promise<unknown> =>
  Promise.all(
    Object.values(assets())
      .filter(({ type }) => type === "model")
      .map(loadOnce),
  );

/** Undefined without a model, and until it has loaded. */
export function modelOf({ model }: Look): Model | undefined {
  const asset = model === undefined ? undefined : lookup(assets(), model);
  if (asset?.type !== "model") return undefined;
  void loadOnce(asset);
  return loaded.get(asset);
}
