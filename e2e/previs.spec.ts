import { expect } from "@playwright/test";
import { ALL_FORMATS, BufferSource, Input } from "mediabunny";
import { countDrawing } from "../test/count-drawing.js";
import { cardWith, talk, withArc } from "../test/writing";
import { pointIn, type Studio, test } from "./studio";

async function command(studio: Studio, name: string) {
  await studio.page.keyboard.press("Control+k");
  await studio.page.keyboard.type(name);
  await studio.page.keyboard.press("Enter");
}

test("the timeline scrubs both ways, steps by beats, loops, and plays from a card", async ({ studio, page }) => {
  const timeline = page.getByRole("slider", { name: "Time in the story" });
  const captions = page.getByRole("log");
  const span = (label: string) => timeline.locator(".span", { hasText: label }).first();
  await studio.openCastle("The scare");
  await studio.button("Complete").click();
  await expect(timeline.locator(".track")).toHaveText([/Beats/, /Ghost.*Inhabit.*Spook/, /Caretaker/, /Scientist/]);

  await studio.carry(await pointIn(timeline, 0.25, 0.1), span("Spook"));
  await expect(captions).toContainText("spooks the scientist");
  await page.mouse.move(...(Object.values(await pointIn(span("Inhabit"))) as [number, number]), { steps: 4 });
  await page.mouse.up();
  await expect(captions).toContainText("slips into the painting");
  await studio.button("Next beat").click();
  await expect(captions).toContainText("unlocks the front door");
  await page.keyboard.press(",");
  await expect(timeline).toHaveAttribute("aria-valuenow", "0");

  await page.getByLabel("Camera").selectOption("Director");
  await span("Spook").click();
  await studio.button("Loop").click();
  await studio.button("Play from this card").click();
  await expect(page.locator(".bubbles p", { hasText: "Boo!" })).toBeVisible();
  await studio.shot("director");
  await expect(captions).toContainText("goes to the gallery");
  await studio.button("Pause").click();
  await page.getByLabel("Camera").selectOption("Observer's eyes");
  await studio.shot("eyes");
});

test(
  "cards show their moments, in the shot that the author sets, and print as a storyboard",
  { tag: "@soak" },
  async ({ studio, page }) => {
    await studio.openBank("The double cross");
    await studio.button("Complete").click();
    const first = studio.cards().first();
    await expect(first.locator(".still img")).toBeVisible({ timeout: 60_000 });
    const picture = () =>
      first
        .locator(".still img")
        .evaluate(async (image: HTMLImageElement) => (await (await fetch(image.src)).blob()).size);
    const before = await picture();
    await studio.shot("board");
    await first.locator(".sentence").click();
    await page.getByLabel("Shot", { exact: true }).selectOption("Overhead");
    await expect.poll(picture).not.toBe(before);
    await page.getByLabel("Shot", { exact: true }).selectOption("Medium");
    await expect.poll(picture).toBe(before);

    const cards = await studio.cards().count();
    await command(studio, "Print the storyboard");
    await expect(studio.button("Print, or save as PDF")).toBeEnabled({ timeout: 90_000 });
    await expect(page.getByRole("list", { name: "Panels" }).locator("img")).toHaveCount(cards);
    await page.emulateMedia({ media: "print" });
    await expect(page.getByRole("banner", { includeHidden: true }).first()).toBeHidden();
    await page.screenshot({ path: test.info().outputPath("printed.png"), fullPage: true });
  },
);

test("a video is rendered frame by frame, and can be cancelled", { tag: "@soak" }, async ({ studio, page }) => {
  await studio.openCastle();
  await studio.dropEvent("Tell the legend");
  await studio.button("Complete").click();
  await expect(page.getByRole("slider", { name: "Time in the story" })).toHaveAttribute("aria-valuemax", "6");

  await command(studio, "Render a video");
  await studio.button("Render").click();
  await expect(page.getByRole("progressbar")).toBeVisible();
  await studio.button("Cancel").click();

  await command(studio, "Render a video");
  await page.getByLabel("Format").selectOption("WebM");
  await page.getByLabel("Size", { exact: true }).selectOption("Draft, 320 × 180");
  const [download] = await Promise.all([
    page.waitForEvent("download", { timeout: 100_000 }),
    studio.button("Render").click(),
  ]);
  await download.saveAs(test.info().outputPath("story.webm"));
  const source = new BufferSource(Buffer.concat(await (await download.createReadStream()).toArray()));
  const track = await new Input({ source, formats: ALL_FORMATS }).getPrimaryVideoTrack();
  expect([download.suggestedFilename(), track.displayWidth, (await track.computePacketStats()).packetCount]).toEqual([
    "my-story.webm",
    320,
    164,
  ]);
});

