/** Puts imported models into an exported scene as their files have them, with their materials, pictures, skins and morphs. */
import { type Document, Material, type Node, type Property, PropertyType, type Scene } from "@gltf-transform/core";
import { Color, Matrix4 } from "three";
import { rows, type Table } from "../engine/model/ids";
import type { Asset } from "../engine/model/project";
import { copierInto, declareExtensions, extensionsOf, modelIo } from "../formats/gltf/documents";
import type { Piece } from "../scenery/batch";
import { bytesOf, type Model, modelOf } from "../scenery/models";
import type { GltfWriter } from "./gltf-writer";
import { type ModelPose, poseOf } from "./recorder";

const WHITE = new Color(1, 1, 1);
/** Each use of a model has these to itself. The next are shared by the uses in one tint, and the rest by all. */
const OWN: string[] = [PropertyType.NODE, PropertyType.SKIN];
const TINTED: string[] = [PropertyType.MESH, PropertyType.PRIMITIVE, PropertyType.MATERIAL];

interface Source {
  document: Document;
  scene: Scene;
  shared: Map<Property, Property>;
  byTint: Map<number, Map<Property, Property>>;
}

async function sourceOf(asset: Asset): Promise<Source> {
  const io = modelIo();
  const { json, resources } = await io.binaryToJSON(new Uint8Array(await bytesOf(asset)));
  const document = await io.readJSON({ json: { ...json, extensionsRequired: [] }, resources });
  const root = document.getRoot();
  for (const node of root.listNodes()) node.setCamera(null).setExtras({});
  return { document, scene: root.getDefaultScene() ?? root.listScenes()[0], shared: new Map(), byTint: new Map() };
}

export class ModelWriter {
  private readonly sources = new Map<Model, Source>();
  private readonly bySolid = new Map<Piece["solid"], Model>();

  constructor(private readonly writer: GltfWriter) {}

  /** The models must have loaded. */
  async read(assets: Table<Asset>, onDamaged: (asset: Asset) => void): Promise<void> {
    for (const [id, asset] of rows(assets)) {
      const model = modelOf({ model: id });
      const source = model && (await sourceOf(asset).catch(() => onDamaged(asset)));
      if (!model || !source) continue;
      this.sources.set(model, source);
      for (const [solid] of model.parts) this.bySolid.set(solid, model);
    }
  }

  /** The model that a piece is part of, if it can be written. */
  modelWith({ solid }: Piece): Model | undefined {
    return this.bySolid.get(solid);
  }

  addAtRest(parent: Node, model: Model, tint: Color): void {
    this.add(parent, model, [0], [poseOf(model.rest)], tint);
  }

  /** `poses` has one for each of `times`. Where it lacks one, the model stays as it was. */
  add(parent: Node, model: Model, times: number[], poses: (ModelPose | undefined)[], tint = WHITE): void {
    const source = this.sources.get(model);
    if (!source) return;
    const { writer } = this;
    const own = new Map<Property, Property>();
    const tinted = source.byTint.get(tint.getHex()) ?? new Map<Property, Property>();
    const isNewTint = tinted.size === 0;
    source.byTint.set(tint.getHex(), tinted);
    declareExtensions(writer.document, extensionsOf(source.document));
    const copy = copierInto(writer.document, writer.buffer, ({ propertyType }) =>
      OWN.includes(propertyType) ? own : TINTED.includes(propertyType) ? tinted : source.shared,
    );
    for (const node of source.scene.listChildren()) parent.addChild(copy(node));
    for (const material of isNewTint ? tinted.values() : []) {
      if (!(material instanceof Material)) continue;
      const [red, green, blue, alpha] = material.getBaseColorFactor();
      material.setBaseColorFactor([red * tint.r, green * tint.g, blue * tint.b, alpha]);
    }

    let latest = poses.find(Boolean);
    const held = times.map((_, i) => (latest = poses[i] ?? latest));
    for (const [number, node] of source.document.getRoot().listNodes().entries()) {
      const states = held.flatMap((pose) => pose?.get(number) ?? []);
      if (states.length === 0 || !own.has(node)) continue;
      const moments = states.every((state) => state === states[0]) ? times.slice(0, 1) : times;
      const unit = new Matrix4().fromArray(node.getParentNode()?.getWorldMatrix() ?? new Matrix4().elements);
      const matrices = states.map(({ matrix }) => matrix);
      writer.place(copy(node), moments, matrices, unit.getMaxScaleOnAxis());
      if (states[0].weights.length === 0) continue;
      const weights = moments.map((_, i) => states[i].weights);
      writer.track(copy(node).setWeights(weights[0]), "weights", moments, weights);
    }
  }
}
