/** Takes from a document what the stage will draw and play, and says what stays behind. */
import {
  type AnimationChannel,
  Document,
  type Material,
  type Node,
  type Property,
  type Scene,
} from "@gltf-transform/core";
import {
  KHRMaterialsPBRSpecularGlossiness,
  KHRNodeVisibility,
  type PBRSpecularGlossiness,
  type Visibility,
} from "@gltf-transform/extensions";
import { listOf } from "../../engine/logic/describe";
import { copierInto, declareExtensions, extensionsOf, SILENT } from "./documents";

const GLOSSINESS = KHRMaterialsPBRSpecularGlossiness.EXTENSION_NAME;
const VISIBILITY = KHRNodeVisibility.EXTENSION_NAME;

/** three no longer reads this older kind of material, and would draw it white. Returns whether it was one. */
function convertGlossiness(material: Material): boolean {
  const old = material.getExtension<PBRSpecularGlossiness>(GLOSSINESS);
  if (!old) return false;
  const info = old.getDiffuseTextureInfo();
  material
    .setBaseColorFactor(old.getDiffuseFactor())
    .setBaseColorTexture(old.getDiffuseTexture())
    .setMetallicRoughnessTexture(null)
    .setMetallicFactor(0)
    .setRoughnessFactor(old.getSpecularGlossinessTexture() ? 1 : 1 - old.getGlossinessFactor());
  if (info) material.getBaseColorTextureInfo()?.copy(info);
  old.dispose();
  return true;
}

function topOf(node: Node): Node {
  const line = new Set([node]);
  let top = node;
  for (let parent = top.getParentNode(); parent; parent = top.getParentNode()) {
    if (line.has(parent)) throw new Error("A node is inside itself.");
    line.add((top = parent));
  }
  return top;
}

function nodesIn(scene: Scene): Node[] {
  const nodes: Node[] = [];
  scene.traverse((node) => nodes.push(node));
  return nodes;
}

/** The scene that a viewer would show, with any joints that were left outside it. Without one, it is all the nodes. */
function mainScene(document: Document): Scene {
  const root = document.getRoot();
  const given = root.getDefaultScene() ?? root.listScenes().at(0);
  const scene = given ?? document.createScene();
  const wanted = given ? nodesIn(scene).flatMap((node) => node.getSkin()?.listJoints() ?? []) : root.listNodes();
  for (const top of new Set(wanted.map(topOf))) if (!scene.listChildren().includes(top)) scene.addChild(top);
  return scene;
}

export function extract(source: Document): { document: Document; scene: Scene; notes: string[] } {
  const root = source.getRoot();
  const notes: string[] = [];
  const main = mainScene(source);
  const nodes = new Set(nodesIn(main));
  if (root.listScenes().length > 1) notes.push(`Of its ${root.listScenes().length} scenes, only the main one is kept.`);
  if (root.listCameras().length > 0) notes.push("Its cameras are left out.");
  if (root.listMaterials().filter(convertGlossiness).length > 0)
    notes.push("Its specular-glossiness materials keep their colours, and lose their specular colours and maps.");
  const hidden = [...nodes].filter((node) => node.getExtension<Visibility>(VISIBILITY)?.getVisible() === false);
  if (hidden.length > 0) notes.push("Its hidden parts are left out.");
  for (const node of hidden) node.traverse((each) => each.setMesh(null).setSkin(null));
  for (const node of nodes) node.setCamera(null).setExtension(VISIBILITY, null);

  const document = new Document().setLogger(SILENT);
  const copies = new Map<Property, Property>();
  const buffer = document.createBuffer();
  const copy = copierInto(document, buffer, () => copies);
  declareExtensions(document, extensionsOf(source));
  Object.assign(document.getRoot().getAsset(), root.getAsset());
  const scene = copy(main);
  const isPlayed = (channel: AnimationChannel): boolean => {
    const target = channel.getTargetNode();
    return target !== null && nodes.has(target);
  };
  const idle: string[] = [];
  for (const [i, clip] of root.listAnimations().entries()) {
    for (const channel of clip.listChannels()) if (!isPlayed(channel)) channel.dispose();
    const used = new Set(clip.listChannels().map((channel) => channel.getSampler()));
    for (const sampler of clip.listSamplers()) if (!used.has(sampler)) sampler.dispose();
    if (used.size > 0) copy(clip);
    else idle.push(`“${clip.getName() || `clip ${i + 1}`}”`);
  }
  if (idle.length > 0) notes.push(`Clips that move none of its parts are left out: ${listOf(idle)}.`);
  document.getRoot().setDefaultScene(scene);
  for (const accessor of document.getRoot().listAccessors()) accessor.setBuffer(buffer);
  return { document, scene, notes };
}