test("the bank is drawn in few calls, not at all while paused, and again after its context is lost", async ({
  studio,
  page,
}) => {
  await page.addInitScript(countDrawing);
  const calls = () => page.evaluate(() => globalThis.drawing.calls);
  const frames = (count: number) =>
    page.evaluate(async (left) => {
      while (left-- > 0) await new Promise(requestAnimationFrame);
    }, count);
  async function callsAtRest() {
    await expect(async () => {
      const before = await calls();
      await frames(20);
      expect(await calls()).toBe(before);
    }).toPass({ timeout: 30_000 });
    return calls();
  }
  await studio.openBank("Only the ending");
  await studio.button("Pictures on cards").click();
  await studio.play().click();
  // The clock runs on, so a look once a second may miss any one reading.
  const seconds = async () => Number(/^0:(\d\d)$/.exec(await page.getByRole("timer").innerText())?.[1]);
  await expect.poll(seconds).toBeGreaterThanOrEqual(2);
  await studio.button("Pause").click();
  const paused = await callsAtRest();

  await page.getByRole("slider", { name: "Time in the story" }).press("ArrowRight");
  await expect.poll(calls).toBeGreaterThan(paused);
  const stepped = await callsAtRest();
  expect(stepped - paused).toBeLessThan(150);

  await page.locator(".stage canvas").evaluate(async (canvas: HTMLCanvasElement) => {
    const loss = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
    await new Promise((lost) => [
      canvas.addEventListener("webglcontextlost", () => setTimeout(lost)),
      loss.loseContext(),
    ]);
    loss.restoreContext();
  });
  await expect.poll(calls).toBeGreaterThan(stepped);
  await studio.shot("restored");
});

test("a note or a status leaves the preview where it is, and a change to what is played is shown at that time", async ({
  studio,
  page,
}) => {
  const timeline = page.getByRole("slider", { name: "Time in the story" });
  const standing = page.getByRole("status", { name: "State of the story" });
  await studio.openProject(withArc(talk, [cardWith("a", { text: "They meet", event: "greet" })]));
  await studio.card("They meet").locator("header").click();
  await timeline.press("ArrowRight");
  await expect(timeline).toHaveAttribute("aria-valuenow", "1");

  await page.getByRole("textbox", { name: "Note" }).fill("Too soon?");
  await page.getByLabel("Status", { exact: true }).selectOption("Final");
  await expect(standing).toHaveAttribute("aria-busy", "false");
  await timeline.press("Shift+ArrowRight");
  await expect(page.getByRole("log")).toContainText("They meet");
  await expect(timeline).toHaveAttribute("aria-valuenow", "1");

  await page.getByRole("textbox", { name: "What happens" }).fill("They bow");
  await expect(page.getByRole("log")).toContainText("They bow");
  await expect(timeline).toHaveAttribute("aria-valuenow", "1");
});

for (const [event, outcome] of [
  ["greet", "Every frame is drawn in full detail"],
  ["cheer", "The story has gaps"],
]) {
  test(`asked for a video before the story has been read, the studio waits, and says: ${outcome}`, async ({
    studio,
    page,
  }) => {
    let release = () => {};
    const held = new Promise<void>((resolve) => (release = resolve));
    await page.route("**/reviewer.worker*", (route) => held.then(() => route.continue()));
    await studio.openProject(withArc(talk, [cardWith("only", { event })]));
    await studio.command("Render a video");
    await expect(page.getByText("Reading the story")).toBeVisible();
    release();
    await expect(page.getByText(outcome)).toBeVisible();
  });
}

test("an edit that leaves gaps keeps the timeline's place, so the view stays as it is", async ({ studio, page }) => {
  await studio.openProject(
    withArc(talk, [cardWith("first", { event: "greet" }), cardWith("then", { event: "cheer" })]),
  );
  const timeline = page.getByRole("slider", { name: "Time in the story" });
  const view = page.getByRole("img", { name: "The world in 3D" });
  await expect(timeline).toBeVisible();
  const before = await view.boundingBox();
  await studio.cards().first().locator("strong").click();
  await page.keyboard.press("Delete");
  await expect(timeline).toBeHidden();
  expect(await view.boundingBox()).toEqual(before);
  await page.keyboard.press("Control+z");
  await expect(timeline).toBeVisible();
});
