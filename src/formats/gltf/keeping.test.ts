/** What an import keeps, and what it says of the rest. */
import { getBounds } from "@gltf-transform/core";
import { EXTMeshGPUInstancing, EXTMeshoptCompression, KHRDracoMeshCompression } from "@gltf-transform/extensions";
import { decode } from "fast-png";
import validator from "gltf-validator";
import { MeshoptEncoder } from "meshoptimizer/encoder";
import { describe, expect, test } from "vitest";
import { boxDocument, faultyModel, gltfFile, jsonOfGlb, packedBox, pictureFile, plainPng } from "../../../test/models";
import { LIMITS } from "../../engine/model/limits";
import { modelIo } from "./documents";
import { readModel } from "./read-model";

/** Whatever is imported must come out as valid glTF. */
async function imported(...files) {
  const model = await readModel(files);
  const { issues } = await validator.validateBytes(model.bytes);
  expect(issues.messages.filter(({ severity }) => severity === 0)).toEqual([]);
  const root = (await modelIo().readBinary(model.bytes)).getRoot();
  return { ...model, root, json: jsonOfGlb(model.bytes) };
}
const changedBox = async (change) => gltfFile(await boxDocument(), change);
const rounded = (numbers) => numbers.map((number) => Math.round(number * 100) / 100 + 0);
const topOf = ({ root }) => rounded(getBounds(root.getDefaultScene()).max);
const dataUri = (bytes) => `data:application/octet-stream;base64,${Buffer.from(bytes).toString("base64")}`;

function instanced(document, count) {
  const places = new Float32Array(count * 3).map((_, i) => (i % 3 === 0 ? i / 3 : 0));
  const root = document.getRoot();
  const accessor = document.createAccessor().setType("VEC3").setArray(places).setBuffer(root.listBuffers()[0]);
  const batch = document.createExtension(EXTMeshGPUInstancing).createInstancedMesh();
  root.listNodes()[0].setExtension("EXT_mesh_gpu_instancing", batch.setAttribute("TRANSLATION", accessor));
  return document;
}

describe("materials", () => {
  test("an unlit material and a texture's transform are kept, required or not", async () => {
    const materialOf = async (fault) => (await imported(faultyModel(fault))).json.materials[0];
    const transformOf = async (fault) =>
      (await materialOf(fault)).pbrMetallicRoughness.baseColorTexture.extensions.KHR_texture_transform;
    expect((await materialOf("unlit-refused")).extensions).toEqual({ KHR_materials_unlit: {} });
    expect(await transformOf("mapping-node")).toEqual({ scale: [2, 2] });
    expect(await transformOf("texture-transform-dropped")).toEqual({ offset: [0.5, 0], scale: [0.5, 1] });
  });

  test("every extension that three draws is kept, even if the file does not declare it", async () => {
    const slot = { index: 0, extensions: { KHR_texture_transform: { rotation: 1 } } };
    const extensions = {
      EXT_materials_bump: { bumpFactor: 2, bumpTexture: slot },
      KHR_materials_anisotropy: { anisotropyStrength: 0.5 },
      KHR_materials_clearcoat: { clearcoatFactor: 0.5, clearcoatTexture: slot },
      KHR_materials_diffuse_roughness: { diffuseRoughnessFactor: 0.5, diffuseRoughnessTexture: slot },
      KHR_materials_dispersion: { dispersion: 0.5 },
      KHR_materials_emissive_strength: { emissiveStrength: 3 },
      KHR_materials_ior: { ior: 1.2 },
      KHR_materials_iridescence: { iridescenceFactor: 0.5 },
      KHR_materials_sheen: { sheenColorFactor: [1, 0, 0], sheenColorTexture: slot },
      KHR_materials_specular: { specularFactor: 0.5 },
      KHR_materials_transmission: { transmissionFactor: 0.5 },
      KHR_materials_volume: { thicknessFactor: 0.5 },
    };
    const material = { extensions, normalTexture: slot, occlusionTexture: slot, emissiveTexture: slot };
    const { bytes, notes } = await readModel([await changedBox((json) => (json.materials = [material]))]);
    expect([jsonOfGlb(bytes).materials[0], notes]).toMatchObject([material, []]);
  });

  test("a specular-glossiness material keeps its colour and its picture", async () => {
    const old = { diffuseFactor: [1, 0, 0, 1], diffuseTexture: { index: 0 }, glossinessFactor: 0.75 };
    const { json, notes } = await imported(
      await changedBox((json) => (json.materials = [{ extensions: { KHR_materials_pbrSpecularGlossiness: old } }])),
    );
    expect(json.materials[0]).toEqual({
      pbrMetallicRoughness: {
        baseColorFactor: [1, 0, 0, 1],
        baseColorTexture: { index: 0 },
        metallicFactor: 0,
        roughnessFactor: 0.25,
      },
    });
    expect(notes).toEqual([expect.stringContaining("specular-glossiness")]);
  });
});

