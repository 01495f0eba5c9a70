import { Document, WebIO } from "@gltf-transform/core";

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
