import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { Builder } from "./builder";
import { type Studio, test } from "./studio";

const view = (studio: Studio, name: string) =>
  studio.page.getByRole("group", { name: "Views of generating" }).getByRole("button", { name }).click();
const expectEntered = (studio: Studio, count: number) =>
  expect(studio.region("Map").locator(".tile:not(.fog)")).toHaveCount(count);
const tile = (studio: Studio, tag: string) => studio.page.locator(`[data-id="area-${tag}"] button`);

async function openFrontier(studio: Studio) {
  await studio.page.goto("/");
  await studio.button(/^The frontier A/).click();
  await studio.button("Enter the first area").click();
  await expectEntered(studio, 1);
}

test("the map grows, says why, and keeps a lock and a hand edit through a new seed", async ({ studio, page }) => {
  const builder = new Builder(studio);
  await page.setViewportSize({ width: 1280, height: 720 });
  await openFrontier(studio);
  await expect(builder.details()).toContainText(/The dragon of .*leads into the fog/);
  await studio.button(/promised to a quest/).click();
  await expect(builder.part("People")).toContainText("dragon");
  await tile(studio, "e0s0").click();
  await builder.press(/town$/);
  for (const question of [/has walls/, /is afraid of/, /threatens/])
    await builder.details().getByRole("button", { name: question }).last().click();
  await expect(page.locator(".answer .answer .answer")).toContainText(/came down from the north.*people from/);
  await studio.audit("map");
  await builder.press("Edit it in the world");
  await builder.type("Name", "Ashby");
  await builder.goTo("Generate");

  await tile(studio, "e0s1").click();
  await expectEntered(studio, 3);
  const rolled = await tile(studio, "e0s1").getAttribute("aria-label");
  await page.keyboard.press("r");
  await expect(tile(studio, "e0s1")).not.toHaveAttribute("aria-label", rolled);
  await page.keyboard.press("l");
  const locked = await tile(studio, "e0s1").getAttribute("aria-label");
  await tile(studio, "e0s2").click();
  await expectEntered(studio, 4);
  const loose = await tile(studio, "e0s2").getAttribute("aria-label");
  await builder.type("Seed", "7", page.locator(".views-bar"));
  await expect(tile(studio, "e0s2")).not.toHaveAttribute("aria-label", loose);
  await expect(tile(studio, "e0s1")).toHaveAttribute("aria-label", locked);
  await expect(tile(studio, "e0s0")).toContainText("Ashby");
  await studio.button("Undo").click();
  await expect(tile(studio, "e0s2")).toHaveAttribute("aria-label", loose);

  await view(studio, "Grammar");
  await page.keyboard.press("s");
  await view(studio, "Map");
  await studio.button("Redo").click();
  await expect(page.getByLabel("Seed", { exact: true })).toHaveValue("7");

  await view(studio, "Statistics");
  await builder.type("Seeds", "2", page.locator(".views-bar"));
  await studio.button("Survey").click();
  await expect(studio.region("Statistics")).toContainText(/2 seeds of 10 areas: .* rules never fired/);
  await studio.audit("statistics");
});

test(
  "the world grows round an observer and a player, who can ask a townsperson why",
  { tag: "@soak" },
  async ({ studio, page }) => {
    const builder = new Builder(studio);
    await openFrontier(studio);
    await view(studio, "3D");
    await expect(page.locator(".area-label").first()).toBeVisible();
    await studio.button("Move the observer").focus();
    for (let step = 0; step < 26; step++) await page.keyboard.press("ArrowLeft");
    await expect(builder.details()).toContainText("2 areas entered");

    await builder.goTo("Play");
    await page.getByLabel("Speed").selectOption("4");
    await builder.choose("Do something", "Talk to", studio.region("The running world"));
    await page.locator(".offers").getByRole("button", { name: /Why/ }).first().click();
    await expect(page.locator(".offers .answer")).toBeVisible();
    await studio.shot("asking");
    await builder.choose("Do something", "Walk to the Black Strand", studio.region("The running world"));
    await expect(page.getByText(/“A cure for .*” begins/)).toBeVisible({ timeout: 60_000 });
    await expect(page.getByText(/“The dragon of .*” begins/)).toHaveCount(1);
  },
);

test("a new world gets biomes, a rule and a quest template, and generates from them", async ({ studio, page }) => {
  const builder = new Builder(studio);
  const [symbol, rule, template, samples] = ["Symbol", "Rule", "Template", "Samples"].map(studio.region);
  await page.emulateMedia({ colorScheme: "dark" });
  await page.setViewportSize({ width: 1280, height: 720 });
  await builder.start("Moors", { Carrying: true });
  await builder.goTo("Generate");
  await studio.button("Add a biome").click();
  await builder.choose("New biome or symbol", "Moor", symbol);
  await symbol.getByLabel("Rule 1", { exact: true }).fill("new 2 persn;");
  await expect(symbol.getByRole("status")).toContainText('"persn"');
  await symbol.getByLabel("Rule 1", { exact: true }).fill('new person "#who#";');
  await expect(samples).toContainText('There is no symbol called "who"');
  await studio.audit("grammar");
  await studio.button("Import, export and clear").click();
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    page.getByRole("menuitem", { name: "Import a Tracery" }).click(),
  ]);
  await chooser.setFiles({
    name: "names.json",
    mimeType: "application/json",
    buffer: Buffer.from('{"who": "<b>Ann</b>"}'),
  });
  await expect(samples).toContainText("<b>Ann</b>");

  await view(studio, "History");
  await studio.button("Write a rule").click();
  await page.keyboard.type("Company\n");
  await builder.choose("Look for something", "person", rule);
  await builder.choose("Make something", "person", rule);
  await expect(samples).toContainText(/“Company”, and were still going/);
  await builder.press("Remove the role", builder.part("Looks for person", rule));
  await builder.type("Reason", "Nobody likes to be alone in {here}.", rule);
  await expect(samples).toContainText("Nobody likes to be alone in the moor.");
  await studio.audit("rule");
  // As they look for as long as new ones take to come.
  await samples.locator("[aria-busy]").evaluate(async (list) => {
    list.ariaBusy = "true";
    await Promise.allSettled(list.getAnimations().map(({ finished }) => finished));
  });
  await studio.audit("stale samples");

  await view(studio, "Quests");
  await studio.button("Write a template").click();
  await page.keyboard.type("The errand\n");
  await builder.choose("Look for something", "person", template);
  await builder.press("Add a site", template);
  await builder.choose("Make something", "item", template);
  await studio.audit("template");
  await builder.press("Draw on the storyboard", template);
  await studio.dropEvent("Pick up");
  await studio.fill("Pick up", "Actor", "person");
  await studio.fill("Pick up", "Item", "item");
  await studio.button("Sites and roles").click();
  await expect(samples).toContainText(/The errand, in the moor.*picks up the item/);

  await view(studio, "Map");
  await page.getByLabel("Story first").selectOption("The errand");
  await expect(studio.button(/promised to a quest/)).toBeVisible();
  await expect(studio.button("No problems")).toBeVisible();
  await studio.button("Import, export and clear").click();
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("menuitem", { name: "Export the facts" }).click(),
  ]);
  expect(readFileSync(await file.path(), "utf8")).toContain("hasBiome(area-e0s0, moor);");
});
