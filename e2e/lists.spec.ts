/** Lists of areas, plural names, and a population that shrinks. */
import { expect } from "@playwright/test";
import { Builder } from "./builder";
import { pointIn, type Studio, test } from "./studio";

async function openVillages(studio: Studio) {
  await studio.page.goto("/");
  await studio.button(/^The villages A/).click();
  await expect(studio.region("The membrane").getByRole("button").first()).toBeVisible();
}

test("the lens nests its areas, and no two of them have one name", async ({ studio, page }) => {
  await openVillages(studio);
  await studio.lens("Levels");
  const areas = page.getByRole("group", { name: "Areas", exact: true });
  await studio.button(/^Show more of the/).click();
  const names = await areas.getByRole("group").evaluateAll((groups) => groups.map(({ ariaLabel }) => ariaLabel));
  expect(new Set(names).size).toBe(names.length);
  const left = async (name: string) =>
    (await pointIn(areas.getByRole("group", { name, exact: true }).getByRole("button"), 0)).x;
  expect(await left("House 1 (Ashby)")).toBeGreaterThan(await left("Ashby"));
  await studio.shot("areas");
});

test("the observer is still in the town, and in sight, when their copy of it is gone", async ({ studio, page }) => {
  await openVillages(studio);
  const handle = studio.button("Move the observer");
  const observed = async () => (await new Builder(studio).saved()).observers[0].position;
  await page.getByLabel("How many people").selectOption("1,000 people");
  await expect(studio.region("The membrane")).toContainText("of copy 1");
  const far = await pointIn(studio.region("The running world").locator(".stage"), 0.55, 0.6);
  await expect(async () => {
    await studio.button("Whole map").click();
    await page.mouse.dblclick(far.x, far.y);
    await expect(studio.region("The membrane")).toContainText(/of copy [2-9]/, { timeout: 3000 });
  }).toPass();
  await studio.button("Observer").click();
  const before = await observed();
  await page.getByLabel("How many people").selectOption({ index: 0 });
  await expect(studio.region("The membrane")).not.toContainText("of copy");
  expect(Math.hypot(...(await observed()))).toBeLessThan(Math.hypot(...before));
  await expect(handle).toBeInViewport();
  await studio.shot("fewer people");
});

test("an author says that a name is plural, and its facts agree", async ({ studio, page }) => {
  const builder = new Builder(studio);
  await studio.openBank();
  await builder.goTo("World");
  await page.getByRole("button", { name: "The back door" }).first().click();
  await expect(builder.details()).toContainText(/back door is /);
  await builder.details().getByRole("checkbox", { name: "Plural name" }).check();
  await expect(builder.details()).toContainText(/back door are /);
  await studio.audit("plural");
});

test("the bin on a routine's page deletes the routine, and leaves its kind and its people", async ({ studio }) => {
  const builder = new Builder(studio);
  await openVillages(studio);
  await builder.open("Routines", "Miner");
  const before = await builder.saved();
  await studio.button("Delete the routine").click();
  const { kinds, objects } = await builder.saved();
  const { desires, ...rest } = before.kinds.miner;
  expect(desires.length).toBeGreaterThan(0);
  expect(kinds.miner).toEqual(rest);
  expect(objects).toEqual(before.objects);
});
