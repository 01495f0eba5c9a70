import { readFileSync } from "node:fs";
import { expect, type Locator } from "@playwright/test";
import { countDrawing } from "../test/count-drawing.js";
import { faultyModel, packedBox, pyramidGlb, tumblerGlb } from "../test/models";
import { talk, withArc } from "../test/writing";
import { Builder } from "./builder";
import { type Studio, test } from "./studio";

async function importModel(studio: Studio, name: string, bytes: Uint8Array) {
  const choosing = new Builder(studio).choose(/^Model:/, "Import");
  const [chooser] = await Promise.all([studio.page.waitForEvent("filechooser"), choosing]);
  await chooser.setFiles({ name, mimeType: "model/gltf-binary", buffer: Buffer.from(bytes) });
}

/** How many pixels of a picture are pure red (0), green (1) or blue (2). */
async function pixelsIn(picture: Locator, channel: number) {
  await expect(picture).toBeVisible({ timeout: 60_000 });
  return picture.evaluate(async (image: HTMLImageElement, wanted) => {
    const bitmap = await createImageBitmap(await (await fetch(image.src)).blob());
    const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d");
    context.drawImage(bitmap, 0, 0);
    const { data } = context.getImageData(0, 0, bitmap.width, bitmap.height);
    const isPure = (at) => [0, 1, 2].every((each) => (each === wanted ? data[at + each] > 130 : data[at + each] < 60));
    return data.filter((_, at) => at % 4 === 0 && isPure(at)).length;
  }, channel);
}

const pixelsInStill = (card: Locator, channel: number) =>
  pixelsIn(card.locator('.still:not([data-stale="true"]) img'), channel);

test(
  "a model's clips are mapped onto motions and played, and an oversized model is refused by name",
  { tag: "@soak" },
  async ({ studio, page }) => {
    const builder = new Builder(studio);
    /** How many pixels of the card's still are the model's green. */
    async function greenInStill() {
      await builder.goTo("Story");
      return pixelsInStill(studio.card("Tell the legend"), 1);
    }
    await studio.openCastle();
    await studio.dropEvent("Tell the legend");
    await studio.button("Complete").click();
    await builder.goTo("World");
    await builder.find("The caretaker");

    await importModel(studio, "colossus.glb", Buffer.concat([await pyramidGlb(), Buffer.alloc(21_000_000)]));
    await expect(page.getByRole("dialog")).toContainText(/“colossus.glb” could not be opened.*20 MB/);
    await page.keyboard.press("Escape");

    await importModel(studio, "tumbler.glb", await tumblerGlb());
    await builder.details().getByText("Animations: 3 clips").click();
    await expect(page.getByLabel("Clip for walk").locator(":checked")).toHaveText("Walking, by its name");
    await studio.shot("clips");
    const usual = await greenInStill();
    expect(usual).toBeGreaterThan(300);

    await builder.goTo("World");
    await builder.details().getByText("Animations: 3 clips").click();
    for (const motion of ["idle", "talk", "point"])
      await page.getByLabel(`Clip for ${motion}`).selectOption("Take 001");
    await expect.poll(greenInStill).toBeLessThan(usual / 2);
    await studio.shot("shrunk");
  },
);

test(
  "switching projects 50 times leaves no geometry, texture or context behind",
  { tag: "@soak" },
  async ({ studio, page }) => {
    test.setTimeout(300_000);
    const castle = JSON.parse(readFileSync("public/examples/castle.story.json", "utf8"));
    castle.name = "The tumbler's castle";
    castle.assets = {
      tumbler: { label: "Tumbler", type: "model", data: Buffer.from(await tumblerGlb()).toString("base64") },
    };
    castle.kinds.scientist.look = { model: "tumbler" };
    const drawing = () => page.evaluate(() => ({ calls: globalThis.drawing.calls, ...globalThis.drawing.held() }));
    async function switchTo(name: RegExp) {
      await studio.button(/project menu$/).click();
      await page.getByRole("menuitem", { name: "All projects" }).click();
      const { calls } = await drawing();
      await page.getByRole("region", { name: "Recent projects" }).getByRole("button", { name }).first().click();
      await expect.poll(async () => (await drawing()).calls, { intervals: [50] }).toBeGreaterThan(calls);
    }
    const drawingStops = () =>
      expect(async () => {
        const before = await drawing();
        await page.waitForTimeout(1000);
        expect(await drawing()).toEqual(before);
      }).toPass();
    /** With the library's pictures, whose renderer is kept from project to project. */
    async function heldAtRest() {
      await new Builder(studio).goTo("World");
      // A plain figure stands in until the green model has loaded. The first model gives a renderer one lasting texture.
      const picture = studio.region("Library").getByRole("button", { name: "Scientist" }).locator("img");
      await expect.poll(() => pixelsIn(picture, 1)).toBeGreaterThan(300);
      await drawingStops();
      await studio.button(/project menu$/).click();
      await page.getByRole("menuitem", { name: "All projects" }).click();
      await expect.poll(async () => (await drawing()).contexts).toBe(1);
      await drawingStops();
      const { buffers, textures } = await drawing();
      await page
        .getByRole("region", { name: "Recent projects" })
        .getByRole("button", { name: /^The tumbler/ })
        .click();
      return { buffers, textures };
    }
    await page.setViewportSize({ width: 1100, height: 640 });
    await page.addInitScript(countDrawing);
    await studio.openBank("Only the ending");
    await studio.chooseFiles({ "castle.story.json": JSON.stringify(castle) });
    await expect(studio.button(/^The tumbler.*project menu$/)).toBeVisible();
    // Pictures of plain shapes are drawn once and remembered, so the first visit holds more than any later one.
    await heldAtRest();
    const first = await heldAtRest();
    for (let turn = 0; turn < 50; turn++) {
      await switchTo(turn % 2 === 0 ? /^The bank/ : /^The tumbler/);
      // A canvas lets go of its context half a second after it has gone.
      expect((await drawing()).contexts).toBeLessThan(6);
    }
    expect(await heldAtRest()).toEqual({ buffers: 0, textures: first.textures });
  },
);

test("a model that glows by its emission map is drawn in the map's colour", async ({ studio }) => {
  const data = Buffer.from(faultyModel("emission-map").bytes).toString("base64");
  const objects = { ...talk.objects, ann: { ...talk.objects.ann, look: { model: "box" } } };
  const assets = { box: { label: "Box", type: "model", data } };
  await studio.openProject(withArc({ ...talk, objects, assets }, ["greet ann bob"]));
  await expect.poll(() => pixelsInStill(studio.card("Greet"), 0)).toBeGreaterThan(300);
});

test("compressed models are unpacked under the page's policy, and a missing picture is asked for", async ({
  studio,
  page,
}) => {
  const builder = new Builder(studio);
  await studio.openProject(talk);
  await builder.goTo("World");
  await builder.find("Ann");
  for (const [method, picture] of [
    ["draco", "etc1s.ktx2"],
    ["meshopt", "uastc.ktx2"],
  ]) {
    await importModel(studio, `${method}.glb`, await packedBox(method, picture));
    await expect(studio.button(new RegExp(`^Model: ${method}`, "i"))).toBeVisible();
  }
  await studio.shot("unpacked");
  await importModel(studio, "crate.glb", faultyModel("glb-outside-texture").bytes);
  await expect(page.getByRole("dialog").getByRole("button", { name: "Choose the picture…" })).toBeVisible();
});
