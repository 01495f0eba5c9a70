import { expect } from "@playwright/test";
import { pyramidGlb } from "../test/models";
import { Builder } from "./builder";
import { pointIn, test } from "./studio";

test("areas are drawn, nested, joined, reshaped and moved with what is in them", async ({ studio, page }) => {
  const builder = new Builder(studio);
  await builder.start("A farm");
  await builder.draw("Outdoors", [0.1, 0.15], [0.7, 0.85], "the farm");
  await builder.draw("Room", [0.2, 0.25], [0.45, 0.5], "the barn");
  await builder.press("Add door");
  await builder.place("Barrel", 0.3, 0.35);

  await builder.press("Outdoors", studio.region("Scene"));
  for (const corner of [
    [0.7, 0.3],
    [0.92, 0.4],
    [0.7, 0.7],
    [0.7, 0.3],
  ] as const)
    await builder.click(...corner);
  await builder.name("the orchard");
  const drawn = await builder.saved();
  expect([drawn.areas.barn.parent, drawn.areas.orchard.parent, drawn.areas.orchard.outline.length]).toEqual([
    "farm",
    undefined,
    3,
  ]);
  expect(Object.values(drawn.passages).map(({ between, door }) => [between.toSorted(), door])).toEqual([
    [["barn", "farm"], "barn-door"],
    [["farm", "orchard"], undefined],
  ]);

  await builder.listed("The barn").click();
  await studio.drag(await builder.at(0.4, 0.3), await builder.at(0.55, 0.55));
  await studio.drag(page.locator(".grip.corner").nth(2), await builder.at(0.66, 0.8));
  await studio.shot("areas");
  const moved = await builder.saved();
  const shift = (from, to) => [to[0] - from[0], to[1] - from[1]];
  const offset = shift(drawn.areas.barn.outline[0], moved.areas.barn.outline[0]);
  expect(offset[0]).toBeGreaterThan(2);
  expect(shift(drawn.objects.barrel.position, moved.objects.barrel.position)).toEqual(offset);
  expect(shift(drawn.areas.barn.outline[2], moved.areas.barn.outline[2])[0]).toBeGreaterThan(offset[0]);
  await studio.button("No problems").click();
  await expect(studio.region("Problems")).not.toContainText(/border|get here/);

  for (let step = 0; step < 2; step++) await page.keyboard.press("Control+z");
  expect(await builder.saved()).toEqual(drawn);
});

test("objects snap, turn, duplicate and move together, and a drag can be abandoned", async ({ studio, page }) => {
  const builder = new Builder(studio);
  const positions = async () => Object.values((await builder.saved()).objects).map(({ position }) => position);
  await builder.start("A hall");
  await builder.draw("Room", [0.1, 0.15], [0.9, 0.85], "the hall");
  await builder.place("Chair", 0.31, 0.42);
  const [[x, z]] = await positions();
  expect([x % 0.5, z % 0.5].map(Math.abs)).toEqual([0, 0]);

  const knob = await pointIn(page.locator(".grip.knob"));
  await studio.drag(knob, { x: knob.x + 200, y: knob.y - 25 });
  await expect(builder.details().getByLabel("Facing")).toHaveValue("90");
  await page.keyboard.press("q");
  await expect(builder.details().getByLabel("Facing")).toHaveValue("135");
  await page.keyboard.press("Control+d");
  await page.keyboard.press("ArrowRight");
  expect(await positions()).toEqual([
    [x, z],
    [x + 1.5, z],
  ]);

  await studio.drag(await builder.at(0.2, 0.3), await builder.at(0.5, 0.55));
  await expect(builder.details()).toContainText("2 selected");
  await studio.carry(await builder.at(0.31, 0.42), await builder.at(0.6, 0.7));
  await page.keyboard.press("Escape");
  await page.mouse.up();
  expect(await positions()).toEqual([
    [x, z],
    [x + 1.5, z],
  ]);

  await studio.drag(await builder.at(0.2, 0.3), await builder.at(0.5, 0.55));
  await studio.drag(await builder.at(0.31, 0.42), await builder.at(0.6, 0.7));
  const [first, second] = await positions();
  expect([first[0] > x + 5, second[0] - first[0]]).toEqual([true, 1.5]);
  await page.keyboard.press("Escape");
  await builder.details().getByLabel("Time of day").fill("22");
  await studio.button("View from above").click();
  await studio.shot("night");
  await studio.expectSaved();
  await page.reload();
  await expect(builder.details()).toContainText("22:00");
  await expect(builder.listed("The chair 2")).toBeVisible();
});

test("a kind takes an imported model, a portrait and spots, which stay in the project", async ({ studio, page }) => {
  const builder = new Builder(studio);
  const give = async (ask: () => Promise<void>, name: string, bytes: Uint8Array) => {
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), ask()]);
    await chooser.setFiles({ name, mimeType: "application/octet-stream", buffer: Buffer.from(bytes) });
  };
  const importModel = () => builder.choose(/^Model:/, "Import");
  await builder.start("A desert");
  await builder.draw("Outdoors", [0.2, 0.2], [0.8, 0.8], "the sands");
  await builder.choose("New kind", "fixture", studio.region("Library"));
  await builder.name("Pyramid");

  await give(importModel, "cut.glb", (await pyramidGlb()).slice(0, 300));
  await expect(page.getByRole("dialog")).toContainText(/“cut.glb” could not be opened.*cut short/);
  await studio.button("OK").click();
  await give(importModel, "Great pyramid.glb", await pyramidGlb());
  await expect(builder.details().getByRole("button", { name: "Model: Great pyramid" })).toBeVisible();
  await give(() => builder.press("Picture…"), "face.png", await page.screenshot());
  await expect(builder.details().locator(".portrait img").first()).toBeVisible();

  await builder.press("Add a spot");
  const plan = builder.details().locator(".spot-plan");
  await studio.drag(plan.locator("g"), await pointIn(plan, 0.9, 0.5));
  await expect(builder.details().getByLabel("Across")).toHaveValue("1.75");
  await studio.shot("kind");
  await builder.place("Pyramid", 0.5, 0.5);
  await studio.expectSaved();
  await page.reload();

  const redness = async () => {
    const picture = (await page.getByRole("application").screenshot()).toString("base64");
    return page.evaluate(async (data) => {
      const bitmap = await createImageBitmap(new Blob([Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0))]));
      const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d");
      context.drawImage(bitmap, 0, 0);
      const pixels = context.getImageData(0, 0, bitmap.width, bitmap.height).data;
      return pixels.filter((red, i) => i % 4 === 0 && red > 150 && pixels[i + 1] < 40).length;
    }, picture);
  };
  await expect.poll(redness).toBeGreaterThan(500);
  await studio.shot("model");
  expect(Object.keys((await builder.saved()).assets)).toEqual(["face", "great-pyramid"]);
});
