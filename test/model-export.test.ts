import { getBounds } from "@gltf-transform/core";
import validator from "gltf-validator";
import { expect, test } from "vitest";
import { exportProject } from "../src/exports/export";
import { modelIo } from "../src/formats/gltf/documents";
import { readModel } from "../src/formats/gltf/read-model";
import { ferry } from "./ferry";
import { faultyModel, tumblerGlb } from "./models";

/** The ferry's scene as glTF, with some of its people drawn by an imported model. */
async function sceneWith(file, ...wearers) {
  const data = Buffer.from((await readModel([file])).bytes).toString("base64");
  const objects = Object.fromEntries(wearers.map((id) => [id, { ...ferry.objects[id], look: { model: "own" } }]));
  const project = {
    ...ferry,
    objects: { ...ferry.objects, ...objects, cook: { ...(objects.cook ?? ferry.objects.cook), position: [6, 0] } },
    events: { ...ferry.events, greet: { ...ferry.events.greet, tree: { type: "go-to", who: "a", to: "b" } } },
    assets: { own: { label: "Own", type: "model", data } },
  };
  const { contents, notes } = await exportProject(project, { format: "gltf" }, {});
  expect(notes.join()).not.toContain("plain shape");
  const { issues } = await validator.validateBytes(contents);
  expect(issues.messages.filter(({ severity }) => severity === 0)).toEqual([]);
  const root = (await modelIo().readBinary(contents)).getRoot();
  const nodeOf = (id) => root.listNodes().find((node) => node.getExtras().id === id);
  function within(id) {
    const nodes = [];
    nodeOf(id).traverse((node) => nodes.push(node));
    return nodes;
  }
  const materialsOf = (id) =>
    within(id).flatMap((node) => (node.getMesh()?.listPrimitives() ?? []).map((each) => each.getMaterial()));
  return { root, nodeOf, within, materialsOf };
}

test("a textured model is in the exported scene at its size, and its picture is stored once", async () => {
  const { root, nodeOf, materialsOf } = await sceneWith(faultyModel("textured-export"), "keeper", "diver");
  expect(root.listTextures()).toHaveLength(1);
  for (const id of ["keeper", "diver"])
    expect(materialsOf(id).map((material) => material.getBaseColorTexture())).toEqual(root.listTextures());
  const { min, max } = getBounds(nodeOf("keeper"));
  expect(max[1] - min[1]).toBeCloseTo(1.8, 1);
});

test("an emission map and a texture's transform are exported too", async () => {
  const glowing = await sceneWith(faultyModel("emission-map"), "keeper");
  expect(glowing.materialsOf("keeper")[0].getEmissiveTexture()).not.toBeNull();
  const shifted = await sceneWith(faultyModel("texture-transform-dropped"), "keeper");
  const picture = shifted.materialsOf("keeper")[0].getBaseColorTextureInfo();
  expect(picture.getExtension("KHR_texture_transform").getOffset()).not.toEqual([0, 0]);
});

test("each figure has a skeleton of its own, which moves as its clips moved it", async () => {
  const { root, within } = await sceneWith({ name: "tumbler.glb", bytes: await tumblerGlb() }, "pilot", "cook");
  expect(root.listSkins()).toHaveLength(2);
  const moved = root.listAnimations()[0].listChannels();
  const bones = ["pilot", "cook"].map((id) => within(id).find((node) => node.getName() === "Spine"));
  expect(root.listSkins().map((skin) => skin.listJoints()[0])).toEqual(expect.arrayContaining(bones));
  expect(moved.some((channel) => channel.getTargetNode() === bones[0])).toBe(true);
});