describe("size", () => {
  const standOf = ({ root }) => root.getDefaultScene().listChildren()[0];

  test("a skinned figure is measured through its joints", async () => {
    const model = await imported(faultyModel("skinned-size"));
    expect(rounded([...standOf(model).getScale(), ...standOf(model).getTranslation()])).toEqual([1, 1, 1, 0, 0, 0]);
  });

  test("instances and a morph's resting weight count", async () => {
    const row = await imported(await gltfFile(instanced(await boxDocument(), 5)));
    expect(rounded(standOf(row).getTranslation())).toEqual([-2, 0, 0]);
    const swollen = await imported(
      await changedBox(({ meshes: [mesh] }) => {
        mesh.primitives[0].targets = [{ POSITION: mesh.primitives[0].attributes.POSITION }];
        mesh.weights = [99];
      }),
    );
    expect(swollen.notes).toEqual([expect.stringContaining("It measured 180 m")]);
  });
});

describe("compression", () => {
  test.each([
    ["draco", "etc1s.ktx2"],
    ["meshopt", "uastc.ktx2"],
  ])("%s and %s are unpacked into plain glTF", async (method, picture) => {
    const model = await imported({ name: "box.glb", bytes: await packedBox(method, picture) });
    expect([topOf(model), model.json.extensionsUsed, model.notes]).toEqual([[0.45, 1.8, 0.45], undefined, []]);
    const { width, data } = decode(model.root.listTextures()[0].getImage());
    const levels = (pixel) => [...pixel].map((value) => Math.round(value / 128));
    expect([width, levels(data.slice(0, 4)), levels(data.slice(-4))]).toEqual([16, [2, 0, 2, 2], [0, 2, 2, 1]]);
  });

  test("the newer meshopt extension is unpacked too", async () => {
    await MeshoptEncoder.ready;
    const corners = new Uint8Array(Int16Array.of(0, 0, 0, 0, 2, 0, 0, 0, 0, 3, 0, 0).buffer);
    const packed = MeshoptEncoder.encodeGltfBuffer(corners, 3, 8, "ATTRIBUTES", 1);
    const view = { buffer: 0, byteLength: packed.length, byteStride: 8, count: 3, mode: "ATTRIBUTES" };
    const json = {
      asset: { version: "2.0" },
      extensionsRequired: ["KHR_meshopt_compression", "KHR_mesh_quantization"],
      buffers: [
        { uri: dataUri(packed), byteLength: packed.length },
        { uri: "absent.bin", byteLength: 24, extensions: { KHR_meshopt_compression: { fallback: true } } },
      ],
      bufferViews: [{ buffer: 1, byteLength: 24, byteStride: 8, extensions: { KHR_meshopt_compression: view } }],
      accessors: [{ bufferView: 0, componentType: 5122, count: 3, type: "VEC3" }],
      meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
      nodes: [{ mesh: 0 }],
    };
    const model = await imported({ name: "a.gltf", bytes: new TextEncoder().encode(JSON.stringify(json)) });
    expect([topOf(model), model.json.extensionsRequired]).toEqual([[1, 3, 0], ["KHR_mesh_quantization"]]);
  });

  test("a small file cannot unpack into more than the limits allow", async () => {
    const crowd = instanced(await boxDocument(), 50_000);
    await expect(readModel([await gltfFile(crowd)])).rejects.toThrow("triangles, and this has 600000");

    const dense = await boxDocument();
    const indices = dense.getRoot().listMeshes()[0].listPrimitives()[0].getIndices();
    indices.setArray(new Uint16Array(3 * 500_001).map((_, i) => i % 3));
    dense.createExtension(KHRDracoMeshCompression).setRequired(true).setEncoderOptions({ method: 0 });
    const lying = await gltfFile(dense, (json) => json.accessors.forEach((accessor) => (accessor.count = 3)));
    await expect(readModel([lying])).rejects.toThrow("triangles, and this has 500001");

    const heavy = await boxDocument();
    heavy.createExtension(EXTMeshoptCompression).setRequired(true);
    const [part] = heavy.getRoot().listMeshes()[0].listPrimitives();
    for (const accessor of part.listAttributes()) {
      const array = new Float32Array(Math.ceil(LIMITS.modelBytes / 32) * accessor.getElementSize());
      array.set(accessor.getArray());
      accessor.setArray(array);
    }
    const small = await gltfFile(heavy);
    expect(small.bytes.length).toBeLessThan(LIMITS.modelBytes / 20);
    await expect(readModel([small])).rejects.toThrow("at most 20 MB, and unpacked");
  });

  test("a KTX2 picture beyond the limit is refused before it is unpacked", async () => {
    const vast = pictureFile("etc1s.ktx2");
    new DataView(vast.buffer).setUint32(20, 16_384, true);
    const file = await changedBox((json) => (json.images[0].uri = dataUri(vast)));
    await expect(readModel([file])).rejects.toThrow("at most 8192 pixels a side, and one here is 16384 by 16");
  });
});

