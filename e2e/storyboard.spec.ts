import { expect } from "@playwright/test";
import { pointIn, test } from "./studio";

test("events are dropped on and between beats, then moved, copied and deleted, each as one undo step", async ({
  studio,
  page,
}) => {
  await studio.openBank();
  await studio.dropEvent("Chat");
  await studio.dropEvent("Argue");
  await studio.dropEvent("Hide", await pointIn(studio.card("Chat"), 0.7));
  await studio.dropEvent("Drink", await pointIn(studio.card("Argue"), -0.08));
  const laidOut = [["Chat", "Hide"], ["Drink"], ["Argue"]];
  await studio.expectRows(laidOut);

  await studio.drag(await pointIn(studio.card("Hide"), 0.7, 0.12), await pointIn(studio.card("Argue"), 0.3));
  await studio.expectRows([["Chat"], ["Drink"], ["Hide", "Argue"]]);
  await studio.drag(studio.beat(3), await pointIn(studio.card("Chat"), 0.1));
  await studio.expectRows([["Hide", "Argue"], ["Chat"], ["Drink"]]);

  await studio.card("Chat").locator("header").click();
  await studio
    .card("Drink")
    .locator("header")
    .click({ modifiers: ["Shift"] });
  await page.keyboard.press("Control+d");
  await studio.expectRows([["Hide", "Argue"], ["Chat"], ["Drink"], ["Chat"], ["Drink"]]);
  await page.keyboard.press("Delete");
  await studio.expectRows([["Hide", "Argue"], ["Chat"], ["Drink"]]);

  for (let step = 0; step < 4; step++) await page.keyboard.press("Control+z");
  await studio.expectRows(laidOut);
  await page.keyboard.press("Control+Shift+z");
  await studio.expectRows([["Chat"], ["Drink"], ["Hide", "Argue"]]);
});

test("a selection box takes several cards, and the keyboard moves them", async ({ studio, page }) => {
  await studio.openBank();
  for (const label of ["Chat", "Argue", "Hide"]) await (await studio.findEvent(label)).press("Enter");
  await studio.drag(await pointIn(studio.card("Hide"), 0.9, 1.6), await pointIn(studio.card("Argue"), 0.8));
  await expect(studio.region("Inspector")).toContainText("2 cards");
  await studio.card("Chat").locator("header").click();
  await page.keyboard.press("Alt+ArrowDown");
  await studio.expectRows([["Argue", "Chat"], ["Hide"]]);
  await page.keyboard.press("Alt+ArrowDown");
  await studio.expectRows([["Argue"], ["Chat"], ["Hide"]]);
});

test("a slot refuses what does not fit and says why, and a double booking moves the event on", async ({
  studio,
  page,
}) => {
  await studio.openBank();
  await studio.dropEvent("Arrest");
  await studio.dropEvent("Hide", await pointIn(studio.card("Arrest"), 0.7));
  await studio.region("Cast").getByLabel("Filter by role").selectOption("Robber");
  await expect(studio.region("Cast").getByRole("button")).toHaveCount(3);

  await studio.carry(studio.portrait("The boss"), studio.slot("Arrest", "Actor"));
  await expect(page.locator(".drag-ghost")).toContainText("The boss is not an officer");
  await page.mouse.up();
  await expect(studio.slot("Arrest", "Actor")).toHaveAccessibleName("Actor: open");

  await studio.fill("Arrest", "Target", "boss");
  await expect(studio.card("Arrest")).toContainText("Needs: the boss has surrendered");
  await studio.drag(studio.portrait("The boss"), studio.slot("Hide", "Actor"));
  await studio.expectRows([["Arrest"], ["Hide"]]);
  await expect(page.getByText("The boss is busy in that beat")).toBeVisible();

  await studio.portrait("The boss").click();
  await expect(page.locator(".line.thread")).toHaveCount(1);
});

test("lines put cards in order, and end one event with another", async ({ studio, page }) => {
  await studio.openBank();
  await studio.dropEvent("Chat");
  await studio.dropEvent("Keep watch", await pointIn(studio.card("Chat"), 0.7));
  const tie = async (from: string, to: string) => {
    await studio.card(from).hover();
    await studio.drag(studio.card(from).locator("+ .tie-handle"), studio.card(to));
  };
  await tie("Chat", "Keep watch");
  await expect(page.locator(".line.ends")).toHaveCount(1);
  await studio.shot("termination");

  await studio.drag(await pointIn(studio.card("Chat"), 0.7, 0.12), await pointIn(studio.card("Keep watch"), 0.5, 2));
  await studio.expectRows([["Keep watch"], ["Chat"]]);
  await tie("Chat", "Keep watch");
  await studio.expectRows([["Chat"], ["Keep watch"]]);
  await expect(page.locator(".line")).toHaveClass(/after/);
  const gap = await pointIn(studio.card("Keep watch"), 0.9, -0.08);
  await page.mouse.click(gap.x, gap.y);
  await page.keyboard.press("Delete");
  await expect(page.locator(".line")).toHaveCount(0);
});

test("Complete is one undo step, with causal links and the state at each beat to look at", async ({ studio, page }) => {
  await studio.openBank("The have-a-go hero");
  await studio.button("Complete").click();
  await expect(studio.added().first()).toBeVisible();
  await studio.button("Causal links").click();
  await expect.poll(() => page.locator(".line.cause").count()).toBeGreaterThan(3);
  await expect(page.locator(".line.from-start").first()).toBeAttached();
  await studio.beat(1).click();
  await expect(studio.region("Inspector")).toContainText(
    /What changes.*The \w+ is in the \w+.*The world afterwards.*The vault door is locked/s,
  );
  await studio.shot("links");
  await page.keyboard.press("Control+z");
  await studio.expectRows([["Unlock door"], ["Force to surrender"]]);
});

test("arcs are added, renamed and deleted, also from the command palette", async ({ studio, page }) => {
  await studio.openBank();
  await studio.button("New arc").click();
  await page.keyboard.press("Control+k");
  await page.keyboard.type("rename arc");
  await page.keyboard.press("Enter");
  await page.getByLabel("Name", { exact: true }).fill("<b>第二幕</b>");
  await page.keyboard.press("Enter");
  await expect(studio.button("<b>第二幕</b>")).toHaveAttribute("aria-current", "true");
  await studio.button("Arc menu").click();
  await page.getByRole("menuitem", { name: "Delete arc" }).click();
  await expect(studio.button("<b>第二幕</b>")).toHaveCount(0);
  await studio.button("Undo").click();
  await expect(studio.button("<b>第二幕</b>")).toHaveAttribute("aria-current", "true");
});
