/** What must fit in a window of 1280 by 720. */
import { expect, type Locator } from "@playwright/test";
import { written } from "../test/typing";
import { Builder } from "./builder";
import { test } from "./studio";

test.use({ viewport: { width: 1280, height: 720 } });

async function boxOf(target: Locator) {
  const box = await target.boundingBox();
  if (!box) throw new Error(`${target} is not on screen`);
  return box;
}

/** The names of the fields whose words do not fit them. A closed list hides that, so its text is measured. */
const cutOffIn = (part: Locator) =>
  part.locator("textarea, select, input:not([type=checkbox])").evaluateAll((fields) =>
    fields
      .filter((field) => {
        if (!(field instanceof HTMLSelectElement))
          return field.scrollWidth > field.clientWidth || field.scrollHeight > field.clientHeight + 1;
        const pen = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;
        pen.font = getComputedStyle(field).font;
        return pen.measureText(field.selectedOptions[0].text).width + 30 > field.clientWidth;
      })
      .map((field) => field.ariaLabel),
  );

test("three ways are in sight together, and none of their words is cut off", async ({ studio }) => {
  const text = [
    "== Gate\nAnn: Well?",
    "+ Tell her everything that you saw down at the harbour last night -> Confession",
    "+ Ask what she wants with the ledger -> Questions about the ledger",
    "+ Say nothing, and leave -> Gate",
    "\n== Confession\nBob: I saw it.\n-> END\n\n== Questions about the ledger\nAnn: Never mind.",
  ];
  await studio.openProject(written(text.join("\n")).project);
  const inspector = studio.region("Inspector");
  const height = async () => Math.round((await inspector.boundingBox())?.height ?? 0);
  const usualHeight = await height();
  await studio.beat(1).click();
  const way = (number: number) => inspector.getByRole("group", { name: `Way ${number}` });
  await expect(way(3)).toBeAttached();
  await studio.audit("three ways");
  expect(await cutOffIn(inspector)).toEqual([]);
  for (const number of [1, 2, 3]) await expect(way(number)).toBeInViewport({ ratio: 1 });

  const choice = way(3).getByRole("textbox", { name: "The player's choice" });
  await choice.fill("Say nothing at all, turn on your heel, and walk back down the long road to the harbour");
  await choice.press("Enter");
  await expect(studio.region("Story")).toContainText("Say nothing at all");
  await way(3).getByRole("button", { name: "Note…" }).click();
  await way(3).getByRole("textbox", { name: "A note, for authors alone" }).fill("Too cold?");
  await studio.shot("a long way");
  expect(await cutOffIn(inspector)).toEqual([]);

  // The room that the fork took is given back, also after a visit to another workspace.
  await new Builder(studio).goTo("World");
  await new Builder(studio).goTo("Story");
  await expect(way(3)).toBeInViewport();
  await inspector.getByRole("button", { name: "Select nothing" }).click();
  await expect.poll(height).toBe(usualHeight);
});

test("what someone has to say stays inside the stage, wherever they stand", async ({ studio, page }) => {
  const builder = new Builder(studio);
  await builder.playFrontier();
  await builder.choose("Do something", "Talk to", studio.region("The running world"));
  const popup = page.locator(".offers");
  await popup.getByRole("button", { name: /Why/ }).first().click();
  await expect(popup.locator(".answer")).toBeVisible();
  const stage = await boxOf(studio.region("The running world").locator(".stage"));
  const anchor = popup.locator("..");
  for (const [across, down] of [
    [0.1, 0.95],
    [0.9, 0.95],
    [0.9, 0.2],
    [0.1, 0.2],
  ]) {
    // The ground is dragged until the speaker is near that corner.
    await expect(async () => {
      const at = await boxOf(anchor);
      const dx = stage.x + stage.width * across - at.x;
      const dy = stage.y + stage.height * down - at.y;
      const from = { x: stage.x + (dx > 0 ? 4 : stage.width - 4), y: stage.y + stage.height / 2 };
      await page.mouse.move(from.x, from.y);
      await page.mouse.down({ button: "right" });
      await page.mouse.move(from.x + dx / 2, from.y + dy / 3, { steps: 2 });
      await page.mouse.up({ button: "right" });
      expect(Math.hypot(dx, dy)).toBeLessThan(50);
    }).toPass({ intervals: [100] });
    await studio.shot(`talk ${across} ${down}`);
    await expect(popup).toBeInViewport({ ratio: 0.99 });
    await popup.getByRole("button").last().click({ trial: true });
  }
});