describe("pictures", () => {
  test("a model is imported without a picture that was not chosen, and with it when it is", async () => {
    const crate = faultyModel("glb-outside-texture");
    const bare = await imported(crate);
    expect([bare.missing, bare.json.images]).toEqual([["Paint/atlas.png"], undefined]);
    expect(bare.notes).toEqual([expect.stringMatching(/not chosen.*“Paint\/atlas.png”/)]);
    const whole = await imported({ name: "Atlas.PNG", bytes: plainPng(0, 0, 255) }, crate);
    expect([whole.notes, whole.json.images.length]).toEqual([[], 1]);
  });

  test("without its emission map, a surface does not glow white", async () => {
    const file = await changedBox((json) => {
      json.images[0].uri = "100% glow.png";
      json.materials = [{ emissiveFactor: [1, 1, 1], emissiveTexture: { index: 0 } }];
    });
    const { root, missing } = await imported(file);
    expect([root.listMaterials()[0].getEmissiveFactor(), missing]).toEqual([[0, 0, 0], ["100% glow.png"]]);
  });

  test("a picture is known by its bytes, and a fallback serves for one that is missing", async () => {
    const misnamed = await imported(
      await changedBox((json) => (json.images[0].uri = dataUri(pictureFile("yellow.webp")))),
    );
    expect([misnamed.json.images[0].mimeType, misnamed.json.extensionsRequired]).toEqual([
      "image/webp",
      ["EXT_texture_webp"],
    ]);
    const fallen = await imported(
      await changedBox((json) => {
        json.textures[0].extensions = { EXT_texture_webp: { source: json.images.push({ uri: "a.webp" }) - 1 } };
      }),
    );
    expect([fallen.json.images.map(({ mimeType }) => mimeType), fallen.notes]).toEqual([["image/png"], []]);
  });
});

test.each([
  ["“bark”", (json) => (json.images[0] = { name: "bark", uri: dataUri([1, 2, 3]) })],
  ["“leaf”", (json) => (json.images[0] = { name: "leaf", uri: dataUri(pictureFile("uastc.ktx2").slice(0, 200)) })],
  ["damaged", (json) => delete json.textures[0].source],
  ["Its lights", (json) => (json.extensionsRequired = ["KHR_lights_punctual"])],
  ["ACME_fur", (json) => (json.materials[0].extensions = { ACME_fur: {} })],
  ["Its cameras", (json) => (json.cameras = [{ type: "perspective", perspective: { yfov: 1, znear: 1 } }])],
  ["2 scenes", (json) => json.scenes.push({ nodes: [json.nodes.push({ mesh: 0 }) - 1] })],
  ["“Blink”", (json) => (json.animations = [{ name: "Blink", samplers: [], channels: [] }])],
  [
    "hidden parts",
    (json) =>
      json.scenes[0].nodes.push(
        json.nodes.push({ mesh: 0, extensions: { KHR_node_visibility: { visible: false } } }) - 1,
      ),
  ],
])("what is left out is said: %s", async (words, change) => {
  const { notes, json } = await imported(await changedBox(change));
  expect(notes).toEqual([expect.stringContaining(words)]);
  expect(json.nodes.filter(({ mesh }) => mesh !== undefined)).toHaveLength(1);
});

test("a clip that Mixamo named after itself takes its file's name", async () => {
  const text = new TextDecoder()
    .decode(faultyModel("clip-guess").bytes)
    .replace("Lie_Idle", "Armature|mixamo.com|Layer0");
  const { json } = await imported({ name: "Walking.gltf", bytes: new TextEncoder().encode(text) });
  expect(json.animations.at(-1).name).toBe("Walking");
});
