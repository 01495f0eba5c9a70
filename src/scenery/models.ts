/** The project's imported models, as parts that can be drawn like any other. */
import { type AnimationClip, AnimationMixer, LoadingManager, MeshBasicMaterial, type Object3D } from "three";
import { clone } from "three/addons/utils/SkeletonUtils.js";
import { lookup, type Table } from "../engine/model/ids";
import type { Look } from "../engine/model/look";
import type { Asset } from "../engine/model/project";
import type { Part } from "./batch";
import { guessClip } from "./clip-names";
import { partsIn } from "./model-parts";

export interface Model {
  /** As its file has it. Each of the file's nodes has its number there as `userData.node`. */
  scene: Object3D;
  /** No two have the same name. */
  clips: AnimationClip[];
  /** As it stands while no clip plays, and the same in parts. */
  rest: Object3D;
  parts: Part[];
}

const loaded = new WeakMap<Asset, Model>();
const loading = new WeakMap<Asset, Promise<void>>();
const listeners = new Set<() => void>();

let assets = (): Table<Asset> => ({});
let reportDamage: ((asset: Asset) => void) | undefined;
let isBare = false;

/**
 * Says where this thread's project keeps its files. A damaged model is drawn as a plain shape.
 * A thread that only poses models takes them `bare`, without materials, as Node cannot decode pictures.
 */
export function takeModelsFrom(source: typeof assets, onDamaged?: typeof reportDamage, { bare = false } = {}): void {
  assets = source;
  reportDamage = onDamaged;
  isBare = bare;
}

export function onModelLoaded(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Looks choose clips by name. A namesake that comes later gets a number. */
function nameApart(clips: AnimationClip[]): void {
  const taken = new Set<string>();
  for (const clip of clips) {
    const { name } = clip;
    for (let number = 2; taken.has(clip.name); number++) clip.name = `${name} ${number}`;
    taken.add(clip.name);
  }
}

/** A rigged figure is modelled with its arms out. It rests as its idle clip begins, and so looks as it does in a story. */
function restOf(scene: Object3D, clips: AnimationClip[]): Object3D {
  const names = clips.map(({ name }) => name);
  const idle = guessClip("idle", names);
  if (idle === undefined) return scene;
  const rest = clone(scene);
  const mixer = new AnimationMixer(rest);
  mixer.clipAction(clips[names.indexOf(idle)]).play();
  mixer.update(0);
  return rest;
}

export const bytesOf = async ({ data }: Asset): Promise<ArrayBuffer> =>
  (await fetch(`data:;base64,${data}`)).arrayBuffer();

async function load(asset: Asset): Promise<void> {
  try {
    const { GLTFLoader } = await import("three/addons/loaders/GLTFLoader.js");
    // A project file may come from anywhere, and no model in it may make the studio fetch an address.
    const manager = new LoadingManager().setURLModifier((url) => (/^(blob|data):/.test(url) ? url : "data:,"));
    const loader = new GLTFLoader(manager);
    if (isBare) loader.register(() => ({ name: "bare", loadMaterial: async () => new MeshBasicMaterial() }));
    const { scene, animations: clips, parser } = await loader.parseAsync(await bytesOf(asset), "");
    const nodes: Object3D[] = await parser.getDependencies("node");
    // A clip finds a nameless node by its uuid, which a copy of the node does not keep.
    scene.traverse((node) => Object.assign(node, { name: node.name || node.uuid, userData: {} }));
    for (const [number, node] of nodes.entries()) node.userData.node = number;
    nameApart(clips);
    const rest = restOf(scene, clips);
    loaded.set(asset, { scene, clips, rest, parts: partsIn(rest) });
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
