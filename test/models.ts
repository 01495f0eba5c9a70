import { readdirSync, readFileSync } from "node:fs";
import { Document, WebIO } from "@gltf-transform/core";
import {
  ALL_EXTENSIONS,
  EXTMeshoptCompression,
  EXTTextureWebP,
  KHRDracoMeshCompression,
  KHRTextureBasisu,
} from "@gltf-transform/extensions";
import draco from "draco3dgltf";
import { encode } from "fast-png";
import { MeshoptEncoder } from "meshoptimizer/encoder";

/** A red pyramid, `size` units across, standing away from the origin. */
function pyramid(size) {
  const document = new Document();
  const buffer = document.createBuffer().setURI("pyramid data.bin");
  const accessor = (type, array) => document.createAccessor().setType(type).setArray(array).setBuffer(buffer);
  const corners = [0, 0, 0, 1, 0, 0, 1, 0, 1, 0, 0, 1, 0.5, 1, 0.5].map((value) => value * size);
  const primitive = document
    .createPrimitive()
    .setAttribute("POSITION", accessor("VEC3", new Float32Array(corners)))
    .setIndices(accessor("SCALAR", new Uint16Array([1, 0, 4, 2, 1, 4, 3, 2, 4, 0, 3, 4])))
    .setMaterial(document.createMaterial().setBaseColorFactor([1, 0, 0, 1]));
  const node = document.createNode().setMesh(document.createMesh().addPrimitive(primitive));
  document.createScene().addChild(node.setTranslation([7, 3, -9]));
  return document;
}

export const pyramidGlb = (size = 2) => new WebIO().writeBinary(pyramid(size));

/** As a .gltf, and the .bin that it refers to. */
export const pyramidGltf = () => new WebIO().writeJSON(pyramid(2));

/** A green pyramid on one bone, with a clip that keeps it still, one that bobs it, and one that shrinks it to a third. */
export function tumblerGlb() {
  const document = pyramid(1.6);
  const root = document.getRoot();
  const [buffer] = root.listBuffers();
  const [node] = root.listNodes();
  const [scene] = root.listScenes();
  const [mesh] = root.listMeshes();
  const accessor = (type, array) => document.createAccessor().setType(type).setArray(array).setBuffer(buffer);
  const fives = (values) => Array(5).fill(values).flat();
  root.listMaterials()[0].setBaseColorFactor([0, 1, 0, 1]);
  mesh
    .listPrimitives()[0]
    .setAttribute("JOINTS_0", accessor("VEC4", new Uint8Array(20)))
    .setAttribute("WEIGHTS_0", accessor("VEC4", new Float32Array(fives([1, 0, 0, 0]))));
  const bone = document.createNode("Spine");
  scene.addChild(bone);
  node.setTranslation([0, 0, 0]).setSkin(document.createSkin().addJoint(bone));
  for (const [name, path, values] of [
    ["Idle", "scale", [1, 1, 1, 1, 1, 1]],
    ["Walking", "translation", [0, 0, 0, 0, 0.3, 0]],
    ["Take 001", "scale", Array(6).fill(0.33)],
  ]) {
    const sampler = document
      .createAnimationSampler()
      .setInput(accessor("SCALAR", new Float32Array([0, 1])))
      .setOutput(accessor("VEC3", new Float32Array(values)));
    const channel = document.createAnimationChannel().setTargetNode(bone).setTargetPath(path).setSampler(sampler);
    document.createAnimation(name).addSampler(sampler).addChannel(channel);
  }
  return new WebIO().writeBinary(document);
}

/** One of the small models on which the last release went wrong. */
export function faultyModel(fault) {
  const folder = `test/fixtures/faults/gltf-${fault}`;
  const [name] = readdirSync(folder);
  return { name, bytes: new Uint8Array(readFileSync(`${folder}/${name}`)) };
}

export const pictureFile = (name) => new Uint8Array(readFileSync(`test/fixtures/models/${name}`));

export const plainPng = (...color) => encode({ width: 1, height: 1, data: Uint8Array.of(...color, 255) });

export const jsonOfGlb = (bytes) =>
  JSON.parse(new TextDecoder().decode(bytes.subarray(20, 20 + Buffer.from(bytes).readUInt32LE(12))));

/** A textured box, 0.9 m wide and 1.8 m tall, as a document to be changed. */
export const boxDocument = () => new WebIO().readBinary(faultyModel("textured-export").bytes);

/** Compresses with the makers' own encoders, wherever the document asks for it. */
export async function compressingIo() {
  await MeshoptEncoder.ready;
  return new WebIO()
    .registerExtensions(ALL_EXTENSIONS)
    .registerDependencies({ "draco3d.encoder": await draco.createEncoderModule(), "meshopt.encoder": MeshoptEncoder });
}

/** The box with its mesh packed by Draco or meshopt, and with another picture. */
export async function packedBox(method, picture) {
  const document = await boxDocument();
  document.createExtension(method === "draco" ? KHRDracoMeshCompression : EXTMeshoptCompression).setRequired(true);
  const format = picture.split(".")[1];
  document.createExtension(format === "ktx2" ? KHRTextureBasisu : EXTTextureWebP).setRequired(true);
  document.getRoot().listTextures()[0].setImage(pictureFile(picture)).setMimeType(`image/${format}`);
  return (await compressingIo()).writeBinary(document);
}

/** As one .gltf with everything inside it, after `change` has been at its JSON. */
export async function gltfFile(document, change = (json) => json) {
  const { json, resources } = await (await compressingIo()).writeJSON(document);
  for (const each of [...json.buffers, ...(json.images ?? [])])
    if (each.uri)
      each.uri = `data:application/octet-stream;base64,${Buffer.from(resources[each.uri]).toString("base64")}`;
  change(json);
  return { name: "model.gltf", bytes: new TextEncoder().encode(JSON.stringify(json)) };
}
