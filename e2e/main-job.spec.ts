import { expect } from "@playwright/test";
import { pointIn, test } from "./studio";

test("a newcomer storyboards a heist, completes it, watches it, and finds it again after a reload", async ({
  studio,
  page,
}) => {
  await page.goto("/");
  await expect(studio.button(/^The bank Three robbers/)).toBeVisible();
  await studio.shot("1-start");
  await studio.openBank();
  const vault = page.getByRole("img", { name: /^The vault: level/ });
  await expect(vault).toHaveAccessibleName("The vault: level 2 of 3");
  await studio.shot("2-empty");

  await studio.dropEvent("Unlock door");
  await studio.dropEvent("Escape with the money");
  await studio.expectRows([["Unlock door"], ["Escape with the money"]]);

  await studio.carry(studio.portrait("The boss"), studio.slot("Escape with the money", "Actor"));
  await expect(page.locator('.slot[data-fits="true"]')).toHaveCount(2);
  await studio.shot("3-dragging");
  await page.mouse.up();
  await expect(studio.card("Escape with the money")).toContainText("Needs: the boss holds a bag of money");
  await studio.shot("4-authored");

  await studio.button("Complete").click();
  await studio.expectReady();
  await expect(studio.card("Take the money")).toContainText(/So that the boss holds the \w+ for beat \d+/);
  await expect(studio.region("Inspector")).toContainText(
    /swings open the vault door, so that the boss can get to the vault/,
  );
  await expect(studio.slot("Unlock door", "Door").first()).toHaveAccessibleName(/chosen by the planner/);
  const story = await studio.rows();
  expect(story.at(-1)).toEqual(["Escape with the money"]);
  await studio.shot("5-completed");

  await page.getByLabel("Speed").selectOption("4");
  await studio.play().click();
  await expect(page.locator('.card[data-playing="true"]').first()).toBeVisible();
  const captions = page.getByRole("log");
  await expect(captions).toContainText("forces", { timeout: 60_000 });
  await studio.shot("6-playing");

  await studio.drag(studio.button("Move the observer"), await pointIn(page.locator(".stage"), 0.08, 0.85));
  await expect(vault).toHaveAccessibleName("The vault: level 1 of 3");
  await expect(captions).toContainText(/grabs .* unseen, so it runs as one step/, { timeout: 90_000 });
  await studio.shot("7-unseen");
  await expect(captions).toContainText("The end", { timeout: 60_000 });

  await studio.expectSaved();
  await page.reload();
  await studio.expectRows(story);
  await expect(studio.slot("Escape with the money", "Actor")).toHaveAccessibleName("Actor: the boss");
  await expect(vault).toHaveAccessibleName("The vault: level 1 of 3");
  await studio.shot("8-reloaded");
});
