import { expect } from "@playwright/test";
import { Builder } from "./builder";
import { test } from "./studio";

test("a locked door, a key and a chest from the library complete with no event written", async ({ studio, page }) => {
  const builder = new Builder(studio);
  await builder.start("A house");
  await expect(studio.button("No problems")).toBeVisible();
  await builder.draw("Room", [0.15, 0.25], [0.5, 0.7], "the hall");
  await builder.draw("Room", [0.5, 0.25], [0.85, 0.7], "the store");
  await builder.join("Door", 0.5, 0.45);
  await builder.choose("Add a starting fact", "is locked");
  await builder.place("Person", 0.25, 0.4);
  await builder.type("Name", "Mara");
  await builder.place("Chest", 0.7, 0.45);

  await builder.goTo("Story");
  await studio.dropEvent("Open a chest or crate");
  await studio.button("Complete").click();
  await expect(page.getByRole("alert")).toContainText(/is locked.*there is no key in the world/);
  await expect(page.getByRole("group", { name: "Fixes" })).toContainText("is unlocked");
  await studio.shot("no-key");

  await builder.goTo("World");
  await builder.place("Key", 0.35, 0.6);
  await builder.goTo("Story");
  await studio
    .card("Open a chest")
    .getByRole("button", { name: /^Actor:/ })
    .click();
  await page.keyboard.type("the key");
  await expect(page.getByRole("option", { name: /^New/ })).toHaveCount(0);
  await page.keyboard.press("Escape");
  await studio.button("Complete").click();
  await studio.expectRows([["Pick up"], ["Unlock"], ["Open a chest or crate"]]);
  await expect(studio.button("No problems")).toBeVisible();
  await studio.shot("opened");
});
