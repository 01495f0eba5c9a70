import { getBounds, WebIO } from "@gltf-transform/core";
import fc from "fast-check";
import validator from "gltf-validator";
import { expect, test } from "vitest";
import { pyramidGlb, pyramidGltf } from "../../../test/models";
import { InputError } from "../../engine/model/problem";
import { readModel } from "./read-model";

const text = (json) => new TextEncoder().encode(typeof json === "string" ? json : JSON.stringify(json));
const boundsOf = async ({ bytes }) => getBounds((await new WebIO().readBinary(bytes)).getRoot().getDefaultScene());

test("a model is stood on the ground at the origin, and is still valid glTF", async () => {
  const model = await readModel([{ name: "Pyramid.GLB", bytes: await pyramidGlb() }]);
  expect([model.name, await boundsOf(model)]).toEqual(["Pyramid", { min: [-1, 0, -1], max: [1, 2, 1] }]);
  expect((await validator.validateBytes(model.bytes)).issues.numErrors).toBe(0);
});

test("one made in centimetres is brought to a likely size", async () => {
  expect((await boundsOf(await readModel([{ name: "a.glb", bytes: await pyramidGlb(200) }]))).max[1]).toBeCloseTo(1.5);
});

test("a .gltf is packed together with the files that it refers to", async () => {
  const { json, resources } = await pyramidGltf();
  json.buffers[0].uri = "parts/Pyramid%20Data.bin";
  const files = [
    { name: "pyramid data.bin", bytes: Object.values(resources)[0] },
    { name: "a.gltf", bytes: text(`\uFEFF${JSON.stringify(json)}`) },
  ];
  expect((await boundsOf(await readModel(files))).max).toEqual([1, 2, 1]);
});

test.each([
  [() => "", "The file is empty"],
  [() => "solid cube", "not a glTF model"],
  [(json) => ({ ...json, asset: { version: "1.0" } }), "not a glTF 2 model"],
  [
    ({ asset }) => ({ asset, extensionsRequired: ["ACME_mesh_compression"] }),
    "needs the extension ACME_mesh_compression",
  ],
  [
    (json) => ({ ...json, buffers: [{ uri: "https://example.invalid/a.bin" }] }),
    "It refers to “https://example.invalid/a.bin”",
  ],
  [
    ({ asset }) => ({ asset, accessors: [{ count: 2e9, type: "VEC3", componentType: 5126 }] }),
    "at most 500000 triangles",
  ],
  [({ asset }) => ({ asset }), "nothing in it to draw"],
])("a bad model is refused with its cause (%#)", async (spoil, message) => {
  await expect(readModel([{ name: "a.gltf", bytes: text(spoil((await pyramidGltf()).json)) }])).rejects.toThrow(
    message,
  );
});

test("a damaged model is read, or refused as bad input", async () => {
  const whole = await pyramidGlb();
  await fc.assert(
    fc.asyncProperty(fc.nat(whole.length - 1), fc.nat(255), async (at, byte) => {
      const outcome = await readModel([{ name: "a.glb", bytes: whole.with(at, byte) }]).catch((error) => error);
      expect(outcome instanceof InputError || outcome.bytes.length > 0).toBe(true);
    }),
    { seed: 6, numRuns: 500 },
  );
});
