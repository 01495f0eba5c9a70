import { readFileSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";
import { test } from "./studio";

const bankText = readFileSync("public/examples/bank.story.json", "utf8");

test("a saved file opens again, by picker and by drop, and is listed among the recent projects", async ({
  studio,
  page,
}) => {
  await studio.openBank();
  await studio.dropEvent("Chat");
  const [download] = await Promise.all([page.waitForEvent("download"), page.keyboard.press("Control+s")]);
  expect(download.suggestedFilename()).toBe("the-bank.story.json");
  const text = readFileSync(await download.path(), "utf8");

  await studio.chooseFiles({ "a.story.json": text.replace('"The bank"', '"Picked"') });
  await expect(studio.button("Picked: project menu")).toBeVisible();
  await studio.dropFiles({ "b.story.json": text.replace('"The bank"', '"Dropped"') });
  await studio.button("Dropped: project menu").click();
  await page.getByRole("menuitem", { name: "All projects" }).click();
  await expect(studio.region("Recent projects").locator("strong")).toHaveText(["Dropped", "Picked", "The bank"]);
  await studio.button(/^Picked/).click();
  await studio.button("My story").click();
  await studio.expectRows([["Chat"]]);
});

test("a broken, foreign or newer file is explained, and the open project is untouched", async ({ studio, page }) => {
  await studio.openBank();
  await studio.dropEvent("Chat");
  const files = [
    ['{\n  "a": 1\n  "b": 2}', "At line 3, column 3: Expected a comma"],
    ['{"nodes": []}', "This is not a Beatwright project"],
    [bankText.replace('"version": 2', '"version": 9'), "saved by a newer Beatwright"],
  ];
  for (const [text, message] of files) {
    await studio.dropFiles({ "bad.story.json": text });
    await expect(page.getByRole("dialog", { name: "“bad.story.json” could not be opened" })).toContainText(message);
    await page.keyboard.press("Enter");
  }
  await studio.expectRows([["Chat"]]);
  await expect(studio.button("Undo")).toBeEnabled();
});

test("without WebGL, a story is still completed and played", async ({ studio, page }) => {
  await page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  await studio.openBank("Only the ending");
  await expect(page.getByText("This browser cannot draw in 3D")).toBeVisible();
  await studio.play().click();
  await expect(page.locator('.card[data-playing="true"]').first()).toBeVisible();
  await studio.button("Pause").click();
  await expect(studio.play()).toBeEnabled();
});

test("turning the observer changes what is seen, and is undone like any edit", async ({ studio, page }) => {
  await studio.openBank();
  const street = page.getByRole("img", { name: /^The street: level/ });
  const box = await studio.button("Move the observer").boundingBox();
  await studio.button("Move the observer").focus();
  for (let step = 0; step < 3; step++) await page.keyboard.press("ArrowDown");
  await expect(street).toHaveAccessibleName(/level 2/);
  await studio.drag(studio.button("Turn the observer"), { x: (box?.x ?? 0) + 15, y: (box?.y ?? 0) + 150 });
  await expect(street).toHaveAccessibleName(/level 3/);
  for (let step = 0; step < 2; step++) await page.keyboard.press("Control+z");
  await expect(street).toHaveAccessibleName(/level 2/);
});

for (const colorScheme of ["light", "dark"] as const) {
  test(
    `the ${colorScheme} theme passes axe at 1280 by 720`,
    { tag: colorScheme === "dark" ? "@soak" : [] },
    async ({ studio, page }) => {
      await page.emulateMedia({ colorScheme });
      await page.setViewportSize({ width: 1280, height: 720 });
      await studio.openBank("The double cross");
      await studio.button("Complete").click();
      await expect(studio.added().first()).toBeVisible();
      await studio.shot(colorScheme);
      const { violations } = await new AxeBuilder({ page }).analyze();
      expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
    },
  );
}
