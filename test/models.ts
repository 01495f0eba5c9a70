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
